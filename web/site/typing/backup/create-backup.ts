import { stripDerivedFields } from "../../common/layouts/layout-file.ts";
import { getInitialSettings } from "../../common/layouts/layout-picker.ts";
import { layoutStore } from "../../common/layouts/layout-store.ts";
import { isEmptyDraft, loadDraft } from "../../common/storage/studio-drafts.ts";
import { TypingTestHistory } from "../../common/storage/typing-history.ts";
import type { Backup, EmbeddedFile } from "./backup-file.ts";

/** Collects this browser's data. It uses no decoder, so it works even if the decoder has failed. */
export function createBackup(profile: string | null, files: EmbeddedFile[]): Backup {
  const ids = [...layoutStore.listBuiltInLayouts(), ...layoutStore.listUserLayouts()].map(
    ({ id }) => id,
  );
  const tests = ids.map((id) => [id, new TypingTestHistory(id).read().results] as const);
  const drafts = ids.map((id) => [id, loadDraft(id)] as const);
  return {
    profile,
    // Include the layout and language implied by the locale, which can differ in another browser.
    settings: getInitialSettings(),
    layouts: layoutStore
      .listUserLayouts()
      .map(({ id, layout }) => ({ id, layout: stripDerivedFields(layout) })),
    typingTests: Object.fromEntries(tests.filter(([, results]) => results.length > 0)),
    studioDrafts: Object.fromEntries(drafts.filter(([, draft]) => !isEmptyDraft(draft))),
    files,
  };
}
