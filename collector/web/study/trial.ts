import type { SessionConfig } from "../capture/recorder.ts";
import type { Figures } from "../protocol.ts";
import type { PendingRecord, Task } from "../storage/donation.ts";
import type { ScheduledTrial } from "./schedule.ts";

export interface TrialResult {
  records: PendingRecord[];
  measure(): Promise<Partial<Figures>>;
}

/** One attempt at a phrase. It stays in memory until it is finished. Dispatches "change". */
export abstract class Trial extends EventTarget {
  readonly position: ScheduledTrial;
  readonly config: SessionConfig;

  constructor(position: ScheduledTrial, config: SessionConfig) {
    super();
    this.position = position;
    this.config = config;
  }

  abstract get canFinish(): boolean;

  abstract finish(): Promise<TrialResult>;

  protected createTask(wordIndex: number): Task {
    const { set, items, text } = this.position.phrase;
    return { set, items, words: text.split(" "), index: wordIndex };
  }

  protected notifyChange(): void {
    this.dispatchEvent(new Event("change"));
  }
}
