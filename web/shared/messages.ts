import { Labels } from "./labels.ts";
import { getLanguageName } from "./language-name.ts";

const maxListedLetterCount = 8;

/** How Chromium, Safari, Firefox and the download timeout report an unreachable server. */
const networkFailurePattern =
  /failed to fetch|load failed|network ?error|module script failed|error loading dynamically|download stalled/i;

/** Returns a plain-language message if `message` reports a download that failed offline. */
function describeNetworkFailure(message: string, labels: Labels): string | undefined {
  const [, file, cause = ""] = /^could not load (.+?)(?: from \S+)?: (.*)$/is.exec(message) ?? [];
  if (!networkFailurePattern.test(cause)) return undefined;
  return labels.format(file === "the lexicon" ? "lexiconOffline" : "keyboardOffline");
}

/** Formats an error as a sentence for the user, with a capital and final punctuation. */
export function formatErrorMessage(error: unknown, labels = new Labels()): string {
  const original = error instanceof Error ? error.message : String(error);
  const message = describeNetworkFailure(original, labels) ?? original;
  const period = /\p{Sentence_Terminal}$/u.test(message) ? "" : ".";
  return `${message.charAt(0).toUpperCase()}${message.slice(1)}${period}`;
}

export function formatMissingLetters(
  missing: string,
  language: string,
  labels = new Labels(),
): string {
  const letters = [...missing];
  if (letters.length === 0) return "";
  return labels.format(letters.length > maxListedLetterCount ? "missingScript" : "missingLetters", {
    language: getLanguageName(language),
    letters: letters.join(", "),
  });
}
