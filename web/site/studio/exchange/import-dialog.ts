import type { ImportFormat } from "anyswipe/tools";
import { getLanguageName } from "../../../shared/language-name.ts";
import { formatErrorMessage } from "../../../shared/messages.ts";
import { setUpDropTarget } from "../../common/dom/drop-target.ts";
import { requireElement, showError } from "../../common/dom/elements.ts";
import { getLayoutTitle } from "../../common/layouts/layout-file.ts";
import {
  importLayout,
  looksLikeLayoutFile,
  readLayoutFile,
} from "../../common/layouts/layout-import.ts";
import { getFallbackLanguage } from "../../common/layouts/layout-script.ts";
import { requestPersistentStorage } from "../../common/storage/persistent-storage.ts";
import { showNotification } from "../notification.ts";
import type { Studio } from "../studio.ts";

const formatNames: Record<ImportFormat, string> = {
  json: "Anyswipe JSON",
  futo: "FUTO Keyboard",
  heliboard: "HeliBoard",
  florisboard: "FlorisBoard",
  unexpected: "Unexpected Keyboard",
  kle: "keyboard-layout-editor",
  rows: "rows of letters",
};

const isTextField = (target: EventTarget | null) =>
  target instanceof HTMLTextAreaElement || target instanceof HTMLInputElement;

/** Whether `text` is in a line-based format without syntax, which ordinary prose can also match. */
const isPlainLines = (format: ImportFormat, text: string) =>
  format === "rows" || (format === "heliboard" && !/"(label|code)"\s*:/.test(text));

/**
 * Sets up import by paste, drop or file. Invalid input stays in the dialog, with the error.
 * A dropped file of words goes to `addWordList`.
 */
export function setUpImport(studio: Studio, addWordList: (file: File) => void): void {
  const dialog = requireElement("import", HTMLDialogElement);
  const textArea = requireElement("import-text", HTMLTextAreaElement);
  const errorLine = requireElement("import-problem", HTMLElement);
  const fileInput = requireElement("import-file", HTMLInputElement);
  const confirmationLine = requireElement("import-question", HTMLElement);

  /**
   * If `mayBeAccidental`, as for a paste on the page, asks before importing what could be prose.
   */
  async function importSource(source: File | string, mayBeAccidental = false): Promise<void> {
    errorLine.textContent = "";
    confirmationLine.textContent = "";
    try {
      const text = typeof source === "string" ? source : await readLayoutFile(source);
      textArea.value = text;
      const { layout, format, notes } = await importLayout(studio.tools, text);
      if (mayBeAccidental && isPlainLines(format, text)) {
        confirmationLine.textContent = "Is the text that you pasted a layout? If so, press Import.";
        if (!dialog.open) dialog.showModal();
        return;
      }
      const fileName = typeof source === "string" ? "" : source.name.replace(/\.[^.]*$/, "");
      const title = layout.title || layout.name || fileName || "Imported layout";
      showError("");
      requestPersistentStorage();
      await studio.saveAndOpen({ ...layout, title });
      if (getFallbackLanguage(layout) === studio.language) {
        notes.push(
          `${getLanguageName(studio.language)} was chosen as its language, from its letters.`,
        );
      }
      showNotification(
        `Imported “${getLayoutTitle(studio.layout)}” from ${formatNames[format]}.`,
        notes,
      );
      textArea.value = "";
      dialog.close();
    } catch (error) {
      errorLine.textContent = formatErrorMessage(error);
      if (!dialog.open) dialog.showModal();
    }
  }

  requireElement("open-import", HTMLButtonElement).onclick = () => dialog.showModal();
  requireElement("do-import", HTMLButtonElement).onclick = () => importSource(textArea.value);
  requireElement("choose-file", HTMLButtonElement).onclick = () => fileInput.click();
  fileInput.onchange = async () => {
    const file = fileInput.files?.[0];
    if (file) await importSource(file);
    fileInput.value = ""; // Allows the same file to be chosen again after it is corrected.
  };

  setUpDropTarget(async (files) => {
    for (const file of files) {
      if (dialog.open || (await looksLikeLayoutFile(file))) await importSource(file);
      else addWordList(file);
    }
  });
  document.addEventListener("paste", ({ target, clipboardData }) => {
    const source = clipboardData?.files[0] ?? clipboardData?.getData("text/plain");
    const isOtherDialogOpen = document.querySelector("dialog[open]:not(#import)");
    if (source && !isTextField(target) && !isOtherDialogOpen)
      importSource(source, typeof source === "string");
  });
}
