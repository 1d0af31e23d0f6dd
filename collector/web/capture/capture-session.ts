import { type Donation, getTaskWord, type PendingSwipe, type Task } from "../storage/donation.ts";
import { getText } from "../texts.ts";
import type { Stroke } from "./capture-keyboard.ts";
import type { Prompter, PromptMode } from "./prompter.ts";
import { matchesConfig, Recorder, type SessionConfig } from "./recorder.ts";
import { checkIsOutlier, describeInvalidStroke, listTaskLetters } from "./stroke-validation.ts";

/** With at least this many drafts, the review opens at the end of the current prompt. */
export const reviewBatchSize = 20;
const minQueuedTaskCount = 8;

/** One undoable action: either skipped tasks, or one task with its recorded swipe. */
interface UndoStep {
  tasks: Task[];
  pendingSwipe?: PendingSwipe;
}

function hasPracticeLength(task: Task): boolean {
  const { length } = listTaskLetters(task);
  return length >= 4 && length <= 7;
}

/**
 * The queue of words to swipe under one SessionConfig, with its undo stack. Dispatches "change",
 * "practiced" when the practice word ends, and "review" when the review screen should open. It can
 * span several of the protocol's sessions, which Recorder creates.
 */
export class CaptureSession extends EventTarget {
  readonly config: SessionConfig;
  readonly mode: PromptMode;
  /** A stored swipe that is far from its word. Recording pauses until it is accepted or undone. */
  outlierSwipe: PendingSwipe | undefined;
  /** Explains why the last stroke was ignored. The next action clears it. */
  hint = "";
  /** Why the last attempt to refill the queue failed. */
  errorMessage = "";
  readonly #donation: Donation;
  readonly #prompter: Prompter;
  readonly #quota: number;
  readonly #recorder = new Recorder();
  readonly #queue: Task[] = [];
  #undoStack: UndoStep[];
  #practiceTask: Task | undefined;
  #redoTask: Task | undefined;
  #pendingRefill: Promise<void> | undefined;

  constructor(
    config: SessionConfig,
    mode: PromptMode,
    donation: Donation,
    prompter: Prompter,
    quota: number,
  ) {
    super();
    this.config = config;
    this.mode = mode;
    this.#donation = donation;
    this.#prompter = prompter;
    this.#quota = quota;
    const drafts = donation
      .listDrafts()
      .filter((pendingSwipe) => matchesConfig(pendingSwipe, config));
    this.#undoStack = drafts.map((pendingSwipe) => ({ tasks: [pendingSwipe.task], pendingSwipe }));
  }

  /** The word that is displayed. */
  get task(): Task | undefined {
    return this.#practiceTask ?? this.outlierSwipe?.task ?? this.#queue[0];
  }

  get isPracticing(): boolean {
    return this.#practiceTask !== undefined;
  }

  get isRecording(): boolean {
    if (this.isPracticing || this.outlierSwipe) return false;
    return this.#queue.length > 0 && this.#donation.swipeCount < this.#quota;
  }

  get canUndo(): boolean {
    return this.#listUndoableSteps().length > 0;
  }

