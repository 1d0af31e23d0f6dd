// The donor's own figures. The core computes them, as it does the operator's results.
import type { Trial } from "anyswipe/tools";
import type { Figures } from "../protocol.ts";
import { getTaskWord, type PendingSwipe } from "../storage/donation.ts";
import { getTools } from "./tools.ts";

/** Returns no figures if the tools cannot be loaded, because the donation matters more. */
export function measureTrial(trial: Trial): Promise<Partial<Figures>> {
  return getTools()
    .measureTrials([trial])
    .catch(() => ({}));
}

/** The speed of `swipes`, which are of one prompt. Prompted swipes have no error rates. */
export async function measureSwipes(swipes: PendingSwipe[]): Promise<Partial<Figures>> {
  const words = swipes.map(({ task }) => getTaskWord(task));
  const events = swipes.map(({ swipe: { data, timestamp } }, index) => ({
    type: "swipe" as const,
    start: data[0]?.t ?? timestamp,
    t: data.at(-1)?.t ?? timestamp,
    text: words.slice(0, index + 1).join(" "),
  }));
  const { words_per_minute = null } = await measureTrial({ presented: words.join(" "), events });
  return { words_per_minute };
}
