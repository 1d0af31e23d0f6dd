import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import type { LayoutJson, Point } from "anyswipe";

export interface Swipe {
  word: string;
  context: string;
  points: Point[];
}

const dataDirectory = process.env.ANYSWIPE_DATA;

/** The `skip` option of a test that needs real swipes. */
export const skipWithoutData =
  !dataDirectory && "set ANYSWIPE_DATA to the directory that contains how-we-swipe/";

function readDataLines(name: string): string[] {
  const file = readFileSync(join(dataDirectory ?? "", `${name}.jsonl.gz`));
  return gunzipSync(file).toString().trim().split("\n");
}

/** Loads every recorded QWERTY swipe of the dev sets. */
export function loadAllDevSwipes(): Omit<Swipe, "context">[] {
  return ["how-we-swipe/dev-phrases", "how-we-swipe/dev-words", "futo-swipes/en-dev"]
    .flatMap(readDataLines)
    .map((line) => JSON.parse(line))
    .map(({ word, data }) => ({ word, points: data }));
}

/** Loads recorded QWERTY swipes, evenly spaced over the dev set so that they cover many people. */
export function loadRecordedSwipes(count: number): Swipe[] {
  const lines = readDataLines("how-we-swipe/dev-phrases");
  return Array.from({ length: count }, (_, i) => {
    const row = JSON.parse(lines[Math.floor((i * lines.length) / count)] as string);
    const before: string[] = row.sentence.split(/\s+/).slice(0, row.word_idx);
    return { word: row.word, context: before.join(" "), points: row.data };
  });
}

/** Generates a path through a word's keys that slows down at each key. */
export function generateSwipe(word: string, layout: LayoutJson, sampleRateHz = 60): Point[] {
  const [first, ...others] = [...word].map((letter) => {
    const key = layout.keys.find((key) => key.letter === letter);
    if (!key) throw new Error(`the layout has no "${letter}"`);
    return key;
  });
  if (!first) return [];
  const points = [{ x: first.cx, y: first.cy, t: 0 }];
  let from = first;
  for (const to of others) {
    const seconds = 0.1 + 0.25 * Math.hypot(to.cx - from.cx, (to.cy - from.cy) / 2);
    const stepCount = Math.ceil(seconds * sampleRateHz);
    for (let step = 1; step <= stepCount; step++) {
      const fraction = (1 - Math.cos((Math.PI * step) / stepCount)) / 2;
      points.push({
        x: from.cx + fraction * (to.cx - from.cx),
        y: from.cy + fraction * (to.cy - from.cy),
        t: (1000 * points.length) / sampleRateHz,
      });
    }
    from = to;
  }
  return points;
}

/** Creates a layout of four staggered rows of seven keys, with the letters shuffled by `seed`. */
export function createRandomLayout(seed: number): LayoutJson {
  const letters = [..."abcdefghijklmnopqrstuvwxyz"];
  let state = seed;
  const keys = Array.from({ length: letters.length }, (_, i) => {
    state = (state * 48271) % 2147483647;
    const [letter = ""] = letters.splice(state % letters.length, 1);
    const row = Math.floor(i / 7);
    const cx = ((i % 7) + 0.5 + (row % 2) / 2) / 7.5;
    return { letter, cx, cy: (row + 0.5) / 4, rx: 0.5 / 7.5, ry: 0.5 / 4 };
  });
  return { name: `made-up-${seed}`, keys };
}
