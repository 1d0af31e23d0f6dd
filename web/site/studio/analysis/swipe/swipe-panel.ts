import type { Layout, Point, ScoreParts } from "anyswipe";
import type { Inspection } from "anyswipe/tools";
import { html, nothing } from "lit-html";
import { formatErrorMessage } from "../../../../shared/messages.ts";
import { LayoutDiagram } from "../../../common/layouts/layout-diagram.ts";
import type { StudioContext } from "../../studio-context.ts";
import { formatPercent } from "../format.ts";
import { AnalysisPanel, renderError } from "../panel.ts";
import { type InspectedCandidate, renderFieldFigure, renderGateFigure } from "./encoder-figures.ts";

interface Swipe {
  points: readonly Point[];
  layout: Layout;
  language: string;
}

const maxListedCandidateCount = 6;

/** An inspection uses no context and no profile, so those score parts are 0 and are omitted. */
const scoreColumns: [keyof ScoreParts, string][] = [
  ["network", "Network"],
  ["geometry", "Shape"],
  ["length", "Length"],
  ["frequency", "Use"],
];

export class SwipePanel extends AnalysisPanel {
  readonly id = "swipe";
  readonly title = "Swipe";
  #latestSwipe: Swipe | undefined;
  /** The last swipe sent for inspection. A swipe is not sent until the panel is visible. */
  #inspectedSwipe: Swipe | undefined;
  #result: { layout: Layout; inspection: Inspection } | undefined;
  #selectedIndex = 0;
  #errorMessage = "";

  constructor(context: StudioContext) {
    super(context);
    context.keyboard.addEventListener("swipe", (event) => {
      const { points, layout } = (event as CustomEvent<Omit<Swipe, "language">>).detail;
      this.#latestSwipe = { points, layout, language: context.language };
      if (this.isShown) this.#inspectLatestSwipe();
    });
  }

  override onShow(): void {
    super.onShow();
    this.#inspectLatestSwipe();
  }

  async #inspectLatestSwipe(): Promise<void> {
    const swipe = this.#latestSwipe;
    if (!swipe || swipe === this.#inspectedSwipe) return;
    this.#inspectedSwipe = swipe;
    this.#errorMessage = "";
    this.update();
    const { layout, language, points } = swipe;
    try {
      const inspection = await this.context.tools.inspect(layout, language, points);
      if (swipe !== this.#inspectedSwipe) return;
      this.#result = { layout, inspection };
      this.#selectedIndex = 0;
    } catch (error) {
      if (swipe !== this.#inspectedSwipe) return;
      this.#result = undefined;
      this.#errorMessage = formatErrorMessage(error);
    }
    this.update();
  }

  protected renderContent() {
    if (!this.#result) return this.#renderPlaceholder();
    const { layout, inspection } = this.#result;
    const candidate = inspection.candidates[this.#selectedIndex];
    return html`
      <section>
        <h2>Where the encoder saw letters</h2>
        ${renderFieldFigure(new LayoutDiagram(layout), inspection)}
      </section>
      <section>
        <h2>When it saw them</h2>
        ${renderGateFigure(inspection, candidate)}
      </section>
      ${
        candidate
          ? [renderLetterConfidences(candidate), this.#renderCandidates(inspection)]
          : html`<p class="caution">No word fits that swipe.</p>`
      }
    `;
  }

  #renderPlaceholder() {
    const isWaiting = this.#inspectedSwipe && !this.#errorMessage;
    return html`<section class="empty">
      ${renderError(this.#errorMessage)}
      <h2>${isWaiting ? "Looking inside that swipe…" : "Swipe a word on the keyboard"}</h2>
      <p class="secondary-text">
        The encoder sees your finger’s path and never the letters. Here you will see where and when it
        thought you meant one, how sure it was, and why one word beat the others.
      </p>
    </section>`;
  }

  #renderCandidates({ candidates }: Inspection) {
    const formatScore = (value: number) => value.toFixed(1).replace("-", "−");
    const renderRow = (candidate: InspectedCandidate, index: number) => html`
      <tr class=${index === this.#selectedIndex ? "highlighted" : ""}>
        <th scope="row">
          <button type="button" aria-pressed=${index === this.#selectedIndex}
            @click=${() => this.#selectCandidate(index)}>${candidate.word}</button>
        </th>
        ${scoreColumns.map(([part]) => html`<td>${formatScore(candidate.parts[part])}</td>`)}
        <td><b>${formatScore(candidate.score)}</b></td>
      </tr>`;
    return html`<section>
      <h2>Candidates</h2>
      <table class="candidates" aria-label="Candidates">
        <thead>
          <tr>
            <th scope="col">Word</th>
            ${scoreColumns.map(([, name]) => html`<th scope="col">${name}</th>`)}
            <th scope="col">Score</th>
          </tr>
        </thead>
        <tbody>${candidates.slice(0, maxListedCandidateCount).map(renderRow)}</tbody>
      </table>
      <p class="secondary-text">
        A score adds the network’s belief in the word, the fit of its shape, its length and how often
        it is used. The keyboard also weighs the words before, so its choice can differ.
      </p>
    </section>`;
  }

  #selectCandidate(index: number): void {
    this.#selectedIndex = index;
    this.update();
  }
}

function renderLetterConfidences({ word, letters }: InspectedCandidate) {
  if (letters.length === 0) return nothing;
  return html`<section>
    <h2>Confidence in each letter of “<bdi>${word}</bdi>”</h2>
    <ol class="confidences" aria-label="Letters of ${word}">
      ${letters.map(
        ({ letter, confidence }) => html`<li>
          <b>${letter}</b>
          <progress aria-hidden="true" .value=${confidence}></progress>
          <small>${formatPercent(confidence, 0)}</small>
        </li>`,
      )}
    </ol>
  </section>`;
}
