import { reviewBatchSize } from "./capture/capture-session.ts";
import type { Study } from "./protocol.ts";
import { listScheduledTrials } from "./study/schedule.ts";

/** Includes reading the word, and correcting or reviewing it. */
const secondsPerWord = 3;
const secondsPerPhrase = 3;
/** The consent, the setup and the receipt. */
const fixedSeconds = 60;

function estimateTaskSeconds({ design, quota }: Study): number {
  if (!design) return secondsPerWord * (quota ?? reviewBatchSize);
  return listScheduledTrials(design, 0).reduce(
    (sum, { phrase }) => sum + secondsPerPhrase + secondsPerWord * phrase.text.split(" ").length,
    0,
  );
}

/** The time for the study's schedule or its quota, or else for the swipes up to the first review. */
export function estimateDurationMinutes(study: Study): number {
  return Math.ceil((fixedSeconds + estimateTaskSeconds(study)) / 60);
}
