import type { Point } from "anyswipe";
import type { Swipe } from "./api.ts";

const gapBetweenSwipesMs = 600;

export function getDurationMs({ data }: Swipe): number {
  return (data.at(-1)?.t ?? 0) - (data[0]?.t ?? 0);
}

/** Animates swipes in sequence, each with its recorded timing. */
export class Player {
  readonly swipes: Swipe[] = [];
  readonly #onChange: () => void;
  index = 0;
  #elapsedMs = Number.POSITIVE_INFINITY;
  #animationFrameId: number | undefined;

  constructor(onChange: () => void) {
    this.#onChange = onChange;
  }

  get isPlaying(): boolean {
    return this.#animationFrameId !== undefined;
  }

  get swipe(): Swipe | undefined {
    return this.swipes[this.index];
  }

  /** The samples up to the playback position, or all samples while paused. */
  get visiblePoints(): Point[] {
    const data = this.swipe?.data ?? [];
    return data.filter(({ t }) => t - (data[0]?.t ?? 0) <= this.#elapsedMs);
  }

  /** Plays the swipe at `index` and, if `shouldContinue`, all the swipes after it. */
  play(index: number, shouldContinue: boolean): void {
    this.pause();
    const swipe = this.swipes[index];
    if (!swipe) return;
    this.index = index;
    const startTimeMs = performance.now();
    const advanceFrame = () => {
      this.#elapsedMs = performance.now() - startTimeMs;
      if (this.#elapsedMs < getDurationMs(swipe) + (shouldContinue ? gapBetweenSwipesMs : 0)) {
        this.#animationFrameId = requestAnimationFrame(advanceFrame);
        this.#onChange();
      } else if (shouldContinue) {
        this.play(index + 1, true);
      } else {
        this.pause();
      }
    };
    advanceFrame();
  }

  pause(): void {
    if (this.#animationFrameId !== undefined) cancelAnimationFrame(this.#animationFrameId);
    this.#animationFrameId = undefined;
    this.#elapsedMs = Number.POSITIVE_INFINITY;
    this.#onChange();
  }
}
