import type { TypingResult } from "anyswipe/tools";
import { html, nothing } from "lit-html";
import { formatErrorMessage } from "../../../../shared/messages.ts";
import { requestPersistentStorage } from "../../../common/storage/persistent-storage.ts";
import {
  TypingTestHistory,
  type TypingTestRecord,
} from "../../../common/storage/typing-history.ts";
import type { StudioContext } from "../../studio-context.ts";
import { formatPercent } from "../format.ts";
import { hashGeometry } from "../geometry-hash.ts";
import { AnalysisPanel, renderError, renderMetric } from "../panel.ts";
import { TypingAttempt } from "./attempt.ts";

const promptWordCount = 12;
/**
 * The clock omits the pause before the first word, which inflates the speed of a shorter sample.
 */
const minWordCount = 6;
const dateFormat = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

export class TypingTestPanel extends AnalysisPanel {
  readonly id = "test";
  readonly title = "Test";
  readonly #histories = new Map<string, TypingTestHistory>();
  #attempt: TypingAttempt | undefined;
  #lastResult: { attempt: TypingAttempt; result: TypingResult } | undefined;
  /** A token for the pending `drawWords` call. Its result is discarded if the token has changed. */
  #requestToken: object | undefined;
  #errorMessage = "";

  constructor(context: StudioContext) {
    super(context);
    context.addEventListener("change", () => {
      this.#lastResult = undefined;
      this.#stopTest(
        this.#attempt ? "The layout or language changed, so that test was dropped." : "",
      );
    });
  }

  override onHide(): void {
    super.onHide();
    this.#stopTest();
  }

  get #history(): TypingTestHistory {
    const { layoutId } = this.context;
    const history = this.#histories.get(layoutId) ?? new TypingTestHistory(layoutId);
    this.#histories.set(layoutId, history);
    return history;
  }

  async #startTest(): Promise<void> {
    const { tools, layout, language, keyboard } = this.context;
    const requestToken = {};
    this.#requestToken = requestToken;
    this.#lastResult = undefined;
    this.#errorMessage = "";
    this.update();
    try {
      const seed = Math.floor(Math.random() * 2 ** 31);
      const words = await tools.drawWords(layout, language, promptWordCount, seed);
      if (requestToken !== this.#requestToken) return;
      if (words.length < minWordCount)
        throw new Error("this layout can spell too few of the common words");
      this.#requestToken = undefined;
      this.#attempt = new TypingAttempt(this.context, words, {
        onInput: () => this.#updateProgress(),
        onExternalInput: () =>
          this.#stopTest("Only the studio’s keyboard counts, so that test was dropped."),
      });
      this.update();
      for (const element of [this.element.querySelector(".prompt"), keyboard]) {
        element?.scrollIntoView({ block: "nearest" });
      }
    } catch (error) {
      if (requestToken === this.#requestToken) this.#stopTest(formatErrorMessage(error));
    }
  }

  async #updateProgress(): Promise<void> {
    const attempt = this.#attempt;
    if (!attempt) return;
    const { prompt, text } = attempt;
    try {
      // The alignment does not depend on the duration, which can still be 0.
      const { word_states } = await this.context.tools.markTyping(prompt.join(" "), text, 1);
      if (attempt !== this.#attempt || text !== attempt.text) return;
      attempt.wordStates = word_states;
      if (attempt.isComplete) await this.#finishTest();
      else this.update();
    } catch (error) {
      if (attempt === this.#attempt) this.#stopTest(formatErrorMessage(error));
    }
  }

  #stopTest(errorMessage = ""): void {
    this.#attempt?.end();
    this.#attempt = undefined;
    this.#requestToken = undefined;
    this.#errorMessage = errorMessage;
    this.update();
  }

  async #finishTest(): Promise<void> {
    const attempt = this.#attempt;
    if (!attempt) return;
    if (attempt.typedWordCount < minWordCount) {
      return this.#stopTest(
        `That test has no result: it takes at least ${minWordCount} words to measure a speed.`,
      );
    }
    const { tools, layout, language } = this.context;
    const history = this.#history;
    this.#stopTest();
    try {
      const { prompt, text, durationMs } = attempt;
      const result = await tools.markTyping(prompt.join(" "), text, durationMs);
      const { word_states, ...metrics } = result;
      attempt.wordStates = word_states;
      requestPersistentStorage();
      history.add({ ...metrics, time: Date.now(), language, fingerprint: hashGeometry(layout) });
      if (layout === this.context.layout) this.#lastResult = { attempt, result };
    } catch (error) {
      this.#errorMessage = formatErrorMessage(error);
    }
    this.update();
  }

  protected renderContent() {
    const attempt = this.#attempt;
    const displayedAttempt = attempt ?? this.#lastResult?.attempt;
    const startLabel = this.#requestToken
      ? "Choosing words…"
      : displayedAttempt
        ? "Test again"
        : "Start a test";
    return html`
      <section>
        <div role="status">
          ${displayedAttempt ? renderPrompt(displayedAttempt, this.context.language) : renderIntroduction()}
          ${this.#lastResult ? renderResult(this.#lastResult.result) : nothing}
        </div>
        ${renderError(this.#errorMessage)}
        <div class="buttons">
          <button type="button" class="primary" ?disabled=${attempt && !attempt.text.trim()}
            @click=${() => (attempt ? this.#finishTest() : this.#startTest())}>
            ${attempt ? "Finish" : startLabel}
          </button>
          <button type="button" ?hidden=${!attempt} @click=${() => this.#stopTest()}>Give up</button>
        </div>
        <p class="secondary-text">
          The clock runs from your first touch to your last word. Five characters are a word, and only
          words typed rightly count.
        </p>
      </section>
      ${this.#renderHistory()}
    `;
  }

  #renderHistory() {
    const { results, errorMessage, canClear } = this.#history.read();
    const fingerprint = hashGeometry(this.context.layout);
    const clearResults = () => {
      if (!confirm("Clear this layout’s test results? This cannot be undone.")) return;
      this.#history.clear();
      this.update();
    };
    const renderRow = (result: TypingTestRecord) => html`<tr>
      <th scope="row">
        ${dateFormat.format(result.time)}
        ${result.language === this.context.language ? nothing : html`<small>language: ${result.language}</small>`}
        ${result.fingerprint === fingerprint ? nothing : html`<small>before the last edit</small>`}
      </th>
      <td><b>${result.words_per_minute.toFixed(0)}</b></td>
      <td>${formatPercent(result.error_rate, 0)}</td>
    </tr>`;
    const table = html`<table aria-label="Your results">
      <thead>
        <tr><th scope="col">When</th><th scope="col">Words a minute</th><th scope="col">Errors</th></tr>
      </thead>
      <tbody>${results.map(renderRow)}</tbody>
    </table>`;
    return html`<section>
      <div class="heading">
        <h2>Your results on this layout</h2>
        <button type="button" class="quiet" ?hidden=${!canClear} @click=${clearResults}>Clear results</button>
      </div>
      ${errorMessage ? html`<p class="caution">${errorMessage}</p>` : nothing}
      ${results.length > 0 ? table : html`<p class="secondary-text">None yet. They stay in this browser.</p>`}
    </section>`;
  }
}

function renderIntroduction() {
  return html`<h2>How fast are you on this layout?</h2>
    <p class="secondary-text">Swipe ${promptWordCount} common words on the studio’s keyboard.</p>`;
}

function renderPrompt({ prompt, wordClasses }: TypingAttempt, language: string) {
  return html`<p class="prompt" lang=${language} dir="auto">
    ${prompt.map((word, index) => html`<span class=${wordClasses[index] ?? ""}>${word}</span> `)}
  </p>`;
}

function renderResult({ words_per_minute, error_rate }: TypingResult) {
  return html`<dl class="figures">
    ${renderMetric("Your speed", words_per_minute.toFixed(0), "words a minute")}
    ${renderMetric("Your errors", formatPercent(error_rate, 0), "of the words")}
  </dl>`;
}
