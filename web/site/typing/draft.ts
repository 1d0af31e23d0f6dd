import { requireElement } from "../common/dom/elements.ts";
import { readSessionText, writeSessionText } from "../common/storage/tab-storage.ts";

const unsavedMessage = "This browser cannot save your text. Copy it before you leave this page.";

/** Saves the text for this tab only, at every edit, since iOS can end a page with no event. */
export function setUpDraftAutosave(textArea: HTMLTextAreaElement): void {
  const notice = requireElement("draft-problem", HTMLElement);

  /** Returns false if there is text that could not be saved. */
  function saveDraft(): boolean {
    const isSaved = writeSessionText("text", textArea.value) || textArea.value === "";
    const message = isSaved ? "" : unsavedMessage;
    // Setting the same text would make a screen reader repeat the alert at every key.
    if (notice.textContent !== message) notice.textContent = message;
    return isSaved;
  }

  textArea.value = readSessionText("text");
  textArea.addEventListener("input", saveDraft);
  addEventListener("beforeunload", (event) => {
    if (!saveDraft()) event.preventDefault();
  });
}
