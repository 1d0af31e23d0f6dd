// The operator's review page: charts a study's results, and lists, replays and excludes sessions.
import { html, nothing, render } from "lit-html";
import { downloadTextFile } from "../../../web/site/common/dom/download.ts";
import { formatNumber, isStaticHost, renderError } from "../progress/report-page.ts";
import {
  InvalidSecretError,
  ReviewApi,
  type ReviewStatus,
  type Session,
  type SessionFilter,
} from "./api.ts";
import { ReplayDialog } from "./replay-dialog.ts";
import type { Metric, StudyResults } from "./results/results.ts";
import { renderResults } from "./results/results-section.ts";
import { loadSecret, parseSecret, saveSecret } from "./secret.ts";
import { type DonorSessions, SessionList } from "./session-list.ts";
import { renderSessionTable } from "./session-table.ts";
import "./review.css";

const filters: { filter: SessionFilter; title: string; emptyMessage: string }[] = [
  { filter: "all", title: "All", emptyMessage: "Nobody has donated yet." },
  { filter: "flagged", title: "Flagged", emptyMessage: "No session is flagged." },
  { filter: "excluded", title: "Excluded", emptyMessage: "No session is excluded." },
];

class ReviewPage {
  readonly #main: HTMLElement;
  #list: SessionList | undefined;
  #studies: StudyResults[] = [];
  #metricName: Metric["name"] = "words_per_minute";
  #errorMessage = "";
  /** Serializes requests, so that responses are applied in the order of the operator's actions. */
  #queue = Promise.resolve();

  constructor(main: HTMLElement) {
    this.#main = main;
  }

  unlock(secret: string): void {
    this.#enqueue(async () => {
      if (!secret) return;
      saveSecret(secret);
      const list = new SessionList(new ReviewApi(secret));
      await list.loadFirstPage("all");
      this.#list = list;
      this.#studies = await list.api.getResults();
    });
  }

  #lock(): void {
    saveSecret("");
    this.#list = undefined;
    this.#studies = [];
  }

  /** For an action that includes or excludes sessions, and so changes the results. */
  #enqueueStatusChange(action: () => unknown): void {
    this.#enqueue(async () => {
      await action();
      if (this.#list && this.#studies.length > 0) this.#studies = await this.#list.api.getResults();
    });
  }

  #enqueue(action: () => unknown): void {
    this.#queue = this.#queue.then(async () => {
      try {
        await action();
        this.#errorMessage = "";
      } catch (error) {
        if (error instanceof InvalidSecretError) this.#lock();
        this.#errorMessage = (error as Error).message;
      }
      this.#render();
    });
  }

  #render(): void {
    render(this.#list ? this.#renderSessionList(this.#list) : this.#renderSecretForm(), this.#main);
  }

  #renderSecretForm() {
    const handleSubmit = (event: SubmitEvent) => {
      event.preventDefault();
      this.unlock(parseSecret(String(new FormData(event.target as HTMLFormElement).get("secret"))));
    };
    return html`<form class="card secret-form" @submit=${handleSubmit}>
      <h2>Review donations</h2>
      <label for="secret" class="note">
        Paste the review link that the server printed as it started, or its secret.
      </label>
      <input id="secret" name="secret" class="field" type="password" autocomplete="off" required>
      ${renderError(this.#errorMessage)}
      <button class="primary start">Unlock</button>
    </form>`;
  }

  #renderSessionList(list: SessionList) {
    const replaySession = (session: Session) => {
      const setReviewStatus = (status: ReviewStatus) =>
        this.#enqueueStatusChange(() => list.setReviewStatus([session.id], status));
      new ReplayDialog(list.api, session, setReviewStatus).open(this.#main);
    };
    const selectSessions = (sessions: Session[], isSelected: boolean) => {
      list.setSelected(sessions, isSelected);
      this.#render();
    };
    const setDonorExcluded = (sessions: DonorSessions, isExcluded: boolean) =>
      this.#enqueueStatusChange(() => list.setDonorExcluded(sessions, isExcluded));
    const filterButtons = filters.map(
      ({ filter, title }) => html`<button type="button" aria-pressed=${filter === list.filter}
        @click=${() => this.#enqueue(() => list.loadFirstPage(filter))}>${title}</button>`,
    );
    const emptyMessage = filters.find(({ filter }) => filter === list.filter)?.emptyMessage;
    const nextPageButton = html`<button type="button" class="start"
      @click=${() => this.#enqueue(() => list.loadNextPage())}>Show older sessions</button>`;
    const table =
      list.sessions.length > 0
        ? renderSessionTable(list, {
            select: selectSessions,
            replay: replaySession,
            setDonorExcluded,
          })
        : html`<p class="card">${emptyMessage}</p>`;
    return html`
      <div class="heading">
        <h2>Review donations</h2>
        <a href="../progress/">Progress</a>
        <button type="button" @click=${() => this.#enqueue(() => this.#lock())}>Lock</button>
      </div>
      ${this.#renderResults(list)}
      <p class="note">
        Flagged and excluded sessions stay out of the counts and of default exports. Include
        overrides a flag, and Clear takes a verdict back. Excluding a donor also covers the sessions
        that they send later. Nothing here deletes a swipe.
      </p>
      <div class="filters" role="group" aria-label="Show">${filterButtons}</div>
      ${table}
      ${list.hasNextPage ? nextPageButton : nothing}
      ${this.#renderActionBar(list)}`;
  }

  #renderResults({ api }: SessionList) {
    return renderResults(this.#studies, this.#metricName, {
      selectMetric: (name) => {
        this.#metricName = name;
        this.#render();
      },
      downloadCsv: (isByBlock) =>
        this.#enqueue(async () => {
          const text = await api.getResultsCsv(isByBlock);
          downloadTextFile(text, isByBlock ? "results by block" : "results", ".csv");
        }),
    });
  }

  #renderActionBar(list: SessionList) {
    const setReviewStatus = (status: ReviewStatus) =>
      this.#enqueueStatusChange(
        () => list.selectedIds.size > 0 && list.setReviewStatus([...list.selectedIds], status),
      );
    const statusActions = html`<div class="actions">
      <span>${formatNumber(list.selectedIds.size)} selected</span>
      <button type="button" title="Take the verdict back"
        @click=${() => setReviewStatus("clear")}>Clear</button>
      <button type="button" @click=${() => setReviewStatus("include")}>Include</button>
      <button type="button" class="primary"
        @click=${() => setReviewStatus("exclude")}>Exclude</button>
    </div>`;
    const undoAction = html`<div class="actions">
      <span role="status">${list.lastChange}</span>
      <button type="button" @click=${() => this.#enqueueStatusChange(() => list.undo())}>Undo</button>
    </div>`;
    const actions = list.selectedIds.size > 0 ? statusActions : list.lastChange && undoAction;
    return html`<div class="card action-bar" ?hidden=${!actions && !this.#errorMessage}>
      ${renderError(this.#errorMessage)}${actions}
    </div>`;
  }
}

export async function showReview(main: HTMLElement): Promise<void> {
  const secret = loadSecret();
  if (await isStaticHost()) {
    const view = html`<h2>Review donations</h2>
      <p class="card">This copy of the site has no server, so it holds no donations to review.</p>`;
    return void render(view, main);
  }
  const page = new ReviewPage(main);
  page.unlock(secret);
  // Pasting a review link into this tab changes only the URL fragment, which causes no reload.
  addEventListener("hashchange", () => page.unlock(loadSecret()));
}
