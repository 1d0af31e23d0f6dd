import type { Point } from "../../../wasm/decoder/index.ts";
import type { Position } from "./keys.ts";

/**
 * The fraction by which the frame may be resized during a gesture, as when a scroll bar appears.
 */
const maxResizeFraction = 0.05;

/** The samples of one pointer, in layout coordinates. The frame is measured for each event. */
export class PointerPath {
  readonly points: [Point, ...Point[]];
  readonly #initialFrame: DOMRect;
  readonly #initialWindowSignature = getWindowSignature();
  /** Samples from `pointerrawupdate` that no `pointermove` has delivered yet. */
  #rawPoints: Point[] = [];

  constructor(pointerDown: PointerEvent, frame: DOMRect) {
    this.points = [toPoint(pointerDown, frame)];
    this.#initialFrame = frame;
  }

  /** `points`, followed by the samples that only raw updates have delivered. */
  get pointsWithRawUpdates(): Point[] {
    return [...this.points, ...this.#rawPoints];
  }

  /**
   * True after scrolling, but false after a rotation or resize, which moves keys under the pointer.
   */
  canContinueIn({ width, height }: DOMRect): boolean {
    const initial = this.#initialFrame;
    return (
      getWindowSignature() === this.#initialWindowSignature &&
      Math.abs(width / initial.width - 1) <= maxResizeFraction &&
      Math.abs(height / initial.height - 1) <= maxResizeFraction
    );
  }

  /** Appends the event's samples and returns them. */
  extend(event: PointerEvent, frame: DOMRect): Point[] {
    const added = extractPoints(event, frame);
    this.points.push(...added);
    const latestTime = added.at(-1)?.t ?? 0;
    this.#rawPoints = this.#rawPoints.filter(({ t }) => t > latestTime);
    return added;
  }

  /**
   * Raw updates are not aligned to frames, so the last move is often decoded before `pointerup`.
   * They are never added to `points`: on a busy page, Chromium merges them into the previous touch.
   */
  addRawUpdates(rawUpdate: PointerEvent, frame: DOMRect): void {
    const latestTime = this.points.at(-1)?.t ?? 0;
    this.#rawPoints.push(...extractPoints(rawUpdate, frame).filter(({ t }) => t > latestTime));
  }
}

/** Converts layout coordinates to client coordinates. */
export function toClientPosition({ x, y }: Position, frame: DOMRect): Position {
  return { x: frame.left + x * frame.width, y: frame.top + y * frame.height };
}

/** Omits the height, which changes when a phone shows or hides its address bar. */
const getWindowSignature = () => `${innerWidth} ${screen.orientation?.type}`;

/** Insecure contexts and older iOS lack coalesced events; newer iOS omits their `pointerId`. */
function extractPoints(event: PointerEvent, frame: DOMRect): Point[] {
  const coalesced = event.getCoalescedEvents?.() ?? [];
  return (coalesced.length > 0 ? coalesced : [event]).map((sample) => toPoint(sample, frame));
}

/** Uses the event's timestamp and not the current time, since a busy page receives events late. */
function toPoint({ clientX, clientY, timeStamp }: PointerEvent, frame: DOMRect): Point {
  return {
    x: (clientX - frame.left) / frame.width,
    y: (clientY - frame.top) / frame.height,
    t: timeStamp,
  };
}
