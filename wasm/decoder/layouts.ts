import * as catalog from "anyswipe:catalog";
import { RestartingConnection } from "../rpc/retry.ts";
import { startDecoderWorker } from "./decoder-connection.ts";
import type { DecoderCalls } from "./protocol.ts";
import type { Layout, LayoutSource } from "./types.ts";

/** The built-in layouts, by name. */
export const layouts: Readonly<Record<string, Layout>> = catalog.layouts;

/** Returns undefined if `source` is a layout and not a name. Throws for an unknown name. */
export function findBuiltInLayout(source: LayoutSource): Layout | undefined {
  if (typeof source !== "string" || !/^\s*[\w-]{1,40}\s*$/.test(source)) return undefined;
  const name = source.trim().toLowerCase();
  if (Object.hasOwn(layouts, name)) return layouts[name];
  const known = Object.keys(layouts).join(", ");
  throw new Error(`unknown layout "${name}": expected layout JSON, or one of ${known}`);
}

export function serializeLayout(source: LayoutSource): string {
  const layout = findBuiltInLayout(source) ?? source;
  return typeof layout === "string" ? layout : JSON.stringify(layout ?? null);
}

/** The worker that parses layouts is terminated after this idle time, to release its memory. */
const parserIdleMs = 5000;
let parser: RestartingConnection<DecoderCalls> | undefined;
let pendingParseCount = 0;
let idleTimer: ReturnType<typeof setTimeout> | undefined;

function closeParser(): void {
  parser?.close();
  parser = undefined;
}

/** Parses and validates a layout, without loading a lexicon. An error names the key and field. */
export async function readLayout(source: LayoutSource): Promise<Layout> {
  const builtIn = findBuiltInLayout(source);
  if (builtIn) return builtIn;
  const text = serializeLayout(source);
  parser ??= new RestartingConnection(() => startDecoderWorker().sendInit(catalog.coreFile));
  clearTimeout(idleTimer);
  pendingParseCount++;
  try {
    return await parser.run((connection) => connection.call("readLayout", text));
  } finally {
    if (--pendingParseCount === 0) {
      idleTimer = setTimeout(closeParser, parserIdleMs);
      idleTimer.unref?.(); // lets Node exit
    }
  }
}
