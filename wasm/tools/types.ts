import type { Candidate, Layout, LayoutJson, LayoutSource, Point } from "../decoder/types.ts";

export type ImportFormat =
  "json" | "futo" | "heliboard" | "florisboard" | "unexpected" | "kle" | "rows";
export type ExportFormat = "json" | "futo" | "heliboard" | "svg";

export interface Imported {
  layout: Layout;
  format: ImportFormat;
  /** Sentences that describe what was inferred or omitted. */
  notes: string[];
}

export interface Exported {
  text: string;
  /** Includes the leading dot. */
  extension: string;
  /** Sentences that describe what the format could not represent. */
  notes: string[];
}

/** A mean and its 95% interval. */
export interface Estimate {
  value: number;
  low: number;
  high: number;
}

/** An intended word that was decoded as another word. */
export interface Confusion {
  meant: string;
  read: string;
  /** The fraction of all swipes that had this confusion. */
  share: number;
  /** Each word's keys in order, as indices into the layout's `keys`. */
  meant_keys: number[];
  read_keys: number[];
}

/** The same fields as `anyswipe layout score` prints. */
export interface Score {
  swipes: number;
  /** From 0 to 1. */
  error_rate: number;
  error_low: number;
  error_high: number;
  /** The fraction of swipes whose word has a letter with no key. They count as errors. */
  unspellable: number;
  /** The mean path length per word: in millimeters on a phone, and in key pitches. */
  travel_mm: number;
  travel_keys: number;
  words_per_minute: number;
  /** Most frequent first. */
  confusions: Confusion[];
  /** Each key's contribution to the confusions. The values sum to 1, or are all 0. */
  key_blame: number[];
}

export interface Job<Progress> {
  language: string;
  /** Cancels the work, which then rejects with the signal's reason. */
  signal?: AbortSignal;
  /** Called several times a second. `done` runs from 0 to 1. */
  onProgress?(soFar: Progress, done: number): void;
}

export interface ScoreOptions extends Job<Score> {
  /** Defaults to 20,000. The score is deterministic for a given count. */
  swipes?: number;
}

export interface Optimised {
  /** The starting layout, with its letters moved among its keys. */
  layout: LayoutJson;
  /** Null until the layout has been evaluated with the full decoder. */
  score: Score | null;
  /** The starting layout's score on the same swipes. */
  start_score: Score | null;
}

export interface OptimiseOptions extends Job<Optimised> {
  /** Indices into the layout's `keys`, whose letters stay where they are. */
  pinned?: readonly number[];
  /** Relative weights of accuracy, speed and similarity to the starting layout, each at least 0. */
  clarity?: number;
  speed?: number;
  likeness?: number;
  /** Scales the search budget. 1, the default, takes about a minute on one desktop core. */
  effort?: number;
  seed?: number;
}

/** The decoder's intermediate results for one swipe. */
export interface Inspection {
  /**
   * The finger at each of the encoder's steps, in the layout's frame, with the gate from 0 to 1.
   */
  steps: { x: number; y: number; gate: number }[];
  /** The encoder's map of intended key positions: row-major over the frame, each from 0 to 1. */
  field: { columns: number; rows: number; values: number[] };
  /** Best first, ranked without context. */
  candidates: (Candidate & {
    /** A doubled letter is one entry. `step` indexes `steps`; `confidence` runs from 0 to 1. */
    letters: { letter: string; step: number; confidence: number }[];
  })[];
}

/** A skipped word is "incorrect". "pending" words come after the last one that was typed. */
export type WordState = "correct" | "incorrect" | "pending";

export interface TypingResult {
  /** Five characters count as a word, and only correctly typed words are counted. */
  words_per_minute: number;
  /** The word-level edit distance divided by the prompt's word count, capped at 1. */
  error_rate: number;
  /** One for each of the prompt's words. */
  word_states: WordState[];
}

export interface PromptOptions {
  /** For a set of words: group those that the layout confuses. */
  confusable?: boolean;
  /** Defaults to 10. */
  count?: number;
  seed?: number;
  /** The corpus's swipe count for each item, by index. Items with fewer swipes are preferred. */
  collected?: Record<string, number>;
}

