import type { Layout, LayoutJson } from "anyswipe";
import { isObject } from "../storage/versioned-json.ts";

/** Checks the fields needed to list and draw a layout. The core validates it fully on opening. */
export function isLayout(value: unknown): value is LayoutJson {
  const isKey = (key: unknown) =>
    isObject(key) &&
    typeof key.letter === "string" &&
    [key.cx, key.cy, key.rx, key.ry].every(Number.isFinite);
  return isObject(value) && Array.isArray(value.keys) && value.keys.every(isKey);
}

export const getLayoutTitle = ({ title, name }: LayoutJson) => title || name || "Your layout";

/** Returns `layout` without the fields that the core derives when it parses one. */
export function stripDerivedFields(layout: LayoutJson): LayoutJson {
  const { pitch, defaultAspect, letters, ...file } = layout as Layout;
  return file;
}

/** Formats `layout` as indented JSON with one key per line. */
export function formatLayoutJson(layout: LayoutJson): string {
  return JSON.stringify(stripDerivedFields(layout), null, 2).replace(
    /\{\n {6}[^\n]*(\n {6}[^\n]*)*\n {4}\}/g,
    (key) => key.replace(/\n */g, " "),
  );
}

/** Serializes `layout` with sorted properties, so that equal layouts give equal strings. */
export function toCanonicalJson(layout: LayoutJson): string {
  return JSON.stringify(stripDerivedFields(layout), (_, value) =>
    value?.constructor === Object
      ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
      : value,
  );
}
