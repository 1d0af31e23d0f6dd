// A static server for the built site, which can simulate a slow network and logs the bytes sent.
import { once } from "node:events";
import { readdir, readFile } from "node:fs/promises";
import { createServer, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { extname, join, relative } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { rootDirectory } from "../../../wasm/package/paths.ts";

const contentTypes: Record<string, string> = {
  ".css": "text/css",
  ".html": "text/html",
  ".js": "text/javascript",
  ".json": "application/json",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

/** File contents by path, relative to the site's root. */
export type SiteFiles = Map<string, Buffer>;

export async function readSite(): Promise<SiteFiles> {
  const directory = join(rootDirectory, "build/site");
  const files: SiteFiles = new Map();
  for (const entry of await readdir(directory, { recursive: true, withFileTypes: true })) {
    const path = join(entry.parentPath, entry.name);
    if (entry.isFile()) files.set(relative(directory, path), await readFile(path));
  }
  return files;
}

/** Reads the built site, and prepends a call of `probe` to each worker script. */
export async function readSiteWithProbe(probe: () => void): Promise<SiteFiles> {
  const files = await readSite();
  for (const [path, script] of files) {
    if (/^assets\/.*worker.*\.js$/.test(path))
      files.set(path, Buffer.from(`(${probe})();\n${script}`));
  }
  return files;
}

export interface NetworkConditions {
  bitsPerSecond: number;
  roundTripMs: number;
}

/** One chunk of a response body. */
export interface SentChunk {
  path: string;
  bytes: number;
  /** From `Date.now()`. */
  sentAt: number;
  isForServiceWorker: boolean;
}

const chunkBytes = 8192;
/** Timers fire late, so the simulated network may catch up by this much to maintain its rate. */
const burstMs = 10;

export async function startStaticServer(files: SiteFiles, network?: NetworkConditions) {
  const sentChunks: SentChunk[] = [];
  let pendingCount = 0;
  let networkFreeAt = 0;

  /** Writes `body` in chunks, sharing the bandwidth of `network` with concurrent responses. */
  async function writeThrottled(
    network: NetworkConditions,
    body: Buffer,
    response: ServerResponse,
    onChunk: (byteCount: number) => void,
  ) {
    await sleep(network.roundTripMs);
    for (let offset = 0; offset < body.length && !response.destroyed; offset += chunkBytes) {
      const chunk = body.subarray(offset, offset + chunkBytes);
      const now = performance.now();
      networkFreeAt =
        Math.max(networkFreeAt, now - burstMs) + (8000 * chunk.length) / network.bitsPerSecond;
      if (networkFreeAt > now) await sleep(networkFreeAt - now);
      response.write(chunk);
      onChunk(chunk.length);
    }
  }

  const server = createServer(async ({ url = "/", headers }, response) => {
    const path = url.replace(/\?.*/, "").replace(/\/$/, "/index.html").slice(1);
    // Without a simulated network, Brotli would only add decompression time.
    const brotli = network && headers["accept-encoding"]?.includes("br") && files.get(`${path}.br`);
    const body = brotli || files.get(path);
    if (!body) return void response.writeHead(404).end();
    response.writeHead(200, {
      "Content-Type": contentTypes[extname(path)] ?? "application/octet-stream",
      "Content-Length": body.length,
      "Cache-Control": path.startsWith("assets/") ? "max-age=31536000, immutable" : "no-cache",
      ...(brotli && { "Content-Encoding": "br" }),
    });
    if (!network) return void response.end(body);
    const isForServiceWorker = `${path} ${headers.referer}`.includes("service-worker.js");
    pendingCount++;
    await writeThrottled(network, body, response, (bytes) =>
      sentChunks.push({ path, bytes, sentAt: Date.now(), isForServiceWorker }),
    );
    pendingCount--;
    response.end();
  });
  await once(server.listen(0, "127.0.0.1"), "listening");

  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/`,
    /** Recorded only with a simulated network. */
    sentChunks,
    /** Resolves when no response is pending and nothing has been sent for `idleMs`. */
    async waitUntilIdle(idleMs: number): Promise<void> {
      for (
        let previousCount = -1;
        pendingCount > 0 || sentChunks.length > previousCount;
        await sleep(idleMs)
      ) {
        previousCount = sentChunks.length;
      }
    },
    close: () => server.close().closeAllConnections(),
  };
}
