import { html, nothing, svg } from "lit-html";
import { type EditorCommands, parseLetterLabel } from "./commands.ts";
import {
  type EditableKey,
  type EditableLayout,
  getKeyName,
  getRect,
  type Vector,
} from "./editable-layout.ts";
import {
  type Corner,
  findNeighbor,
  gridStep,
  growKey,
  keysOverlap,
  moveKey,
  resizeKey,
} from "./geometry.ts";
import { getSvgRect, renderKeyCap, svgWidth } from "./key-cap.ts";

/** The margin around the board, in SVG units. */
const margin = 14;
/** A press that moves fewer pixels than this only selects. */
const dragThresholdPixels = 5;
/** A touch is classified as a scroll or a drag after this many pixels. */
const touchSlopPixels = 10;
/** A drop within this fraction of another key's radius swaps the two keys. */
const swapRadiusFraction = 0.8;
/** An arrow key's step without snapping, in key pitches. */
const fineStep = 0.05;
const arrowDirections: Record<string, Vector> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

interface Drag {
  pointerId: number;
  startPosition: Vector;
  corner: Corner | undefined;
  /** Set while a touch outside the selected key can still become a scroll. `index` is its key. */
  pendingSelection?: { index: number | undefined };
  /** The preview of the selected key at its dragged position and size. */
  previewKey?: EditableKey;
  /** The index of the key that a drop would swap with the selected key. */
  targetIndex?: number;
}

/** Runs `action`, shows the error if it throws, and renders the editor again. */
export type ActionRunner = (action: () => void) => void;

/** The SVG editing surface. Handles pointer drags, resize handles and keyboard shortcuts. */
export class EditorCanvas {
  readonly #commands: EditorCommands;
  readonly #runAction: ActionRunner;
  #drag: Drag | undefined;

  /** Blocks scrolling during a drag, in browsers that ignore `touch-action` on SVG children. */
  readonly #touchMoveListener = {
    passive: false,
    handleEvent: (event: TouchEvent) => {
      if (this.#drag && !this.#drag.pendingSelection && event.cancelable) event.preventDefault();
    },
  };

  constructor(commands: EditorCommands, runAction: ActionRunner) {
    this.#commands = commands;
    this.#runAction = runAction;
  }

  render(board: EditableLayout) {
    const height = svgWidth / board.aspect;
    const key = this.#drag?.previewKey ?? board.keys[this.#commands.selectedIndex ?? -1];
    return html`
      <svg class="canvas" role="group" aria-label="Keys" aria-describedby="canvas-help"
        viewBox="${-margin} ${-margin} ${svgWidth + 2 * margin} ${height + 2 * margin}"
        @pointerdown=${(event: PointerEvent) => this.#handlePointerDown(event)}
        @pointermove=${(event: PointerEvent) => this.#handlePointerMove(event)}
        @pointerup=${(event: PointerEvent) => this.#endDrag(event, true)}
        @pointercancel=${(event: PointerEvent) => this.#endDrag(event, false)}
        @touchmove=${this.#touchMoveListener}
        @keydown=${(event: KeyboardEvent) => this.#handleKeyDown(event)}>
        <rect class="canvas-frame" width=${svgWidth} height=${height} rx="10"></rect>
        ${board.keys.map((key, index) => this.#renderKey(board, key, index))}
        ${key ? this.#renderSelection(board, key) : nothing}
      </svg>`;
  }

