import { walkAncestors } from "../fields/flat-tree.ts";

const marginPx = 16;

/** Keeps a text field visible above the docked keyboard. It changes none of the page's attributes. */
export class FieldRevealer {
  /** Lengthens the page, so that its end can be scrolled above the keyboard. */
  readonly #spacer = document.createElement("div");
  /** Raises a fixed ancestor of the field, such as a dialog, which scrolling does not move. */
  #shift: Animation | undefined;

  /** Whether the part of `control` that is being edited is hidden by the keyboard, or off screen. */
  isHidden(control: HTMLElement, keyboardTop: number): boolean {
    const { top, bottom } = getEditedRange(control, keyboardTop);
    return top < 0 || bottom > keyboardTop;
  }

  reveal(control: HTMLElement, keyboard: DOMRect): void {
    this.#shift?.cancel();
    this.#reserveBottomSpace(keyboard.height);
    control.scrollIntoView({ block: "nearest", inline: "nearest", behavior: "instant" });
    const getOverlap = () => getEditedRange(control, keyboard.top).bottom + marginPx - keyboard.top;
    const findPositioned = (position: string) =>
      [...walkAncestors(control)].findLast((each) => getComputedStyle(each).position === position);
    const fixed = findPositioned("fixed");
    if (!fixed && getOverlap() > 0) scrollBy({ top: getOverlap(), behavior: "instant" });

    const container = fixed ?? findPositioned("sticky");
    if (!container) return;
    // A dialog's buttons are revealed too, as far as the space above it allows.
    const { top, bottom } = container.getBoundingClientRect();
    const containerOverlap = Math.min(bottom + marginPx - keyboard.top, top - marginPx);
    const distance = Math.max(getOverlap(), fixed ? containerOverlap : 0);
    if (distance <= 0) return;
    const translate = `0 ${-distance}px`;
    this.#shift = container.animate(
      { translate: [translate, translate] },
      { fill: "forwards", composite: "add" },
    );
  }

  reset(): void {
    this.#shift?.cancel();
    this.#spacer.remove();
  }

  #reserveBottomSpace(heightPx: number): void {
    const [page, top] = [document.scrollingElement ?? document.documentElement, scrollY];
    this.#spacer.remove();
    this.#spacer.style.cssText = `all: initial; position: absolute; width: 1px; top: ${page.scrollHeight}px; height: ${heightPx}px`;
    document.documentElement.append(this.#spacer);
    scrollTo({ top, behavior: "instant" }); // the page was briefly shorter
  }
}

/** Returns the vertical extent of `control` or, if that does not fit, of the part with the caret. */
function getEditedRange(control: HTMLElement, keyboardTop: number) {
  const { top, bottom, height } = control.getBoundingClientRect();
  const maxHeight = keyboardTop - 2 * marginPx;
  if (height <= maxHeight) return { top, bottom };
  const selection = control.isContentEditable ? getSelection() : null;
  const caret = selection?.rangeCount ? selection.getRangeAt(0).getClientRects()[0] : undefined;
  if (caret) return caret;
  // A text area has no API for its caret's position. If it has scrolled, its text has filled it.
  return control.scrollTop > 0
    ? { top: bottom - maxHeight, bottom }
    : { top, bottom: top + maxHeight };
}
