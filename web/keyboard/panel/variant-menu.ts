import { createPart } from "../../shared/board/dom.ts";
import type { LongPressHandler } from "../../shared/board/gestures.ts";
import type { Labels } from "../../shared/labels.ts";
import { variantsPerRow } from "./variants.ts";

export interface Variant {
  /** The displayed text, in the case that the shift key selects. */
  label: string;
  commit(): void;
}

const maxCellWidthPx = 40;
const rowHeightPx = 46;
const overshootTolerancePx = 6;

/** The rows of accented letters above a key that is held. */
export class VariantMenu {
  readonly element = createPart("div", "variants");
  readonly #labels: Labels;
  #returnFocusTarget: HTMLElement | undefined;

  constructor(labels: Labels) {
    this.#labels = labels;
    this.element.role = "menu";
    this.element.hidden = true;
    this.element.onkeydown = (event) => this.#handleKeyDown(event);
    this.element.addEventListener("focusout", ({ relatedTarget }) => {
      if (this.#returnFocusTarget && !this.element.contains(relatedTarget as Node | null))
        this.close();
    });
  }

  /** Opens the menu for a pointer, which moves to select a variant and is released to type it. */
  openForPointer(key: HTMLElement, variants: readonly Variant[]): LongPressHandler {
    const items = this.#open(key, variants);
    const cells = items.map((item) => item.getBoundingClientRect());
    const [menu, keyBox] = [this.element.getBoundingClientRect(), key.getBoundingClientRect()];
    let selectedIndex = 0;
    // The first variant stays selected until the pointer leaves the key, even if not above the key.
    let hasLeftKey = false;
    // A swipe that starts with a dwell may run along the top row, as "to" and "you" do. A pointer
    // must therefore rise into the menu before it goes further than the second variant.
    let mayBeSwipe = key.matches("[data-letter][data-digit]");
    const nearBoxes = [keyBox, ...cells.slice(0, 2)];
    const highlightSelection = () => {
      for (const [i, item] of items.entries())
        item.classList.toggle("selected", i === selectedIndex);
    };
    highlightSelection();
    return {
      move: ({ x, y }) => {
        mayBeSwipe &&= y > keyBox.top;
        const isNear = nearBoxes.some(
          ({ left, right }) => x > left - overshootTolerancePx && x < right + overshootTolerancePx,
        );
        if (mayBeSwipe && !isNear) return false;
        hasLeftKey ||= x < keyBox.left || x > keyBox.right || y < keyBox.top;
        if (hasLeftKey) {
          const distances = cells.map(({ left, top, width, height }) =>
            Math.hypot(left + width / 2 - x, top + height / 2 - y),
          );
          selectedIndex = distances.indexOf(Math.min(...distances));
          highlightSelection();
        }
        const isOutsideHorizontally =
          x < Math.min(menu.left, keyBox.left) - maxCellWidthPx / 2 ||
          x > Math.max(menu.right, keyBox.right) + maxCellWidthPx / 2;
        return (
          !isOutsideHorizontally &&
          y > menu.top - rowHeightPx &&
          y < Math.max(menu.bottom, keyBox.bottom) + keyBox.height / 4
        );
      },
      commit: () => variants[selectedIndex]?.commit(),
      close: () => this.close(),
    };
  }

  /** Opens the menu for a hardware keyboard. The focus returns to `key` when it closes. */
  openForKeyboard(key: HTMLElement, variants: readonly Variant[]): void {
    this.#open(key, variants)[0]?.focus();
    this.#returnFocusTarget = key;
  }

  close(): void {
    const returnFocusTarget = this.element.matches(":focus-within")
      ? this.#returnFocusTarget
      : undefined;
    this.#returnFocusTarget = undefined;
    returnFocusTarget?.focus();
    this.element.hidden = true;
  }

  #open(key: HTMLElement, variants: readonly Variant[]): HTMLElement[] {
    const items = variants.map(({ label, commit }) => {
      const item = createPart("button", "variant", label);
      Object.assign(item, { role: "menuitem", tabIndex: -1, type: "button" });
      item.onclick = () => {
        this.close();
        commit();
      };
      return item;
    });
    const { element } = this;
    element.replaceChildren(...items);
    element.ariaLabel = this.#labels.format("variants", { key: key.textContent });
    element.hidden = false;

    // The most likely variant is above the key, and the rest extend toward the board's center.
    const containerBox = (
      element.offsetParent ??
      element.parentElement ??
      element
    ).getBoundingClientRect();
    const keyBox = key.getBoundingClientRect();
    const rowCount = Math.ceil(items.length / variantsPerRow);
    const columnCount = Math.ceil(items.length / rowCount);
    const height = rowCount * rowHeightPx;
    const cellWidth = Math.min(maxCellWidthPx, containerBox.width / columnCount);
    const [width, center] = [
      cellWidth * columnCount,
      keyBox.left + keyBox.width / 2 - containerBox.left,
    ];
    const extendsLeft = center > containerBox.width / 2;
    const left = extendsLeft ? center + cellWidth / 2 - width : center - cellWidth / 2;
    Object.assign(element.style, {
      flexDirection: extendsLeft ? "row-reverse" : "row",
      left: `${Math.max(0, Math.min(left, containerBox.width - width))}px`,
      top: `${Math.max(0, keyBox.top - containerBox.top - height)}px`,
      width: `${width}px`,
      height: `${height}px`,
    });
    element.style.setProperty("--column-count", String(columnCount));
    return items;
  }

  #handleKeyDown(event: KeyboardEvent): void {
    const item = event.target as HTMLElement;
    const forward = this.element.style.flexDirection === "row" ? "ArrowRight" : "ArrowLeft";
    if (event.key === "Escape") this.close();
    else if (!event.key.startsWith("Arrow")) return;
    else {
      const isNext = event.key === forward || event.key === "ArrowDown";
      ((isNext ? item.nextSibling : item.previousSibling) as HTMLElement | null)?.focus();
    }
    event.preventDefault();
    event.stopPropagation();
  }
}
