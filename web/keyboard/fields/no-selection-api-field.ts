import { describeEdit, modifySelection, TextField } from "./text-field.ts";

/**
 * An email or number `input`. It has no selection API, and its `value` can differ from its text
 * ("1e" reads as ""). Edits are made at the caret, and `text` is only what was just typed there.
 */
export class NoSelectionApiField extends TextField<HTMLInputElement> {
  #typedText = "";
  #valueAfterEdit = "";
  #hasCaret = false;
  /** Whether `select` has extended the selection backward from the caret. */
  #isExtended = false;

  constructor(control: HTMLInputElement) {
    super(control);
    const resetTypedText = (event: Event) => {
      if (!event.isTrusted) return;
      this.#typedText = "";
      this.#hasCaret = true;
      this.#isExtended = false;
    };
    for (const type of ["pointerdown", "keydown"]) {
      control.addEventListener(type, resetTypedText, { signal: this.lifetime.signal });
    }
  }

  get text(): string {
    return this.control.value === this.#valueAfterEdit ? this.#typedText : "";
  }

  get selection() {
    return { start: this.text.length, end: this.text.length };
  }

  replace(start: number, end: number, text: string): boolean {
    const typedText = this.text;
    if (end !== typedText.length) return false;
    return this.#editAtCaret(text, typedText.slice(0, start), [...typedText.slice(start)].length);
  }

  deleteBackward(): void {
    this.#editAtCaret("", [...this.text].slice(0, -1).join(""), 1);
  }

  /** The selection always ends at the caret. Firefox cannot modify the selection of such an input. */
  select(start: number): void {
    if (!this.#focusAtCaret()) return;
    const graphemeCount = [...new Intl.Segmenter().segment(this.text.slice(start))].length;
    modifySelection(getSelection(), "extend", -graphemeCount);
    this.#isExtended = graphemeCount > 0 && String(getSelection()) !== "";
  }

  moveCaret(graphemeCount: number): void {
    if (!this.#focusAtCaret()) return;
    modifySelection(getSelection(), "move", graphemeCount);
    this.#typedText = "";
  }

  /** Reads the text before the caret by selecting it. */
  override prepareSelection(): void {
    if (!this.#focusAtCaret()) return;
    getSelection()?.modify("extend", "backward", "lineboundary");
    const text = String(getSelection());
    // Firefox selects the page's text around the input instead.
    if (!text || !this.control.value.includes(text)) return;
    modifySelection(getSelection(), "move", 1);
    [this.#typedText, this.#valueAfterEdit] = [text, this.control.value];
  }

  /**
   * Assigning `value` moves the caret to the end, which is the only method that works in Firefox.
   */
  #moveCaretToEnd(): void {
    const { value, validity } = this.control;
    if (validity.badInput) {
      // The displayed text is not in `value`, so an assignment would erase it.
      getSelection()?.modify("move", "forward", "lineboundary");
      return;
    }
    this.control.value = "";
    this.control.value = value;
  }

  /** Focuses the input and undoes `select`. Returns false if it cannot be focused. */
  #focusAtCaret(): boolean {
    const startsAtEnd = !this.hasFocus && !this.#hasCaret;
    this.focus();
    if (!this.hasFocus) return false;
    if (startsAtEnd) this.#moveCaretToEnd();
    if (this.#isExtended) modifySelection(getSelection(), "move", 1);
    [this.#hasCaret, this.#isExtended] = [true, false];
    return true;
  }

  #editAtCaret(text: string, retainedText: string, deletionCount: number): boolean {
    if (this.control.readOnly || !this.#focusAtCaret()) return false;
    return this.applyEdit(describeEdit(text), () => {
      const oldValue = this.control.value;
      for (let i = 0; i < deletionCount; i++) this.execCommand("delete");
      if (text) this.execCommand("insertText", text);
      this.#valueAfterEdit = this.control.value;
      // The input may drop characters: letters in a number, or any beyond its `maxlength`.
      const isFullyInserted =
        this.#valueAfterEdit !== oldValue && this.#valueAfterEdit.includes(retainedText + text);
      this.#typedText = isFullyInserted ? retainedText + text : "";
      return true;
    });
  }
}
