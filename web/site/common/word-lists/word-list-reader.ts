// Reads a word list's bytes with the layout tools, which are started only for that.
import { openTools, type Tools } from "anyswipe/tools";
import { inflateBytes } from "../../../shared/compression.ts";
import type { UserFile } from "../storage/file-store.ts";

export const maxListMegabytes = 256;
/** The language under which `withListTools` registers its list. */
export const listLanguage = "list";

/** Must equal `kFirstColumnsDirective` in core/lexicon/word_lists/table_schema.h. */
const firstColumnsDirective = "# anyswipe: use the first columns\n";
/** This layout has no language's letters, so the core reports every required letter as missing. */
const symbolLayout = { keys: [{ letter: "§", cx: 0.5, cy: 0.5, rx: 0.5, ry: 0.5 }] };

export async function withListTools<T>(
  bytes: ArrayBuffer,
  operation: (tools: Tools) => Promise<T>,
): Promise<T> {
  const tools = openTools();
  try {
    tools.setLexicon(listLanguage, bytes);
    return await operation(tools);
  } finally {
    tools.dispose();
  }
}

export interface ReadList {
  /** The bytes to store. */
  bytes: ArrayBuffer;
  fields: Required<Pick<UserFile, "language" | "letters" | "wordCount">>;
  /** The reader's warning and summary. */
  notes: string[];
}

export async function readList(tools: Tools, bytes: ArrayBuffer): Promise<ReadList> {
  tools.setLexicon(listLanguage, bytes);
  const { language, word_count, warning, summary } = await tools.describeLexicon(listLanguage);
  const letters = await tools.missingLetters(symbolLayout, listLanguage);
  const notes = [warning, summary].filter(Boolean);
  return { bytes, fields: { language, letters, wordCount: word_count }, notes };
}

/** Also accepts a list that an earlier release stored, and that the reader now finds ambiguous. */
export async function readStoredList(tools: Tools, stored: ArrayBuffer): Promise<ReadList> {
  try {
    return await readList(tools, stored);
  } catch (error) {
    const bytes = new Uint8Array(stored);
    const isGzip = bytes[0] === 0x1f && bytes[1] === 0x8b;
    const text = isGzip ? await inflateBytes(bytes, "gzip", maxListMegabytes * 1e6) : bytes;
    const amended = await new Blob([firstColumnsDirective, text]).arrayBuffer();
    return readList(tools, amended).catch(() => Promise.reject(error));
  }
}
