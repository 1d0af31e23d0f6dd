import type { Layout } from "../../../wasm/decoder/index.ts";
import type { Case } from "../casing.ts";
import { isLabelName, Labels } from "../labels.ts";
import { createIcon, createPart } from "./dom.ts";
import { EdgeInset } from "./edge-inset.ts";
import { arrangeBoard, findShiftedLetter, formatKeyLabel, getKeyText, type Key } from "./keys.ts";
import { isScreenReaderPointer } from "./platform.ts";

/** The SVG path data of each function key's icon, for a 24 by 24 viewBox. */
export const iconPaths: ReadonlyMap<string, string> = new Map([
  ["shift", "M12 4l8 8.5h-4.5V19h-7v-6.5H4z"],
  ["backspace", "M9 5.5h11.5v13H9L3 12zM11.5 9.5l5 5M16.5 9.5l-5 5"],
  ["space", "M4 11v4h16v-4"],
  ["emoji", "M12 3.5a8.5 8.5 0 100 17 8.5 8.5 0 000-17M9 9.5v.5M15 9.5v.5M8.5 14a4 4 0 007 0"],
  [
    "switch",
    "M12 3.5a8.5 8.5 0 100 17 8.5 8.5 0 000-17M3.5 12h17M12 3.5c-5 4.5-5 12.5 0 17 5-4.5 5-12.5 0-17",
  ],
  ["enter", "M19 6v7.5H6M10 9.5l-4 4 4 4"],
]);

/** A `click` this soon after a physical pointer event duplicates the tap that was recognized. */
const pointerClickWindowMs = 1000;

/** Renders a layout's keys as buttons. */
export class BoardView {
  /** The element that spans the layout's coordinates from 0 to 1. */
  readonly frame = createPart("div", "frame");
  readonly element = createPart("div", "board", this.frame);
  readonly edgeInset = new EdgeInset(this.element);
  readonly #buttons = new Map<Key, HTMLButtonElement>();
  readonly #onActivate: (key: Key) => void;
  readonly #labels: Labels;
  #isScreenReaderPress = false;
  #lastPointerTime = Number.NEGATIVE_INFINITY;

  /** `onActivate` is called for a key that is pressed without a pointer, as by a screen reader. */
  constructor(onActivate: (key: Key) => void, labels = new Labels()) {
    this.#onActivate = onActivate;
    this.#labels = labels;
    this.element.role = "group";
    const recordPointer = (event: PointerEvent) => {
      if (event.type === "pointerdown") this.#isScreenReaderPress = isScreenReaderPointer(event);
      this.#lastPointerTime = performance.now();
    };
    for (const type of ["pointerdown", "pointerup"] as const) {
      this.element.addEventListener(type, recordPointer, { capture: true });
    }
  }

  /**
   * Whether a screen reader synthesized the latest `pointerdown`. Its `click` activates the key.
   */
  get isScreenReaderPress(): boolean {
    return this.#isScreenReaderPress;
  }

  get keys(): Key[] {
    return [...this.#buttons.keys()];
  }

  getButton(key: Key): HTMLButtonElement | undefined {
    return this.#buttons.get(key);
  }

  show(layout: Layout, board = arrangeBoard(layout)): void {
    const { keys, aspect, height, pitch = layout.pitch } = board;
    const { style } = this.element;
    style.setProperty("--frame-aspect", String(aspect));
    style.setProperty("--board-aspect", String(aspect / height));
    style.setProperty("--key-size", String(Math.min(pitch.x, pitch.y / aspect)));
    this.element.ariaLabel = this.#labels.format("keyboard", {
      layout: layout.title ?? layout.name ?? "Custom",
    });
    this.#buttons.clear();
    for (const key of keys) this.#buttons.set(key, this.#createButton(key));
    this.frame.replaceChildren(...this.#buttons.values());
    // From the letters page, so that the insets are the same on every page of keys.
    this.edgeInset.scheduleUpdate(arrangeBoard(layout).keys);
  }

  setPressed(key: Key, isPressed: boolean): void {
    this.#buttons.get(key)?.classList.toggle("pressed", isPressed);
  }

  /** Sets `lang` on the keys, which determines how they are capitalized and pronounced. */
  setLanguage(language: string): void {
    for (const [key, button] of this.#buttons) {
      if ("letter" in key || (key.action === "text" && !key.name)) button.lang = language;
    }
  }

  setCase(letterCase: Case): void {
    const [isShifted, isLocked] = [letterCase !== "plain", letterCase === "upper"];
    this.element.classList.toggle("shifted", isShifted);
    for (const shift of this.frame.querySelectorAll('[data-action="shift"]')) {
      shift.ariaPressed = String(isShifted);
      shift.ariaLabel = this.#labels.format(isLocked ? "capsLock" : "shift");
      shift.classList.toggle("locked", isLocked);
    }
    for (const [key, button] of this.#buttons) {
      const shiftedLetter = findShiftedLetter(key);
      if (shiftedLetter) button.textContent = isShifted ? shiftedLetter : (getKeyText(key) ?? "");
    }
  }

  #createButton(key: Key): HTMLButtonElement {
    const button = createPart("button", "key");
    if ("letter" in key) {
      button.dataset.letter = key.letter;
      if (key.also) button.dataset.also = key.also;
      button.append(formatKeyLabel(key.letter));
    } else {
      const iconPath = key.label === undefined ? iconPaths.get(key.action) : undefined;
      button.dataset.action = key.action;
      const text = getKeyText(key);
      if (key.action === "text" && text) button.dataset.text = text;
      const labelName = key.name ?? key.action;
      button.ariaLabel = isLabelName(labelName)
        ? this.#labels.format(labelName)
        : (key.name ?? button.dataset.text ?? key.label ?? key.action);
      button.disabled = !iconPath && !text && !key.label;
      button.classList.toggle("labeled", key.label !== undefined);
      if (key.label)
        button.style.setProperty("--character-width", String((2 * key.rx) / key.label.length));
      button.classList.toggle("long-text", !iconPath && !key.label && [...(text ?? "")].length > 2);
      button.append(iconPath ? createIcon(iconPath) : (key.label ?? text ?? key.action));
    }
    if (key.digits) button.dataset.digit = key.digits.charAt(0);
    Object.assign(button.style, {
      left: `${100 * (key.cx - key.rx)}%`,
      top: `${100 * (key.cy - key.ry)}%`,
      width: `${200 * key.rx}%`,
      height: `${200 * key.ry}%`,
    });
    button.tabIndex = -1;
    button.onclick = (event) => {
      const followsPointer =
        !this.#isScreenReaderPress &&
        performance.now() - this.#lastPointerTime < pointerClickWindowMs;
      if (event.detail === 0 || !followsPointer) this.#onActivate(key);
    };
    return button;
  }
}
