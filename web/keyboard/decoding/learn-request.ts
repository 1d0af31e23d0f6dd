import type { Candidate, Decoder, LearnOptions } from "../../../wasm/decoder/index.ts";
import type { Position } from "../../shared/board/keys.ts";

export interface LearnRequest extends LearnOptions {
  word: string;
  /** `word` in lower case, if it may be capitalized only because it starts a sentence. */
  uncapitalized?: string;
  /**
   * Whether `word` was tapped and not confirmed. It is then learned only if it has no correction.
   */
  mayBeTypo?: boolean;
  taps?: readonly Position[];
}

export interface ResolvedSpelling {
  spelling: string;
  /** Whether neither the lexicon nor the profile had the word. */
  isNew: boolean;
}

const candidateCount = 10;

/** Returns the spelling to learn for `request`, or undefined if its word is a typo. */
async function resolveSpelling(
  decoder: Decoder,
  { word, uncapitalized, mayBeTypo, context, taps }: LearnRequest,
): Promise<ResolvedSpelling | undefined> {
  if (!mayBeTypo && !uncapitalized) return { spelling: word, isNew: false };
  const suggestions = await decoder.suggest(word, { context, taps, count: candidateCount });
  if (mayBeTypo && suggestions.correction) return undefined;
  // If both forms are words, as "May" and "may" are, the more frequent one is learned. The context
  // score is ignored, since it favors a capital at the start of a sentence.
  const getScore = ({ parts }: Candidate) => parts.frequency + parts.personal;
  const [bestMatch, other] = suggestions.candidates
    .filter((candidate) => [word, uncapitalized].includes(candidate.word))
    .sort((a, b) => getScore(b) - getScore(a));
  return { spelling: bestMatch && other ? bestMatch.word : word, isNew: !suggestions.isWord };
}

/** Adds the word of `request` to the decoder's profile. Resolves to undefined if it is a typo. */
export async function learnWord(
  decoder: Decoder,
  request: LearnRequest,
): Promise<ResolvedSpelling | undefined> {
  const resolved = await resolveSpelling(decoder, request);
  const { context, points } = request;
  if (resolved) await decoder.learn(resolved.spelling, { context, points });
  return resolved;
}
