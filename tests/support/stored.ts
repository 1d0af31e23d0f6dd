import { readFileSync } from "node:fs";
import type { Page } from "playwright-core";

/** The contents of an origin's storage. An ArrayBuffer record is written as `{ utf8: text }`. */
export interface BrowserStorage {
  localStorage?: Record<string, string>;
  sessionStorage?: Record<string, string>;
  database?: {
    name: string;
    version: number;
    tables: Record<string, { keyPath?: string; records: Record<string, unknown> }>;
  };
}

/** Adds `stored` to the storage of the origin of `page`. */
export function putInStorage(page: Page, stored: BrowserStorage): Promise<void> {
  return page.evaluate(async ({ database, ...items }) => {
    Object.assign(localStorage, items.localStorage);
    Object.assign(sessionStorage, items.sessionStorage);
    if (!database) return;
    const tables = Object.entries(database.tables);
    const openRequest = indexedDB.open(database.name, database.version);
    openRequest.onupgradeneeded = () => {
      for (const [name, { keyPath }] of tables)
        openRequest.result.createObjectStore(name, { keyPath });
    };
    await new Promise((resolve) => openRequest.addEventListener("success", resolve));
    const transaction = openRequest.result.transaction(Object.keys(database.tables), "readwrite");
    for (const [name, { keyPath, records }] of tables) {
      for (const [key, value] of Object.entries(records)) {
        const { utf8 } = Object(value);
        const record = utf8 ? new TextEncoder().encode(utf8).buffer : value;
        transaction.objectStore(name).put(record, keyPath ? undefined : key);
      }
    }
    await new Promise((resolve) => transaction.addEventListener("complete", resolve));
    openRequest.result.close();
  }, stored);
}

/** Reads the file `name` of tests/stored/, which holds samples of each released format. */
export function readSampleText(name: string): string {
  return readFileSync(new URL(`../stored/${name}`, import.meta.url), "utf8");
}

export const readStorageSample = (name: string): BrowserStorage => JSON.parse(readSampleText(name));
