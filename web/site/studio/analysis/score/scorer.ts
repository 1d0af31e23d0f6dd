import type { LayoutJson } from "anyswipe";
import type { Score, Tools } from "anyswipe/tools";
import { wordListStore } from "../../../common/word-lists/word-list-store.ts";
import { serializeGeometry } from "../geometry-hash.ts";

/** Every layout gets a preliminary score before any gets its full score. */
const previewSwipeCount = 600;
const fullSwipeCount = 20_000;
const maxCachedScoreCount = 100;

/** A word list that replaces another has the same language, but a later `savedAt`. */
export const getCacheKey = (layout: LayoutJson, language: string) =>
  `${language} ${wordListStore.findByLanguage(language)?.savedAt} ${serializeGeometry(layout)}`;

/** Scores layouts sequentially, and caches each one's latest score, including partial scores. */
export class Scorer {
  readonly #tools: Tools;
  readonly #onChange: () => void;
  readonly #scores = new Map<string, Score>();
  readonly #errors = new Map<string, unknown>();
  #abortController: AbortController | undefined;
  /** The completed fraction of the current run, from 0 to 1. */
  progress = 0;

  constructor(tools: Tools, onChange: () => void) {
    this.#tools = tools;
    this.#onChange = onChange;
  }

  get isRunning(): boolean {
    return this.#abortController !== undefined;
  }

  getScore(layout: LayoutJson, language: string): Score | undefined {
    return this.#scores.get(getCacheKey(layout, language));
  }

  getError(layout: LayoutJson, language: string): unknown {
    return this.#errors.get(getCacheKey(layout, language));
  }

  isFinished(layout: LayoutJson, language: string): boolean {
    return (this.getScore(layout, language)?.swipes ?? 0) >= fullSwipeCount;
  }

  /** Cancels the current run and starts a new one after `delayMs`, which debounces calls. */
  async start(layouts: readonly LayoutJson[], language: string, delayMs = 0): Promise<void> {
    this.#abortController?.abort();
    this.#abortController = new AbortController();
    const { signal } = this.#abortController;
    const layoutsByGeometry = new Map(layouts.map((layout) => [serializeGeometry(layout), layout]));
    const unfinished = [...layoutsByGeometry.values()].filter(
      (layout) => !this.isFinished(layout, language),
    );
    this.#errors.clear();
    this.progress = 0;
    if (unfinished.length > 0) {
      this.#onChange();
      await new Promise((resolve) => setTimeout(resolve, delayMs));
    }

    const totalSwipeCount = unfinished.length * (previewSwipeCount + fullSwipeCount);
    let completedSwipeCount = 0;
    for (const swipes of [previewSwipeCount, fullSwipeCount]) {
      for (const layout of unfinished) {
        if (signal.aborted) return;
        await this.#scoreLayout(layout, language, swipes, signal, (fraction) => {
          this.progress = (completedSwipeCount + fraction * swipes) / totalSwipeCount;
          this.#onChange();
        });
        completedSwipeCount += swipes;
      }
    }
    if (!signal.aborted) this.stop();
  }

  stop(): void {
    this.#abortController?.abort();
    this.#abortController = undefined;
    this.#onChange();
  }

  async #scoreLayout(
    layout: LayoutJson,
    language: string,
    swipes: number,
    signal: AbortSignal,
    reportProgress: (fraction: number) => void,
  ): Promise<void> {
    const key = getCacheKey(layout, language);
    const getCachedSwipeCount = () => this.#scores.get(key)?.swipes ?? 0;
    if (getCachedSwipeCount() >= swipes || this.#errors.has(key)) return;
    const onProgress = (score: Score, fraction: number) => {
      if (signal.aborted) return;
      if (score.swipes > getCachedSwipeCount()) this.#cacheScore(key, score);
      reportProgress(fraction);
    };
    try {
      onProgress(await this.#tools.score(layout, { language, swipes, signal, onProgress }), 1);
    } catch (error) {
      if (signal.aborted) return;
      this.#errors.set(key, error);
      reportProgress(1);
    }
  }

  #cacheScore(key: string, score: Score): void {
    this.#scores.set(key, score);
    if (this.#scores.size <= maxCachedScoreCount) return;
    // Evict the score with the fewest swipes, which is typically an intermediate edit's.
    const others = [...this.#scores].filter(([other]) => other !== key);
    const [evictedKey] = others.reduce((a, b) => (b[1].swipes < a[1].swipes ? b : a));
    this.#scores.delete(evictedKey);
  }
}
