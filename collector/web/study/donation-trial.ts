import type { Stroke } from "../capture/capture-keyboard.ts";
import { measureSwipes } from "../capture/measurement.ts";
import type { Recorder, SessionConfig } from "../capture/recorder.ts";
import { checkIsOutlier, describeInvalidStroke } from "../capture/stroke-validation.ts";
import { getTaskWord, type PendingSwipe, type Task } from "../storage/donation.ts";
import { getText } from "../texts.ts";
import type { ScheduledTrial } from "./schedule.ts";
import { Trial, type TrialResult } from "./trial.ts";

/** A phrase whose words are prompted one by one, and swiped without a decoder. */
export class DonationTrial extends Trial {
  /** A comment on the last stroke. It never pauses the trial, which is timed. */
  hint = "";
  readonly #recorder: Recorder;
  readonly #swipes: PendingSwipe[] = [];

  constructor(position: ScheduledTrial, config: SessionConfig, recorder: Recorder) {
    super(position, config);
    this.#recorder = recorder;
  }

  /** The next word. Its index is past the last word once all have been swiped. */
  get task(): Task {
    return this.createTask(this.#swipes.length);
  }

  get canUndo(): boolean {
    return this.#swipes.length > 0;
  }

  get canFinish(): boolean {
    return this.#swipes.length === this.task.words.length;
  }

  async recordStroke(stroke: Stroke): Promise<void> {
    if (this.canFinish) return;
    const { task, config } = this;
    const errorMessage = describeInvalidStroke(stroke, task);
    if (errorMessage) return this.#showHint(errorMessage);
    const pendingSwipe = this.#recorder.recordSwipe(stroke, task, config);
    this.#swipes.push(pendingSwipe);
    this.#showHint("");
    if ((await checkIsOutlier(stroke, task, config)) && this.#swipes.at(-1) === pendingSwipe)
      this.#showHint(getText("study_far", { word: getTaskWord(task) }));
  }

  undo(): void {
    this.#swipes.pop();
    this.#showHint("");
  }

  async finish(): Promise<TrialResult> {
    const { block, trial } = this.position;
    const records = this.#swipes.map(
      (pendingSwipe): PendingSwipe => ({
        ...pendingSwipe,
        stage: "ready",
        swipe: { ...pendingSwipe.swipe, block, trial },
      }),
    );
    return { records, measure: () => measureSwipes(records) };
  }

  #showHint(hint: string): void {
    this.hint = hint;
    this.notifyChange();
  }
}
