// The client for the review routes of docs/reference/collector-api.md.
import type { LayoutJson, Point } from "anyswipe";
import { siteRoot } from "../progress/report-page.ts";
import type { StudyResults } from "./results/results.ts";

export type SessionFilter = "all" | "flagged" | "excluded";
export type ReviewStatus = "exclude" | "include" | "clear";

export interface Session {
  number: number;
  id: string;
  started: number;
  language: string;
  layout: string;
  pointer: string;
  swipes: number;
  mean_distance: number | null;
  flag: "replayed" | "impossible" | null;
  /** The review status of this session alone. The next two fields override it. */
  verdict: ReviewStatus;
  donor_excluded: boolean;
  /** Whether the session belongs to the trial study, in a database that also has a real study. */
  trial_excluded: boolean;
  donor: number;
  /** The donor's total session count, including sessions that are not on this page. */
  donor_sessions: number;
  /** The participant's code and the condition's name. Both are null outside a study of layouts. */
  participant: string | null;
  condition: string | null;
}

export interface Swipe {
  id: number;
  word: string;
  distance: number;
  data: Point[];
}

export const sessionsPerPage = 100;
export const swipesPerPage = 200;

/** Requests are serialized, so one without a timeout could block the page indefinitely. */
const timeoutMs = 60_000;

export class InvalidSecretError extends Error {
  constructor() {
    super("That is not this server’s secret. The server prints the review link as it starts.");
  }
}

function throwUnreachableError(): never {
  throw new Error("The server is not answering. Try again in a moment.");
}

export class ReviewApi {
  readonly #secret: string;

  constructor(secret: string) {
    this.#secret = secret;
  }

  async listSessions(filter: SessionFilter, before?: number): Promise<Session[]> {
    const query = `show=${filter}${before === undefined ? "" : `&before=${before}`}`;
    return (await this.#request<{ sessions: Session[] }>(`sessions?${query}`)).sessions;
  }

  listSwipes(id: string, after?: number): Promise<{ layout: LayoutJson; swipes: Swipe[] }> {
    const query = after === undefined ? "" : `?after=${after}`;
    return this.#request(`sessions/${encodeURIComponent(id)}${query}`);
  }

  async setReviewStatus(sessions: string[], verdict: ReviewStatus): Promise<void> {
    await this.#request("verdicts", JSON.stringify({ version: 1, sessions, verdict }));
  }

  async setDonorExcluded(sessions: string[], excluded: boolean): Promise<void> {
    await this.#request("donors", JSON.stringify({ version: 1, sessions, excluded }));
  }

  async getResults(): Promise<StudyResults[]> {
    return (await this.#request<{ studies: StudyResults[] }>("results")).studies;
  }

  async getResultsCsv(isByBlock: boolean): Promise<string> {
    const response = await this.#fetch(`results.csv${isByBlock ? "?by=block" : ""}`);
    return response.text().catch(throwUnreachableError);
  }

  async #request<T>(path: string, body?: string): Promise<T> {
    return (await this.#fetch(path, body)).json().catch(throwUnreachableError);
  }

  async #fetch(path: string, body?: string): Promise<Response> {
    // fetch throws on a header with other characters, and a valid secret is printable ASCII.
    if (!/^[!-~]+$/.test(this.#secret)) throw new InvalidSecretError();
    const response = await fetch(`${siteRoot}api/review/${path}`, {
      method: body ? "POST" : "GET",
      headers: { Authorization: `Bearer ${this.#secret}`, "Content-Type": "application/json" },
      cache: "no-store",
      signal: AbortSignal.timeout(timeoutMs),
      body,
    }).catch(throwUnreachableError);
    if (response.ok) return response;
    if (response.status === 401 || response.status === 403) throw new InvalidSecretError();
    const errorBody = await response.json().catch(() => ({}));
    throw new Error(`The server refused: ${errorBody.message ?? `status ${response.status}`}`);
  }
}
