import { showError } from "../dom/elements.ts";
import { classifyStorageError } from "./storage-error.ts";

const fullMessage =
  "This browser’s storage is full, so changes last only this visit. " +
  "Export any layout that you need, or delete some in the studio.";
const forbiddenMessage =
  "This browser will not store anything, so your layout and words last this visit.";

/** Runs `operation`. If storage is full or forbidden, shows an error and returns null. */
function runStorageOperation<T>(operation: () => T): T | null {
  try {
    return operation();
  } catch (error) {
    showError(classifyStorageError(error) === "full" ? fullMessage : forbiddenMessage);
    return null;
  }
}

export function readStorageItem(key: string): string | null {
  return runStorageOperation(() => localStorage.getItem(key));
}

/** Writes the item, or removes it if `value` is null. Returns whether that succeeded. */
export function writeStorageItem(key: string, value: string | null): boolean {
  const writeValue = () =>
    value === null ? localStorage.removeItem(key) : localStorage.setItem(key, value);
  return runStorageOperation(writeValue) !== null;
}

export function listStorageKeys(): string[] {
  return runStorageOperation(() => Object.keys(localStorage)) ?? [];
}

/**
 * Calls `listener` with the key that another page changed, or with null if any key may have
 * changed. A page restored from the back/forward cache gets null, as it missed the events.
 */
export function addStorageListener(listener: (key: string | null) => void): void {
  addEventListener("storage", ({ key }) => listener(key));
  addEventListener("pageshow", ({ persisted }) => persisted && listener(null));
}
