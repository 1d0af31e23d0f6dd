import type { Layout } from "anyswipe:core";
import type { BatchScorer, Job, JobInputs, Module, PromptSet } from "anyswipe:tools";
import type { Bytes } from "../../assets/types.ts";
import { toPlainLayout, unwrapResult, withHandle } from "../../decoder/worker/core.ts";
import { CallQueue } from "../../rpc/call-queue.ts";
import { LruCache } from "../lru-cache.ts";
import {
  type LexiconFile,
  maxCachedPromptSetCount,
  type SearchOptions,
  type SliceResult,
  type ToolCalls,
  type ToolFiles,
} from "../protocol.ts";
import type { Inspection, PromptChoice, PromptOptions } from "../types.ts";
import { buildLexicon } from "./lexicon-builder.ts";
import { type CachedLexicon, decompressFile, LexiconCache } from "./lexicon-cache.ts";
import { parsers } from "./markup.ts";
import { ResourceCache } from "./resource-cache.ts";

const sliceDurationMs = 100;

type JobFactory<T> = (module: Module, inputs: JobInputs) => T | Error;

function requireJob<T>(jobs: Map<number, T>, id: number): T {
  const job = jobs.get(id);
  if (!job) throw new Error(`job ${id} does not exist`);
  return job;
}

