/** The module that wasm/tools/bindings compiles to. A call that can fail returns the Error. */
declare module "anyswipe:tools" {
  import type { Features, Handle, Layout, Lexicon, Model, Shared } from "anyswipe:core";

  type Parsers = typeof import("./markup.ts").parsers;
  type Exported = import("../types.ts").Exported;
  type ImportFormat = import("../types.ts").ImportFormat;
  type SearchOptions = import("../protocol.ts").SearchOptions;

  export type WordSampler = Handle;
  export type PromptSet = Handle;

  export interface Job extends Handle {
    /** Returns null if this step needs no network. `finish` must then not be called. */
    begin(): Features | null | Error;
    finish(output: Float32Array): undefined | Error;
    isDone(): boolean;
    progress(): number;
    /** Returns JSON. */
    report(): string | Error;
  }
  export interface BatchScorer extends Handle, Pick<Job, "finish" | "report"> {
    /** Returns null if the layout cannot spell the word. `finish` must then not be called. */
    begin(swipeIndex: number): Features | null | Error;
    takeBatch(): string | Error;
    addBatch(batch: string): undefined | Error;
  }
  export type JobInputs = [layout: Layout, words: WordSampler, model: Model];

  export interface Module extends Shared {
    importLayout(
      text: string,
      format: string,
      language: string,
      parsers: Parsers,
    ): { layout: Layout; format: ImportFormat; notes: string[] } | Error;
    exportLayout(layout: Layout, format: string, parsers: Parsers): Exported | Error;
    makeWordSampler(lexicon: Lexicon): WordSampler | Error;
    drawWords(layout: Layout, words: WordSampler, count: number, seed: number): string[] | Error;
    /** Returns JSON. */
    markTyping(prompt: string, typed: string, milliseconds: number): string | Error;
    readPromptSet(text: string): PromptSet | Error;
    /** `options` and the results of these two are JSON. */
    choosePrompts(set: PromptSet, layout: Layout, options: string): string | Error;
    swipeDistance(layout: Layout, word: string, points: Float64Array): string | Error;
    measureTrials(trials: string): string | Error;
    classifyText(bytes: Uint8Array): import("../types.ts").FileKind | Error;
    buildLexicon(
      text: Uint8Array,
      language: string,
      onProgress: (fraction: number) => void,
    ): Uint8Array<ArrayBuffer> | Error;
    /** These four return JSON. */
    describeLexicon(lexicon: Lexicon): string | Error;
    listWords(lexicon: Lexicon): string | Error;
    findUnswipeableWords(layout: Layout, lexicon: Lexicon): string | Error;
    makePromptSet(lexicon: Lexicon): string | Error;
    getFullScoreSwipeCount(): number;
    makeBatchScorer(...args: JobInputs): BatchScorer | Error;
    makeOptimizationJob(...args: [...JobInputs, options: SearchOptions]): Job | Error;
    makeInspectionJob(...args: [...JobInputs, points: Float64Array]): Job | Error;
  }

  export default function instantiate(options: { wasmBinary: Uint8Array }): Promise<Module>;
}
