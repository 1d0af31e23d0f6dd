import { formatCount } from "../progress/report-page.ts";
import {
  type ReviewApi,
  type ReviewStatus,
  type Session,
  type SessionFilter,
  sessionsPerPage,
} from "./api.ts";

const changeVerbs = { exclude: "Excluded", include: "Included", clear: "Cleared the verdict on" };

interface UndoableChange {
  description: string;
  revert(): Promise<void>;
}

/** One donor's listed sessions, newest first. */
export type DonorSessions = [Session, ...Session[]];

/** The sessions fetched so far, the operator's selection, and the undo stack of status changes. */
export class SessionList {
  readonly api: ReviewApi;
  readonly selectedIds = new Set<string>();
  readonly #undoStack: UndoableChange[] = [];
  filter: SessionFilter = "all";
  sessions: Session[] = [];
  hasNextPage = false;

  constructor(api: ReviewApi) {
    this.api = api;
  }

  get lastChange(): string | undefined {
    return this.#undoStack.at(-1)?.description;
  }

  /** Donors are in the order of their newest listed sessions. */
  groupByDonor(): DonorSessions[] {
    const groups = new Map<number, DonorSessions>();
    for (const session of this.sessions) {
      const group = groups.get(session.donor);
      if (group) group.push(session);
      else groups.set(session.donor, [session]);
    }
    return [...groups.values()];
  }

  async loadFirstPage(filter: SessionFilter): Promise<void> {
    this.sessions = await this.api.listSessions(filter);
    this.hasNextPage = this.sessions.length >= sessionsPerPage;
    this.filter = filter;
    this.selectedIds.clear();
  }

  async loadNextPage(): Promise<void> {
    const olderSessions = await this.api.listSessions(this.filter, this.sessions.at(-1)?.number);
    this.sessions.push(...olderSessions);
    this.hasNextPage = olderSessions.length >= sessionsPerPage;
  }

  setSelected(sessions: Session[], isSelected: boolean): void {
    for (const { id } of sessions) {
      if (isSelected) this.selectedIds.add(id);
      else this.selectedIds.delete(id);
    }
  }

  /** Rows that no longer match the filter stay listed, so that a mistake remains visible. */
  async setReviewStatus(ids: string[], status: ReviewStatus): Promise<void> {
    const idSet = new Set(ids);
    const idsByOldStatus = new Map<ReviewStatus, string[]>();
    for (const session of this.sessions.filter(({ id }) => idSet.has(id))) {
      idsByOldStatus.set(session.verdict, [
        ...(idsByOldStatus.get(session.verdict) ?? []),
        session.id,
      ]);
    }
    await this.#applyReviewStatus(ids, status);
    const description = `${changeVerbs[status]} ${formatCount(ids.length, "session")}`;
    const revert = async () => {
      for (const [oldStatus, oldIds] of idsByOldStatus)
        await this.#applyReviewStatus(oldIds, oldStatus);
    };
    this.#undoStack.push({ description, revert });
    for (const id of ids) this.selectedIds.delete(id);
  }

  async setDonorExcluded(sessions: DonorSessions, isExcluded: boolean): Promise<void> {
    const [{ donor, donor_excluded }] = sessions;
    if (donor_excluded === isExcluded) return;
    const ids = sessions.map(({ id }) => id);
    const applyExclusion = async (excluded: boolean) => {
      await this.api.setDonorExcluded(ids, excluded);
      for (const session of this.sessions) {
        if (session.donor === donor) session.donor_excluded = excluded;
      }
    };
    await applyExclusion(isExcluded);
    const description = `${isExcluded ? "Excluded" : "Restored"} donor ${donor}`;
    this.#undoStack.push({ description, revert: () => applyExclusion(!isExcluded) });
  }

  /** If the request fails, the change stays on the undo stack. */
  async undo(): Promise<void> {
    await this.#undoStack.at(-1)?.revert();
    this.#undoStack.pop();
  }

  async #applyReviewStatus(ids: string[], status: ReviewStatus): Promise<void> {
    await this.api.setReviewStatus(ids, status);
    const idSet = new Set(ids);
    for (const session of this.sessions) {
      if (idSet.has(session.id)) session.verdict = status;
    }
  }
}
