import { readLayout } from "anyswipe";
import { html, nothing, render, svg } from "lit-html";
import { guard } from "lit-html/directives/guard.js";
import {
  formatPolylinePoints,
  LayoutDiagram,
} from "../../../web/site/common/layouts/layout-diagram.ts";
import { formatNumber, renderError } from "../progress/report-page.ts";
import {
  type ReviewApi,
  type ReviewStatus,
  type Session,
  type Swipe,
  swipesPerPage,
} from "./api.ts";
import { getDurationMs, Player } from "./player.ts";
import { describeSession, formatDistance, renderBadges } from "./session-table.ts";
import "./replay.css";

/** Replays one session's swipes on its layout. The dialog removes itself when it is closed. */
export class ReplayDialog {
  readonly #dialog = document.createElement("dialog");
  readonly #player = new Player(() => this.#render());
  readonly #api: ReviewApi;
  readonly #session: Session;
  readonly #setReviewStatus: (status: ReviewStatus) => void;
  #diagram: LayoutDiagram | undefined;
  #hasNextPage = true;
  #isLoading = false;
  #errorMessage = "";

  constructor(api: ReviewApi, session: Session, setReviewStatus: (status: ReviewStatus) => void) {
    this.#api = api;
    this.#session = session;
    this.#setReviewStatus = setReviewStatus;
  }

  async open(parent: HTMLElement): Promise<void> {
    const dialog = this.#dialog;
    dialog.className = "replay";
    dialog.ariaLabel = `Session ${this.#session.number}`;
    dialog.addEventListener("close", () => {
      this.#player.pause();
      dialog.remove();
    });
    parent.append(dialog);
    this.#render();
    dialog.showModal();
    await this.#loadNextPage();
    const prefersReducedMotion = matchMedia("(prefers-reduced-motion: reduce)").matches;
    if (dialog.open && !prefersReducedMotion) this.#player.play(0, true);
  }

  async #loadNextPage(): Promise<void> {
    if (this.#isLoading) return;
    this.#isLoading = true;
    try {
      const page = await this.#api.listSwipes(this.#session.id, this.#player.swipes.at(-1)?.id);
      this.#diagram ??= new LayoutDiagram(await readLayout(page.layout));
      this.#player.swipes.push(...page.swipes);
      this.#hasNextPage = page.swipes.length >= swipesPerPage;
      this.#errorMessage = "";
    } catch (error) {
      this.#errorMessage = (error as Error).message;
    }
    this.#isLoading = false;
    this.#render();
  }

  #renderCurrentSwipe(diagram: LayoutDiagram, swipe: Swipe) {
    const player = this.#player;
    const path = player.visiblePoints.map((point) => diagram.toSvgCoordinates(point));
    const letters = swipe.word.toLowerCase();
    const isExpectedKey = (index: number) =>
      letters.includes(diagram.layout.keys[index]?.letter ?? "");
    const renderDot = (className: string, point = path[0]) =>
      point &&
      svg`<circle class=${className} cx=${point.x} cy=${point.y} r=${diagram.keySize / 7} />`;
    const isLast = player.index === player.swipes.length - 1;
    const togglePlayback = () =>
      player.isPlaying ? player.pause() : player.play(isLast ? 0 : player.index, true);
    const durationMs = Math.round(getDurationMs(swipe));
    return html`
      <div class="current-swipe">
        <div>
          <bdi class="word">${swipe.word}</bdi>
          <p>
            Distance ${formatDistance(swipe.distance)} · ${formatNumber(durationMs)} ms ·
            ${formatNumber(player.index + 1)} of ${formatNumber(this.#session.swipes)}
          </p>
        </div>
        <button type="button" @click=${togglePlayback}>${player.isPlaying ? "Pause" : "Play"}</button>
      </div>
      ${diagram.render(`The swipe of ${swipe.word}`, [
        guard([swipe], () => [
          diagram.renderKeyCaps((i) => (isExpectedKey(i) ? "expected" : "")),
          diagram.renderCornerLabels(),
        ]),
        svg`<polyline class="path" points=${formatPolylinePoints(path)} />`,
        renderDot("first-point"),
        renderDot("current-point", path.at(-1)),
      ])}`;
  }

  #renderWordList() {
    const player = this.#player;
    const words = player.swipes.map(
      ({ word, distance }, index) => html`<button type="button"
        aria-pressed=${index === player.index} @click=${() => player.play(index, false)}>
        <bdi>${word}</bdi> <small>${formatDistance(distance)}</small>
      </button>`,
    );
    const moreButton = html`<button type="button" class="quiet" @click=${() => this.#loadNextPage()}>
      More swipes
    </button>`;
    return html`<div class="words" role="group" aria-label="Swipes">
      ${words}${this.#hasNextPage && words.length > 0 ? moreButton : nothing}
    </div>`;
  }

  #render(): void {
    const { swipe, swipes, index } = this.#player;
    const renderStatusButton = (status: ReviewStatus, label: string, className = "") =>
      html`<button class=${className} @click=${() => this.#setReviewStatus(status)}>${label}</button>`;
    const view = html`<form method="dialog">
      <div>
        <h2 class="title">Session ${this.#session.number} ${renderBadges(this.#session)}</h2>
        <p>${describeSession(this.#session)}</p>
        <p class="id">${this.#session.id}</p>
      </div>
      ${renderError(this.#errorMessage)}
      ${this.#diagram && swipe ? this.#renderCurrentSwipe(this.#diagram, swipe) : nothing}
      ${guard([index, swipes.length, this.#hasNextPage], () => this.#renderWordList())}
      <div class="actions">
        <button class="quiet" autofocus>Close</button>
        ${renderStatusButton("include", "Include")}
        ${renderStatusButton("exclude", "Exclude", "primary")}
      </div>
    </form>`;
    render(view, this.#dialog);
  }
}