  /** Requests more tasks if fewer than `minQueuedTaskCount` remain. */
  async refillQueue(): Promise<void> {
    if (this.#queue.length >= minQueuedTaskCount) return;
    this.#pendingRefill ??= this.#prompter
      .chooseTasks(this.config, this.mode)
      .then((tasks) => {
        this.#queue.push(...tasks);
        this.errorMessage = "";
      })
      .catch((error: Error) => {
        this.errorMessage = error.message;
      })
      .finally(() => {
        this.#pendingRefill = undefined;
        this.dispatchEvent(new Event("change"));
      });
    await this.#pendingRefill;
  }

  /** Prompts for a word that is not recorded. It comes from the end of the queue. */
  startPractice(): void {
    const task = this.#queue.findLast(hasPracticeLength) ?? this.#queue.at(-1);
    if (!task) return;
    const word = getTaskWord(task).replace(/^\p{P}+|\p{P}+$/gu, "");
    this.#practiceTask = { ...task, words: [word], index: 0 };
  }

  endPractice(hint = ""): void {
    this.#practiceTask = undefined;
    this.dispatchEvent(new Event("practiced"));
    this.#notifyChange(hint);
  }

  async recordStroke(stroke: Stroke): Promise<void> {
    const { task } = this;
    if (!task || !(this.isRecording || this.isPracticing)) return;
    const errorMessage = describeInvalidStroke(stroke, task);
    if (errorMessage) return this.#notifyChange(errorMessage);
    if (this.isPracticing) {
      const isOutlier = await checkIsOutlier(stroke, task, this.config);
      if (task !== this.#practiceTask) return;
      if (isOutlier) return this.#notifyChange(getText("practice_again"));
      return this.endPractice(getText("practice_done"));
    }

    const pendingSwipe = this.#recorder.recordSwipe(stroke, task, this.config);
    this.#donation.addRecords([pendingSwipe]);
    this.#undoStack.push({ tasks: this.#queue.splice(0, 1), pendingSwipe });
    this.#notifyChange();
    const isOutlier = await checkIsOutlier(stroke, task, this.config);
    if (this.#undoStack.at(-1)?.pendingSwipe !== pendingSwipe) return;
    if (isOutlier) this.outlierSwipe = pendingSwipe;
    else this.#requestReviewIfDue(task);
    this.#notifyChange();
  }

  /** Retains `outlierSwipe` and resumes recording. */
  acceptOutlier(): void {
    const task = this.outlierSwipe?.task;
    if (this.outlierSwipe) this.#donation.markOutlier(this.outlierSwipe);
    this.outlierSwipe = undefined;
    this.#requestReviewIfDue(task);
    this.#notifyChange();
  }

  skipWord(): void {
    this.#skipTasks(1);
  }

  skipPrompt(): void {
    const words = this.task?.words;
    const promptEndIndex = this.#queue.findIndex(
      (task) => task.words !== words || task === this.#redoTask,
    );
    this.#skipTasks(promptEndIndex < 0 ? this.#queue.length : Math.max(promptEndIndex, 1));
  }

  undo(): void {
    if (this.isPracticing) return;
    this.#undoStack = this.#listUndoableSteps();
    const step = this.#undoStack.pop();
    if (step?.pendingSwipe) this.#donation.removeRecords([step.pendingSwipe]);
    this.#queue.unshift(...(step?.tasks ?? []));
    this.outlierSwipe = undefined;
    this.#notifyChange();
  }

  /** Deletes `pendingSwipe` and prompts for its word again. The review reopens after that word. */
  redoSwipe(pendingSwipe: PendingSwipe): void {
    this.#donation.removeRecords([pendingSwipe]);
    this.#practiceTask = undefined;
    this.#redoTask = pendingSwipe.task;
    this.#queue.unshift(pendingSwipe.task);
    this.outlierSwipe = undefined;
    this.#notifyChange();
  }

  /** Clears the undo stack, because approved swipes cannot be undone. */
  closeBatch(): void {
    this.#undoStack = [];
    this.outlierSwipe = undefined;
  }

  #skipTasks(count: number): void {
    const tasks = this.#queue.splice(0, count);
    this.#undoStack.push({ tasks });
    this.#requestReviewIfDue(tasks.at(-1));
    this.#notifyChange();
  }

  /** Omits steps whose swipe was removed in the review or sent from another tab. */
  #listUndoableSteps(): UndoStep[] {
    const drafts = new Set(this.#donation.listDrafts().map(({ swipe }) => swipe.key));
    return this.#undoStack.filter(
      ({ pendingSwipe }) => !pendingSwipe || drafts.has(pendingSwipe.swipe.key),
    );
  }

  #requestReviewIfDue(completedTask: Task | undefined): void {
    if (!completedTask) return;
    const endsPrompt = completedTask.index === completedTask.words.length - 1;
    const endsBatch = endsPrompt && this.#donation.listDrafts().length >= reviewBatchSize;
    if (endsBatch || completedTask === this.#redoTask || this.#donation.swipeCount >= this.#quota) {
      this.#redoTask = undefined;
      this.dispatchEvent(new Event("review"));
    }
  }

  #notifyChange(hint = ""): void {
    this.hint = hint;
    this.refillQueue();
    this.dispatchEvent(new Event("change"));
  }
}
