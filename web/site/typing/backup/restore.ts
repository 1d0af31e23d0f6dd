import type { Decoder } from "anyswipe";
import { isBuiltIn, layoutStore } from "../../common/layouts/layout-store.ts";
import { type Settings, saveSettings, toSettings } from "../../common/storage/settings.ts";
import { isEmptyDraft, loadDraft, saveDraft } from "../../common/storage/studio-drafts.ts";
import { TypingTestHistory } from "../../common/storage/typing-history.ts";
import { wordListStore } from "../../common/word-lists/word-list-store.ts";
import type { ProfileStorage } from "../profile-storage.ts";
import { withTemporaryDecoder } from "../temporary-decoder.ts";
import type { Backup } from "./backup-file.ts";
import { importFiles, type ModelImporter } from "./embedded-files.ts";

/** Words or word pairs with their use counts, least recently used first. */
type UseCounts = [string, number][];

/** Keeps the larger count of each entry, so that restoring a backup is idempotent. */
function mergeUseCounts(saved: UseCounts, existing: UseCounts): UseCounts {
  const counts = new Map(saved);
  for (const [text, count] of existing) {
    const maxCount = Math.max(count, counts.get(text) ?? 0);
    counts.delete(text);
    counts.set(text, maxCount);
  }
  return [...counts];
}

async function mergeProfiles(decoder: Decoder, saved: string, existing: string | null) {
  const normalizeProfile = async (json: string) => {
    await decoder.loadProfile(json);
    return JSON.parse(await decoder.saveProfile());
  };
  const backupProfile = await normalizeProfile(saved);
  if (existing === null) return saved;
  const mergedProfile = await normalizeProfile(existing).catch(() => {
    throw new Error("the words learnt here cannot be read, so erase those first");
  });
  for (const list of ["words", "pairs"]) {
    mergedProfile.vocabulary[list] = mergeUseCounts(
      backupProfile.vocabulary[list],
      mergedProfile.vocabulary[list],
    );
  }
  return JSON.stringify(mergedProfile);
}

/** The layouts and profile that the core accepts. A backup can contain corrupt stored values. */
async function validateParts(decoder: Decoder, backup: Backup, existingProfile: string | null) {
  const skippedParts: string[] = [];
  const tryPart = <T>(part: string, validate: () => Promise<T>) =>
    validate().catch((error: Error) => void skippedParts.push(`${part}: ${error.message}`));
  const layouts: Backup["layouts"] = [];
  for (const [index, entry] of backup.layouts.entries()) {
    await tryPart(`its layout ${index + 1}`, async () => {
      await decoder.setLayout(entry.layout);
      layouts.push(entry);
    });
  }
  const { profile: saved } = backup;
  const profile =
    saved &&
    (await tryPart("its learnt words", () => mergeProfiles(decoder, saved, existingProfile)));
  return { layouts, profile, skippedParts };
}

/** The settings to save. `layout` is the local id of the backup's, and `listIds` maps its lists. */
function mapSettings(saved: Settings, listIds: Map<string, string>, layout?: string): Settings {
  const { layout: savedLayout, language, wordList, secondLanguage, thirdLanguage, ...rest } = saved;
  const mapId = (id?: string) => listIds.get(id ?? "") ?? id;
  const selection = {
    layout,
    language,
    // A version 1 backup has the id of the active word list, but not its content.
    wordList: wordListStore.find(mapId(wordList))?.id,
    secondLanguage: mapId(secondLanguage),
    thirdLanguage: mapId(thirdLanguage),
  };
  // These fields determine the languages together, so all are replaced or none is.
  return Object.values(selection).some(Boolean) ? { ...rest, ...selection } : rest;
}

/** Merges `backup` into storage. Returns a description of each skipped part, with the cause. */
export async function restoreBackup(
  backup: Backup,
  profileStorage: ProfileStorage,
  addModel: ModelImporter,
): Promise<string[]> {
  const { layouts, profile, skippedParts } = await withTemporaryDecoder((decoder) =>
    validateParts(decoder, backup, profileStorage.profile),
  );
  const localLayoutIds = new Map(
    layouts.map(({ id, layout }) => [id, layoutStore.addIfAbsent(layout, id)]),
  );
  const getLocalId = (id = "") => (isBuiltIn(id) ? id : localLayoutIds.get(id));
  const writeResults = [...localLayoutIds.values()].map((id) => layoutStore.isStored(id));
  if (profile) writeResults.push(profileStorage.replace(profile));
  for (const [id, results] of Object.entries(backup.typingTests)) {
    const localId = getLocalId(id);
    if (localId) writeResults.push(new TypingTestHistory(localId).merge(results));
  }
  for (const [id, draft] of Object.entries(backup.studioDrafts)) {
    const localId = getLocalId(id);
    // A local draft takes precedence, as two drafts cannot be merged.
    if (localId && isEmptyDraft(loadDraft(localId))) writeResults.push(saveDraft(localId, draft));
  }
  const { listIds, omissions } = await importFiles(backup.files, addModel);
  skippedParts.push(...omissions);
  const settings = toSettings(backup.settings);
  writeResults.push(saveSettings(mapSettings(settings, listIds, getLocalId(settings.layout))));
  if (writeResults.includes(false)) {
    throw new Error("this browser could store only part of it, so keep the file");
  }
  return skippedParts;
}
