import { layouts } from "anyswipe";
import type { SwipeKeyboard } from "anyswipe/keyboard";
import { openTools } from "anyswipe/tools";
import { formatErrorMessage } from "../../shared/messages.ts";
import { requireElement } from "../common/dom/elements.ts";
import { formatLayoutJson } from "../common/layouts/layout-file.ts";
import { importLayout, readLayoutFile } from "../common/layouts/layout-import.ts";
import type { LayoutPicker } from "../common/layouts/layout-picker.ts";
import { isBuiltIn, layoutStore } from "../common/layouts/layout-store.ts";
import { requestPersistentStorage } from "../common/storage/persistent-storage.ts";

const rowsHint =
  "To paste rows of letters, put each row on a line of its own, such as “qwertyuiop”, then " +
  "“asdfghjkl”, then “zxcvbnm”. Use two to eight lines, of letters only.";

/**
 * The importer's advice to choose the format "rows" is replaced, as this dialog has no such menu.
 */
function describeImportError(error: unknown): string {
  return formatErrorMessage(error)
    .replace(/[^.]*\bformat "rows".*$/s, ` ${rowsHint}`)
    .trim();
}

/** Imports and opens `text`. The tools worker starts only here, so typing never loads it. */
async function openLayoutText(text: string, picker: LayoutPicker): Promise<void> {
  const name = text.trim().toLowerCase();
  if (isBuiltIn(name)) return picker.selectLayout(name, layouts[name]);
  if (/^[\p{L}\p{M} ]+$/u.test(name)) throw new Error(`that is only one line. ${rowsHint}`);
  const tools = openTools();
  const { layout, notes } = await importLayout(tools, text).finally(() => tools.dispose());
  const id = layoutStore.addIfAbsent(layout);
  requestPersistentStorage();
  // The saved title has a number if `layout.title` was in use.
  await picker.selectLayout(id, { ...layout, ...layoutStore.find(id) });
  requireElement("notes", HTMLElement).textContent = notes.join(" ");
}

/**
 * Sets up the "Paste a layout" dialog, which stays open with an error message if the import fails.
 * Returns a function that imports a file through the same dialog.
 */
export function setUpPasteDialog(
  keyboard: SwipeKeyboard,
  picker: LayoutPicker,
): (file: File) => Promise<void> {
  const dialog = requireElement("editor", HTMLDialogElement);
  const textArea = requireElement("layout-json", HTMLTextAreaElement);
  const errorLine = requireElement("layout-problem", HTMLElement);
  let hasDraft = false;

  textArea.oninput = () => {
    hasDraft = textArea.value !== "";
  };
  requireElement("open-editor", HTMLButtonElement).onclick = () => {
    errorLine.textContent = "";
    dialog.showModal();
    if (!hasDraft && keyboard.currentLayout)
      textArea.value = formatLayoutJson(keyboard.currentLayout);
  };
  requireElement("clear-layout", HTMLButtonElement).onclick = () => {
    textArea.value = "";
    textArea.focus();
  };

  async function submitLayout(file?: File): Promise<void> {
    try {
      if (file) textArea.value = await readLayoutFile(file);
      await openLayoutText(textArea.value, picker);
      hasDraft = false;
      dialog.close();
    } catch (error) {
      errorLine.textContent = describeImportError(error);
      if (!dialog.open) dialog.showModal();
    }
  }
  requireElement("use-layout", HTMLButtonElement).onclick = () => submitLayout();
  return submitLayout;
}
