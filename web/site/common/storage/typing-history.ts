import type { TypingResult } from "anyswipe/tools";
import { classifyStorageError, type StorageErrorKind } from "./storage-error.ts";
import { parseVersionedJson } from "./versioned-json.ts";

export interface TypingTestRecord extends Omit<TypingResult, "word_states"> {
  /** Unix time in milliseconds. */
  time: number;
  language: string;
  /** The hash of the layout's geometry when the test was taken. */
  fingerprint: number;
}

const version = 1;
const maxResultCount = 50;

const errorMessages: Record<StorageErrorKind, string> = {
  forbidden: "This browser will not store anything, so new results last only this visit.",
  full: "This browser’s storage is full, so new results last only this visit.",
  unsupportedVersion:
    "This layout’s results were saved by a later version of Anyswipe. They are left untouched, and new ones last only this visit.",
  corrupt:
    "This layout’s saved results cannot be read. Until you clear them, new ones last only this visit.",
};

type LoadedResults = { results: TypingTestRecord[]; errorKind?: StorageErrorKind };

export function isTypingTestRecord(
  value: Partial<TypingTestRecord> | null,
): value is TypingTestRecord {
  const { words_per_minute, error_rate, time, fingerprint, language } = value ?? {};
  const areNumbers = [words_per_minute, error_rate, time, fingerprint].every(Number.isFinite);
  return areNumbers && !Number.isNaN(new Date(time ?? 0).getTime()) && typeof language === "string";
}

/** One layout's typing test results, newest first. Each call rereads storage, for other tabs. */
export class TypingTestHistory {
  readonly #storageKey: string;
  #unsavedResults: TypingTestRecord[] = [];

  constructor(layoutId: string) {
    this.#storageKey = `anyswipe.typing-tests.${layoutId}`;
  }

  read(): { results: TypingTestRecord[]; errorMessage: string; canClear: boolean } {
    const stored = this.#load();
    const results = [...this.#unsavedResults, ...stored.results];
    const errorKind = stored.errorKind ?? (this.#unsavedResults.length > 0 ? "full" : undefined);
    const canClear = results.length > 0 || errorKind === "corrupt";
    return { results, errorMessage: errorKind ? errorMessages[errorKind] : "", canClear };
  }

  add(result: TypingTestRecord): void {
    this.#unsavedResults.unshift(result);
    const stored = this.#load();
    if (stored.errorKind) return;
    const results = [...this.#unsavedResults, ...stored.results].slice(0, maxResultCount);
    // On failure the results stay in `#unsavedResults`, which `read` reports as full storage.
    if (this.#store(results)) this.#unsavedResults = [];
  }

  /**
   * Adds results from a backup, up to `maxResultCount` in all. Returns whether they were stored.
   */
  merge(backupResults: TypingTestRecord[]): boolean {
    const { results: existing, errorKind } = this.#load();
    if (errorKind) return false;
    const times = new Set(existing.map(({ time }) => time));
    const results = [...existing, ...backupResults.filter(({ time }) => !times.has(time))]
      .slice(0, maxResultCount)
      .sort((a, b) => b.time - a.time);
    return this.#store(results);
  }

  clear(): void {
    this.#unsavedResults = [];
    const { errorKind } = this.#load();
    if (errorKind !== "unsupportedVersion" && errorKind !== "forbidden")
      localStorage.removeItem(this.#storageKey);
  }

  #load(): LoadedResults {
    try {
      const text = localStorage.getItem(this.#storageKey);
      if (text === null) return { results: [] };
      const { fields, errorKind = "corrupt" } = parseVersionedJson(text, version);
      const { results } = fields;
      return Array.isArray(results) && results.every(isTypingTestRecord)
        ? { results }
        : { results: [], errorKind };
    } catch (error) {
      return { results: [], errorKind: classifyStorageError(error) };
    }
  }

  /** Returns whether the write succeeded. */
  #store(results: TypingTestRecord[]): boolean {
    try {
      localStorage.setItem(this.#storageKey, JSON.stringify({ version, results }));
      return true;
    } catch {
      return false;
    }
  }
}
