const textInputTypes = ["text", "search", "url", "tel", "email", "number", "password"];

/** Whether `target` is a `textarea`, a textual `input`, or the root of `contenteditable` content. */
export function isTextControl(target: unknown): target is HTMLElement {
  if (target instanceof HTMLInputElement) return textInputTypes.includes(target.type);
  return (
    target instanceof HTMLTextAreaElement ||
    (target instanceof HTMLElement &&
      target.hasAttribute("contenteditable") &&
      target.isContentEditable)
  );
}
