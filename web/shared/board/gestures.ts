import type { Layout, Point } from "../../../wasm/decoder/index.ts";
import type { BoardView } from "./board-view.ts";
import { computeDistanceToKey, findKeyAt, getKeyAction, type Key, type Position } from "./keys.ts";
import { PointerPath, toClientPosition } from "./pointer-path.ts";
import type { Trail } from "./trail.ts";

/**
 * The distance from its start, in key pitches, at which a touch becomes a swipe. Of 625 real swipes
 * of "we" and "as", all but 4 exceed it; a tap that crosses the edge of a key does not.
 */
export const minSwipeDistance = 0.65;
const longPressMs = 450;
const repeatIntervalMs = 60;

/** Receives the rest of a gesture after a long press, as the accent menu does. */
export interface LongPressHandler {
  /**
   * Takes client coordinates. Returns false if the pointer has left, which allows a swipe again.
   */
  move(to: Position): boolean;
  commit(): void;
  close(): void;
}

/** Receives the rest of a gesture that has become a drag, as the space bar does. */
export interface DragHandler {
  /** Takes layout coordinates. Returns false to cancel the drag. */
  move(to: Position): boolean;
  commit(): void;
  cancel(): void;
}

/** The record of one pointer, from `pointerdown` on. */
export interface Contact {
  /** All samples, starting with that of `pointerdown`. */
  points: [Point, ...Point[]];
  /** The layout that was displayed at `pointerdown`. */
  layout: Layout;
  pointerType: string;
  /** False for a key that is still pressed, and counts as tapped because a later pointer ended. */
  hasLifted: boolean;
}

export interface GestureListener {
  onTap(key: Key, contact: Contact): void;
  onSwipe(contact: Contact): void;
  /** Called when the swipe that will be reported next gains points, or is canceled. */
  onSwipeProgress?(points: readonly Point[], layout: Layout): void;
  onSwipeCancel?(): void;
  /** If this and `onKeyRepeat` are omitted, a long press is a tap. */
  onLongPress?(key: Key): LongPressHandler | undefined;
  /** Called repeatedly while backspace is held. */
  onKeyRepeat?(key: Key): void;
  /** Called for each sample of a lone pointer on a function key, until it returns a handler. */
  onKeyMove?(key: Key, contact: Contact, point: Point): DragHandler | undefined;
}

interface Gesture extends Contact {
  pointerId: number;
  path: PointerPath;
  key: Key | undefined;
  kind: "tap" | "swipe" | "repeat" | "drag" | "ignored";
  drag?: DragHandler;
  longPress?: LongPressHandler;
  isFinished: boolean;
  longPressTimer?: ReturnType<typeof setTimeout>;
}

/** Recognizes taps and swipes in pointer events, and reports them in `pointerdown` order. */
export class GestureRecognizer {
  layout: Layout | undefined;
  /** If false, as on pages without letters, a pointer that moves still taps its initial key. */
  allowsSwipes = true;
  /** If false, a drag that starts on a function key is neither a swipe nor a tap. */
  allowsFunctionKeySwipes = true;
  readonly #view: BoardView;
  readonly #trail: Trail;
  readonly #listener: GestureListener;
  #gestures: Gesture[] = [];

