import { layouts, usualLayout } from "anyswipe";
import type { Confusion, Score } from "anyswipe/tools";
import { html, nothing } from "lit-html";
import { formatErrorMessage } from "../../../../shared/messages.ts";
import { LayoutDiagram } from "../../../common/layouts/layout-diagram.ts";
import { matchesLanguageScript } from "../../../common/word-lists/list-layouts.ts";
import { wordListStore } from "../../../common/word-lists/word-list-store.ts";
import { renderCollectSection } from "../../exchange/collect-section.ts";
import type { StudioContext } from "../../studio-context.ts";
import { formatCount, formatErrorInterval, formatPercent } from "../format.ts";
import { AnalysisPanel, renderError, renderMetric } from "../panel.ts";
import { type ComparedRow, renderScoreTable } from "../score-table.ts";
import { renderConfusions, renderKeyErrorHeatMap } from "./confusions.ts";
import { getCacheKey, Scorer } from "./scorer.ts";

/** Edits often come in bursts, and only the last one needs a score. */
const editDebounceMs = 300;

export class ScorePanel extends AnalysisPanel {
  readonly id = "score";
  readonly title = "Score";
  readonly #scorer = new Scorer(this.context.tools, () => this.update());
  /**
   * The compared layouts' ids, keyed by baseline layout id, so that each script has its own set.
   */
  readonly #comparisons = new Map<string, Set<string>>();
  #selectedConfusion: Confusion | undefined;
  /** Identifies the input last scored, so that a change of title does not restart the scoring. */
  #inputKey = "";

  constructor(context: StudioContext) {
    super(context);
    context.addEventListener("change", () => {
      const inputKey = `${context.layoutId} ${getCacheKey(context.layout, context.language)}`;
      if (inputKey === this.#inputKey) return;
      this.#inputKey = inputKey;
      this.#selectedConfusion = undefined;
      if (this.isShown) this.#startScoring(editDebounceMs);
    });
  }

  override onShow(): void {
    super.onShow();
    this.#startScoring();
  }

  override onHide(): void {
    super.onHide();
    this.#scorer.stop();
  }

  get #otherLayouts() {
    const { layoutId, language } = this.context;
    return this.context
      .listLayouts()
      .filter(({ id, layout }) => id !== layoutId && matchesLanguageScript(layout, language));
  }

  /** The set starts with the baseline: QWERTY, or the default layout of a non-Latin language. */
  get #comparedIds(): Set<string> {
    const { language } = this.context;
    const isLatin = layouts.qwerty && matchesLanguageScript(layouts.qwerty, language);
    const baselineId =
      (isLatin
        ? undefined
        : usualLayout(wordListStore.findByLanguage(language)?.language ?? language)) ?? "qwerty";
    const ids = this.#comparisons.get(baselineId) ?? new Set([baselineId]);
    this.#comparisons.set(baselineId, ids);
    return ids;
  }

  get #comparedLayouts() {
    return this.#otherLayouts.filter(({ id }) => this.#comparedIds.has(id));
  }

  get #layoutsToScore() {
    return [this.context.layout, ...this.#comparedLayouts.map(({ layout }) => layout)];
  }

  #startScoring(delayMs = 0): void {
    if (this.scriptMismatch) this.#scorer.stop();
    else this.#scorer.start(this.#layoutsToScore, this.context.language, delayMs);
  }

  protected renderContent() {
    const { layout, language } = this.context;
    const score = this.#scorer.getScore(layout, language);
    const error = this.#scorer.getError(layout, language);
    const diagram = new LayoutDiagram(layout);
    const selectConfusion = (confusion: Confusion) => {
      this.#selectedConfusion = confusion;
      this.update();
    };
    return html`
      <section>
        ${renderSummary(score)} ${this.#renderProgress(score)}
        ${renderError(error ? formatErrorMessage(error) : "")} ${renderUnspellableWarning(score)}
        <p class="secondary-text">
          Simulated swipes of words, as often as each is used, read by the real decoder with no help
          from the words before.
        </p>
      </section>
      ${this.#renderComparison()}
      ${renderCollectSection(this.context, this.#comparedLayouts)}
      ${score ? [renderConfusions(diagram, score, this.#selectedConfusion, selectConfusion), renderKeyErrorHeatMap(diagram, score)] : nothing}
    `;
  }

  #renderProgress(score: Score | undefined) {
    const { isRunning, progress } = this.#scorer;
    const { language } = this.context;
    const isFinished = this.#layoutsToScore.every((layout) =>
      this.#scorer.isFinished(layout, language),
    );
    const runningLabel = score ? "Refining" : "Simulating";
    const state = isRunning ? runningLabel : isFinished ? "Finished" : "Stopped";
    return html`<div class="job">
      <div>
        <p class="secondary-text">
          <span role="status">${state}</span>${score ? ` · ${formatCount(score.swipes)} swipes` : "…"}
        </p>
        <progress aria-label="Scoring" ?hidden=${!isRunning} .value=${progress}></progress>
      </div>
      <button type="button" ?hidden=${isFinished}
        @click=${() => (isRunning ? this.#scorer.stop() : this.#startScoring())}>
        ${isRunning ? "Cancel" : "Carry on"}
      </button>
    </div>`;
  }

  #renderComparison() {
    const { layout, language } = this.context;
    const others = this.#otherLayouts;
    const rows: ComparedRow[] = [
      { title: "This layout", score: this.#scorer.getScore(layout, language), isHighlighted: true },
    ];
    for (const other of this.#comparedLayouts) {
      const error = this.#scorer.getError(other.layout, language);
      rows.push({
        title: other.title,
        score: this.#scorer.getScore(other.layout, language),
        errorMessage: error ? formatErrorMessage(error) : "",
        remove: () => {
          this.#comparedIds.delete(other.id);
          this.#startScoring();
          this.element.querySelector("select")?.focus();
        },
      });
    }
    const addComparison = (event: Event) => {
      const menu = event.target as HTMLSelectElement;
      this.#comparedIds.add(menu.value);
      menu.value = "";
      this.#startScoring();
    };
    return html`<section>
      <div class="heading">
        <h2>Side by side</h2>
        <select aria-label="Compare with" @change=${addComparison}>
          <option value="">Compare with…</option>
          ${others
            .filter(({ id }) => !this.#comparedIds.has(id))
            .map(({ id, title }) => html`<option value=${id}>${title}</option>`)}
        </select>
      </div>
      ${rows.length > 1 ? renderScoreTable("Layouts side by side", rows) : nothing}
    </section>`;
  }
}

function renderSummary(score: Score | undefined) {
  return html`<dl class="figures">
    ${renderMetric(
      "Error rate",
      score ? html`<span id="error-rate">${formatPercent(score.error_rate)}</span>` : "–",
      score
        ? html`<span title="95% interval">${formatErrorInterval(score)}</span>`
        : "95% interval",
    )}
    ${renderMetric(
      "Finger travel",
      score ? html`${score.travel_mm.toFixed(0)}<small> mm</small>` : "–",
      score ? `${score.travel_keys.toFixed(1)} keys a word` : "for a word",
    )}
    ${renderMetric("Words a minute", score?.words_per_minute.toFixed(0) ?? "–", "estimated")}
  </dl>`;
}

function renderUnspellableWarning(score: Score | undefined) {
  if (!score?.unspellable) return nothing;
  const percentage = score.unspellable < 0.001 ? "Under 0.1%" : formatPercent(score.unspellable);
  return html`<p class="caution">${percentage} of words need a letter that has no key, and count as errors.</p>`;
}
