/**
 * After this the cleared text is discarded, so that the next user of the device cannot restore it.
 */
const undoTimeoutMs = 10_000;

/** Makes `button` empty `textArea`, and offer to undo that until the next edit or the timeout. */
export function setUpClearButton(button: HTMLButtonElement, textArea: HTMLTextAreaElement): void {
  const label = button.textContent;
  let clearedText = "";
  let timer: ReturnType<typeof setTimeout> | undefined;

  function setUndoText(text: string): void {
    if (text === clearedText) return;
    clearedText = text;
    button.textContent = text ? "Undo" : label;
    button.classList.toggle("undo", text !== "");
    clearTimeout(timer);
    if (text) timer = setTimeout(() => setUndoText(""), undoTimeoutMs);
  }

  textArea.addEventListener("input", () => setUndoText(""));
  button.onclick = ({ detail: clickCount }) => {
    // The second click of a double tap would undo the first.
    if (clickCount > 1) return;
    const previousText = textArea.value;
    textArea.value = clearedText;
    textArea.dispatchEvent(new Event("input", { bubbles: true }));
    setUndoText(previousText);
  };
}
