// The types in this file are stored in IndexedDB, so their property names cannot change.
import type { Consent, DonationSummary, Session, Swipe, Transcription } from "../protocol.ts";
import { generateReceipt } from "../receipt.ts";
import type { RecordChange, RecordStore } from "./record-store.ts";
import { publicPrefix, type StudyDocumentCache } from "./study-document-cache.ts";

export interface Donor {
  receipt: string;
  /** Whether the donor has confirmed the receipt screen. No swipe leaves the device before that. */
  hasReceipt: boolean;
  /** The version of the consent last agreed to on this device. */
  consent?: string;
  /** Consent versions agreed to earlier or on other devices, oldest first. */
  consents?: string[];
  /** Set once the server has no swipe of this receipt: the versions agreed to until then. */
  absentConsents?: string[];
  /** How many sessions the server last reported. It includes a trial's, which `sentCount` omits. */
  sessionCount?: number;
  /** The server's swipe count minus the number of "sent/" records on this device. */
  elsewhere: number;
}

/**
 * The state of a swipe on this device: "draft" until the donor approves it, then "ready" to submit,
 * then "saved" to a file or "refused" by the server. An accepted upload deletes the swipe.
 */
export type Stage = "draft" | "ready" | "saved" | "refused";

/** One word to swipe: `words[index]` of the prompt made of `items` of the prompt set `set`. */
export interface Task {
  set: string;
  items: number[];
  words: string[];
  index: number;
  /** Whether `items` index the donor's own list, so that `words` are uploaded instead. */
  isFromWordList?: boolean;
}

/** Each record embeds its session, so that it is self-contained. */
interface PendingFields {
  stage: Stage;
  task: Task;
  session: Session;
  /** The server's error code, if `stage` is "refused". */
  error?: string;
}

export interface PendingSwipe extends PendingFields {
  swipe: Swipe;
  /** Whether the donor kept the swipe although it was far from its word. */
  isOutlier?: boolean;
}

/** A transcribed phrase. It is never a draft. */
export interface PendingTrial extends PendingFields {
  trial: Transcription;
}

/** A unit of upload that is stored on this device. */
export type PendingRecord = PendingSwipe | PendingTrial;

/** An item of a prompt set. This is all that the device retains of an uploaded swipe. */
export interface PromptItem {
  set: string;
  item: number;
}

export const getTaskWord = ({ words, index }: Task) => words[index] ?? "";

export const getPromptItem = ({ set, items, index }: Task): PromptItem => ({
  set,
  item: items[items.length > 1 ? index : 0] ?? 0,
});

export const getUploadKey = (record: PendingRecord) =>
  "swipe" in record ? record.swipe.key : record.trial.key;

const getTimestamp = (record: PendingRecord) =>
  "swipe" in record ? record.swipe.timestamp : (record.trial.events.at(-1)?.t ?? 0);

const getRecordKey = (record: PendingRecord) => `held/${getUploadKey(record)}`;

/** The donor and the swipes that are stored on this device. */
export class Donation {
  readonly #store: RecordStore;
  readonly #documents: StudyDocumentCache;

  constructor(store: RecordStore, documents: StudyDocumentCache) {
    this.#store = store;
    this.#documents = documents;
  }

  get donor(): Donor | undefined {
    return this.#store.get<Donor>("donor");
  }

  get sentCount(): number {
    return (this.donor?.elsewhere ?? 0) + this.#store.listKeys("sent/").length;
  }

  /** The swipes that count towards a quota. */
  get swipeCount(): number {
    return this.sentCount + this.listPendingRecords("draft", "ready", "saved").length;
  }

  /** Whether the donor has agreed to the current study's consent. */
  get hasAgreed(): boolean {
    return this.donor?.consent === this.#documents.study.consent;
  }

  get canDonateMore(): boolean {
    const { closed, quota } = this.#documents.study;
    return !closed && this.swipeCount < (quota ?? Infinity);
  }

  /** The consent of the operator who most recently received this receipt. */
  get receiptConsent(): Consent {
    const { consent } = this.#documents;
    const latestId = this.agreedConsents.at(-1);
    if (!latestId || !this.#documents.isForOtherOperator(latestId)) return consent;
    return this.#documents.findConsent(latestId) ?? consent;
  }

  get hasSwipesOnServer(): boolean {
    return this.sentCount > 0 || Boolean(this.donor?.sessionCount);
  }

  /** Whether swipes may have left the device under this receipt. */
  get isReceiptInUse(): boolean {
    return Boolean(this.donor?.hasReceipt || this.donor?.absentConsents);
  }

  /** The swipes that exist only on this device, whichever operator they are for. */
  get unsentCount(): number {
    return this.#listByStage(["draft", "ready", "refused"]).length;
  }

  /** Every consent version that this donor has agreed to, oldest first. */
  get agreedConsents(): string[] {
    const { consents = [], consent } = this.donor ?? {};
    const swipeConsents = this.#listRecords<PendingRecord>("held/").map(
      ({ session }) => session.consent,
    );
    const earlierConsents = [...new Set([...consents, ...swipeConsents])].filter(
      (id) => id && id !== consent,
    );
    return consent ? [...earlierConsents, consent] : earlierConsents;
  }

