import type { Swipe } from "../../../tests/support/swipes.ts";
import type { RuntimeFiles } from "../../../wasm/assets/types.ts";

export interface DecodeJob {
  swipes: Swipe[];
  modelUrl: string;
  paperModelUrl: string;
  runtimeFiles: RuntimeFiles;
  /** Like `runtimeFiles`, but trimmed for paper.onnx. */
  paperRuntimeFiles: RuntimeFiles;
  /** The words that the "mixed" variant adds to its two languages. */
  extraWords: string[];
  /** The words that the "learned" variant learns before it is timed. */
  learnedWords: string[];
}

/** The languages of the "mixed" variant. */
export const mixedLanguages = ["en", "es"];

/** For each variant, its time in milliseconds on each swipe. */
export type Timings = Record<string, number[]>;

/** An implementation to time. It does its untimed setup for `swipe`, and returns the timed call. */
export type Variant = (swipe: Swipe) => () => Promise<unknown>;

const warmUpSwipeCount = 100;

/** Runs all variants on each swipe, in rotating order, so that noise affects them equally. */
export async function timeInterleaved(
  variants: Record<string, Variant>,
  swipes: readonly Swipe[],
): Promise<Timings> {
  const entries = Object.entries(variants).map(([name, prepare]) => ({
    name,
    prepare,
    times: [] as number[],
  }));
  const warmUp = swipes.slice(0, warmUpSwipeCount);
  for (const [index, swipe] of [...warmUp, ...swipes].entries()) {
    const firstIndex = index % entries.length;
    for (const { prepare, times } of [
      ...entries.slice(firstIndex),
      ...entries.slice(0, firstIndex),
    ]) {
      const run = prepare(swipe);
      const start = performance.now();
      await run();
      times.push(performance.now() - start);
    }
  }
  return Object.fromEntries(entries.map(({ name, times }) => [name, times.slice(warmUp.length)]));
}
