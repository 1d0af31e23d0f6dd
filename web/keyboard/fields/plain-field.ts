import { scrollToOffset } from "./reveal-caret.ts";
import { describeEdit, type Edit, TextField } from "./text-field.ts";

/** A `textarea`, or an `input` that supports the selection API. */
export class PlainField extends TextField<HTMLTextAreaElement | HTMLInputElement> {
  get text(): string {
    return this.control.value;
  }

  get selection() {
    return { start: this.control.selectionStart ?? 0, end: this.control.selectionEnd ?? 0 };
  }

  replace(
    start: number,
    end: number,
    text: string,
    caretBacktrack = 0,
    edit: Edit = describeEdit(text),
  ) {
    const { control, selection, text: oldText } = this;
    const growth = text.length - (end - start);
    const isTooLong = control.maxLength >= 0 && oldText.length + growth > control.maxLength;
    if (control.readOnly || control.matches(":disabled") || (growth > 0 && isTooLong)) return false;

    this.focus();
    control.setSelectionRange(start, end);
    const isApplied = this.applyEdit(edit, () => {
      // A hidden element cannot be focused, so `execCommand` does not work on it.
      if (!this.execCommand(text ? "insertText" : "delete", text))
        control.setRangeText(text, start, end);
      const caret = start + text.length - caretBacktrack;
      control.setSelectionRange(caret, caret);
      if (caret === this.text.length) this.#scrollToEnd();
      return true;
    });
    if (!isApplied && this.text === oldText)
      control.setSelectionRange(selection.start, selection.end);
    return isApplied;
  }

  deleteBackward(): void {
    const { start, end } = this.selection;
    const previous = new Intl.Segmenter().segment(this.text).containing(start - 1)?.index ?? 0;
    // In these scripts a grapheme cluster is typed with several keys, so one character is deleted.
    const isOneCharacter = /[\u0590-\u06ff\u0900-\u0dff]/.test(this.text.charAt(start - 1));
    const from = start < end ? start : isOneCharacter ? start - 1 : previous;
    if (from < end) this.replace(from, end, "");
  }

  select(start: number, end: number): void {
    this.control.setSelectionRange(start, end);
  }

  moveCaret(graphemeCount: number): void {
    const { start, end } = this.selection;
    const graphemes = new Intl.Segmenter().segment(this.text);
    const isForward = graphemeCount > 0;
    let caret = isForward ? end : start;
    for (let i = start < end ? 1 : 0; i < Math.abs(graphemeCount); i++) {
      const grapheme = graphemes.containing(isForward ? caret : caret - 1);
      if (grapheme) caret = grapheme.index + (isForward ? grapheme.segment.length : 0);
    }
    this.showSelection(caret, caret);
  }

  protected override revealSelection(): void {
    scrollToOffset(this.control, this.selection.start);
  }

  protected override insertLineBreak(): void {
    const { start, end } = this.selection;
    this.replace(start, end, "\n", 0, { inputType: "insertLineBreak", data: null });
  }

  #scrollToEnd(): void {
    const { control } = this;
    control.scrollTo(
      (control.matches(":dir(rtl)") ? -1 : 1) * control.scrollWidth,
      control.scrollHeight,
    );
  }
}
