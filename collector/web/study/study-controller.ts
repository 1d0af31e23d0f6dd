import { type LayoutJson, readLayout } from "anyswipe";
import { requestPersistentStorage } from "../../../web/site/common/storage/persistent-storage.ts";
import { CaptureKeyboard } from "../capture/capture-keyboard.ts";
import { Recorder, type SessionConfig } from "../capture/recorder.ts";
import type { PageContext } from "../page-context.ts";
import type { Answers, Condition } from "../protocol.ts";
import type { Participation } from "../storage/participation.ts";
import { getText, LocalizedError } from "../texts.ts";
import { applyBoardSize, type SizedBoard, sizeBoard } from "./board-size.ts";
import { DonationTrial } from "./donation-trial.ts";
import { EnrollmentClient } from "./enrollment-client.ts";
import type { ScheduledTrial } from "./schedule.ts";
import { TranscriptionKeyboard } from "./transcription-keyboard.ts";
import { TranscriptionTrial } from "./transcription-trial.ts";
import type { Trial } from "./trial.ts";

type Dependencies = Pick<
  PageContext,
  "documents" | "study" | "donation" | "preferences" | "outbox" | "view"
>;

/** The condition that is on screen, with its keyboard. */
export interface ActiveCondition {
  index: number;
  title: string;
  condition: Condition;
  board: SizedBoard;
  keyboard: CaptureKeyboard | TranscriptionKeyboard;
}

const defaultPlacement = { width: 100, height: 100, position: "centre" } as const;

/**
 * Leads a participant through the schedule. A briefing precedes each block, and the home screen
 * follows each condition.
 */
export class StudyController {
  readonly participation: Participation;
  readonly enrollmentClient: EnrollmentClient;
  activeCondition: ActiveCondition | undefined;
  trial: Trial | undefined;
  readonly #context: Dependencies;
  readonly #recorder = new Recorder();
  #isFinishingTrial = false;

  constructor(context: Dependencies, participation: Participation) {
    const { view } = context;
    this.#context = context;
    this.participation = participation;
    this.enrollmentClient = new EnrollmentClient(context, participation);
    view.addEventListener("navigate", () => {
      if (view.screen !== "trial") this.trial = undefined;
    });
  }

