// Distributes the swipes of a layout score over workers, in batches.
import type { HelperPool } from "./helper-pool.ts";
import type { LexiconFile } from "./protocol.ts";
import type { ToolsConnection } from "./tools-connection.ts";
import type { Score, ScoreOptions } from "./types.ts";

const swipesPerBatch = 50;
/** A helper takes about as long to start as a worker takes for this many swipes. */
const minSwipesPerWorker = 1500;
/** Each helper holds a copy of the lexicon, so a larger custom one is scored by one worker. */
const maxCopiedLexiconBytes = 8_000_000;
const progressIntervalMs = 200;

/** A scoring job in a worker. */
interface Scorer {
  connection: ToolsConnection;
  jobId: number;
}

/** Accumulates the batches in order, so that the score does not depend on who simulated them. */
class ScoreRun {
  readonly #primary: Scorer;
  readonly #swipeCount: number;
  readonly #options: ScoreOptions;
  /** The indices of the batches that no worker has, in descending order. */
  readonly #unassigned: number[];
  readonly #pendingCalls = new Set<Promise<unknown>>();
  readonly #results = new Map<number, string>();
  #addedBatchCount = 0;
  #nextProgressTime = 0;

  constructor(primary: Scorer, swipeCount: number, options: ScoreOptions) {
    this.#primary = primary;
    this.#swipeCount = swipeCount;
    this.#options = options;
    const length = Math.ceil(swipeCount / swipesPerBatch);
    this.#unassigned = Array.from({ length }, (_, index) => length - 1 - index);
  }

  /** Simulates batches in the primary worker, including those of helpers that have failed. */
  async complete(): Promise<Score> {
    while (this.#unassigned.length > 0 || this.#pendingCalls.size > 0) {
      await this.#simulateBatches(this.#primary, () => this.#reportProgressIfDue());
      await Promise.allSettled(this.#pendingCalls);
    }
    return this.#reportProgress();
  }

  runHelper(helper: Scorer): Promise<unknown> {
    return this.#simulateBatches(helper);
  }

  /** Stops every worker after its current batches. */
  stop(): void {
    this.#unassigned.length = 0;
  }

  #simulateBatches(scorer: Scorer, onBatch?: () => Promise<void>): Promise<unknown> {
    const runLoop = async () => {
      for (
        let index = this.#unassigned.pop();
        index !== undefined;
        index = this.#unassigned.pop()
      ) {
        this.#options.signal?.throwIfAborted();
        const call = this.#simulateBatch(scorer, index);
        this.#pendingCalls.add(call);
        await call.finally(() => this.#pendingCalls.delete(call));
        await onBatch?.();
      }
    };
    // Two loops, so that the worker has a request queued while this thread handles its response.
    return Promise.all([runLoop(), runLoop()]);
  }

  async #simulateBatch({ connection, jobId }: Scorer, index: number): Promise<void> {
    const firstSwipeIndex = index * swipesPerBatch;
    const count = Math.min(swipesPerBatch, this.#swipeCount - firstSwipeIndex);
    try {
      this.#results.set(
        index,
        await connection.call("simulateBatch", jobId, firstSwipeIndex, count),
      );
    } catch (error) {
      this.#unassigned.push(index);
      throw error;
    }
  }

  async #reportProgressIfDue(): Promise<void> {
    const isDue = performance.now() >= this.#nextProgressTime && this.#unassigned.length > 0;
    if (!isDue || !this.#results.has(this.#addedBatchCount)) return;
    this.#nextProgressTime = performance.now() + progressIntervalMs;
    await this.#reportProgress();
  }

  async #reportProgress(): Promise<Score> {
    const batches: string[] = [];
    for (; this.#results.has(this.#addedBatchCount); this.#addedBatchCount++) {
      batches.push(this.#results.get(this.#addedBatchCount) as string);
      this.#results.delete(this.#addedBatchCount);
    }
    const score = await this.#primary.connection.call("addBatches", this.#primary.jobId, batches);
    this.#options.signal?.throwIfAborted();
    this.#options.onProgress?.(score, score.swipes / this.#swipeCount);
    return score;
  }
}

export async function scoreLayout(
  primary: ToolsConnection,
  pool: HelperPool,
  layoutJson: string,
  lexicon: LexiconFile,
  options: ScoreOptions,
): Promise<Score> {
  async function withScorer<T>(
    connection: ToolsConnection,
    task: (scorer: Scorer, fullSwipeCount: number) => Promise<T>,
  ): Promise<T> {
    const { jobId, fullSwipeCount } = await connection.call("startScoring", layoutJson, lexicon);
    try {
      return await task({ connection, jobId }, fullSwipeCount);
    } finally {
      // This rejects only if the worker has terminated, which also frees the job.
      connection.call("endJob", jobId).catch(() => {});
    }
  }

  // The helpers start after the primary worker has loaded, and so find its downloads in the cache.
  return withScorer(primary, (scorer, fullSwipeCount) => {
    options.signal?.throwIfAborted();
    const swipeCount = options.swipes ?? fullSwipeCount;
    const run = new ScoreRun(scorer, swipeCount, options);
    const isLexiconLarge = "blob" in lexicon && lexicon.blob.size > maxCopiedLexiconBytes;
    const helperCount = isLexiconLarge ? 0 : Math.floor(swipeCount / minSwipesPerWorker) - 1;
    return pool.withHelpers(helperCount, (helpers) => {
      // An error that is not particular to a helper also occurs in the primary worker.
      for (const helper of helpers)
        withScorer(helper, (scorer) => run.runHelper(scorer)).catch(() => {});
      return run.complete().finally(() => run.stop());
    });
  });
}
