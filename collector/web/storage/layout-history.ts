// The types in this file are stored in IndexedDB, so their property names cannot change.
import type { LayoutJson } from "anyswipe";
import { measureSwipes } from "../capture/measurement.ts";
import { computeSha256 } from "../receipt.ts";
import type { PendingSwipe } from "./donation.ts";
import type { RecordStore } from "./record-store.ts";

/** The totals of the swipes that the donor has approved on one layout. */
export interface LayoutTotals {
  title: string;
  wordCount: number;
  /** The swipes that the donor kept although they were far from their word. */
  outlierCount: number;
  /** The number of measured prompts, and the sum of their words per minute. */
  promptCount: number;
  speedSum: number;
}

const keyPrefix = "layout/";
/** A longer interval between two words is a break, and not part of the typing time. */
const maxWordIntervalMs = 10_000;
const emptyTotals = { wordCount: 0, outlierCount: 0, promptCount: 0, speedSum: 0 };

/** Equal for layouts that have the same letters at the same positions, whatever their names. */
export function serializeKeyPositions({ keys }: LayoutJson): string {
  const positions = keys.map(({ letter, cx, cy }) => `${letter} ${cx.toFixed(3)} ${cy.toFixed(3)}`);
  return positions.sort().join();
}

const getRecordKey = (layout: LayoutJson) =>
  keyPrefix + computeSha256(serializeKeyPositions(layout)).slice(0, 16);

/** Splits `swipes` into runs of consecutive words of one prompt, without a break. */
function splitIntoRuns(swipes: PendingSwipe[]): PendingSwipe[][] {
  const runs: PendingSwipe[][] = [];
  for (const pendingSwipe of swipes) {
    const { session, swipe, task } = pendingSwipe;
    const previous = runs.at(-1)?.at(-1);
    const continuesRun =
      previous?.session.key === session.key &&
      previous.task.index === task.index - 1 &&
      swipe.timestamp - previous.swipe.timestamp <= maxWordIntervalMs;
    if (continuesRun) runs.at(-1)?.push(pendingSwipe);
    else runs.push([pendingSwipe]);
  }
  return runs;
}

/** The layouts that the donor has practiced on this device, with the donor's totals on each. */
export class LayoutHistory {
  readonly #store: RecordStore;

  constructor(store: RecordStore) {
    this.#store = store;
  }

  hasPracticed(layout: LayoutJson): boolean {
    return this.#store.get(getRecordKey(layout)) !== undefined;
  }

  markPracticed(layout: LayoutJson, title: string): void {
    if (!this.hasPracticed(layout))
      this.#store.write([[getRecordKey(layout), { title, ...emptyTotals }]]);
  }

  /** Omits layouts without an approved swipe. */
  listTotals(): LayoutTotals[] {
    return this.#store
      .listKeys(keyPrefix)
      .map((key) => this.#store.get<LayoutTotals>(key) as LayoutTotals)
      .filter(({ wordCount }) => wordCount > 0)
      .sort((a, b) => b.wordCount - a.wordCount);
  }

  /** `swipes` must be in recording order. Those on a layout without a record are not counted. */
  async addSwipes(swipes: PendingSwipe[]): Promise<void> {
    for (const run of splitIntoRuns(swipes)) {
      const key = getRecordKey((run[0] as PendingSwipe).session.layout);
      const { words_per_minute: speed } = await measureSwipes(run);
      const totals = this.#store.get<LayoutTotals>(key);
      if (!totals) continue;
      const updatedTotals: LayoutTotals = {
        title: totals.title,
        wordCount: totals.wordCount + run.length,
        outlierCount: totals.outlierCount + run.filter(({ isOutlier }) => isOutlier).length,
        promptCount: totals.promptCount + (speed ? 1 : 0),
        speedSum: totals.speedSum + (speed ?? 0),
      };
      this.#store.write([[key, updatedTotals]]);
    }
  }

  /** Retains which layouts were practiced. */
  resetTotals(): void {
    const keys = this.#store.listKeys(keyPrefix);
    this.#store.write(
      keys.map((key) => [key, { ...this.#store.get<LayoutTotals>(key), ...emptyTotals }]),
    );
  }
}
