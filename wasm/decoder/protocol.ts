// The calls of the decoder's worker, and the packed forms of their arguments and results.
import type { ResolvedFile, RuntimeFiles } from "../assets/types.ts";
import { requireArray, requireNumber, requireString } from "./arguments.ts";
import { maxCandidateCount } from "./limits.ts";
import type { Candidate, Layout, LearntWord, ModelCheck, Point, Setup, TextEdit } from "./types.ts";

export interface LanguageFiles {
  lexicon: ResolvedFile;
  context?: ResolvedFile | undefined;
}

export interface Query {
  context: string;
  useContext: boolean;
  count: number;
  swearing: boolean;
}

/**
 * Each word in `words` ends in a line feed, and has 7 `numbers`: its score and the score's parts.
 */
export interface PackedCandidates {
  words: string;
  numbers: Float32Array;
}

export interface PackedDecodeResult extends PackedCandidates {
  /** The engine that decoded the swipe. */
  engine: "neural" | "template";
}

export interface PackedSuggestions extends PackedCandidates {
  isWord: boolean;
  /** Empty if there is no correction. */
  correction: string;
}

export interface PackedRevision {
  previous: PackedCandidates;
  next: PackedCandidates;
}

export interface DecoderCalls {
  readLayout(json: string): Promise<Layout>;
  open(layoutJson: string, languages: LanguageFiles[], deferContext?: boolean): Promise<Setup>;
  loadContext(): Promise<void>;
  setLayout(json: string): Promise<Setup>;
  setExtraWords(words: string[]): Promise<void>;
  setLanguage(languages: LanguageFiles[], deferContext?: boolean): Promise<Setup>;
  loadModel(model: ResolvedFile, runtime: RuntimeFiles): Promise<ModelCheck>;
  decode(points: Float64Array, query: Query): Promise<PackedDecodeResult>;
  predict(query: Query): Promise<PackedCandidates>;
  revise(
    previous: PackedCandidates,
    next: PackedCandidates,
    query: Query,
  ): Promise<PackedRevision | null>;
  composeLetter(textBefore: string, codePoint: number): Promise<TextEdit>;
  learn(word: string, context: string, points: Float64Array): Promise<void>;
  suggest(typed: string, taps: Float64Array, query: Query): Promise<PackedSuggestions>;
  learntWords(): Promise<LearntWord[]>;
  forget(word: string): Promise<void>;
  saveProfile(): Promise<string>;
  loadProfile(json: string): Promise<void>;
  clearProfile(): Promise<void>;
}

/**
 * Flattens points to x, y, t triples. A non-number becomes NaN, which the core reports by index.
 */
export function packPoints(points: readonly Partial<Point>[]): Float64Array {
  if (!Array.isArray(points))
    throw new Error(`a swipe must be an array of {x, y, t}, got ${typeof points}`);
  const toNumber = (value: unknown) => (typeof value === "number" ? value : Number.NaN);
  const packed = new Float64Array(3 * points.length);
  for (let i = 0; i < points.length; i++) {
    const point: Partial<Point> | undefined = points[i];
    packed[3 * i] = toNumber(point?.x);
    packed[3 * i + 1] = toNumber(point?.y);
    packed[3 * i + 2] = toNumber(point?.t);
  }
  return packed;
}

const partNames = ["network", "geometry", "length", "frequency", "context", "personal"] as const;

/** Validates and packs a result of `decode`. `name` is the parameter's name. */
export function packCandidates(candidates: readonly Candidate[], name: string): PackedCandidates {
  let words = "";
  const numbers = requireArray(candidates, name, 0, maxCandidateCount).flatMap(
    (candidate, index) => {
      const word = requireString(candidate?.word, `${name}[${index}].word`);
      if (!/^[^\n]+$/.test(word))
        throw new Error(`${name}[${index}].word must be one non-empty line`);
      words += `${word}\n`;
      const parts = partNames.map((part) =>
        requireNumber(candidate.parts?.[part], `${name}[${index}].parts.${part}`),
      );
      return [candidate.score, ...parts];
    },
  );
  return { words, numbers: new Float32Array(numbers) };
}

export function unpackCandidates({ words, numbers }: PackedCandidates): Candidate[] {
  let index = 0;
  const readNumber = () => numbers[index++] as number;
  return words
    .split("\n")
    .slice(0, -1)
    .map((word) => ({
      word,
      score: readNumber(),
      parts: {
        network: readNumber(),
        geometry: readNumber(),
        length: readNumber(),
        frequency: readNumber(),
        context: readNumber(),
        personal: readNumber(),
      },
    }));
}