  /** An enrolled participant may finish after the study has reached its goal. */
  get canContinue(): boolean {
    const { enrollment, nextTrial } = this.participation;
    return nextTrial !== undefined && (enrollment !== undefined || !this.#context.study.closed);
  }

  /** The optional answers. That on familiarity belongs to the active condition. */
  get answers(): Answers {
    const familiarity =
      this.participation.enrollment?.familiarity?.[this.activeCondition?.index ?? -1];
    return { ...this.#context.preferences.current.answers, familiarity };
  }

  /** The condition's name or, if that is only its layout's identifier, the layout's title. */
  getConditionTitle(index: number): string {
    const condition = this.participation.design.conditions[index] as Condition;
    const { name, title } = this.#getLayoutJson(condition);
    return (name === condition.name && title) || condition.name;
  }

  updateAnswers({ familiarity, ...answers }: Answers): void {
    const { activeCondition, participation } = this;
    if (!activeCondition) return;
    this.#context.preferences.update({ answers });
    participation.updateEnrollment({
      familiarity: {
        ...participation.enrollment?.familiarity,
        [activeCondition.index]: familiarity,
      },
    });
  }

  /** Opens the first of the consent, the receipt and the next briefing that is still due. */
  async continueStudy(): Promise<void> {
    const { donation, view } = this.#context;
    if (!donation.hasAgreed) return view.show("consent");
    // Enrollment sends the receipt, which the participant needs for withdrawing from then on.
    if (!donation.donor?.hasReceipt) return view.show("receipt");
    requestPersistentStorage();
    if (view.screen !== "home") view.show("home");
    await view.runAction(async () => {
      await this.enrollmentClient.enroll();
      const { enrollment, nextTrial } = this.participation;
      if (!enrollment || !nextTrial) return;
      this.#storePromptSets();
      const activeCondition = await this.#loadCondition(nextTrial.condition);
      if (!donation.hasAgreed || view.screen !== "home" || view.dialog) return;
      this.activeCondition = activeCondition;
      view.show("briefing");
    });
  }

  startTrial(): void {
    const { donation, view } = this.#context;
    const { activeCondition } = this;
    const { nextTrial } = this.participation;
    // Another tab or device may have completed the condition.
    if (!activeCondition || nextTrial?.condition !== activeCondition.index || !donation.hasAgreed) {
      view.show("home");
      return;
    }
    const { keyboard } = activeCondition;
    const config = this.#createSessionConfig(activeCondition);
    const restartCount = this.participation.getAttemptCount(nextTrial);
    view.show("trial");
    this.trial =
      keyboard instanceof TranscriptionKeyboard
        ? new TranscriptionTrial(nextTrial, config, this.#recorder, keyboard, restartCount)
        : new DonationTrial(nextTrial, config, this.#recorder);
    this.trial.addEventListener("change", () => view.notifyChange());
  }

  /** Stores and submits the current trial, and opens what follows it. */
  async finishTrial(): Promise<void> {
    const { donation, outbox, study } = this.#context;
    const { participation, trial } = this;
    if (!trial?.canFinish || this.#isFinishingTrial) return;
    const receipt = donation.donor?.receipt;
    this.#isFinishingTrial = true;
    const { records, measure } = await trial.finish().finally(() => {
      this.#isFinishingTrial = false;
    });
    if (receipt !== donation.donor?.receipt) return;
    donation.addRecords(records);
    participation.markCompleted(trial.position);
    if (trial === this.trial) this.#advanceFrom(trial.position);
    if (study.collects) outbox.synchronize();
    const figures = await measure();
    // The device may have been cleared during the measurement.
    if (participation.isCompleted(trial.position))
      participation.markCompleted(trial.position, figures);
  }

  #advanceFrom({ condition, block }: ScheduledTrial): void {
    const { view } = this.#context;
    const { nextTrial } = this.participation;
    if (nextTrial?.condition !== condition) view.show("home");
    else if (nextTrial.block !== block) view.show("briefing");
    else this.startTrial();
  }

  #createSessionConfig({ index, condition }: ActiveCondition): SessionConfig {
    const { study } = this.#context;
    return {
      consent: study.consent,
      language: condition.language,
      layout: this.#getLayoutJson(condition),
      answers: this.answers,
      study: { condition: index, order: this.participation.enrollment?.order ?? 0 },
    };
  }

  #getLayoutJson(condition: Condition): LayoutJson {
    return this.#context.study.layouts?.[condition.layout] ?? { keys: [] };
  }

  /** A saved file contains its prompt sets, and may be saved offline. */
  #storePromptSets(): void {
    for (const set of new Set(this.participation.design.phrases.map(({ set }) => set)))
      this.#context.documents.loadDocument(set).catch(() => {});
  }

  async #loadCondition(index: number): Promise<ActiveCondition> {
    const { conditions, task } = this.participation.design;
    const condition = conditions[index] as Condition;
    const isTranscription = task === "transcription";
    try {
      const layout = await readLayout(this.#getLayoutJson(condition));
      const board = sizeBoard(layout, condition, isTranscription);
      const keyboard = isTranscription
        ? await this.#createTranscriptionKeyboard(board, condition)
        : this.#createCaptureKeyboard(board);
      applyBoardSize(keyboard.element, board);
      return { index, title: this.getConditionTitle(index), condition, board, keyboard };
    } catch {
      throw new LocalizedError(getText("study_keyboard_failed"));
    }
  }

  async #createTranscriptionKeyboard({ layout }: SizedBoard, { language }: Condition) {
    const keyboard = await TranscriptionKeyboard.create(language);
    keyboard.element.showLayout(layout);
    keyboard.onChange = () => {
      const { trial } = this;
      if (trial instanceof TranscriptionTrial && trial.hasInput) {
        this.participation.setAttemptCount(trial.position, trial.restartCount + 1);
        if (trial.isLogFull) this.finishTrial();
      }
      this.#context.view.notifyChange();
    };
    return keyboard;
  }

  #createCaptureKeyboard({ layout }: SizedBoard): CaptureKeyboard {
    const keyboard = new CaptureKeyboard();
    const getTrial = () => (this.trial instanceof DonationTrial ? this.trial : undefined);
    keyboard.setLayout(layout, defaultPlacement);
    keyboard.onStroke = (stroke) => getTrial()?.recordStroke(stroke);
    keyboard.onBackspace = () => getTrial()?.undo();
    return keyboard;
  }
}
