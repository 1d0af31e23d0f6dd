import { downloadTextFile } from "../../common/dom/download.ts";
import { requireElement } from "../../common/dom/elements.ts";
import { FileButton } from "../../common/dom/file-button.ts";
import { validateFileSize } from "../../common/storage/file-size.ts";
import { requestPersistentStorage } from "../../common/storage/persistent-storage.ts";
import { saveSettings } from "../../common/storage/settings.ts";
import type { ProfileStorage } from "../profile-storage.ts";
import { parseBackup, serializeBackup } from "./backup-file.ts";
import { createBackup } from "./create-backup.ts";
import { exportFiles, type ModelImporter } from "./embedded-files.ts";
import { restoreBackup } from "./restore.ts";

/** Allows for the embedded files as base64, plus the localStorage quota of about 5 MB. */
const maxBackupMegabytes = 500;

/** Sets up the backup and restore buttons. `applySettings` updates the page from storage. */
export function setUpBackup(
  profileStorage: ProfileStorage,
  addModel: ModelImporter,
  applySettings: () => Promise<void>,
): FileButton {
  requireElement("back-up", HTMLButtonElement).onclick = async () => {
    requestPersistentStorage();
    const { files, omissions } = await exportFiles();
    const backup = createBackup(profileStorage.profile, files);
    // Save the implied layout and language, so that this browser's settings equal the backup's.
    saveSettings({ layout: backup.settings.layout, language: backup.settings.language });
    const date = new Date().toISOString().slice(0, 10);
    downloadTextFile(serializeBackup(backup), `anyswipe backup ${date}`, ".json");
    const isPartial = omissions.length > 0;
    button.showStatus(isPartial ? `Saved, except for ${omissions.join("; and ")}.` : "", isPartial);
  };
  const button = new FileButton("restore", async (file) => {
    validateFileSize(file, maxBackupMegabytes);
    const backup = parseBackup(await file.text());
    const skippedParts = await restoreBackup(backup, profileStorage, addModel);
    await applySettings();
    if (skippedParts.length > 0) return `Restored, except for ${skippedParts.join("; and ")}.`;
    // A version 1 backup has neither setting if both were implied by the browser's locale.
    const hasLanguage = backup.settings.layout ?? backup.settings.language;
    const languageHint = hasLanguage
      ? ""
      : " This backup names no language, so check the language menu.";
    return `Restored. What was here already is kept too.${languageHint}`;
  });
  return button;
}
