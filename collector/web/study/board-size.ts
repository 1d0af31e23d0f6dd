import type { Layout } from "anyswipe";
import { arrangeBoard } from "../../../web/shared/board/keys.ts";
import type { Condition } from "../protocol.ts";

/** Limits the height of any board, so that the phrase stays visible. */
const maxViewportHeightFraction = 0.55;

export interface SizedBoard {
  /** The condition's layout, with the aspect ratio of the condition's board. */
  layout: Layout;
  /** The frame's width in CSS pixels, or undefined for the page's default size. */
  width: number | undefined;
  /** The height in CSS pixels of the frame and of any added row of function keys. */
  height: number | undefined;
}

/** A condition that gives only one dimension retains the layout's aspect ratio. */
export function sizeBoard(
  layout: Layout,
  condition: Condition,
  hasSymbolsKey: boolean,
): SizedBoard {
  const { board_width: width, board_height: height } = condition;
  const aspect = width && height ? width / height : arrangeBoard(layout).aspect;
  const sizedLayout = { ...layout, aspect };
  const frameHeight = height ?? (width ? width / aspect : undefined);
  return {
    layout: sizedLayout,
    width: frameHeight && frameHeight * aspect,
    height: frameHeight && frameHeight * arrangeBoard(sizedLayout, hasSymbolsKey).height,
  };
}

/** Both keyboards are as wide as their maximum height allows, so that height sets their size. */
export function applyBoardSize(element: HTMLElement, { width, height }: SizedBoard): void {
  const maxHeight = height ? `min(${height}px, ${100 * maxViewportHeightFraction}svh)` : "";
  for (const name of ["--max-keyboard-height", "--anyswipe-max-height"])
    element.style.setProperty(name, maxHeight);
  document.body.style.setProperty("--board-width", `${width ?? 0}px`);
}

export function fitsViewport({ width = 0, height = 0 }: SizedBoard): boolean {
  return width <= innerWidth && height <= maxViewportHeightFraction * innerHeight;
}
