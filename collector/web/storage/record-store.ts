import { type IDBPDatabase, openDB } from "idb";
import {
  classifyStorageError,
  type StorageErrorKind,
} from "../../../web/site/common/storage/storage-error.ts";
import { isValidRecord } from "./record-validation.ts";

/** A record's key and its new value, or undefined to delete it. */
export type RecordChange = [key: string, value: unknown];

const databaseVersion = 1;
const objectStoreName = "records";
/** A write that is pending for this long is reported, since iOS never fires `beforeunload`. */
const writeTimeoutMs = 4000;

/**
 * An in-memory key-value store that writes through to IndexedDB and broadcasts to other tabs. A
 * failed write stays in memory. The first write creates the database. Dispatches "change".
 */
export class RecordStore extends EventTarget {
  readonly #databaseName: string;
  readonly #records = new Map<string, unknown>();
  readonly #channel: BroadcastChannel;
  /** The keys whose last write failed, with the kind of error. */
  readonly #failedWrites = new Map<string, StorageErrorKind>();
  /** The keys of invalid records. These stay in the database until overwritten or deleted. */
  readonly #corruptKeys = new Set<string>();
  #database: Promise<IDBPDatabase> | undefined;
  /** If set, nothing is written, because the unreadable database may contain a donation. */
  #loadError: StorageErrorKind | undefined;
  #pendingWriteCount = 0;
  #overdueWriteCount = 0;
  #hasOpened = false;

  constructor(databaseName: string) {
    super();
    this.#databaseName = databaseName;
    this.#channel = new BroadcastChannel(databaseName);
    this.#channel.onmessage = ({ data }: MessageEvent<RecordChange[]>) => this.#applyToMemory(data);
  }

  get error(): StorageErrorKind | undefined {
    const writeError = this.#loadError ?? this.#failedWrites.values().next().value;
    if (!writeError && this.#overdueWriteCount > 0) return "forbidden";
    return writeError ?? (this.#corruptKeys.size > 0 ? "corrupt" : undefined);
  }

  get corruptKeys(): string[] {
    return [...this.#corruptKeys];
  }

  /** Whether leaving the page now would lose a change. */
  get hasUnsavedChanges(): boolean {
    return this.#pendingWriteCount > 0 || this.#failedWrites.size > 0;
  }

  /** Whether a deletion has failed, so that the record would reappear after a reload. */
  get hasFailedDeletion(): boolean {
    return this.#hasOpened && [...this.#failedWrites.keys()].some((key) => !this.#records.has(key));
  }

  async load(): Promise<void> {
    try {
      const databases = await indexedDB.databases?.();
      if (databases && !databases.some(({ name }) => name === this.#databaseName)) return;
      const { store } = (await this.#openDatabase()).transaction(objectStoreName);
      const [keys, values] = await Promise.all([store.getAllKeys(), store.getAll()]);
      const records = keys.map((key, i): RecordChange => [String(key), values[i]]);
      for (const [key, value] of records) {
        if (!isValidRecord(key, value)) this.#corruptKeys.add(key);
      }
      this.#applyToMemory(records.filter(([key]) => !this.#corruptKeys.has(key)));
    } catch (error) {
      this.#loadError = classifyStorageError(error);
    }
  }

  get<T>(key: string): T | undefined {
    return this.#records.get(key) as T | undefined;
  }

  listKeys(prefix = ""): string[] {
    return [...this.#records.keys()].filter((key) => key.startsWith(prefix));
  }

  /**
   * Updates memory synchronously, and resolves when the IndexedDB write has succeeded or failed.
   */
  async write(changes: RecordChange[]): Promise<void> {
    this.#applyToMemory(changes);
    // A tab that failed to load has created a new receipt, which must not replace other tabs' own.
    if (!this.#loadError) this.#channel.postMessage(changes);
    const keys = changes.map(([key]) => key);
    // The second attempt has a new connection if the first found that Safari had dropped it.
    const isStored = (await this.#persist(keys)) || (await this.#persist(keys));
    if (isStored) await this.retryFailedWrites();
    this.dispatchEvent(new Event("change"));
  }

  /**
   * Writes the records whose last write failed, one by one, so that a large one blocks no other.
   */
  async retryFailedWrites(): Promise<void> {
    if (this.#failedWrites.size === 0) return;
    await Promise.all([...this.#failedWrites.keys()].map((key) => this.#persist([key])));
    this.dispatchEvent(new Event("change"));
  }

  #applyToMemory(changes: RecordChange[]): void {
    for (const [key, value] of changes) {
      this.#corruptKeys.delete(key);
      if (value === undefined) this.#records.delete(key);
      else this.#records.set(key, value);
    }
    this.dispatchEvent(new Event("change"));
  }

  async #persist(keys: string[]): Promise<boolean> {
    if (this.#loadError) {
      for (const key of keys) this.#failedWrites.set(key, this.#loadError);
      return false;
    }
    this.#pendingWriteCount++;
    const stopTimeout = this.#startWriteTimeout();
    try {
      const transaction = (await this.#openDatabase()).transaction(objectStoreName, "readwrite");
      const { store, done } = transaction;
      const writes = keys.map(async (key) =>
        this.#records.has(key) ? store.put(this.#records.get(key), key) : store.delete(key),
      );
      await Promise.all([...writes, done]);
      for (const key of keys) this.#failedWrites.delete(key);
      return true;
    } catch (error) {
      const errorKind = classifyStorageError(error);
      for (const key of keys) this.#failedWrites.set(key, errorKind);
      // Safari drops the connection of a background page. Closing it makes the next write reopen
      // it.
      if (errorKind === "forbidden") this.#closeDatabase();
      return false;
    } finally {
      this.#pendingWriteCount--;
      stopTimeout();
    }
  }

  #startWriteTimeout(): () => void {
    let isOverdue = false;
    const timer = setTimeout(() => {
      isOverdue = true;
      this.#overdueWriteCount++;
      this.dispatchEvent(new Event("change"));
    }, writeTimeoutMs);
    return () => {
      clearTimeout(timer);
      if (isOverdue) this.#overdueWriteCount--;
    };
  }

  async #openDatabase(): Promise<IDBPDatabase> {
    this.#database ??= openDB(this.#databaseName, databaseVersion, {
      upgrade: (database) => database.createObjectStore(objectStoreName),
      blocking: () => this.#closeDatabase(),
      terminated: () => this.#closeDatabase(),
    });
    const database = await this.#database;
    this.#hasOpened = true;
    return database;
  }

  #closeDatabase(): void {
    this.#database?.then((database) => database.close()).catch(() => {});
    this.#database = undefined;
  }
}
