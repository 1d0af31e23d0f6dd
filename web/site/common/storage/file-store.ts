import { type IDBPDatabase, openDB } from "idb";
import { classifyStorageError } from "./storage-error.ts";

export interface UserFile {
  /** "model", or "list-" and the file's name. */
  id: string;
  title: string;
  /** For a word list, 3 once it has been validated and has the next three fields. */
  version?: number;
  /** The language code that the list declares, or "". */
  language?: string;
  /** The letters that a layout needs for the list's common words. */
  letters?: string;
  wordCount?: number;
  /** The list's words, if it adds to every language instead of being one. */
  extraWords?: string[] | undefined;
  /** In epoch milliseconds. It distinguishes a list from the one that it replaced. */
  savedAt?: number;
}

const version = 1;

const errorMessages = {
  full: "this browser’s storage is full",
  forbidden: "this browser will not store files",
  unsupportedVersion: "your files are from a later version of Anyswipe, and are left as they are",
};

async function withDatabase<T>(operation: (database: IDBPDatabase) => Promise<T>): Promise<T> {
  try {
    const database = await openDB("anyswipe.files", version, {
      upgrade(newDatabase) {
        // Metadata and content are separate stores, so listing the files does not read their bytes.
        newDatabase.createObjectStore("about", { keyPath: "id" });
        newDatabase.createObjectStore("bytes");
      },
    });
    return await operation(database).finally(() => database.close());
  } catch (error) {
    throw new Error(errorMessages[classifyStorageError(error)]);
  }
}

/** The user's word lists and model, in IndexedDB. Each write is atomic. */
export const fileStore = {
  list: (): Promise<UserFile[]> => withDatabase((database) => database.getAll("about")),

  async read(id: string): Promise<ArrayBuffer> {
    const bytes = await withDatabase((database) => database.get("bytes", id));
    if (!bytes) throw new Error("that file is no longer kept in this browser");
    return bytes;
  },

  /** Whether the stored file `id` holds exactly `expected`. */
  async hasContent(id: string, expected: ArrayBuffer): Promise<boolean> {
    const [stored, other] = [new Uint8Array(await fileStore.read(id)), new Uint8Array(expected)];
    return stored.length === other.length && stored.every((byte, index) => byte === other[index]);
  },

  save: (file: UserFile, bytes: ArrayBuffer) =>
    withDatabase((database) => {
      const transaction = database.transaction(["about", "bytes"], "readwrite");
      const [metadataStore, contentStore] = [
        transaction.objectStore("about"),
        transaction.objectStore("bytes"),
      ];
      return Promise.all([
        metadataStore.put(file),
        contentStore.put(bytes, file.id),
        transaction.done,
      ]);
    }),

  remove: (id: string) =>
    withDatabase((database) => {
      const transaction = database.transaction(["about", "bytes"], "readwrite");
      const [metadataStore, contentStore] = [
        transaction.objectStore("about"),
        transaction.objectStore("bytes"),
      ];
      return Promise.all([metadataStore.delete(id), contentStore.delete(id), transaction.done]);
    }),
};
