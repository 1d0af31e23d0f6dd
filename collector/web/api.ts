// The donation page's client for the collector's HTTP API.
import {
  type Assignment,
  type DonationSummary,
  protocolVersion,
  type Upload,
  type UploadResponse,
} from "./protocol.ts";

/** The donation page is one directory below the site's root. */
export const siteRoot = new URL("../", location.href);

/** A failed request. `code` is the response's `error` field, or "unreachable" if there is none. */
export class ApiError extends Error {
  readonly code: string;
  readonly retryAfterMs: number;

  constructor(code: string, retryAfterMs = 0) {
    super(code);
    this.code = code;
    this.retryAfterMs = retryAfterMs;
  }
}

/** Takes precedence over the body, because a reverse proxy sends error bodies of its own. */
const errorCodeByStatus: Record<number, string> = {
  413: "too_large",
  429: "too_fast",
  500: "server_error",
  507: "storage_full",
};

async function parseErrorResponse(response: Response): Promise<ApiError> {
  const bodyCode: unknown = (await response.json().catch(() => null))?.error;
  const code = errorCodeByStatus[response.status] ?? bodyCode;
  const retryAfterSeconds = Number(response.headers.get("Retry-After")) || 0;
  return new ApiError(typeof code === "string" ? code : "unreachable", 1000 * retryAfterSeconds);
}

export async function fetchText(
  path: string,
  options: RequestInit = {},
  timeoutMs = 60_000,
): Promise<string> {
  try {
    const signal = AbortSignal.timeout(timeoutMs);
    const response = await fetch(new URL(path, siteRoot), { ...options, signal });
    if (!response.ok) throw await parseErrorResponse(response);
    // An HTML response comes from an intermediary, such as a captive portal.
    if (response.headers.get("content-type")?.startsWith("text/html"))
      throw new ApiError("unreachable");
    return await response.text();
  } catch (error) {
    throw error instanceof ApiError ? error : new ApiError("unreachable");
  }
}

export async function fetchJson<T>(path: string, options?: RequestInit, timeoutMs?: number) {
  const body = await fetchText(path, { cache: "no-store", ...options }, timeoutMs);
  try {
    return JSON.parse(body) as T;
  } catch {
    throw new ApiError("unreachable");
  }
}

/** At this rate, uploading a full batch takes about as long as the server's request timeout. */
const minUploadBytesPerMs = 5;

const createAuthHeader = (receipt: string) => ({ Authorization: `Bearer ${receipt}` });

export const api = {
  uploadSwipes(receipt: string, upload: Upload) {
    const body = JSON.stringify(upload);
    const headers = { ...createAuthHeader(receipt), "Content-Type": "application/json" };
    const timeoutMs = 60_000 + Math.round(body.length / minUploadBytesPerMs);
    return fetchJson<UploadResponse>("api/swipes", { method: "POST", headers, body }, timeoutMs);
  },

  getDonation: (receipt: string) =>
    fetchJson<DonationSummary>("api/donation", { headers: createAuthHeader(receipt) }, 15_000),

  /** `order` is the order that this device has already begun, if any. */
  enrollParticipant(receipt: string, consent: string, order: number | undefined) {
    const body = JSON.stringify({ version: protocolVersion, consent, order });
    const headers = { ...createAuthHeader(receipt), "Content-Type": "application/json" };
    // With an order, the participant can go on without the response.
    const timeoutMs = order === undefined ? 20_000 : 4000;
    return fetchJson<Assignment>("api/participant", { method: "POST", headers, body }, timeoutMs);
  },

  getParticipant: (receipt: string) =>
    fetchJson<Assignment>("api/participant", { headers: createAuthHeader(receipt) }, 15_000),

  downloadDonation: (receipt: string) =>
    fetchText(
      "api/donation/download",
      { headers: createAuthHeader(receipt), cache: "no-store" },
      600_000,
    ),

  deleteDonation: (receipt: string) =>
    fetchJson<unknown>("api/donation", { method: "DELETE", headers: createAuthHeader(receipt) }),

  /** Swipe counts by prompt item. They are optional, so the timeout is short and errors give {}. */
  getCoverage: (set: string): Promise<Record<string, number>> =>
    fetchJson<{ counts: Record<string, number> }>(`api/coverage/${set}`, {}, 3000).then(
      ({ counts }) => counts,
      () => ({}),
    ),
};
