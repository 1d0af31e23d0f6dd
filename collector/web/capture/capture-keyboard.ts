import type { Layout, Point } from "anyswipe";
import { BoardView } from "../../../web/shared/board/board-view.ts";
import { type Contact, GestureRecognizer } from "../../../web/shared/board/gestures.ts";
import keyboardStyles from "../../../web/shared/board/keyboard.css?inline";
import { arrangeBoard, type Key } from "../../../web/shared/board/keys.ts";
import { Trail } from "../../../web/shared/board/trail.ts";
import { doubleTapGuard } from "../double-tap-guard.ts";
import type { Session } from "../protocol.ts";
import { getText } from "../texts.ts";
import captureStyles from "./capture-keyboard.css?inline";

/**
 * `width` and `height` are percentages of the default size. `position` aligns a narrow keyboard.
 */
export interface KeyboardPlacement {
  width: number;
  height: number;
  position: "left" | "centre" | "right";
}

export interface Stroke {
  /** Every sample, with `t` in epoch milliseconds. */
  points: Point[];
  pointer: Session["pointer"];
  board: Session["board"];
  /** For a tap, the letters of the tapped key. Undefined for a swipe. */
  tappedLetters?: string;
}

function createStyleSheet(styles: string): CSSStyleSheet {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(styles);
  return sheet;
}

export function classifyPointer(pointerType: string): Session["pointer"] {
  return pointerType === "touch" || pointerType === "pen" ? pointerType : "mouse";
}

export function measureBoard(frame: Element, board: Element): Session["board"] {
  const { width, height } = frame.getBoundingClientRect();
  // `position` uses the outer element, since edge insets narrow even a full-width keyboard's frame.
  const { left, right } = board.getBoundingClientRect();
  const viewportWidth = document.documentElement.clientWidth;
  const marginDifference = left - (viewportWidth - right);
  const side = Math.abs(marginDifference) < 10 ? "centre" : marginDifference < 0 ? "left" : "right";
  return {
    width: Math.round(width),
    height: Math.round(height),
    position: right - left > 0.96 * viewportWidth ? "full" : side,
  };
}

/** A keyboard without a decoder. It reports each tap or swipe to `onStroke`. */
export class CaptureKeyboard {
  readonly element = document.createElement("div");
  onStroke: (stroke: Stroke) => void = () => {};
  onBackspace: () => void = () => {};
  readonly #view = new BoardView(() => {});
  readonly #gestures: GestureRecognizer;

  constructor() {
    const trail = new Trail();
    this.#gestures = new GestureRecognizer(this.#view, trail, {
      onTap: (key, contact) => this.#handleTap(key, contact),
      onSwipe: (contact) => this.#emitStroke(contact),
    });
    this.element.className = "capture-keyboard";
    // Activating a key through a screen reader produces no path to record.
    this.#view.frame.ariaHidden = "true";
    const shadowRoot = this.element.attachShadow({ mode: "open" });
    shadowRoot.adoptedStyleSheets = [
      createStyleSheet(keyboardStyles),
      createStyleSheet(captureStyles),
    ];
    shadowRoot.append(this.#view.element, trail.element);
    // A detached element receives no `pointerup`, so its active pointers must be discarded.
    new ResizeObserver(() => {
      if (!this.element.isConnected) this.#gestures.reset();
    }).observe(this.#view.frame);
  }

  setLayout(layout: Layout, { width, height, position }: KeyboardPlacement): void {
    this.#view.show({ ...layout, aspect: (100 * arrangeBoard(layout).aspect) / height });
    this.#gestures.layout = layout;
    const board = this.#view.element;
    board.ariaLabel = getText("capture_board");
    board.dataset.position = position;
    board.style.setProperty("--width-scale", String(width / 100));
  }

  #handleTap(key: Key, contact: Contact): void {
    // Ignores a finger that is still resting on a key when another one starts a swipe.
    if (!contact.hasLifted) return;
    // The keyboard can appear under the second tap of a double tap on a button.
    const [{ x, y }] = contact.points;
    const { left, top, width, height } = this.#view.frame.getBoundingClientRect();
    if (doubleTapGuard.coversPoint(left + x * width, top + y * height)) return;
    if ("letter" in key) this.#emitStroke(contact, key.letter + (key.also ?? ""));
    else if (key.action === "backspace") this.onBackspace();
  }

  #emitStroke({ points, pointerType }: Contact, tappedLetters?: string): void {
    this.onStroke({
      points: points.map(({ x, y, t }) => ({ t: performance.timeOrigin + t, x, y })),
      pointer: classifyPointer(pointerType),
      board: measureBoard(this.#view.frame, this.#view.element),
      tappedLetters,
    });
  }
}
