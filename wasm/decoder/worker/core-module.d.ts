/** The module that wasm/bindings compiles to. A call that can fail returns the Error. */
declare module "anyswipe:core" {
  type Ranking = import("../protocol.ts").PackedCandidates;
  type PackedSuggestions = import("../protocol.ts").PackedSuggestions;
  type PackedRevision = import("../protocol.ts").PackedRevision;
  type LearntWord = import("../types.ts").LearntWord;
  type Query = import("../protocol.ts").Query;

  /** A shared pointer to a C++ object, which is freed when all of its handles are deleted. */
  export interface Handle {
    delete(): void;
  }
  export interface Layout extends Handle {
    json(): string;
    pitch(): { x: number; y: number };
    defaultAspect(): number;
  }
  export interface Lexicon extends Handle {
    summary(): string;
    warning(): string;
  }
  export type ContextModel = Handle;

  /** The network's input, one channel after another. */
  export interface Features {
    channels: number;
    values: Float32Array;
  }
  export interface Model extends Handle {
    goldenCount(): number;
    getGoldenInput(index: number): Features | Error;
    checkGolden(index: number, output: Float32Array): number | Error;
  }

  export interface Decoder extends Handle {
    setLayout(layout: Layout): undefined | Error;
    /** Both arrays are indexed by language. */
    setLanguages(lexicons: Lexicon[], contexts: (ContextModel | null)[]): undefined | Error;
    setContextModel(context: ContextModel, languageIndex: number): undefined | Error;
    setExtraWords(words: string[]): undefined | Error;
    setModel(model: Model): undefined | Error;
    prepare(points: Float64Array): Features | Error;
    finish(output: Float32Array, query: Query): Ranking | Error;
    matchTemplates(points: Float64Array, query: Query): Ranking | Error;
    predict(query: Query): Ranking | Error;
    revise(previous: Ranking, next: Ranking, query: Query): PackedRevision | null | Error;
    learn(word: string, context: string, points: Float64Array): undefined | Error;
    suggest(typed: string, taps: Float64Array, query: Query): PackedSuggestions | Error;
    learntWords(): LearntWord[];
    forget(word: string): undefined | Error;
    saveProfile(): string;
    loadProfile(json: string): undefined | Error;
    clearProfile(): void;
  }

  /** The bindings that the tools module also has. */
  export interface Shared {
    readLayout(json: string): Layout | Error;
    readLexicon(bytes: Uint8Array): Lexicon | Error;
    readModel(bytes: Uint8Array): Model | Error;
    missingLetters(layout: Layout, lexicon: Lexicon): string;
  }

  export interface Core extends Shared {
    readContextModel(bytes: Uint8Array): ContextModel | Error;
    hasContextModel(lexicon: Lexicon): boolean;
    composeLetter(textBefore: string, codePoint: number): import("../types.ts").TextEdit;
    listAccents(lexicon: Lexicon): Record<string, string>;
    makeDecoder(layout: Layout, lexicon: Lexicon): Decoder | Error;
  }

  export default function instantiate(options: { wasmBinary: Uint8Array }): Promise<Core>;
}