  #renderKey(board: EditableLayout, key: EditableKey, index: number) {
    const isSelected = index === this.#commands.selectedIndex;
    const hasOverlap = board.keys.some(
      (other) => other !== key && keysOverlap(key, other, board.pitch),
    );
    const classes = [
      "action" in key && "function",
      hasOverlap && "overlaps",
      isSelected && this.#drag?.previewKey && "drag-source",
      index === this.#drag?.targetIndex && "target",
    ];
    const details = [
      "also" in key && key.also && `also ${key.also}`,
      key.isPinned && "pinned",
      hasOverlap && "overlaps another key",
    ];
    const label = [`Key ${getKeyName(key)}`, ...details].filter(Boolean).join(", ");
    return svg`
      <g class="cap ${classes.filter(Boolean).join(" ")}" data-index=${index} tabindex="0"
        role="button" aria-label=${label} aria-pressed=${isSelected}
        @focus=${() => isSelected || this.#selectKey(index)}>${renderKeyCap(board, key)}</g>`;
  }

  #renderSelection(board: EditableLayout, key: EditableKey) {
    const { x, y, w, h, size } = getSvgRect(board, key);
    const renderHandle = (corner: Corner, cx: number, cy: number) => svg`
      <g class="handle" data-corner=${corner}>
        <circle class="hit-area" cx=${cx} cy=${cy} r=${0.36 * size}></circle>
        <circle cx=${cx} cy=${cy} r=${Math.min(0.13 * size, margin - 1)}></circle>
      </g>`;
    return svg`
      ${this.#drag?.previewKey ? svg`<g class="cap dragged">${renderKeyCap(board, key)}</g>` : nothing}
      <rect class="outline" x=${x} y=${y} width=${w} height=${h} rx=${0.16 * size}></rect>
      ${renderHandle("top-left", x, y)}${renderHandle("bottom-right", x + w, y + h)}`;
  }

  #selectKey(index: number | undefined): void {
    // A key can receive focus during a render, which must finish before the next one starts.
    this.#commands.selectedIndex = index;
    queueMicrotask(() => this.#runAction(() => {}));
  }

  #handlePointerDown(event: PointerEvent): void {
    if (this.#drag || event.button !== 0) return;
    const pressed = (event.target as Element).closest<SVGElement>("[data-index], [data-corner]");
    const { index, corner } = pressed?.dataset ?? {};
    const keyIndex = index === undefined ? undefined : Number(index);
    const isOnSelection = corner || (pressed && keyIndex === this.#commands.selectedIndex);
    const canScroll = event.pointerType !== "mouse" && !isOnSelection;
    if (!corner && !canScroll) this.#selectKey(keyIndex);
    if (!pressed && !canScroll) return;
    const canvas = event.currentTarget as SVGElement;
    // Otherwise the browser would move the focus to the page when a handle is pressed.
    event.preventDefault();
    if (!canScroll) this.#focusSelected(canvas);
    canvas.setPointerCapture(event.pointerId);
    const from = { x: event.clientX, y: event.clientY };
    this.#drag = {
      pointerId: event.pointerId,
      startPosition: from,
      corner: corner as Corner | undefined,
    };
    if (canScroll) this.#drag.pendingSelection = { index: keyIndex };
  }

  #commitSelection(drag: Drag, canvas: SVGElement): void {
    if (!drag.pendingSelection) return;
    this.#selectKey(drag.pendingSelection.index);
    drag.pendingSelection = undefined;
    this.#focusSelected(canvas);
  }

  #handlePointerMove(event: PointerEvent): void {
    const drag = this.#drag;
    if (drag?.pointerId !== event.pointerId) return;
    const canvas = event.currentTarget as SVGElement;
    const [dx, dy] = [event.clientX - drag.startPosition.x, event.clientY - drag.startPosition.y];
    if (drag.pendingSelection) {
      if (Math.hypot(dx, dy) < touchSlopPixels) return;
      // As for `touch-action: pan-y`, a mostly vertical start is a scroll.
      if (Math.abs(dy) >= Math.abs(dx)) {
        this.#endDrag(event, false);
        return;
      }
      this.#commitSelection(drag, canvas);
    }
    const { board, selectedIndex = -1, isSnapEnabled } = this.#commands;
    const key = board.keys[selectedIndex];
    const frame = canvas.querySelector(".canvas-frame")?.getBoundingClientRect();
    if (!key || !frame || (!drag.previewKey && Math.hypot(dx, dy) < dragThresholdPixels)) return;

    const delta = { x: dx / frame.width, y: dy / frame.height };
    const x = (event.clientX - frame.left) / frame.width;
    const y = (event.clientY - frame.top) / frame.height;
    const isPointerOver = ({ cx, cy, rx, ry }: EditableKey, radiusFraction: number) =>
      Math.abs(x - cx) < radiusFraction * rx && Math.abs(y - cy) < radiusFraction * ry;
    const target = board.keys.findLastIndex((other) => isPointerOver(other, swapRadiusFraction));
    this.#runAction(() => {
      drag.targetIndex = drag.corner || target < 0 || isPointerOver(key, 1) ? undefined : target;
      const other = board.keys[drag.targetIndex ?? -1];
      if (drag.corner) drag.previewKey = resizeKey(board, key, drag.corner, delta, isSnapEnabled);
      else
        drag.previewKey = other
          ? { ...key, ...getRect(other) }
          : moveKey(board, key, delta, isSnapEnabled);
    });
  }

  #endDrag(event: PointerEvent, isDropped: boolean): void {
    if (this.#drag?.pointerId !== event.pointerId) return;
    const { previewKey, targetIndex } = this.#drag;
    if (isDropped) this.#commitSelection(this.#drag, event.currentTarget as SVGElement);
    this.#drag = undefined;
    this.#runAction(() => {
      if (!isDropped || !previewKey) return;
      if (targetIndex === undefined) this.#commands.updateSelectedKey(() => previewKey);
      else this.#commands.swapSelectedKeyWith(targetIndex);
    });
  }

  #handleKeyDown(event: KeyboardEvent): void {
    const action = event.ctrlKey || event.metaKey ? undefined : this.#getKeyboardAction(event);
    if (!action) return;
    event.preventDefault();
    this.#runAction(action);
    this.#focusSelected(event.currentTarget as SVGElement);
  }

  #getKeyboardAction({ key: name, shiftKey, altKey }: KeyboardEvent): (() => void) | undefined {
    const commands = this.#commands;
    const { board, selectedIndex = -1, isSnapEnabled } = commands;
    const key = board.keys[selectedIndex];
    if (!key) return undefined;
    if (name === "Escape") {
      return () => {
        this.#drag = undefined;
      };
    }
    if (this.#drag?.previewKey) return undefined;
    if (name === "Delete" || name === "Backspace") return () => commands.removeSelectedKey();
    if (name === "Enter" || name === " ") {
      return () => queueMicrotask(() => document.getElementById("key-kind")?.focus());
    }
    if (/^\S$/u.test(name)) {
      return () =>
        commands.relabelSelectedKey(parseLetterLabel(name, "also" in key ? key.also : ""));
    }
    const direction = arrowDirections[name];
    if (!direction) return undefined;
    const step = isSnapEnabled ? gridStep : fineStep;
    const delta = { x: direction.x * step * board.pitch.x, y: direction.y * step * board.pitch.y };
    if (shiftKey) return () => commands.updateSelectedKey(() => growKey(board, key, delta));
    if (!altKey) return () => commands.updateSelectedKey(() => moveKey(board, key, delta, false));
    const other = findNeighbor(board, key, direction);
    return () => other && commands.swapSelectedKeyWith(board.keys.indexOf(other));
  }

  #focusSelected(canvas: SVGElement): void {
    const selector = `[data-index="${this.#commands.selectedIndex}"]`;
    canvas.querySelector<SVGElement>(selector)?.focus({ preventScroll: true });
  }
}
