import { CallQueue } from "../../../web/shared/call-queue.ts";
import { ApiError, api } from "../api.ts";
import { type Donation, getUploadKey, type PendingRecord } from "../storage/donation.ts";
import { createUpload, splitIntoBatches } from "./batches.ts";

const initialBackoffMs = 2000;
const maxBackoffMs = 60_000;

/** Errors for which retrying the same request cannot succeed. */
const permanentErrorCodes = ["too_large", "bad_request", "bad_session", "closed"];
/** Permanent errors that a single swipe can cause. The batch is bisected to isolate it. */
const splittableErrorCodes = ["too_large", "bad_request"];

/**
 * Uploads approved swipes, with exponential backoff, until the server has stored or rejected each.
 * Uploads are idempotent by swipe key, so a retry after a lost response or from a second tab is
 * safe. Dispatches "change", and "withdrawn", "closed", "unknown_receipt" or "bad_session" when the
 * server returns that error code.
 */
export class Outbox extends EventTarget {
  /** The error of the last upload attempt, while approved swipes remain. */
  uploadError: ApiError | undefined;
  readonly #donation: Donation;
  readonly #queue = new CallQueue();
  #retryTimer: ReturnType<typeof setTimeout> | undefined;
  #backoffMs = initialBackoffMs;

  constructor(donation: Donation) {
    super();
    this.#donation = donation;
  }

  #uploadSwipes(): Promise<void> {
    return this.#queue.enqueue(() => this.#uploadAllBatches());
  }

  /** Uploads the approved swipes, and then adopts the server's count. */
  async synchronize(): Promise<void> {
    await Promise.all([this.#uploadSwipes(), this.#fetchServerSummary()]);
  }

  /** Dispatches the event of `error`, if it concerns the whole donation or the whole study. */
  reportStudyError({ code }: ApiError): void {
    if (/^(withdrawn|closed|bad_session)$/.test(code)) this.dispatchEvent(new Event(code));
  }

  /** Detects swipes donated from other devices, a deletion made there, and expiry. */
  #fetchServerSummary(): Promise<void> {
    return this.#queue.enqueue(async () => {
      const { donor, sentCount, hasSwipesOnServer } = this.#donation;
      if (!donor || !(hasSwipesOnServer || donor.absentConsents)) return;
      const { receipt } = donor;
      const summary = await api.getDonation(receipt).catch((error: ApiError) => error);
      if (this.#donation.donor?.receipt !== receipt) return;
      // The server's count may include swipes whose response was lost, or predate another tab's.
      const isCountComparable =
        this.#donation.listPendingRecords("ready").length === 0 &&
        this.#donation.sentCount === sentCount;
      if (!(summary instanceof ApiError)) {
        if (isCountComparable) this.#donation.applyServerSummary(summary);
      } else if (summary.code === "withdrawn") {
        this.dispatchEvent(new Event("withdrawn"));
      } else if (summary.code === "unknown_receipt" && isCountComparable && hasSwipesOnServer) {
        this.dispatchEvent(new Event("unknown_receipt"));
      }
    });
  }

  async #uploadAllBatches(): Promise<void> {
    clearTimeout(this.#retryTimer);
    const { donor } = this.#donation;
    if (!donor?.hasReceipt) return;
    let uploadError: ApiError | undefined;
    for (const batch of splitIntoBatches(this.#donation.listPendingRecords("ready"))) {
      try {
        await this.#uploadBatch(donor.receipt, batch);
      } catch (error) {
        uploadError = error instanceof ApiError ? error : new ApiError("unreachable");
        // A "server_error" may be specific to this batch. Other errors would affect the next too.
        if (uploadError.code !== "server_error") break;
      }
    }
    if (uploadError?.code === "withdrawn" && this.#donation.donor?.receipt === donor.receipt) {
      this.dispatchEvent(new Event("withdrawn"));
    }
    this.#scheduleRetry(uploadError);
  }

  #scheduleRetry(uploadError: ApiError | undefined): void {
    const hasReadySwipes = this.#donation.listPendingRecords("ready").length > 0;
    this.uploadError = hasReadySwipes ? uploadError : undefined;
    if (hasReadySwipes) {
      // Jitter keeps many devices, such as a classroom's, from retrying simultaneously.
      const delayMs = (uploadError?.retryAfterMs || this.#backoffMs) * (1 + Math.random() / 4);
      this.#retryTimer = setTimeout(() => this.synchronize(), delayMs);
    }
    this.#backoffMs = hasReadySwipes
      ? Math.min(2 * this.#backoffMs, maxBackoffMs)
      : initialBackoffMs;
    this.dispatchEvent(new Event("change"));
  }

  async #uploadBatch(receipt: string, batch: PendingRecord[]): Promise<void> {
    if (this.#donation.donor?.receipt !== receipt) return;
    try {
      const { stored, refused } = await api.uploadSwipes(receipt, createUpload(batch));
      this.#donation.markSent(batch.filter((record) => stored.includes(getUploadKey(record))));
      for (const { key, error } of refused) {
        const records = batch.filter((record) => getUploadKey(record) === key);
        this.#donation.setStage(records, "refused", error);
      }
    } catch (error) {
      if (!(error instanceof ApiError && permanentErrorCodes.includes(error.code))) throw error;
      if (batch.length > 1 && splittableErrorCodes.includes(error.code)) {
        const middleIndex = batch.length >> 1;
        await this.#uploadBatch(receipt, batch.slice(0, middleIndex));
        await this.#uploadBatch(receipt, batch.slice(middleIndex));
        return;
      }
      this.#donation.setStage(batch, "refused", error.code);
      this.reportStudyError(error);
    }
  }
}
