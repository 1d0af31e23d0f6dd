import { NoSelectionApiField } from "./no-selection-api-field.ts";
import { PlainField } from "./plain-field.ts";
import { RichField } from "./rich-field.ts";
import type { TextField } from "./text-field.ts";

/** Returns undefined if `element` is not editable. The caller must `release()` the field. */
export function createField(element: HTMLElement | null): TextField | undefined {
  if (element instanceof HTMLTextAreaElement) return new PlainField(element);
  if (element instanceof HTMLInputElement) {
    if (element.type === "email" || element.type === "number")
      return new NoSelectionApiField(element);
    return element.selectionStart === null ? undefined : new PlainField(element);
  }
  return element?.isContentEditable ? new RichField(element) : undefined;
}
