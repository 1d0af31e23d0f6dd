// Decides whether a stroke can be recorded for a prompted word.
import type { LayoutJson } from "anyswipe";
import { toLowerCase } from "../../../web/shared/casing.ts";
import { maxSwipePointCount } from "../../../web/shared/limits.ts";
import { getTaskWord, type Task } from "../storage/donation.ts";
import { getText } from "../texts.ts";
import type { Stroke } from "./capture-keyboard.ts";
import { getTools } from "./tools.ts";

export const listTaskLetters = (task: Task) =>
  getTaskWord(task)
    .toLowerCase()
    .match(/[\p{L}\p{N}]/gu) ?? [];

export const isTapTask = (task: Task) => listTaskLetters(task).length <= 1;

/** Why `stroke` cannot be recorded for `task`, or "" if it can. */
export function describeInvalidStroke({ points, tappedLetters }: Stroke, task: Task): string {
  if (points.length > maxSwipePointCount) return getText("capture_too_long");
  // A word whose letters are all on one key, such as "mm", is also entered by a tap.
  const fitsKey = listTaskLetters(task).every((letter) => tappedLetters?.includes(letter));
  return tappedLetters && !isTapTask(task) && !fitsKey ? getText("capture_not_a_swipe") : "";
}

/** Whether `stroke` is too far from the ideal path of its word. False if the measurement fails. */
export async function checkIsOutlier(
  { points }: Stroke,
  task: Task,
  { layout, language }: { layout: LayoutJson; language: string },
): Promise<boolean> {
  const distance = await getTools()
    .swipeDistance(layout, toLowerCase(getTaskWord(task), language), points)
    .catch(() => undefined);
  return distance?.far ?? false;
}