export interface PromptChoice {
  /** Each prompt's indices in the set, and its words. */
  prompts: { items: number[]; words: string[] }[];
  /** If no item can be spelled: the letters that the layout lacks, the most needed first. */
  missing_letters: string;
}

export interface Distance {
  /** The same measure as the `distance` field of a corpus row. */
  distance: number;
  /** Whether `distance` is large enough to offer the donor a retry. */
  far: boolean;
}

export interface TrialEvent {
  type: "swipe" | "tap" | "suggestion" | "delete";
  /** The time of pointer-down, in milliseconds. Defaults to `t`. */
  start?: number;
  /** The time of pointer-up. */
  t: number;
  /** The whole text after the event. */
  text: string;
}

/** One transcribed phrase. */
export interface Trial {
  presented: string;
  events: readonly TrialEvent[];
  /** Selects the case rules, which differ in Turkish. */
  language?: string;
}

/** Each metric is a mean over the phrases, or null if no phrase has a value. */
export interface TrialMetrics {
  /** The number of trials that have events. */
  phrases: number;
  words_per_minute: number | null;
  corrected_error_rate: number | null;
  uncorrected_error_rate: number | null;
}

/** A file's contents, which may be gzipped or zipped. */
export type FileBytes = ArrayBuffer | ArrayBufferView;

/** "list" is any lexicon file, valid or not. "ambiguous" could be a list of phrases or a text. */
export type FileKind = "list" | "text" | "ambiguous";

export interface BuildLexiconOptions {
  /** A code such as "tr", which the lexicon records and which selects its casing rules. */
  language?: string;
  /** `done` runs from 0 to 1. */
  onProgress?(done: number): void;
}

export interface LexiconDescription {
  /** The code that the file declares, or "". */
  language: string;
  word_count: number;
  /** How a word list was read, and which of its lines were skipped. Either may be "". */
  summary: string;
  warning: string;
}

export interface UnswipeableWords {
  count: number;
  /** The size of the whole lexicon. */
  word_count: number;
  /** At most 10, most frequent first. */
  examples: { word: string; missing_letters: string }[];
}

/** The layout tools, run in a worker. Lexicons and the network are loaded on first use. */
export interface Tools {
  /** By default the format is detected from the content. "rows" is never detected. */
  importLayout(
    text: string,
    options?: { format?: ImportFormat; language?: string },
  ): Promise<Imported>;
  exportLayout(layout: LayoutSource, format: ExportFormat): Promise<Exported>;
  /** Letters that the language needs and the layout lacks. */
  missingLetters(layout: LayoutSource, language: string): Promise<string>;
  score(layout: LayoutSource, options: ScoreOptions): Promise<Score>;
  optimise(layout: LayoutSource, options: OptimiseOptions): Promise<Optimised>;
  inspect(layout: LayoutSource, language: string, points: readonly Point[]): Promise<Inspection>;
  /** Samples common, inoffensive words that the layout can spell, weighted by frequency. */
  drawWords(layout: LayoutSource, language: string, count: number, seed: number): Promise<string[]>;
  markTyping(prompt: string, typed: string, milliseconds: number): Promise<TypingResult>;
  /** `set` is the text of one of the collector's prompt sets. */
  choosePrompts(set: string, layout: LayoutSource, options?: PromptOptions): Promise<PromptChoice>;
  swipeDistance(layout: LayoutSource, word: string, points: readonly Point[]): Promise<Distance>;
  /** The mean speed and error rates of transcribed phrases. */
  measureTrials(trials: readonly Trial[]): Promise<TrialMetrics>;
  /** Makes later calls use the lexicon `file` for `language`, which may be any name. */
  setLexicon(language: string, file: FileBytes | null): void;
  classifyFile(file: FileBytes): Promise<FileKind>;
  /** Builds a binary lexicon, with its context model, from running text. */
  buildLexicon(text: FileBytes, options?: BuildLexiconOptions): Promise<Uint8Array<ArrayBuffer>>;
  describeLexicon(language: string): Promise<LexiconDescription>;
  /** Every word that is not marked as offensive, in code point order. */
  listWords(language: string): Promise<string[]>;
  findUnswipeableWords(layout: LayoutSource, language: string): Promise<UnswipeableWords>;
  /** The text of a prompt set of the most frequent plain words, for `choosePrompts`. */
  makePromptSet(language: string): Promise<string>;
  dispose(): void;
}