/** Implements the tools' calls in the worker. Each waits only for the resources that it needs. */
export class ToolsService implements ToolCalls {
  readonly #resources: ResourceCache;
  readonly #lexicons = new LexiconCache(() => this.#resources.loadModule());
  /** Serializes slices, since the network can run for only one job at a time. */
  readonly #sliceQueue = new CallQueue();
  readonly #jobs = new Map<number, Job>();
  readonly #scorers = new Map<number, BatchScorer>();
  readonly #promptSets = new LruCache<number, PromptSet>(maxCachedPromptSetCount, (set) =>
    set.delete(),
  );
  #nextJobId = 0;

  constructor(files: ToolFiles) {
    this.#resources = new ResourceCache(files);
    // Preloads the module, which every call needs. After a failure, the next call retries and
    // reports.
    this.#resources.loadModule().catch(() => {});
  }

  async importLayout(text: string, format: string, language: string) {
    const module = await this.#resources.loadModule();
    const imported = unwrapResult(module.importLayout(text, format, language, parsers));
    return { ...imported, layout: withHandle(imported.layout, toPlainLayout) };
  }

  exportLayout(layoutJson: string, format: string) {
    return this.#withLayout(layoutJson, (module, layout) =>
      module.exportLayout(layout, format, parsers),
    );
  }

  missingLetters(layoutJson: string, file: LexiconFile) {
    return this.#withLayoutAndLexicon(layoutJson, file, (layout, { module, lexicon }) =>
      module.missingLetters(layout, lexicon),
    );
  }

  drawWords(layoutJson: string, file: LexiconFile, count: number, seed: number) {
    return this.#withLayoutAndLexicon(layoutJson, file, (layout, cached) =>
      cached.module.drawWords(layout, cached.getSampler(), count, seed),
    );
  }

  async markTyping(prompt: string, typed: string, milliseconds: number) {
    const module = await this.#resources.loadModule();
    return JSON.parse(unwrapResult(module.markTyping(prompt, typed, milliseconds)));
  }

  choosePrompts(
    setId: number,
    setText: string | undefined,
    layoutJson: string,
    options: Required<PromptOptions>,
  ) {
    return this.#withLayout(layoutJson, (module, layout): PromptChoice | undefined => {
      const set = this.#promptSets.getOrCreate(setId, () =>
        setText === undefined ? undefined : unwrapResult(module.readPromptSet(setText)),
      );
      return (
        set && JSON.parse(unwrapResult(module.choosePrompts(set, layout, JSON.stringify(options))))
      );
    });
  }

  async swipeDistance(layoutJson: string, word: string, points: Float64Array) {
    return JSON.parse(
      await this.#withLayout(layoutJson, (module, layout) =>
        module.swipeDistance(layout, word, points),
      ),
    );
  }

  async measureTrials(trials: string) {
    const module = await this.#resources.loadModule();
    return JSON.parse(unwrapResult(module.measureTrials(trials)));
  }

  async classifyFile(file: Bytes) {
    const module = await this.#resources.loadModule();
    return unwrapResult(module.classifyText(await decompressFile(file)));
  }

  async buildLexicon(text: Bytes, language: string, channelName: string) {
    const module = await this.#resources.loadModule();
    return buildLexicon(module, await decompressFile(text), language, channelName);
  }

  async describeLexicon(file: LexiconFile) {
    return JSON.parse(await this.#queryLexicon(file, "describeLexicon"));
  }

  async listWords(file: LexiconFile) {
    return JSON.parse(await this.#queryLexicon(file, "listWords"));
  }

  makePromptSet(file: LexiconFile) {
    return this.#queryLexicon(file, "makePromptSet");
  }

  async findUnswipeableWords(layoutJson: string, file: LexiconFile) {
    return JSON.parse(
      await this.#withLayoutAndLexicon(layoutJson, file, (layout, { module, lexicon }) =>
        module.findUnswipeableWords(layout, lexicon),
      ),
    );
  }

  async inspect(layoutJson: string, file: LexiconFile, points: Float64Array) {
    const id = await this.#startJob(this.#jobs, layoutJson, file, (module, inputs) =>
      module.makeInspectionJob(...inputs, points),
    );
    // An inspection job has a single step.
    return (await this.advanceJob(id).finally(() => this.endJob(id))).partialResult as Inspection;
  }

  async startScoring(layoutJson: string, file: LexiconFile) {
    const jobId = await this.#startJob(this.#scorers, layoutJson, file, (module, inputs) =>
      module.makeBatchScorer(...inputs),
    );
    return { jobId, fullSwipeCount: (await this.#resources.loadModule()).getFullScoreSwipeCount() };
  }

  simulateBatch(id: number, firstSwipeIndex: number, swipeCount: number): Promise<string> {
    return this.#sliceQueue.enqueue(async () => {
      const network = await this.#resources.loadNetwork();
      const scorer = requireJob(this.#scorers, id);
      for (let index = firstSwipeIndex; index < firstSwipeIndex + swipeCount; index++) {
        const features = unwrapResult(scorer.begin(index));
        if (features) unwrapResult(scorer.finish(await network.run(features)));
      }
      return unwrapResult(scorer.takeBatch());
    });
  }

  async addBatches(id: number, batches: string[]) {
    const scorer = requireJob(this.#scorers, id);
    for (const batch of batches) unwrapResult(scorer.addBatch(batch));
    return JSON.parse(unwrapResult(scorer.report()));
  }

  startOptimization(layoutJson: string, file: LexiconFile, options: SearchOptions) {
    return this.#startJob(this.#jobs, layoutJson, file, (module, inputs) =>
      module.makeOptimizationJob(...inputs, options),
    );
  }

  advanceJob(id: number): Promise<SliceResult> {
    return this.#sliceQueue.enqueue(async () => {
      const network = await this.#resources.loadNetwork();
      const job = requireJob(this.#jobs, id);
      const deadline = performance.now() + sliceDurationMs;
      while (!job.isDone()) {
        const features = unwrapResult(job.begin());
        if (features) unwrapResult(job.finish(await network.run(features)));
        if (performance.now() >= deadline) break;
      }
      const isLast = job.isDone();
      return {
        partialResult: JSON.parse(unwrapResult(job.report())),
        progress: isLast ? 1 : job.progress(),
        isLast,
      };
    });
  }

  endJob(id: number): Promise<void> {
    return this.#sliceQueue.enqueue(() => {
      for (const jobs of [this.#jobs, this.#scorers]) {
        jobs.get(id)?.delete();
        jobs.delete(id);
      }
    });
  }

  async #startJob<T>(
    jobs: Map<number, T>,
    layoutJson: string,
    file: LexiconFile,
    createJob: JobFactory<T>,
  ): Promise<number> {
    // The lexicon is requested here too, so that it downloads in parallel with the network.
    const [{ model }] = await Promise.all([
      this.#resources.loadNetwork(),
      this.#lexicons.withLexicon(file, () => {}),
    ]);
    const job = await this.#withLayoutAndLexicon(layoutJson, file, (layout, cached) =>
      createJob(cached.module, [layout, cached.getSampler(), model]),
    );
    jobs.set(this.#nextJobId, job);
    return this.#nextJobId++;
  }

  #queryLexicon(file: LexiconFile, name: "describeLexicon" | "listWords" | "makePromptSet") {
    return this.#lexicons.withLexicon(file, ({ module, lexicon }) =>
      unwrapResult(module[name](lexicon)),
    );
  }

  #withLayoutAndLexicon<T>(
    layoutJson: string,
    file: LexiconFile,
    callback: (layout: Layout, cached: CachedLexicon) => T | Error,
  ) {
    return this.#lexicons.withLexicon(file, (cached) =>
      withHandle(cached.module.readLayout(layoutJson), (layout) =>
        unwrapResult(callback(layout, cached)),
      ),
    );
  }

  async #withLayout<T>(
    layoutJson: string,
    callback: (module: Module, layout: Layout) => T | Error,
  ) {
    const module = await this.#resources.loadModule();
    return withHandle(module.readLayout(layoutJson), (layout) =>
      unwrapResult(callback(module, layout)),
    );
  }
}
