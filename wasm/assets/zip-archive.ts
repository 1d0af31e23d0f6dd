import { type UnzipFileInfo, unzipSync } from "fflate";
import { createSizeLimitError } from "./streams.ts";
import type { Bytes } from "./types.ts";

export function isZipArchive(bytes: Bytes): boolean {
  return [0x50, 0x4b, 3, 4].every((byte, index) => bytes[index] === byte);
}

function unzip(archive: Bytes, filter: (entry: UnzipFileInfo) => boolean) {
  try {
    return unzipSync(archive, { filter });
  } catch (cause) {
    throw new Error(`the zip archive cannot be read: ${(cause as Error).message}`);
  }
}

/** Returns the contents of the only file in a zip archive. Throws if they exceed `maxBytes`. */
export function extractSingleFile(archive: Bytes, maxBytes: number): Bytes {
  const files: UnzipFileInfo[] = [];
  unzip(archive, (entry) => {
    // macOS adds metadata entries to the archives that it makes.
    if (!entry.name.endsWith("/") && !entry.name.startsWith("__MACOSX/")) files.push(entry);
    return false;
  });
  const [file] = files;
  if (!file || files.length > 1) {
    throw new Error(
      `the zip archive contains ${files.length} files, expected 1; save a spreadsheet or document as CSV or text`,
    );
  }
  if (file.originalSize > maxBytes) throw createSizeLimitError(maxBytes);
  return unzip(archive, ({ name }) => name === file.name)[file.name] as Bytes;
}
