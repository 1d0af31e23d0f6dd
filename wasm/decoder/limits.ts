// Size limits for all TypeScript code. The first four are those of core/base/limits.h, and the
// package's limits test fails if they differ.

export const maxSwipePointCount = 10_000;
export const maxLayoutKeyCount = 256;
export const maxLayoutBytes = 1_000_000;
/** In letters. */
export const maxWordLength = 64;
/** After decompression. The bundled model is under 1 MB. */
export const maxModelBytes = 64_000_000;
/** The languages of one decoder. Each adds to the time of every decode. */
export const maxLanguageCount = 4;
export const maxExtraWordCount = 100_000;
export const maxCandidateCount = 1000;
