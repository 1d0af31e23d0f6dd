import { measureTrial } from "../capture/measurement.ts";
import { getOrientation, type Recorder, type SessionConfig } from "../capture/recorder.ts";
import type { TrialEvent } from "../protocol.ts";
import { generateKey } from "../receipt.ts";
import type { PendingTrial } from "../storage/donation.ts";
import type { ScheduledTrial } from "./schedule.ts";
import type { TranscriptionKeyboard } from "./transcription-keyboard.ts";
import { Trial, type TrialResult } from "./trial.ts";

/** The limits of the HTTP API. */
const maxEventCount = 1000;
export const maxTranscriptionLength = 1000;

/** A phrase that the participant copies with the live decoder. */
export class TranscriptionTrial extends Trial {
  /** The number of abandoned attempts, which have made the phrase familiar. */
  readonly restartCount: number;
  readonly #keyboard: TranscriptionKeyboard;
  readonly #recorder: Recorder;
  readonly #events: TrialEvent[];

  constructor(
    position: ScheduledTrial,
    config: SessionConfig,
    recorder: Recorder,
    keyboard: TranscriptionKeyboard,
    restartCount: number,
  ) {
    super(position, config);
    this.restartCount = restartCount;
    this.#recorder = recorder;
    this.#keyboard = keyboard;
    this.#events = keyboard.startLog();
  }

  get canFinish(): boolean {
    return this.isLogFull || Boolean(this.#events.at(-1)?.text.trim());
  }

  get hasInput(): boolean {
    return this.#events.length > 0;
  }

  get isLogFull(): boolean {
    return this.#events.length >= maxEventCount;
  }

  /** Includes the inputs that are still being decoded. */
  async finish(): Promise<TrialResult> {
    const { pointer } = this.#keyboard;
    const session = this.#recorder.getSession(this.config, pointer, this.#keyboard.measureBoard());
    await this.#keyboard.waitUntilIdle();
    this.#keyboard.startLog();
    const { block, trial, phrase } = this.position;
    const events = this.#events.slice(0, maxEventCount);
    const record: PendingTrial = {
      stage: "ready",
      task: this.createTask(0),
      session,
      trial: {
        key: generateKey(),
        block,
        trial,
        prompt: { set: phrase.set, items: phrase.items },
        orientation: getOrientation(),
        events,
        ...(this.restartCount > 0 && { restarts: this.restartCount }),
      },
    };
    return {
      records: [record],
      measure: () => measureTrial({ presented: phrase.text, events, language: session.language }),
    };
  }
}
