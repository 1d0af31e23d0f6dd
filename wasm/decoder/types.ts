/// <reference lib="esnext.disposable" preserve="true" />
/** A pointer sample: x and y from 0 to 1 across the layout, t in milliseconds from any origin. */
export interface Point {
  x: number;
  y: number;
  t: number;
}

/** The terms of a score, each already weighted. */
export interface ScoreParts {
  /** The network's log-probability of the word's keys; 0 from the template engine. */
  network: number;
  /** How well the path fits the word's keys. */
  geometry: number;
  length: number;
  frequency: number;
  /** The weighted log ratio of the word's probability with and without the preceding words. */
  context: number;
  /** The bonus from the words and word pairs in the user's profile. */
  personal: number;
}

export interface Candidate {
  word: string;
  /** The sum of the parts. Higher is better. */
  score: number;
  parts: ScoreParts;
}

/** A key's center and half sizes, as fractions of the layout's width and height. */
export interface KeyRect {
  cx: number;
  cy: number;
  rx: number;
  ry: number;
}

/** A layout file's contents. */
export interface LayoutJson {
  version?: number;
  name?: string;
  title?: string;
  credit?: string;
  language?: string;
  /** The layout's width over its height. */
  aspect?: number;
  letters?: string;
  keys: readonly (KeyRect & { letter: string; also?: string })[];
  /** A key whose action is "text" types its `text`. */
  function_keys?: readonly (KeyRect & { action: string; text?: string })[];
}

/** A layout that has been parsed and validated. */
export interface Layout extends LayoutJson {
  /** The typical distance between adjacent key centers along each axis. */
  pitch: { x: number; y: number };
  /** The width over the height to display the layout with, if it has no `aspect`. */
  defaultAspect: number;
}

/** A built-in layout's name, the text of a layout file, or its parsed contents. */
export type LayoutSource = string | LayoutJson;

/** A URL, or in Node a path, or the bytes themselves. The file may be gzipped or zipped. */
export type FileSource = string | URL | ArrayBuffer | ArrayBufferView;

/** The first language's lexicon, or each language's by index. Undefined selects the bundled one. */
export type LexiconSources = FileSource | readonly (FileSource | undefined)[];

export interface DecoderOptions {
  /** Defaults to "qwerty". */
  layout?: LayoutSource;
  /**
   * One of `languages`, or up to four to type in at once, the primary one first. Defaults to the
   * layout's language if that is among them, else "en".
   */
  language?: string | readonly string[];
  /**
   * Replaces the language's lexicon: an Anyswipe lexicon, an AOSP .combined file or a word list.
   */
  lexicon?: LexiconSources;
  /** Words and phrases that are added to the languages, such as product names. */
  extraWords?: readonly string[];
  model?: FileSource;
  /** Defaults to "neural". "template" loads neither the model nor its runtime. */
  engine?: "neural" | "template";
  /** Starts sooner, by ranking words without their context until `loadContext` is called. */
  deferContext?: boolean;
}

export interface DecodeOptions {
  /** The text before the caret; "" is the start of a text. If omitted, context is not scored. */
  context?: string;
  /** The maximum number of candidates to return. Defaults to 10. */
  count?: number;
  /** Whether to include swear words. Defaults to true. Slurs are included only if learned. */
  swearing?: boolean;
}

export interface SuggestOptions extends DecodeOptions {
  /** Where the finger landed for each letter, in the layout's frame. */
  taps?: readonly { x: number; y: number }[];
}

export interface Suggestions {
  /** Completions and corrections, best first, in the lexicon's case. */
  candidates: Candidate[];
  /** Whether the lexicon or the profile contains the word as it was typed. */
  isWord: boolean;
  /** The autocorrection, if the typed text is not a word and one correction is highly likely. */
  correction: string | null;
}

/** The candidates of two consecutive swipes, ranked again in view of each other. */
export interface Revision {
  previous: Candidate[];
  next: Candidate[];
}

/** Replaces `deletedCount` characters before the caret with `insertedText`. */
export interface TextEdit {
  deletedCount: number;
  insertedText: string;
}

