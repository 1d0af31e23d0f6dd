// Per-layout editor state that is not part of the layout: pins, and rows not yet applied.
import { readStorageItem, writeStorageItem } from "./storage.ts";
import { isObject, parseVersionedJson } from "./versioned-json.ts";

/** Identifies a pinned key across edits that reorder the keys. */
export interface Pin {
  letter: string;
  cx: number;
  cy: number;
}

export interface Draft {
  pins: readonly Pin[];
  rows: string | undefined;
}

const version = 1;
const getStorageKey = (layoutId: string) => `anyswipe.studio-draft.${layoutId}`;
const readItem = (layoutId: string) =>
  parseVersionedJson(readStorageItem(getStorageKey(layoutId)), version);

const isPin = (value: unknown): value is Pin =>
  isObject(value) &&
  typeof value.letter === "string" &&
  [value.cx, value.cy].every(Number.isFinite);

export const isEmptyDraft = ({ pins, rows }: Draft) => pins.length === 0 && rows === undefined;

/** Converts parsed JSON to a draft, and drops any invalid part. */
export function toDraft(value: unknown): Draft {
  const { pins, rows } = isObject(value) ? value : {};
  return {
    pins: Array.isArray(pins) ? pins.filter(isPin) : [],
    rows: typeof rows === "string" ? rows : undefined,
  };
}

export function loadDraft(layoutId: string): Draft {
  return toDraft(readItem(layoutId).fields);
}

/**
 * Returns whether `draft` was stored. An empty draft removes the item. An item with a newer format
 * version is left unchanged.
 */
export function saveDraft(layoutId: string, draft: Draft): boolean {
  if (readItem(layoutId).errorKind === "unsupportedVersion") return false;
  const pins = draft.pins.map(({ letter, cx, cy }) => ({ letter, cx, cy }));
  const text = isEmptyDraft(draft) ? null : JSON.stringify({ version, pins, rows: draft.rows });
  return writeStorageItem(getStorageKey(layoutId), text);
}

export function deleteDraft(layoutId: string): void {
  saveDraft(layoutId, { pins: [], rows: undefined });
}
