import { formatErrorMessage } from "../../shared/messages.ts";
import { copyToClipboard } from "../common/dom/clipboard.ts";
import { requireElement, showError } from "../common/dom/elements.ts";

/** Makes `button` open the device's share sheet, or copy the text if the browser has none. */
export function setUpShareButton(button: HTMLButtonElement, textArea: HTMLTextAreaElement): void {
  const notes = requireElement("notes", HTMLElement);

  async function copyTextAsFallback(): Promise<void> {
    const note = (await copyToClipboard(textArea.value, textArea))
      ? "This browser cannot share, so the text is copied. Paste it where you need it."
      : "This browser cannot share. Copy the selected text instead.";
    notes.textContent = note;
    const removeNote = () => notes.textContent === note && notes.replaceChildren();
    textArea.addEventListener("input", removeNote, { once: true });
  }

  button.onclick = async () => {
    showError("");
    if (!navigator.share) return copyTextAsFallback();
    await navigator.share({ text: textArea.value }).catch((error) => {
      // The user closed the share sheet, or pressed the button again while it was opening.
      if (error.name === "AbortError" || error.name === "InvalidStateError") return;
      if (error.name === "NotAllowedError") return copyTextAsFallback();
      return showError(`Could not share the text. ${formatErrorMessage(error)}`);
    });
  };
}
