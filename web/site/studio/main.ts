import { SwipeKeyboard } from "anyswipe/keyboard";
import { openTools } from "anyswipe/tools";
import { requireElement } from "../common/dom/elements.ts";
import { LayoutPicker } from "../common/layouts/layout-picker.ts";
import { layoutStore } from "../common/layouts/layout-store.ts";
import { setUpWordListSection } from "../common/word-lists/word-list-section.ts";
import { enableOfflineUse } from "../offline/enable-offline-use.ts";
import { createAnalysisPanels } from "./analysis/index.ts";
import { Editor } from "./edit/editor.ts";
import { setUpExport } from "./exchange/export-dialog.ts";
import { setUpImport } from "./exchange/import-dialog.ts";
import { setUpSharing } from "./exchange/sharing.ts";
import { showNotification } from "./notification.ts";
import { Studio } from "./studio.ts";
import { setUpTabs } from "./tabs.ts";

const tools = openTools();
const keyboard = requireElement("keyboard", SwipeKeyboard);
const openWordLists = () => requireElement("own-words", HTMLDialogElement).showModal();
const picker = new LayoutPicker(keyboard, { editor: { tools, openWordLists } });
const wordListButton = setUpWordListSection(keyboard, picker);
enableOfflineUse("../", keyboard, picker);
addEventListener("beforeunload", (event) => {
  if (layoutStore.listUserLayouts().some(({ id }) => !layoutStore.isStored(id)))
    event.preventDefault();
});

picker.restoreSelection().then(() => {
  const studio = new Studio(tools, keyboard, requireElement("text", HTMLTextAreaElement), picker);
  const editor = new Editor(studio, requireElement("edit", HTMLElement));
  picker.addEventListener("open", () => showNotification(""));
  setUpImport(studio, (file) => {
    openWordLists();
    wordListButton.submitFile(file);
  });
  setUpExport(studio);
  setUpSharing(studio);
  setUpTabs(editor.element, createAnalysisPanels(studio));
});
