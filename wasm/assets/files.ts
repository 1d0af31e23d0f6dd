import type { FileSource } from "../decoder/types.ts";
import type { ResolvedFile } from "./types.ts";

/**
 * Makes a URL absolute on this thread, since the worker would resolve it against its own script.
 */
export function resolveFileSource(source: FileSource, optionName: string): ResolvedFile {
  if (source instanceof URL) return source.href;
  if (source instanceof ArrayBuffer) return new Uint8Array(source);
  if (ArrayBuffer.isView(source)) {
    return new Uint8Array(source.buffer as ArrayBuffer, source.byteOffset, source.byteLength);
  }
  if (typeof source !== "string")
    throw new Error(`"${optionName}" must be a URL or bytes, got ${typeof source}`);
  const base = globalThis.document?.baseURI ?? globalThis.location?.href;
  // A scheme needs at least two letters, so that a Windows drive letter is treated as a path.
  if (base || /^[a-z]{2,}:/i.test(source)) return new URL(source, base).href;
  return process.getBuiltinModule("node:url").pathToFileURL(source).href;
}
