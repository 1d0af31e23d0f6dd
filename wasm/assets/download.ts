import { Watchdog } from "../rpc/watchdog.ts";
import { readStream } from "./streams.ts";
import type { BundledAsset, Bytes, ResolvedFile } from "./types.ts";

export const maxDownloadBytes = 512_000_000;

/** The response is not the expected file. An HTTP cache may keep returning the same response. */
export class IntegrityError extends Error {}

/** Downloads a URL. In Node, a `file:` URL is read from disk. */
export async function downloadBytes(href: string, cache: RequestCache = "default"): Promise<Bytes> {
  const url = new URL(href);
  if (url.protocol === "file:" && typeof location === "undefined") {
    return process.getBuiltinModule("node:fs/promises").readFile(url);
  }
  const controller = new AbortController();
  const watchdog = new Watchdog(() => controller.abort(new Error("the download stalled")));
  try {
    watchdog.start();
    const response = await fetch(url, { cache, signal: controller.signal });
    if (!response.ok || !response.body)
      throw new Error(`the server returned HTTP status ${response.status}`);
    // Many hosts serve their index page for an unknown URL, which would parse as a word list.
    if (response.headers.get("content-type")?.startsWith("text/html")) {
      throw new IntegrityError("the response has Content-Type text/html, expected a data file");
    }
    return await readStream(response.body, maxDownloadBytes, () => watchdog.resetTimeout());
  } catch (error) {
    // Some browsers reject with a generic AbortError instead of the signal's reason.
    throw controller.signal.aborted ? controller.signal.reason : error;
  } finally {
    watchdog.stop();
  }
}

/** Runs `task`, and prefixes its error with `description` ("the lexicon") and the file's URL. */
export async function addErrorContext<T>(
  file: ResolvedFile,
  description: string,
  task: () => Promise<T>,
): Promise<T> {
  try {
    return await task();
  } catch (cause) {
    const origin =
      file instanceof Uint8Array ? "" : ` from ${typeof file === "string" ? file : file.url}`;
    throw new Error(`could not load ${description}${origin}: ${(cause as Error).message}`);
  }
}

/** Downloads a file on behalf of a worker, which decompresses and verifies it. */
export function prefetchFile(file: BundledAsset, description: string): Promise<BundledAsset>;
export function prefetchFile(file: ResolvedFile, description: string): Promise<ResolvedFile>;
export function prefetchFile(file: ResolvedFile, description: string): Promise<ResolvedFile> {
  return addErrorContext(file, description, async () => {
    if (file instanceof Uint8Array) return file;
    if (typeof file === "string") return downloadBytes(file);
    try {
      return { ...file, prefetchedBytes: await downloadBytes(file.url) };
    } catch (error) {
      if (error instanceof IntegrityError) return file; // the worker retries and bypasses the HTTP cache
      throw error;
    }
  });
}