  /** Oldest first. Omits swipes made for another operator, which this study must not receive. */
  listPendingRecords(...stages: Stage[]): PendingRecord[] {
    return this.#listByStage(stages).filter(
      ({ session }) => !this.#documents.isForOtherOperator(session.consent),
    );
  }

  listDrafts(): PendingSwipe[] {
    return this.listPendingRecords("draft").filter((record) => "swipe" in record);
  }

  /** The records that `listPendingRecords` omits. */
  listRecordsForOtherOperators(): PendingRecord[] {
    return this.#listByStage(["draft", "ready", "saved", "refused"]).filter(({ session }) =>
      this.#documents.isForOtherOperator(session.consent),
    );
  }

  listSwipedItems(): PromptItem[] {
    const pendingItems = this.#listRecords<PendingRecord>("held/").map(({ task }) =>
      getPromptItem(task),
    );
    return [...this.#listRecords<PromptItem>("sent/"), ...pendingItems];
  }

  /** Creates the donor, with a new receipt, if there is none. */
  updateDonor(changes: Partial<Donor>): void {
    const donor = this.donor ?? { receipt: generateReceipt(), hasReceipt: false, elsewhere: 0 };
    this.#store.write([["donor", { ...donor, ...changes }]]);
  }

  recordConsent(consent: string): void {
    this.updateDonor({ consent, consents: this.agreedConsents });
  }

  /** Adopts the server's swipe count and consent versions, and with `receipt` switches to it. */
  applyServerSummary({ swipes, sessions }: DonationSummary, receipt?: string): void {
    // A server of the first release does not report a session's consent.
    const sessionConsents = sessions.flatMap(({ consent }) => consent ?? []);
    this.updateDonor({
      ...(receipt && { receipt }),
      hasReceipt: true,
      sessionCount: sessions.length,
      elsewhere: swipes - this.#store.listKeys("sent/").length,
      consents: [...new Set([...this.agreedConsents, ...sessionConsents])],
      absentConsents: this.donor?.absentConsents?.filter((id) => !sessionConsents.includes(id)),
    });
  }

  /**
   * Resets the consent and the sent count, after the swipes expired or another collection replaced
   * this one at the URL. Retains the receipt and unsent swipes, as the earlier one may still exist.
   */
  restart(): void {
    const consents = this.agreedConsents;
    this.updateDonor({
      consent: undefined,
      consents,
      absentConsents: consents,
      hasReceipt: false,
      sessionCount: 0,
      elsewhere: -this.#store.listKeys("sent/").length,
    });
  }

  addRecords(records: PendingRecord[]): void {
    this.#store.write(records.map((record) => [getRecordKey(record), record]));
  }

  removeRecords(records: PendingRecord[]): void {
    this.#store.write(records.map((record) => [getRecordKey(record), undefined]));
  }

  setStage(records: PendingRecord[], stage: Stage, error?: string): void {
    this.#store.write(
      this.#filterStored(records).map((record) => [
        getRecordKey(record),
        { ...record, stage, error },
      ]),
    );
  }

  markOutlier(pendingSwipe: PendingSwipe): void {
    const key = getRecordKey(pendingSwipe);
    const stored = this.#store.get<PendingSwipe>(key);
    if (stored) this.#store.write([[key, { ...stored, isOutlier: true }]]);
  }

  markSent(records: PendingRecord[]): void {
    this.#store.write(
      this.#filterStored(records).flatMap((record): RecordChange[] => [
        [getRecordKey(record), undefined],
        [`sent/${getUploadKey(record)}`, getPromptItem(record.task)],
      ]),
    );
  }

  /** Removes the receipt, answers and swipes from this device. */
  async clear(): Promise<void> {
    const personalKeys = this.#store.listKeys().filter((key) => !key.startsWith(publicPrefix));
    await this.#store.write(
      [...personalKeys, ...this.#store.corruptKeys].map((key) => [key, undefined]),
    );
    // A dropped connection reopens only on a write, so an empty write retries the failed deletions.
    if (this.#store.hasFailedDeletion) await this.#store.write([]);
  }

  /** Omits swipes that another tab sent, or the donor deleted, while a request was in flight. */
  #filterStored(records: PendingRecord[]): PendingRecord[] {
    return records.filter((record) => this.#store.get(getRecordKey(record)));
  }

  #listByStage(stages: Stage[]): PendingRecord[] {
    return this.#listRecords<PendingRecord>("held/")
      .filter(({ stage }) => stages.includes(stage))
      .sort((a, b) => getTimestamp(a) - getTimestamp(b));
  }

  #listRecords<T>(prefix: string): T[] {
    return this.#store.listKeys(prefix).map((key) => this.#store.get<T>(key) as T);
  }
}
