import { FlatText } from "./flat-text.ts";
import { scrollToRect } from "./reveal-caret.ts";
import { describeEdit, type Edit, modifySelection, TextField } from "./text-field.ts";

/** A `contenteditable` element. */
export class RichField extends TextField {
  #cache: FlatText | undefined;
  readonly #observer = new MutationObserver(() => {
    this.#cache = undefined;
  });
  /** Saved because, unlike an `input`, the element loses its caret when the selection leaves it. */
  #lastRange: Range | undefined;

  constructor(control: HTMLElement) {
    super(control);
    this.#observer.observe(control, { subtree: true, childList: true, characterData: true });
    this.lifetime.signal.onabort = () => this.#observer.disconnect();
  }

  get text(): string {
    return this.#flatText.text;
  }

  get selection() {
    const [flatText, range] = [this.#flatText, this.#range];
    return {
      start: flatText.toOffset(range.startContainer, range.startOffset),
      end: flatText.toOffset(range.endContainer, range.endOffset),
    };
  }

  replace(start: number, end: number, text: string, caretBacktrack = 0): boolean {
    const { selection } = this;
    const isSelected = start === selection.start && end === selection.end;
    const range = isSelected ? this.#range : this.#flatText.toRange(start, end);
    const isApplied = this.#runCommand(describeEdit(text), text ? "insertText" : "delete", range);
    if (isApplied) modifySelection(this.#domSelection, "move", -caretBacktrack);
    return isApplied;
  }

  deleteBackward(): void {
    this.#runCommand(describeEdit(""), "delete", this.#range);
  }

  select(start: number, end: number): void {
    this.#selectRange(this.#flatText.toRange(start, end));
  }

  moveCaret(graphemeCount: number): void {
    const range = this.#range;
    this.focus();
    this.#selectRange(range);
    modifySelection(this.#domSelection, "move", graphemeCount);
    this.revealSelection();
  }

  /** The undo history also restores formatting and images. The page's script may have cleared it. */
  override restoreText(text: string): boolean {
    const oldText = this.text;
    this.#runCommand({ inputType: "historyUndo", data: null }, "undo", this.#range);
    return this.text !== oldText || super.restoreText(text);
  }

  protected override revealSelection(): void {
    const range = this.#range;
    const { startContainer, startOffset } = range;
    // A range on an empty line has no rectangle, but the line break has one.
    const lineBreak = startContainer.childNodes[startOffset];
    const [rect] = (lineBreak instanceof Element ? lineBreak : range).getClientRects();
    if (rect) scrollToRect(this.control, rect);
  }

  protected override insertLineBreak(): void {
    this.#runCommand({ inputType: "insertParagraph", data: null }, "insertParagraph", this.#range);
  }

  #runCommand(edit: Edit, command: string, range: Range): boolean {
    const [oldText, oldRange] = [this.text, this.#range];
    this.focus();
    this.#selectRange(range);
    const targetRanges = [new StaticRange(range)];
    const isApplied = this.applyEdit({ ...edit, targetRanges }, () =>
      this.execCommand(command, edit.data ?? ""),
    );
    // A rich text editor may cancel the event and apply the edit itself.
    if (isApplied || this.text !== oldText) return true;
    this.#selectRange(oldRange);
    return false;
  }

  #selectRange({ startContainer, startOffset, endContainer, endOffset }: Range): void {
    this.#domSelection?.setBaseAndExtent(startContainer, startOffset, endContainer, endOffset);
  }

  get #flatText(): FlatText {
    // A queued input may edit a released field, whose observer is disconnected.
    if (this.lifetime.signal.aborted || this.#observer.takeRecords().length > 0)
      this.#cache = undefined;
    this.#cache ??= new FlatText(this.control);
    return this.#cache;
  }

  /** In Chromium, a shadow root has its own selection. */
  get #domSelection(): Selection | null {
    return (this.control.getRootNode() as Partial<Document>).getSelection?.() ?? getSelection();
  }

  get #selectedRange(): Range | undefined {
    const [domSelection, root] = [this.#domSelection, this.control.getRootNode()];
    if (!domSelection?.rangeCount) return undefined;
    const firstRange = domSelection.getRangeAt(0);
    if (root.contains(firstRange.commonAncestorContainer)) return firstRange;
    // WebKit returns a range inside a shadow root only if it is passed that root. Every version
    // accepts the root itself, whereas Safari 17 throws for the standard `{ shadowRoots }`.
    const [composed] = domSelection.getComposedRanges?.(root as GetComposedRangesOptions) ?? [];
    if (!composed) return undefined;
    const range = new Range();
    range.setStart(composed.startContainer, composed.startOffset);
    range.setEnd(composed.endContainer, composed.endOffset);
    return range;
  }

  get #range(): Range {
    const containedRange = [this.#selectedRange, this.#lastRange].find(
      (range) => range && this.control.contains(range.commonAncestorContainer),
    );
    this.#lastRange = containedRange?.cloneRange();
    return this.#lastRange ?? this.#flatText.toRange(this.text.length, this.text.length);
  }
}