export interface LearntWord {
  word: string;
  count: number;
}

export interface LearnOptions {
  /** The text before the word. */
  context?: string;
  /** The swipe that produced the word, from which the user's touch offset is estimated. */
  points?: readonly Point[];
}

export interface ModelCheck {
  /** For each golden swipe, the largest difference between its outputs here and at export. */
  goldenDifferences: number[];
}

export interface Setup {
  readonly layout: Layout;
  /** Letters that the first language needs and the layout lacks. Their words cannot be swiped. */
  readonly missingLetters: string;
  /** The same for each language, by index. */
  readonly missingLettersByLanguage: readonly string[];
  /** Which columns of a plain word list were read, and its most frequent words. Otherwise empty. */
  readonly lexiconSummary: string;
  /** Which invalid lines of a long word list were skipped, and why. Usually empty. */
  readonly lexiconWarning: string;
  /** Maps a base letter to the accented letters that are swiped on its key, most frequent first. */
  readonly accents: Readonly<Record<string, string>>;
}

/** Calls take effect in the order they are made. One that fails leaves the decoder as it was. */
export interface Decoder extends Setup {
  /** Reverts to "template" while ONNX Runtime is unavailable after a trap. */
  readonly engine: "neural" | "template";
  /**
   * How long the worker may be unresponsive during a call, before calls are rejected with a
   * `WorkerFailedError`. Defaults to 30,000. Calls that load a file allow at least 20 seconds.
   */
  timeoutMs: number;
  /** Returns the candidate words for a swipe, best first. */
  decode(points: readonly Point[], options?: DecodeOptions): Promise<Candidate[]>;
  /** Returns completions and corrections for a word that is being tapped. */
  suggest(typed: string, options?: SuggestOptions): Promise<Suggestions>;
  /** Returns the words that are most likely to follow `context`, best first. */
  predict(options?: DecodeOptions): Promise<Candidate[]>;
  /**
   * Reconsiders a swiped word in view of the next one. `previous` was decoded with `options`, and
   * `next` after `previous[0]` and a space. Resolves to null unless the first word should change.
   */
  revise(
    previous: readonly Candidate[],
    next: readonly Candidate[],
    options?: Pick<DecodeOptions, "context">,
  ): Promise<Revision | null>;
  /**
   * Returns the edit that types `letter` after `textBefore`, the word so far. Hangul jamo compose
   * into syllables, and an Indic vowel becomes a letter or a sign. Any other letter is appended.
   */
  composeLetter(textBefore: string, letter: string): Promise<TextEdit>;
  /** Changes the layout without changing the language. */
  setLayout(layout: LayoutSource): Promise<void>;
  /** Replaces the extra words. They are retained when the language changes. */
  setExtraWords(extraWords: readonly string[]): Promise<void>;
  setLanguage(
    language: string | readonly string[],
    lexicon?: LexiconSources,
    options?: Pick<DecoderOptions, "deferContext">,
  ): Promise<void>;
  /**
   * Switches to the neural engine, with the bundled model by default. This call does not block
   * later ones: until it resolves, swipes are decoded by the previous engine.
   */
  loadModel(model?: FileSource): Promise<ModelCheck>;
  /** Loads the context models that `deferContext` skipped. It does not block later calls. */
  loadContext(): Promise<void>;
  /** Adds a word that the user accepted to the profile. It can be swiped from then on. */
  learn(word: string, options?: LearnOptions): Promise<void>;
  /** Lists the words in the profile, most recently used first. */
  learntWords(): Promise<LearntWord[]>;
  /** Removes a word, and the word pairs that contain it, from the profile. */
  forget(word: string): Promise<void>;
  /** Serializes the profile as JSON for the caller to store. The decoder persists nothing. */
  saveProfile(): Promise<string>;
  loadProfile(json: string): Promise<void>;
  clearProfile(): Promise<void>;
  /** Terminates the worker. Pending and later calls are rejected. */
  dispose(): void;
  /** Like `dispose`. In Node, resolves once the memory has been returned to the system. */
  [Symbol.asyncDispose](): Promise<void>;
}