  constructor(view: BoardView, trail: Trail, listener: GestureListener) {
    this.#view = view;
    this.#trail = trail;
    this.#listener = listener;
    const board = view.element;
    board.addEventListener("pointerdown", (event) => this.#handlePointerDown(event));
    board.addEventListener("pointermove", (event) => this.#handlePointerMove(event));
    if (listener.onSwipeProgress)
      board.addEventListener("pointerrawupdate", (event) =>
        this.#handleRawUpdate(event as PointerEvent),
      );
    board.addEventListener("pointerup", (event) => this.#handlePointerUp(event));
    board.addEventListener("pointercancel", (event) => this.#cancelGesture(event));
    board.addEventListener("lostpointercapture", (event) => this.#cancelGesture(event));
    // Otherwise a touch opens Safari's magnifier, or causes a click that would activate a key.
    board.addEventListener(
      "touchstart",
      (event) => view.isScreenReaderPress || event.preventDefault(),
      { passive: false },
    );
    board.addEventListener("contextmenu", (event) => event.preventDefault());
  }

  /** Discards all gestures in progress, as when the board is removed from the page. */
  reset(): void {
    for (const gesture of this.#gestures) {
      this.#releaseKey(gesture);
      gesture.drag?.cancel();
    }
    this.#gestures = [];
    this.#listener.onSwipeCancel?.();
  }

  #handlePointerDown(event: PointerEvent): void {
    if (!this.layout || event.button !== 0 || this.#view.isScreenReaderPress) return;
    this.#cancelGesture(event);
    const path = new PointerPath(event, this.#view.frame.getBoundingClientRect());
    const key = findKeyAt(this.#view.keys, path.points[0], this.layout.pitch);
    const gesture: Gesture = {
      pointerId: event.pointerId,
      pointerType: event.pointerType,
      layout: this.layout,
      path,
      points: path.points,
      key,
      kind: "tap",
      hasLifted: false,
      isFinished: false,
    };
    // A second pointer turns a long press on shift or a letter back into a tap.
    for (const other of this.#gestures) if (!other.isFinished) closeLongPress(other);
    this.#gestures.push(gesture);
    if (key) this.#view.setPressed(key, true);
    if (key && getKeyAction(key) === "backspace" && this.#listener.onKeyRepeat)
      this.#scheduleKeyRepeat(gesture, key, longPressMs);
    else if (key)
      gesture.longPressTimer = setTimeout(() => this.#startLongPress(gesture, key), longPressMs);
    // A synthetic pointer cannot be captured.
    if (event.isTrusted) this.#view.element.setPointerCapture(event.pointerId);
  }

  #handlePointerMove(event: PointerEvent): void {
    const gesture = this.#findGesture(event);
    if (!gesture) return;
    const frame = this.#view.frame.getBoundingClientRect();
    if (!gesture.path.canContinueIn(frame)) {
      this.#cancelGesture(event);
      return;
    }
    const added = gesture.path.extend(event, frame);
    // On a busy page, the long-press timer can fire before an earlier move is delivered.
    const isEarly = ({ t }: Point) => t - gesture.points[0].t < longPressMs / 2;
    const { longPress } = gesture;
    if (
      longPress &&
      added.some((point) => isEarly(point) || !longPress.move(toClientPosition(point, frame)))
    ) {
      closeLongPress(gesture);
    }
    for (const point of added) this.#updateDrag(gesture, point);
    const maySwipe = gesture.kind === "tap" && this.allowsSwipes && !gesture.longPress;
    if (gesture.kind === "swipe") {
      this.#trail.extend(gesture, added, frame);
    } else if (maySwipe && added.some((point) => hasLeftKey(gesture, point))) {
      const startsOnFunctionKey = gesture.key !== undefined && "action" in gesture.key;
      gesture.kind = startsOnFunctionKey && !this.allowsFunctionKeySwipes ? "ignored" : "swipe";
      this.#releaseKey(gesture);
      if (gesture.kind === "swipe") this.#trail.extend(gesture, gesture.points, frame);
    }
    if (event.type === "pointermove") this.#reportProgress(gesture);
  }

  #updateDrag(gesture: Gesture, point: Point): void {
    const { key, kind, longPress } = gesture;
    const mayStart = (kind === "tap" || kind === "repeat") && this.#gestures.length === 1;
    if (mayStart && !longPress && key && "action" in key) {
      gesture.drag = this.#listener.onKeyMove?.(key, gesture, point);
      if (!gesture.drag) return;
      gesture.kind = "drag";
      clearTimeout(gesture.longPressTimer);
    }
    if (!gesture.drag || gesture.drag.move(point)) return;
    gesture.drag.cancel();
    gesture.drag = undefined;
    gesture.kind = "ignored";
    this.#releaseKey(gesture);
  }

  #handleRawUpdate(event: PointerEvent): void {
    const gesture = this.#findGesture(event);
    if (gesture?.kind !== "swipe") return;
    gesture.path.addRawUpdates(event, this.#view.frame.getBoundingClientRect());
    this.#reportProgress(gesture);
  }

  #reportProgress(gesture: Gesture): void {
    if (gesture.kind === "swipe" && gesture === this.#gestures[0]) {
      this.#listener.onSwipeProgress?.(gesture.path.pointsWithRawUpdates, gesture.layout);
    }
  }

  #handlePointerUp(event: PointerEvent): void {
    this.#handlePointerMove(event);
    const gesture = this.#findGesture(event);
    if (!gesture) return;
    gesture.hasLifted = true;
    if (gesture.kind === "swipe") this.#trail.skipFrame();
    // Fast taps overlap, so a key that is still pressed is reported as tapped before this one.
    for (const earlier of this.#gestures.slice(0, this.#gestures.indexOf(gesture) + 1)) {
      if (earlier === gesture || earlier.kind !== "swipe") {
        earlier.isFinished = true;
        this.#releaseKey(earlier);
      }
    }
    this.#reportFinishedGestures();
  }

  #cancelGesture(event: PointerEvent): void {
    const gesture = this.#findGesture(event);
    if (!gesture) return;
    this.#releaseKey(gesture);
    this.#gestures.splice(this.#gestures.indexOf(gesture), 1);
    if (gesture.kind === "swipe") this.#listener.onSwipeCancel?.();
    gesture.drag?.cancel();
    this.#reportFinishedGestures();
  }

  #reportFinishedGestures(): void {
    for (let first = this.#gestures[0]; first?.isFinished; first = this.#gestures[0]) {
      this.#gestures.shift();
      if (first.kind === "swipe") this.#listener.onSwipe(first);
      else if (first.drag) first.drag.commit();
      else if (first.longPress) first.longPress.commit();
      else if (first.kind === "tap" && first.key) this.#listener.onTap(first.key, first);
    }
  }

  /** A long press counts only if there is no other pointer on the board. */
  #startLongPress(gesture: Gesture, key: Key): void {
    if (this.#gestures.length === 1) gesture.longPress = this.#listener.onLongPress?.(key);
  }

  #scheduleKeyRepeat(gesture: Gesture, key: Key, delayMs: number): void {
    gesture.longPressTimer = setTimeout(() => {
      if (gesture === this.#gestures[0]) {
        gesture.kind = "repeat";
        this.#listener.onKeyRepeat?.(key);
      }
      this.#scheduleKeyRepeat(gesture, key, repeatIntervalMs);
    }, delayMs);
  }

  #releaseKey({ key, longPressTimer, longPress }: Gesture): void {
    longPress?.close();
    clearTimeout(longPressTimer);
    if (key) this.#view.setPressed(key, false);
  }

  #findGesture(event: PointerEvent): Gesture | undefined {
    return this.#gestures.find(
      ({ pointerId, isFinished }) => pointerId === event.pointerId && !isFinished,
    );
  }
}

function closeLongPress(gesture: Gesture): void {
  gesture.longPress?.close();
  gesture.longPress = undefined;
}

function hasLeftKey({ layout: { pitch }, key, points: [start] }: Gesture, point: Point): boolean {
  const distance = Math.hypot((point.x - start.x) / pitch.x, (point.y - start.y) / pitch.y);
  return distance > minSwipeDistance && (!key || computeDistanceToKey(key, point, pitch) > 0);
}
