import { type EnterKeyHint, performEnterAction } from "./enter-action.ts";
import { overrideField } from "./field-override.ts";
import { findActiveElement } from "./flat-tree.ts";
import { preventFocusZoom } from "./focus-zoom.ts";
import { classifyInput, type InputTraits } from "./input-traits.ts";

export interface Edit {
  inputType: string;
  data: string | null;
  targetRanges?: StaticRange[];
}

/** The editable element that the keyboard types into. Offsets are in UTF-16 units of `text`. */
export abstract class TextField<Control extends HTMLElement = HTMLElement> {
  readonly control: Control;
  protected readonly lifetime = new AbortController();

  constructor(control: Control) {
    this.control = control;
    const { signal } = this.lifetime;
    signal.addEventListener("abort", overrideField(control));
    // The page's styles may have changed since the override.
    control.addEventListener("pointerdown", () => preventFocusZoom(control), { signal });
  }

  abstract get text(): string;
  abstract get selection(): { start: number; end: number };

  /**
   * Puts the caret `caretBacktrack` before the end of `text`. Returns false if the edit is
   * rejected.
   */
  abstract replace(start: number, end: number, text: string, caretBacktrack?: number): boolean;
  /** Deletes the selection, or else the character before the caret. */
  abstract deleteBackward(): void;
  abstract select(start: number, end: number): void;
  /** Moves the caret forward, or backward if negative. A selection collapses in the first step. */
  abstract moveCaret(graphemeCount: number): void;
  /** Does nothing in a single-line field. */
  protected insertLineBreak(): void {}

  get textBeforeCaret(): string {
    return this.text.slice(0, this.selection.start);
  }

  get traits(): InputTraits {
    return classifyInput(this.control);
  }

  /** Makes `text` hold everything before the caret, so that `select` can reach it. */
  prepareSelection(): void {}

  /** Like `select`, and also focuses the field and scrolls it to `start`. */
  showSelection(start: number, end: number): void {
    this.focus();
    this.select(start, end);
    this.revealSelection();
  }

  /** Undoes the last edit, which deleted `text` at the caret. Returns false if that is rejected. */
  restoreText(text: string): boolean {
    const { start, end } = this.selection;
    return this.replace(start, end, text);
  }

  protected revealSelection(): void {}

  pressEnter(hint: EnterKeyHint): void {
    this.pressKey("Enter", () => performEnterAction(this.control, hint) || this.insertLineBreak());
  }

  /**
   * Dispatches `keydown` and `keyup`, and runs `action` between them unless the page cancels it.
   */
  pressKey(key: "Enter" | "Backspace", action: () => void): void {
    const keyCode = key === "Enter" ? 13 : 8;
    const init = { key, code: key, keyCode, bubbles: true, cancelable: true, composed: true };
    if (this.control.dispatchEvent(new KeyboardEvent("keydown", init))) action();
    this.control.dispatchEvent(new KeyboardEvent("keyup", init));
  }

  release(): void {
    this.lifetime.abort();
  }

  protected get hasFocus(): boolean {
    return (this.control.getRootNode() as Document | ShadowRoot).activeElement === this.control;
  }

  protected focus(): void {
    if (this.hasFocus) return;
    // A swipe may be decoded after the user has moved on to another field.
    const active = findActiveElement(this.control);
    if (this.lifetime.signal.aborted && active instanceof HTMLElement)
      queueMicrotask(() => active.focus({ preventScroll: true }));
    else preventFocusZoom(this.control);
    this.control.focus({ preventScroll: true });
  }

  /** Runs `change` between a cancelable `beforeinput` event and an `input` event. */
  protected applyEdit({ targetRanges, ...edit }: Edit, change: () => boolean): boolean {
    const init = { ...edit, bubbles: true, composed: true };
    // Only this event has the ranges. After the change they may be out of bounds, which throws.
    const beforeInput = new InputEvent("beforeinput", { ...init, targetRanges, cancelable: true });
    if (!this.control.dispatchEvent(beforeInput) || !change()) return false;
    this.control.dispatchEvent(new InputEvent("input", init));
    return true;
  }

  /**
   * Only `execCommand` adds to the browser's undo history. The events that it fires vary by browser,
   * so they are suppressed, and the page receives only the pair that `applyEdit` dispatches.
   */
  protected execCommand(name: string, text?: string): boolean {
    if (!this.hasFocus) return false; // the command would edit another element
    const listenerController = new AbortController();
    const options = { capture: true, signal: listenerController.signal };
    for (const type of ["beforeinput", "input"]) {
      addEventListener(type, (event) => event.stopImmediatePropagation(), options);
    }
    try {
      return document.execCommand(name, false, text);
    } finally {
      listenerController.abort();
    }
  }
}

/** Moves or extends `selection` by graphemes: forward, or backward if `graphemeCount` is negative. */
export function modifySelection(
  selection: Selection | null,
  alteration: "move" | "extend",
  graphemeCount: number,
): void {
  for (let i = 0; i < Math.abs(graphemeCount); i++)
    selection?.modify(alteration, graphemeCount > 0 ? "forward" : "backward", "character");
}

export function describeEdit(text: string): Edit {
  return { inputType: text ? "insertText" : "deleteContentBackward", data: text || null };
}
