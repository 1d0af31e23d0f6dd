// Strings in sessionStorage, which last as long as the tab.
import { parseVersionedJson } from "./versioned-json.ts";

type ItemName = "text" | "review-secret";

const version = 1;
const getStorageKey = (name: ItemName) => `anyswipe.tab.${name}`;

/** Returns "" if the item is missing or storage is forbidden. */
export function readSessionText(name: ItemName): string {
  try {
    const { text } = parseVersionedJson(
      sessionStorage.getItem(getStorageKey(name)),
      version,
    ).fields;
    return typeof text === "string" ? text : "";
  } catch {
    return "";
  }
}

/** Writes the item, or removes it if `text` is "". Returns whether that succeeded. */
export function writeSessionText(name: ItemName, text: string): boolean {
  try {
    if (text) sessionStorage.setItem(getStorageKey(name), JSON.stringify({ version, text }));
    else sessionStorage.removeItem(getStorageKey(name));
    return true;
  } catch {
    return false;
  }
}
