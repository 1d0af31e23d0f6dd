import { SwipeKeyboard } from "anyswipe/keyboard";
import { formatErrorMessage } from "../../shared/messages.ts";
import { setUpCopyButton } from "../common/dom/copy-button.ts";
import { requireElement, showError } from "../common/dom/elements.ts";
import { getLayoutTitle, toCanonicalJson } from "../common/layouts/layout-file.ts";
import { LayoutPicker } from "../common/layouts/layout-picker.ts";
import { layoutStore } from "../common/layouts/layout-store.ts";
import {
  describeUnswipeableWords,
  findUnswipeableListWords,
} from "../common/word-lists/list-layouts.ts";
import { setUpWordListSection } from "../common/word-lists/word-list-section.ts";
import { wordListStore } from "../common/word-lists/word-list-store.ts";
import { enableOfflineUse } from "../offline/enable-offline-use.ts";
import { setUpBackup } from "./backup/backup-section.ts";
import { setUpClearButton } from "./clear-button.ts";
import { setUpDraftAutosave } from "./draft.ts";
import { setUpFileDrop } from "./file-drop.ts";
import { setUpLearnedWords } from "./learned-words.ts";
import { setUpModel } from "./model-section.ts";
import { setUpOnboarding } from "./onboarding.ts";
import { setUpOtherLanguages } from "./other-languages.ts";
import { setUpPasteDialog } from "./paste-dialog.ts";
import { setUpPreferences } from "./preferences.ts";
import { ProfileStorage } from "./profile-storage.ts";
import { setUpRecentEmoji } from "./recent-emoji.ts";
import { setUpShareButton } from "./share-button.ts";
import { setUpSwitchKey } from "./switch-key.ts";
import { setUpUserLayouts } from "./user-layouts.ts";

const keyboard = requireElement("keyboard", SwipeKeyboard);
const textArea = requireElement("text", HTMLTextAreaElement);
const profileStorage = new ProfileStorage(keyboard);
const picker = new LayoutPicker(keyboard);
const applyPreferences = setUpPreferences(keyboard);
const loadRecentEmoji = setUpRecentEmoji(keyboard, profileStorage);

setUpDraftAutosave(textArea);
setUpClearButton(requireElement("clear-text", HTMLButtonElement), textArea);
setUpCopyButton(requireElement("copy", HTMLButtonElement), textArea);
setUpShareButton(requireElement("share-text", HTMLButtonElement), textArea);
setUpUserLayouts(keyboard, picker);
const openLayoutFile = setUpPasteDialog(keyboard, picker);
enableOfflineUse("./", keyboard, picker);

const updateOnboarding = setUpOnboarding(keyboard, textArea);
picker.addEventListener("language", updateOnboarding);
keyboard.addEventListener("layoutchange", () => {
  const layout = keyboard.currentLayout;
  const credit = layout ? [getLayoutTitle(layout), layout.credit].filter(Boolean).join(" · ") : "";
  Object.assign(requireElement("credit", HTMLElement), { textContent: credit, title: credit });
  requireElement("about-credit", HTMLElement).textContent = `Current layout: ${credit}`;
  requireElement("notes", HTMLElement).textContent = "";
  updateOnboarding();
  // The note is optional, and the keyboard reports a list that cannot be read.
  showUnswipeableWords().catch(() => {});
});

async function showUnswipeableWords(): Promise<void> {
  const [list, layout] = [wordListStore.find(picker.languageId), keyboard.currentLayout];
  if (!list || !layout) return;
  const note = describeUnswipeableWords(await findUnswipeableListWords(list, layout));
  if (layout === keyboard.currentLayout) requireElement("notes", HTMLElement).textContent ||= note;
}

setUpOtherLanguages(picker);
setUpSwitchKey(keyboard, picker);
const wordListButton = setUpWordListSection(keyboard, picker);
const { modelButton, addModel } = setUpModel(keyboard);
const restoreButton = setUpBackup(profileStorage, addModel, () => {
  applyPreferences();
  loadRecentEmoji();
  return picker.restoreSelection();
});
setUpFileDrop(
  { wordList: wordListButton, model: modelButton, backup: restoreButton },
  openLayoutFile,
);
picker.restoreSelection();

// Apply edits that the studio makes in another tab.
layoutStore.addEventListener("externalchange", () => {
  const [layout, currentLayout] = [layoutStore.find(picker.id), keyboard.currentLayout];
  if (!layout || !currentLayout || toCanonicalJson(layout) === toCanonicalJson(currentLayout))
    return;
  keyboard.setLayout(layout).catch((error) => showError(formatErrorMessage(error)));
});

const refreshLearnedWords = setUpLearnedWords(keyboard, profileStorage);
requireElement("open-settings", HTMLButtonElement).onclick = () => {
  requireElement("settings", HTMLDialogElement).showModal();
  refreshLearnedWords();
};
requireElement("open-about", HTMLButtonElement).onclick = () =>
  requireElement("about", HTMLDialogElement).showModal();
