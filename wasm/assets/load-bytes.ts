import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex } from "@noble/hashes/utils.js";
import { addErrorContext, downloadBytes, IntegrityError, maxDownloadBytes } from "./download.ts";
import { createSizeLimitError, inflateBytes } from "./streams.ts";
import type { BundledAsset, Bytes, ResolvedFile } from "./types.ts";
import { extractSingleFile, isZipArchive } from "./zip-archive.ts";

/** Loads a file, and decompresses gzip or zip. `description` ("the lexicon") is used in errors. */
export function loadBytes(
  file: ResolvedFile,
  description: string,
  maxDecompressedBytes = maxDownloadBytes,
): Promise<Bytes> {
  return addErrorContext(file, description, async () => {
    if (file instanceof Uint8Array) return decompressBytes(file, maxDecompressedBytes);
    return typeof file === "string"
      ? decompressBytes(await downloadBytes(file), maxDecompressedBytes)
      : loadBundledAsset(file);
  });
}

/** Bundled assets are cached as immutable, so a corrupt one is refetched with `cache: "reload"`. */
async function loadBundledAsset(file: BundledAsset): Promise<Bytes> {
  try {
    return await decompressAndVerify(file, file.prefetchedBytes ?? (await downloadBytes(file.url)));
  } catch (error) {
    if (!(error instanceof IntegrityError)) throw error;
    return decompressAndVerify(file, await downloadBytes(file.url, "reload"));
  }
}

async function gunzipBytes(bytes: Bytes, maxBytes: number): Promise<Bytes> {
  // In Node, the code of web streams would take megabytes in each worker.
  if (typeof location !== "undefined") return inflateBytes(bytes, "gzip", maxBytes);
  try {
    return process.getBuiltinModule("node:zlib").gunzipSync(bytes, { maxOutputLength: maxBytes });
  } catch (error) {
    throw error instanceof RangeError ? createSizeLimitError(maxBytes) : error;
  }
}

async function decompressAndVerify(file: BundledAsset, downloaded: Bytes): Promise<Bytes> {
  const bytes = await decompressBytes(downloaded, maxDownloadBytes);
  // Web Crypto is many times faster, but is unavailable outside secure contexts.
  const digest = (await crypto.subtle?.digest("SHA-256", bytes)) ?? sha256(bytes);
  const checksum = bytesToHex(new Uint8Array(digest));
  if (checksum.startsWith(file.sha256)) return bytes;
  throw new IntegrityError(
    `the file is corrupt or from another version: SHA-256 is ${checksum.slice(0, 12)}…, expected ${file.sha256.slice(0, 12)}…`,
  );
}

async function decompressBytes(bytes: Bytes, maxDecompressedBytes: number): Promise<Bytes> {
  if (bytes.length > maxDecompressedBytes) throw createSizeLimitError(maxDecompressedBytes);
  if (isZipArchive(bytes)) return extractSingleFile(bytes, maxDecompressedBytes);
  // Detected by its magic number, since only some hosts decompress a .gz file in transit.
  if (bytes[0] !== 0x1f || bytes[1] !== 0x8b) return bytes;
  try {
    return await gunzipBytes(bytes, maxDecompressedBytes);
  } catch (cause) {
    throw cause instanceof RangeError
      ? cause
      : new IntegrityError("the gzip data is truncated or corrupt");
  }
}
