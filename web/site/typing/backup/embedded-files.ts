// The word lists and the model of a backup.
import { fileStore } from "../../common/storage/file-store.ts";
import { restoreWordList } from "../../common/word-lists/word-list-import.ts";
import { findStoredModel, modelId } from "../model-section.ts";
import type { EmbeddedFile } from "./backup-file.ts";
import { decodeBase64, encodeBase64 } from "./base64.ts";

/** In base64, this keeps a backup below V8's maximum string length of 536 million code units. */
const maxTotalMegabytes = 350;

export type ModelImporter = (file: File) => Promise<void>;

const describeFile = ({ id, title }: { id: string; title: string }): string =>
  `the ${id === modelId ? "model" : "word list"} “${title}”`;

/** The stored files, and a description of each one that could not be included, with the cause. */
export async function exportFiles(): Promise<{ files: EmbeddedFile[]; omissions: string[] }> {
  const files: EmbeddedFile[] = [];
  const omissions: string[] = [];
  const entries = await fileStore.list().catch((error: Error) => {
    omissions.push(`any word lists and model: ${error.message}`);
    return [];
  });
  let totalBytes = 0;
  for (const { id, title, extraWords } of entries) {
    try {
      const bytes = await fileStore.read(id);
      if (totalBytes + bytes.byteLength > maxTotalMegabytes * 1e6) {
        throw new Error(`a backup holds at most ${maxTotalMegabytes} MB of files`);
      }
      files.push({ id, title, base64: encodeBase64(bytes), ...(extraWords && { isExtra: true }) });
      totalBytes += bytes.byteLength;
    } catch (error) {
      omissions.push(`${describeFile({ id, title })}: ${(error as Error).message}`);
    }
  }
  return { files, omissions };
}

async function importModel(file: File, addModel: ModelImporter): Promise<void> {
  if (!(await findStoredModel())) return addModel(file);
  if (!(await fileStore.hasContent(modelId, await file.arrayBuffer()))) {
    throw new Error("another model is in use here, so remove that first");
  }
}

/** Adds `files` without replacing any stored file. `listIds` maps backup ids to local ids. */
export async function importFiles(
  files: readonly EmbeddedFile[],
  addModel: ModelImporter,
): Promise<{ listIds: Map<string, string>; omissions: string[] }> {
  const listIds = new Map<string, string>();
  const omissions: string[] = [];
  for (const { id, title, base64, isExtra } of files) {
    try {
      const file = new File([decodeBase64(base64)], title);
      if (id === modelId) await importModel(file, addModel);
      else
        listIds.set(
          id,
          (await restoreWordList(title, await file.arrayBuffer(), isExtra === true)).id,
        );
    } catch (error) {
      omissions.push(`${describeFile({ id, title })}: ${(error as Error).message}`);
    }
  }
  return { listIds, omissions };
}
