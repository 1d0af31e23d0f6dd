import type { LayoutJson } from "anyswipe";
import type { Tools } from "anyswipe/tools";
import { validateFileSize } from "../storage/file-size.ts";
import { fileStore, type UserFile } from "../storage/file-store.ts";
import { matchesListScript } from "./list-layouts.ts";
import {
  listLanguage,
  maxListMegabytes,
  type ReadList,
  readList,
  readStoredList,
  withListTools,
} from "./word-list-reader.ts";
import { getPseudoLanguage, listIdPrefix, wordListStore } from "./word-list-store.ts";

/** A list with fewer words and no declared language is too short to be a language by default. */
const minLanguageWordCount = 1000;
export const maxExtraListWordCount = 20_000;

export interface ImportOptions {
  /** The layout in use. A short list in another script cannot add to its language. */
  layout: LayoutJson | undefined;
  /** Called if the file could be either a list of phrases or running text. */
  askKind(): Promise<"list" | "text">;
  /** Called if a different list has the file's name. Without it, both lists are kept. */
  askReplace?(title: string): Promise<boolean>;
  /** Called while running text is converted, with a fraction from 0 to 1. */
  onProgress(fraction: number): void;
}

/** `title`, or `title` with a number if another list has it and is to be kept. */
async function chooseTitle(
  title: string,
  bytes: ArrayBuffer,
  askReplace?: ImportOptions["askReplace"],
): Promise<string> {
  await wordListStore.refresh();
  const findListByTitle = (title: string) =>
    wordListStore.findByLanguage(getPseudoLanguage({ id: "", title }));
  let candidate = title;
  for (let number = 2, other = findListByTitle(title); other; other = findListByTitle(candidate)) {
    if (await fileStore.hasContent(other.id, bytes)) return other.title;
    candidate = `${title} ${number++}`;
  }
  const existing = findListByTitle(title);
  return existing && (await askReplace?.(existing.title)) ? existing.title : candidate;
}

/** A list that replaces another keeps that one's role, instead of `isExtra`. */
async function saveList(tools: Tools, title: string, list: ReadList, isExtra: boolean) {
  const id = listIdPrefix + title;
  const previous = wordListStore.find(id);
  const hasExtraRole =
    (previous ? Boolean(previous.extraWords) : isExtra) &&
    list.fields.wordCount <= maxExtraListWordCount;
  const extraWords = hasExtraRole ? await tools.listWords(listLanguage) : undefined;
  const entry: UserFile = { id, title, ...list.fields, extraWords };
  await wordListStore.save(entry, list.bytes);
  return entry;
}

function isExtraByDefault({ fields, notes }: ReadList, layout: LayoutJson | undefined): boolean {
  const isPersonal = notes.some((note) => note.startsWith("read as a Gboard"));
  const isShort = !fields.language && fields.wordCount < minLanguageWordCount;
  return isPersonal || (isShort && (!layout || matchesListScript(layout, fields)));
}

/** Validates and stores a word list, a dictionary or running text. */
export async function importWordList(
  file: File,
  { layout, askKind, askReplace, onProgress }: ImportOptions,
): Promise<{ entry: UserFile; notes: string[] }> {
  validateFileSize(file, maxListMegabytes);
  const source = await file.arrayBuffer();
  const extensionPattern = /(\.(combined|lexicon|dict|txt|md|csv|tsv))?(\.gz|\.zip)?$/i;
  const stem = file.name.replace(extensionPattern, "") || "Words";
  return withListTools(source, async (tools) => {
    const kind = await tools.classifyFile(source);
    const isText = (kind === "ambiguous" ? await askKind() : kind) === "text";
    const bytes = isText ? (await tools.buildLexicon(source, { onProgress })).buffer : source;
    const list = await readList(tools, bytes);
    const title = await chooseTitle(stem, bytes, askReplace);
    const entry = await saveList(tools, title, list, !isText && isExtraByDefault(list, layout));
    const textNote = `read as running text, with ${list.fields.wordCount.toLocaleString("en")} different words`;
    return { entry, notes: isText ? [textNote] : list.notes };
  });
}

/** Stores a list from a backup, beside any different list of the same title. */
export function restoreWordList(title: string, stored: ArrayBuffer, isExtra: boolean) {
  return withListTools(stored, async (tools) => {
    const list = await readStoredList(tools, stored);
    return saveList(tools, await chooseTitle(title, list.bytes), list, isExtra);
  });
}
