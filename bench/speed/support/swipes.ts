import type { Point } from "anyswipe";
import { qwerty } from "../../../tests/support/package.ts";
import {
  generateSwipe,
  loadRecordedSwipes,
  type Swipe,
  skipWithoutData,
} from "../../../tests/support/swipes.ts";
import { formatNumber } from "./report.ts";

const syntheticWords = (
  "we should meet at the station before lunch and then walk over to the new office " +
  "please remember that everyone needs their own copy of the agreement by tomorrow morning"
).split(" ");

/** Returns QWERTY swipes: recorded ones if ANYSWIPE_DATA is set, and otherwise synthetic ones. */
export function getBenchmarkSwipes(count: number): Swipe[] {
  if (!skipWithoutData) return loadRecordedSwipes(count);
  return Array.from({ length: count }, (_, i) => {
    const index = i % syntheticWords.length;
    const word = syntheticWords[index] as string;
    return {
      word,
      context: syntheticWords.slice(0, index).join(" "),
      points: generateSwipe(word, qwerty),
    };
  });
}

export const describeSwipes = (count: number) =>
  `${formatNumber(count)} ${skipWithoutData ? "synthetic" : "recorded"} swipes`;

const getDurationMs = (points: readonly Point[]) => (points.at(-1)?.t ?? 0) - (points[0]?.t ?? 0);

/** Returns swipes that start on a letter key, have 3 or more letters and last under 1.5 s. */
export function getReplayableSwipes(count: number): Swipe[] {
  const isOnLetter = ({ x, y }: Point) =>
    qwerty.keys.some(({ cx, cy, rx, ry }) => Math.abs(x - cx) < rx && Math.abs(y - cy) < ry);
  return getBenchmarkSwipes(4 * count)
    .filter(({ word, points: [first] }) => word.length > 2 && first && isOnLetter(first))
    .filter(({ points }) => getDurationMs(points) < 1500)
    .slice(0, count);
}

/** Resamples `points` to `count` points by linear interpolation, preserving path and timing. */
export function resamplePoints(points: readonly Point[], count: number): Point[] {
  return Array.from({ length: count }, (_, i) => {
    const position = (i * (points.length - 1)) / (count - 1);
    const [from, to] = [points[Math.floor(position)], points[Math.ceil(position)]] as [
      Point,
      Point,
    ];
    const interpolate = (axis: keyof Point) =>
      from[axis] + (position % 1) * (to[axis] - from[axis]);
    return { x: interpolate("x"), y: interpolate("y"), t: interpolate("t") };
  });
}
