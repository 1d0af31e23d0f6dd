// Navigation in the schedules of a study's design.
import type { Design, Phrase, TrialPosition } from "../protocol.ts";
import { computeSha256 } from "../receipt.ts";

/** One phrase of a participant's schedule. Block 0 is the practice. */
export interface ScheduledTrial extends TrialPosition {
  phrase: Phrase;
  /** The index of `condition` in the participant's order. */
  conditionRank: number;
  /** The number of phrases in `block`. */
  trialCount: number;
  /** The number of measured blocks in `condition`. */
  blockCount: number;
}

export function listScheduledTrials(design: Design, order: number): ScheduledTrial[] {
  return (design.orders[order] ?? []).flatMap(({ condition, blocks }, conditionRank) =>
    blocks.flatMap((phraseIndices, block) =>
      phraseIndices.map((phraseIndex, trial) => ({
        condition,
        block,
        trial,
        phrase: design.phrases[phraseIndex] as Phrase,
        conditionRank,
        trialCount: phraseIndices.length,
        blockCount: blocks.length - 1,
      })),
    ),
  );
}

/** The order when no server assigns one: the URL's one-based `order`, or else the receipt's hash. */
export function chooseFallbackOrder({ orders }: Design, receipt: string): number {
  const requestedOrder = Number(new URLSearchParams(location.search).get("order")) - 1;
  if (orders[requestedOrder]) return requestedOrder;
  return Number.parseInt(computeSha256(receipt).slice(0, 8), 16) % orders.length;
}
