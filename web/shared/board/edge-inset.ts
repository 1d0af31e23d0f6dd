import type { KeyRect } from "../../../wasm/decoder/index.ts";
import { isAndroid } from "./platform.ts";

/** Android's `config_backGestureInset`: a horizontal drag that starts within it navigates back. */
const backGestureInsetDp = 30;
/** Touches scatter around a key's center, so the center needs a margin beyond the gesture zone. */
const touchMarginDp = 10;
const solverIterationCount = 12;

/** Distances from the left and right edges, in CSS pixels. */
export interface HorizontalInsets {
  left: number;
  right: number;
}

/**
 * The smallest insets of a board of `width` that put its outermost key centers `minDistance` from
 * the viewport's edges. `gaps` is the space between the board and those edges.
 */
export function computeEdgeInsets(
  keys: readonly KeyRect[],
  width: number,
  gaps: HorizontalInsets,
  minDistance: number,
): HorizontalInsets {
  const outermostCenter = Math.min(0.5, ...keys.map(({ cx }) => Math.min(cx, 1 - cx)));
  const insets = { left: 0, right: 0 };
  // Each inset narrows the keys, which moves the outermost centers back toward the edges.
  for (let iteration = 0; iteration < solverIterationCount; iteration++) {
    const centerOffset = outermostCenter * (width - insets.left - insets.right);
    for (const side of ["left", "right"] as const) {
      const deficit = minDistance - Math.max(0, gaps[side]) - centerOffset;
      insets[side] = Math.min(Math.max(0, deficit), width / 4);
    }
  }
  return insets;
}

/**
 * Keeps key centers out of Android's Back gesture zone, from which a page cannot opt out. It sets
 * `--inset-left` and `--inset-right` on the board, and keyboard.css narrows the frame by them. The
 * board keeps its size, so the page does not reflow and a tap beside an outer key still reaches it.
 * Every `BoardView` has one.
 */
export class EdgeInset {
  readonly #board: HTMLElement;
  readonly #isEnabled = isAndroid();
  #keys: readonly KeyRect[] = [];

  constructor(board: HTMLElement) {
    this.#board = board;
    if (!this.#isEnabled) return;
    // The observer also fires on attachment and removal, so a removed board leaves no listener.
    new ResizeObserver(() => {
      if (board.isConnected) addEventListener("resize", this.#applyInsets);
      else removeEventListener("resize", this.#applyInsets);
      this.#applyInsets();
    }).observe(board);
  }

  /** Call this when the keys change, or when the board moves without being resized. */
  scheduleUpdate(keys = this.#keys): void {
    this.#keys = keys;
    // A microtask, so that the caller can finish positioning the board before it is measured.
    if (this.#isEnabled) queueMicrotask(this.#applyInsets);
  }

  readonly #applyInsets = (): void => {
    const { left, right, width } = this.#board.getBoundingClientRect();
    if (width === 0) return;
    const gaps = { left, right: document.documentElement.clientWidth - right };
    // A page with no viewport tag is scaled down, so a CSS pixel is then smaller than a dp.
    const dpPerPixel = Math.min(1, visualViewport?.scale ?? 1);
    const minDistance = (backGestureInsetDp + touchMarginDp) / dpPerPixel;
    const insets = computeEdgeInsets(this.#keys, width, gaps, minDistance);
    this.#board.style.setProperty("--inset-left", `${insets.left}px`);
    this.#board.style.setProperty("--inset-right", `${insets.right}px`);
  };
}
