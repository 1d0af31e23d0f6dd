import { ApiError, fetchJson, fetchText } from "../api.ts";
import { type Consent, protocolVersion, type Study } from "../protocol.ts";
import { computeSha256 } from "../receipt.ts";
import { getText, LocalizedError } from "../texts.ts";
import type { RecordChange, RecordStore } from "./record-store.ts";

/** The key prefix of records that contain no personal data. */
export const publicPrefix = "public/";
const studyKey = `${publicPrefix}study`;
const getDocumentKey = (id: string) => `${publicPrefix}document/${id}`;

/**
 * Either the operator's name or the contact may differ, so that a correction to one of them does
 * not count as a new operator. A trial study never matches a real one.
 */
export function hasSameOperator(a: Consent, b: Consent): boolean {
  return a.trial === b.trial && (a.operator === b.operator || a.contact === b.contact);
}

function requireSupportedVersion<T extends { version: number }>(document: T): T {
  if (document.version > protocolVersion) throw new LocalizedError(getText("load_later"));
  return document;
}

/** Loads the study and its documents, and stores copies for when the server is unreachable. */
export class StudyDocumentCache {
  readonly study: Study;
  readonly consent: Consent;
  readonly #store: RecordStore;
  readonly #consentText: string;
  readonly #parsedConsents = new Map<string, Consent>();

  private constructor(store: RecordStore, study: Study, consentText: string) {
    this.#store = store;
    this.#consentText = consentText;
    this.study = study;
    this.consent = requireSupportedVersion(JSON.parse(consentText));
    this.#parsedConsents.set(study.consent, this.consent);
  }

  static async open(store: RecordStore): Promise<StudyDocumentCache> {
    const storedCopy = store.get<Study>(studyKey);
    const openStudy = async (study: Study) =>
      new StudyDocumentCache(
        store,
        requireSupportedVersion(study),
        await readOrFetchDocument(store, requireSupportedVersion(study).consent),
      );
    try {
      return await openStudy(
        await fetchJson("donate/study.json", {}, storedCopy ? 5000 : undefined),
      );
    } catch (error) {
      if (!storedCopy || error instanceof LocalizedError) throw error;
      return openStudy(storedCopy);
    }
  }

  /** Call only after consent, because nothing may be stored before it. */
  persistStudy(): void {
    const changes: RecordChange[] = [
      [studyKey, this.study],
      [getDocumentKey(this.study.consent), this.#consentText],
    ];
    this.#store.write(changes);
  }

  /** The consent document with version `id`, if this device has an intact copy. */
  findConsent(id: string): Consent | undefined {
    if (!this.#parsedConsents.has(id)) {
      const document = this.#store.get(getDocumentKey(id));
      if (typeof document === "string" && computeSha256(document) === id)
        this.#parsedConsents.set(id, JSON.parse(document));
    }
    return this.#parsedConsents.get(id);
  }

  /** Whether consent `id` names another operator. For an unknown `id`, the server decides. */
  isForOtherOperator(id: string): boolean {
    const consent = this.findConsent(id);
    return consent !== undefined && !hasSameOperator(consent, this.consent);
  }

  /**
   * Whether the server's consent has changed since this page loaded. False if it is unreachable.
   */
  async isOutdated(): Promise<boolean> {
    const study = await fetchJson<Study>("donate/study.json").catch(() => this.study);
    return study.consent !== this.study.consent;
  }

  /** Returns the exact text of the document `id`, and stores a copy. */
  async loadDocument(id: string): Promise<string> {
    const document = await readOrFetchDocument(this.#store, id);
    if (this.#store.get(getDocumentKey(id)) !== document)
      this.#store.write([[getDocumentKey(id), document]]);
    return document;
  }
}

/** Verifies that `id` is the document's SHA-256, since a corrupt prompt would mislabel swipes. */
async function readOrFetchDocument(store: RecordStore, id: string): Promise<string> {
  const storedCopy = store.get(getDocumentKey(id));
  if (typeof storedCopy === "string" && computeSha256(storedCopy) === id) return storedCopy;
  const path = `donate/documents/${id}.json`;
  let document = await fetchText(path).catch(() => "");
  // Bypasses HTTP caches, which may hold the corrupt copy.
  if (computeSha256(document) !== id) document = await fetchText(path, { cache: "reload" });
  if (computeSha256(document) !== id) throw new ApiError("unreachable");
  requireSupportedVersion(JSON.parse(document));
  return document;
}
