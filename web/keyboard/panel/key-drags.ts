// The drags that start on the space bar and on backspace. Distances are in key pitches.
import { type DragHandler, minSwipeDistance } from "../../shared/board/gestures.ts";
import { getKeyAction, getKeyText, type Key, type Position } from "../../shared/board/keys.ts";
import type { DragKind, SteppedDrag } from "../typing/drag-input.ts";

const stepLengths: Readonly<Record<DragKind, number>> = { caret: 0.3, deletion: 0.75 };

/**
 * A pointer that rises further is swiping a word, and missed its first letter. The recorded
 * training and dev swipes that start on these keys move at least 2.3 and 0.99 rows vertically.
 */
const maxRises: Readonly<Record<DragKind, number>> = { caret: 1.75, deletion: 0.9 };

/** The vertical distance over the horizontal one, with which a drag may start. */
const maxStartSlope = 0.5;

function getDragKind(key: Key): DragKind | undefined {
  if (getKeyText(key) === " ") return "caret";
  return getKeyAction(key) === "backspace" ? "deletion" : undefined;
}

/** Returns a handler if the pointer that went down on `key` at `start` has begun a drag at `point`. */
export function recognizeKeyDrag(
  key: Key,
  start: Position,
  point: Position,
  pitch: Position,
  startDrag: (kind: DragKind) => SteppedDrag,
): DragHandler | undefined {
  const kind = getDragKind(key);
  const [dx, dy] = [(point.x - start.x) / pitch.x, (point.y - start.y) / pitch.y];
  if (!kind || Math.abs(dy) > maxStartSlope * Math.abs(dx)) return undefined;
  // A leftward drag from the left edge would leave the board, so the direction is reversed there.
  const deletionSign = key.cx < 1 / 3 ? 1 : -1;
  const sign = kind === "caret" ? Math.sign(dx) : deletionSign;
  // A touch that stays within the bounds of backspace is a tap, and deletes one character.
  const distanceToEdge = kind === "caret" ? 0 : (key.rx + sign * (key.cx - start.x)) / pitch.x;
  const threshold = Math.max(minSwipeDistance, distanceToEdge);
  if (sign * dx <= threshold) return undefined;

  const drag = startDrag(kind);
  return {
    move({ x, y }) {
      if ((start.y - y) / pitch.y > maxRises[kind]) return false;
      const distance = (sign * (x - start.x)) / pitch.x - threshold;
      const stepCount = Math.ceil(distance / stepLengths[kind]);
      drag.setStepCount(kind === "caret" ? sign * stepCount : Math.max(0, stepCount));
      return true;
    },
    commit: drag.commit,
    cancel: drag.cancel,
  };
}
