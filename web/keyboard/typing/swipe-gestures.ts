// Detects the gestures that change how a swipe's word is typed.
import type { Layout, Point } from "../../../wasm/decoder/index.ts";
import { computeDistanceToKey, getKeyText, type Key } from "../../shared/board/keys.ts";

/** In key pitches. The decoder ignores the same detour: see core/decoder/gesture/capital_gesture.h. */
const minCapitalGestureHeight = 0.75;
/** In key pitches. A path that stays this close to its chord is straight. */
const straightnessTolerance = 0.6;

/** Whether a swipe makes the detour above the board that capitalizes a word. */
export function hasCapitalGesture(points: readonly Point[], { pitch }: Layout): boolean {
  return points.some(({ y }) => y < -minCapitalGestureHeight * pitch.y);
}

function isStraight(points: readonly Point[], from: Point, to: Point, { pitch }: Layout): boolean {
  const [dx, dy] = [(to.x - from.x) / pitch.x, (to.y - from.y) / pitch.y];
  return points.every((point) => {
    const [x, y] = [(point.x - from.x) / pitch.x, (point.y - from.y) / pitch.y];
    const fraction = Math.min(1, Math.max(0, (x * dx + y * dy) / (dx * dx + dy * dy || 1)));
    return Math.hypot(x - fraction * dx, y - fraction * dy) <= straightnessTolerance;
  });
}

/** Whether a swipe runs straight from a key into the space bar, as "a" and "I" are swiped. */
export function isOneLetterGesture(
  points: readonly Point[],
  layout: Layout,
  keys: readonly Key[],
): boolean {
  const [start, end] = [points[0], points.at(-1)];
  if (!start || !end) return false;
  // The swipe must end well inside the space bar, since "in" may overshoot its last letter.
  const endsOnSpace = keys.some(
    (key) =>
      getKeyText(key) === " " &&
      computeDistanceToKey(key, end, layout.pitch) === 0 &&
      end.y > key.cy - key.ry / 2,
  );
  return endsOnSpace && isStraight(points, start, end, layout);
}
