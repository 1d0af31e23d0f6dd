function copyBySelecting(source: HTMLElement): boolean {
  if (!(source instanceof HTMLInputElement || source instanceof HTMLTextAreaElement)) {
    getSelection()?.selectAllChildren(source);
    return document.execCommand("copy");
  }
  const { selectionStart, selectionEnd } = source;
  source.focus();
  source.setSelectionRange(0, source.value.length);
  const isCopied = document.execCommand("copy");
  // Restore the selection, or the next typed word would replace the whole text.
  if (isCopied) source.setSelectionRange(selectionStart, selectionEnd);
  return isCopied;
}

/**
 * Copies `text`, which `source` displays, and returns whether that succeeded. On failure the
 * content of `source` stays selected, so that the user can copy it manually.
 */
export async function copyToClipboard(text: string, source: HTMLElement): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    // On plain HTTP there is no navigator.clipboard, but a selection can still be copied.
    return copyBySelecting(source);
  }
}
