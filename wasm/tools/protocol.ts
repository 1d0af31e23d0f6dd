// The calls and argument types of the tools worker. Layouts are passed as JSON text.
import type { BundledAsset, Bytes, RuntimeFiles } from "../assets/types.ts";
import type {
  Distance,
  Exported,
  FileKind,
  Imported,
  Inspection,
  LexiconDescription,
  OptimiseOptions,
  PromptChoice,
  PromptOptions,
  Score,
  TrialMetrics,
  TypingResult,
  UnswipeableWords,
} from "./types.ts";

export const maxCachedPromptSetCount = 4;

/** The worker's first message. */
export interface ToolFiles {
  tools: BundledAsset;
  model: BundledAsset;
  runtime: RuntimeFiles;
}

/** A caller's lexicon is a Blob, which every call can post without copying its bytes. */
export type LexiconFile = BundledAsset | { cacheKey: string; blob: Blob };

export interface SearchOptions
  extends Pick<OptimiseOptions, "clarity" | "speed" | "likeness" | "effort"> {
  pinned: readonly number[];
  seed: number;
}

export interface SliceResult {
  partialResult: unknown;
  /** From 0 to 1. */
  progress: number;
  isLast: boolean;
}

export interface ToolCalls {
  importLayout(text: string, format: string, language: string): Promise<Imported>;
  exportLayout(layout: string, format: string): Promise<Exported>;
  missingLetters(layout: string, lexicon: LexiconFile): Promise<string>;
  inspect(layout: string, lexicon: LexiconFile, points: Float64Array): Promise<Inspection>;
  drawWords(layout: string, lexicon: LexiconFile, count: number, seed: number): Promise<string[]>;
  markTyping(prompt: string, typed: string, milliseconds: number): Promise<TypingResult>;
  /** Resolves to undefined if `setId` is not cached and `setText` is undefined. */
  choosePrompts(
    setId: number,
    setText: string | undefined,
    layout: string,
    options: Required<PromptOptions>,
  ): Promise<PromptChoice | undefined>;
  swipeDistance(layout: string, word: string, points: Float64Array): Promise<Distance>;
  measureTrials(trials: string): Promise<TrialMetrics>;
  classifyFile(file: Bytes): Promise<FileKind>;
  /** Posts its progress to the BroadcastChannel `channelName`. */
  buildLexicon(text: Bytes, language: string, channelName: string): Promise<Bytes>;
  describeLexicon(lexicon: LexiconFile): Promise<LexiconDescription>;
  listWords(lexicon: LexiconFile): Promise<string[]>;
  findUnswipeableWords(layout: string, lexicon: LexiconFile): Promise<UnswipeableWords>;
  makePromptSet(lexicon: LexiconFile): Promise<string>;

  /** The start calls return a job ID, which `endJob` frees. */
  startScoring(
    layout: string,
    lexicon: LexiconFile,
  ): Promise<{ jobId: number; fullSwipeCount: number }>;
  /** Returns serialized results, for `addBatches` in any worker. */
  simulateBatch(jobId: number, firstSwipeIndex: number, swipeCount: number): Promise<string>;
  /** Returns the score of all batches that have been added. */
  addBatches(jobId: number, batches: string[]): Promise<Score>;
  startOptimization(layout: string, lexicon: LexiconFile, options: SearchOptions): Promise<number>;
  advanceJob(jobId: number): Promise<SliceResult>;
  endJob(jobId: number): Promise<void>;
}
