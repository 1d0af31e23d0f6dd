import { type Layout, languages } from "anyswipe";
import type { Optimised } from "anyswipe/tools";
import { html, nothing } from "lit-html";
import { getLanguageName } from "../../../../shared/language-name.ts";
import { formatErrorMessage } from "../../../../shared/messages.ts";
import { LayoutDiagram } from "../../../common/layouts/layout-diagram.ts";
import { getLayoutTitle } from "../../../common/layouts/layout-file.ts";
import type { EditSession } from "../../edit-session.ts";
import type { LetterKey } from "../../pins.ts";
import type { StudioContext } from "../../studio-context.ts";
import { formatCount } from "../format.ts";
import { AnalysisPanel, renderError } from "../panel.ts";
import { renderScoreTable } from "../score-table.ts";
import { enforcePins, isPermutation, isSameArrangement } from "./arrangement.ts";
import { OptimizerOptionsForm } from "./options-form.ts";
import { PinSelector } from "./pin-selector.ts";

interface Search {
  /** The session of the searched layout, which need not be the open one. */
  session: EditSession;
  language: string;
  initialLayout: Layout;
  abortController: AbortController;
  state: "Searching" | "Finished" | "Stopped";
  progress: number;
  best?: Optimised;
}

/** The optimizer's tab. A search takes minutes, so it continues while another panel is shown. */
export class OptimizePanel extends AnalysisPanel {
  readonly id = "optimise";
  readonly title = "Optimise";
  readonly #pinSelector = new PinSelector(this.context, () => this.update());
  readonly #optionsForm = new OptimizerOptionsForm(() => this.update());
  #search: Search | undefined;
  /** The count is used as each search's seed, so that a repeated search gives a new result. */
  #searchCount = 0;
  #errorMessage = "";

  constructor(context: StudioContext) {
    super(context);
    context.addEventListener("pins", () => this.update());
  }

