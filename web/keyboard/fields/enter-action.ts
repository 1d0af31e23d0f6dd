// What the enter key does in a field, by `enterkeyhint` or else by the field's position in its form.

import { findClosest, walkDescendants } from "./flat-tree.ts";
import { isTextControl } from "./text-control.ts";

const enterKeyHints = ["enter", "next", "previous", "done", "go", "search", "send"] as const;
export type EnterKeyHint = (typeof enterKeyHints)[number];

/** Fields that are not typed into, and that the enter key stops at, so that none is left unfilled. */
const pickerSelector =
  "select, input:is([type^=date], [type=time], [type=month], [type=week], [type=file])";

function isFocusableField(element: Element): element is HTMLElement {
  return (
    (isTextControl(element) || element.matches(pickerSelector)) &&
    !element.matches('[readonly], :disabled, [tabindex^="-"]') &&
    (element.checkVisibility?.({ checkVisibilityCSS: true }) ?? true) &&
    !findClosest(element, "[inert], swipe-keyboard")
  );
}

/** A design system's `input` is in a shadow root, and so has no `form`. */
const findForm = (control: HTMLElement) =>
  (control as HTMLInputElement).form ?? findClosest(control, "form");

/** Lists the fields before and after `control` in tab order, within its form, dialog or page. */
function listAdjacentFields(control: HTMLElement): Record<"before" | "after", HTMLElement[]> {
  const scope = findClosest(control, "form, dialog, [role=dialog]") ?? document.documentElement;
  const getOrder = ({ tabIndex }: HTMLElement) => (tabIndex > 0 ? tabIndex : 2 ** 31);
  const fields = [...walkDescendants(scope)]
    .filter((element): element is HTMLElement => element === control || isFocusableField(element))
    .sort((a, b) => getOrder(a) - getOrder(b));
  const index = fields.indexOf(control);
  if (index < 0) return { before: [], after: [] }; // in a closed shadow root
  return { before: fields.slice(0, index), after: fields.slice(index + 1) };
}

/**
 * Returns the `enterkeyhint` of `control`, or its default. A keyboard that does not follow the
 * focus cannot type into the later fields, so its default is never "next".
 */
export function resolveEnterKeyHint(control: HTMLElement, followsFocus: boolean): EnterKeyHint {
  const declaredHint = enterKeyHints.find((hint) => hint === control.enterKeyHint);
  if (declaredHint || !(control instanceof HTMLInputElement)) return declaredHint ?? "enter";
  if (control.type === "search") return "search";
  if (!findForm(control)) return "enter";
  if (followsFocus && listAdjacentFields(control).after.length > 0) return "next";
  if (control.form) return "go";
  return followsFocus ? "done" : "enter";
}

/** Returns the hint to perform. With `for`, only "next" and "previous" change the key's action. */
export function resolveEnterAction(control: HTMLElement, followsFocus: boolean): EnterKeyHint {
  const hint = resolveEnterKeyHint(control, followsFocus);
  return followsFocus || hint === "next" || hint === "previous" ? hint : "enter";
}

/** Returns false if `hint` has no action in `control`, which then gets a line break. */
export function performEnterAction(control: HTMLElement, hint: EnterKeyHint): boolean {
  const { form } = control as Partial<HTMLInputElement>;
  if (hint === "next" || hint === "previous") {
    const { before, after } = listAdjacentFields(control);
    const target = hint === "next" ? after[0] : before.at(-1);
    if (target) focusAtEnd(target);
    else control.blur();
  } else if (hint === "done") {
    // Blurs first, so that a failed validation can focus the field again.
    control.blur();
    const isLastInput =
      control instanceof HTMLInputElement && listAdjacentFields(control).after.length === 0;
    if (form && isLastInput) submitForm(form);
  } else if (control instanceof HTMLInputElement || (form && hint !== "enter")) {
    if (form) submitForm(form);
  } else return false;
  return true;
}

/** `focus` alone puts the caret before a field's initial text. */
function focusAtEnd(field: HTMLElement): void {
  field.focus();
  if (!isTextControl(field)) return;
  const input = field as HTMLInputElement;
  if (typeof input.selectionStart === "number")
    input.setSelectionRange(input.value.length, input.value.length);
  else getSelection()?.modify("move", "forward", "documentboundary");
}

/** Performs implicit form submission, as Enter does in a single-line input. */
function submitForm(form: HTMLFormElement): void {
  const button = [...form.elements].find((field) =>
    field.matches("[type=submit], button:not([type])"),
  );
  if (button instanceof HTMLElement) button.click();
  else form.requestSubmit();
}
