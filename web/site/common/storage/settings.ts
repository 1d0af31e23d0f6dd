import { showError } from "../dom/elements.ts";
import { addStorageListener, readStorageItem, writeStorageItem } from "./storage.ts";
import { parseVersionedJson } from "./versioned-json.ts";

export interface Settings {
  /** A built-in layout's name, or a user layout's id. */
  layout?: string | undefined;
  /** Set only if the language was selected manually. */
  language?: string | undefined;
  /** The id of a user word list, which is used instead of `language`. */
  wordList?: string | undefined;
  /** The codes or list ids of the languages that the typing page uses with the first. */
  secondLanguage?: string | undefined;
  thirdLanguage?: string | undefined;
  /** The id of a further layout that the switch key opens. */
  secondLayout?: string | undefined;
  /** The layout that the switch key opens for each language; see typing/switch-key.ts. */
  languageLayouts?: string;
  /** Space-separated, most recent first. */
  recentEmoji?: string | undefined;
  /** Space-separated codes, most recently selected first. */
  recentLanguages?: string;
  /** "light" or "dark". Any other value selects the system theme. */
  theme?: string;
  /** "on" if profanity is suggested. */
  swearing?: string;
  /** The keyboard's width, in percent. */
  size?: string;
  /** "left", "center" or "right". */
  position?: string;
  /** "yes" after the user's first swipe, which disables the demonstration. */
  hasSwiped?: string;
}

const storageKey = "anyswipe.settings";
const version = 1;

export function toSettings(fields: object): Settings {
  return Object.fromEntries(
    Object.entries(fields).filter(([, value]) => typeof value === "string"),
  );
}

export function loadSettings(): Settings {
  const { fields, errorKind } = parseVersionedJson(readStorageItem(storageKey), version);
  if (errorKind === "unsupportedVersion") {
    showError("Your settings are from a later version of Anyswipe, and are left as they are.");
  }
  return toSettings(fields);
}

/**
 * Merges `changes` into the stored settings, which another tab can have changed. Returns whether
 * they were saved.
 */
export function saveSettings(changes: Settings): boolean {
  const { fields, errorKind } = parseVersionedJson(readStorageItem(storageKey), version);
  return (
    errorKind !== "unsupportedVersion" &&
    writeStorageItem(storageKey, JSON.stringify({ ...fields, ...changes, version }))
  );
}

export function addSettingsListener(listener: () => void): void {
  addStorageListener((changedKey) => (changedKey ?? storageKey) === storageKey && listener());
}