  async #startSearch(): Promise<void> {
    const { tools, layout, language, pinnedIndices, session } = this.context;
    const abortController = new AbortController();
    const search: Search = {
      session,
      language,
      initialLayout: layout,
      abortController,
      state: "Searching",
      progress: 0,
    };
    this.#search = search;
    this.#errorMessage = "";
    this.update();
    try {
      search.best = await tools.optimise(layout, {
        ...this.#optionsForm.options,
        language,
        pinned: [...pinnedIndices],
        seed: ++this.#searchCount,
        signal: abortController.signal,
        onProgress: (best, progress) => {
          if (abortController.signal.aborted) return;
          const isFirst = !search.best;
          Object.assign(search, { best, progress });
          this.update();
          if (isFirst)
            this.element.querySelector(".search-result")?.scrollIntoView({ block: "nearest" });
        },
      });
      search.state = "Finished";
    } catch (error) {
      search.state = "Stopped";
      if (!abortController.signal.aborted) this.#errorMessage = formatErrorMessage(error);
    }
    this.update();
  }

  #cancelSearch(): void {
    if (this.#search?.state !== "Searching") return;
    this.#search.state = "Stopped";
    this.#search.abortController.abort();
    this.update();
  }

  /**
   * Whether the searched layout still exists, with the keys and letters that the result permutes.
   */
  #canApply({ session, initialLayout }: Search): boolean {
    const exists = this.context.listLayouts().some(({ id }) => id === session.layoutId);
    return exists && isPermutation(session.currentStep.layout.keys, initialLayout.keys);
  }

  async #applyResult(search: Search, keys: LetterKey[]): Promise<void> {
    const { context } = this;
    const { session, language, initialLayout } = search;
    this.#cancelSearch();
    try {
      if (this.#canApply(search)) {
        await context.replaceKeys(session, keys, language);
      } else {
        const declared = languages.includes(language) && { language };
        await context.openCopy({ ...initialLayout, keys, ...declared }, session.pinnedKeys);
        search.session = context.session;
      }
    } catch (error) {
      this.#errorMessage = formatErrorMessage(error);
    }
    this.update();
  }

  get #disabledReason(): string {
    const { layout, pinnedIndices } = this.context;
    if (layout.keys.length - pinnedIndices.size < 2)
      return "At least two keys must be free to move.";
    return this.#optionsForm.totalWeight === 0
      ? "Raise at least one of clarity, speed and likeness."
      : "";
  }

  protected renderContent() {
    const { pinnedIndices } = this.context;
    const search = this.#search;
    const isRunning = search?.state === "Searching";
    const disabledReason = isRunning ? "" : this.#disabledReason;
    return html`
      <section>
        <div class="heading">
          <div>
            <h2>Find better places for the letters</h2>
            <p class="secondary-text">Tap keys to pin their letters where they are.</p>
          </div>
          <button type="button" class="quiet" ?hidden=${pinnedIndices.size === 0}
            @click=${() => this.context.setPinnedIndices([])}>Unpin all</button>
        </div>
        ${this.#pinSelector.render()}
      </section>
      <section>
        ${this.#optionsForm.render(isRunning)}
        <div class="job">
          <div>
            <p class="secondary-text" role="status">${disabledReason || search?.state}</p>
            <progress aria-label="Searching" ?hidden=${!isRunning} .value=${search?.progress ?? 0}></progress>
          </div>
          <button type="button" class=${isRunning ? "" : "primary"} ?disabled=${disabledReason !== ""}
            @click=${() => (isRunning ? this.#cancelSearch() : this.#startSearch())}>
            ${isRunning ? "Cancel" : "Start search"}
          </button>
        </div>
        ${renderError(this.#errorMessage)}
      </section>
      ${search?.best ? this.#renderBestResult(search, search.best) : nothing}
    `;
  }

  #describeTarget(search: Search): string {
    const title = `“${getLayoutTitle(search.session.currentStep.layout)}”`;
    if (!this.#canApply(search)) {
      return `${title} has been changed or deleted since this search began, so using this result makes a new layout.`;
    }
    const isOpen = search.session === this.context.session;
    return isOpen ? "" : `This search was on ${title}. Using its result opens that layout.`;
  }

  #renderBestResult(search: Search, best: Optimised) {
    const { session, initialLayout, state } = search;
    const keys = enforcePins(best.layout.keys, session.pinnedKeys);
    const isAdjusted = !isSameArrangement(keys, best.layout.keys);
    const diagram = new LayoutDiagram({ ...initialLayout, keys });
    const hasMoved = (index: number) => keys[index]?.letter !== initialLayout.keys[index]?.letter;
    const movedCount = keys.filter((_, index) => hasMoved(index)).length;
    const isOpen = session === this.context.session;
    const isInUse = movedCount > 0 && isOpen && isSameArrangement(keys, this.context.layout.keys);
    const targetNote = this.#describeTarget(search);
    return html`<section class="search-result">
      <h2>${state === "Finished" ? "Best found" : "Best so far"}</h2>
      <figure>
        ${diagram.render(`The best layout: ${keys.map(({ letter }) => letter).join(" ")}`, [
          diagram.renderKeyCaps((index) => (hasMoved(index) ? "marked" : "")),
          diagram.renderLabels(),
        ])}
        <figcaption>
          <span><i class="swatch marked"></i>${movedCount} of ${keys.length} letters moved</span>
        </figcaption>
      </figure>
      ${isAdjusted ? html`<p class="secondary-text">The letters that you pinned after this search began stay where they are. Use it to see its score, or search again.</p>` : renderEvaluation(best, search)}
      ${targetNote ? html`<p class="caution">${targetNote}</p>` : nothing}
      <div class="buttons">
        <button type="button" class="primary" ?disabled=${movedCount === 0 || isInUse}
          @click=${() => this.#applyResult(search, keys)}>${isInUse ? "In use" : "Use this layout"}</button>
      </div>
    </section>`;
  }
}

function renderEvaluation({ score, start_score }: Optimised, { state, language }: Search) {
  if (!score || !start_score) {
    const next = state === "Searching" ? "Its figures will follow." : "Use it to see its score.";
    return html`<p class="secondary-text">The real decoder has not judged this one. ${next}</p>`;
  }
  return html`
    ${renderScoreTable("The best against the start", [
      { title: "Best", score, isHighlighted: true },
      { title: "Start", score: start_score },
    ])}
    <p class="secondary-text">The real decoder judged both on the same ${formatCount(score.swipes)} simulated swipes of ${getLanguageName(language)} words.</p>
  `;
}
