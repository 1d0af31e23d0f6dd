// The types in this file are stored in IndexedDB, so their property names cannot change.
import type { Assignment, Design, Figures, TrialPosition } from "../protocol.ts";
import { listScheduledTrials, type ScheduledTrial } from "../study/schedule.ts";
import type { RecordChange, RecordStore } from "./record-store.ts";

export interface Enrollment {
  /** An index into the design's `orders`. */
  order: number;
  /** The answer to the question of familiarity, by condition index. */
  familiarity?: Record<number, string | undefined>;
}

const enrollmentPrefix = "enrollment/";
const completedPrefix = "completed/";
const attemptsPrefix = "attempts/";
const figureNames = ["words_per_minute", "corrected_error_rate", "uncorrected_error_rate"] as const;

function computeMean(values: number[]): number | null {
  return values.length > 0 ? values.reduce((sum, value) => sum + value) / values.length : null;
}

function mapFigures(getValue: (name: keyof Figures) => number | null): Figures {
  return Object.fromEntries(figureNames.map((name) => [name, getValue(name)])) as Figures;
}

/** The participant's order and completed phrases in one design, as far as this device knows them. */
export class Participation {
  readonly design: Design;
  readonly #store: RecordStore;

  constructor(store: RecordStore, design: Design) {
    this.#store = store;
    this.design = design;
  }

  get enrollment(): Enrollment | undefined {
    const enrollment = this.#store.get<Enrollment>(enrollmentPrefix + this.design.id);
    return enrollment && this.design.orders[enrollment.order] && enrollment;
  }

  /** Before enrollment, the first order stands in, since all orders have the same length. */
  get schedule(): ScheduledTrial[] {
    return listScheduledTrials(this.design, this.enrollment?.order ?? 0);
  }

  /** Undefined once the participant has completed the study. */
  get nextTrial(): ScheduledTrial | undefined {
    return this.schedule.find((position) => !this.isCompleted(position));
  }

  isCompleted(position: TrialPosition): boolean {
    return this.#getFigures(position) !== undefined;
  }

  /** The number of attempts at `position` that had any input on this device. */
  getAttemptCount(position: TrialPosition): number {
    return this.#store.get<number>(this.#getPositionKey(attemptsPrefix, position)) ?? 0;
  }

  setAttemptCount(position: TrialPosition, count: number): void {
    if (count !== this.getAttemptCount(position))
      this.#store.write([[this.#getPositionKey(attemptsPrefix, position), count]]);
  }

  updateEnrollment(changes: Partial<Enrollment>): void {
    this.#store.write([[enrollmentPrefix + this.design.id, { ...this.enrollment, ...changes }]]);
  }

  markCompleted(position: TrialPosition, figures: Partial<Figures> = {}): void {
    this.#store.write([this.#createCompletion(position, figures)]);
  }

  /** Adopts the server's order, and adds the phrases that were completed on other devices. */
  applyAssignment({ design, order, completed }: Assignment): void {
    if (design !== this.design.id) return;
    if (order !== this.enrollment?.order) this.updateEnrollment({ order });
    const changes = completed
      .filter((entry) => typeof this.#getFigures(entry)?.words_per_minute !== "number")
      .map((entry) => this.#createCompletion(entry, entry));
    if (changes.length > 0) this.#store.write(changes);
  }

  /** The mean figures of the measured phrases of each completed condition, in schedule order. */
  listConditionFigures(): (Figures & { condition: number })[] {
    const { schedule } = this;
    return [...new Set(schedule.map(({ condition }) => condition))].flatMap((condition) => {
      const trials = schedule.filter((trial) => trial.condition === condition && trial.block > 0);
      if (!trials.every((trial) => this.isCompleted(trial))) return [];
      const means = mapFigures((name) =>
        computeMean(trials.flatMap((trial) => this.#getFigures(trial)?.[name] ?? [])),
      );
      return [{ condition, ...means }];
    });
  }

  /** Deletes the records of every design. */
  clear(): void {
    const keys = [enrollmentPrefix, completedPrefix, attemptsPrefix].flatMap((prefix) =>
      this.#store.listKeys(prefix),
    );
    this.#store.write(keys.map((key) => [key, undefined]));
  }

  #getPositionKey(prefix: string, { condition, block, trial }: TrialPosition): string {
    return `${prefix}${this.design.id}/${condition}/${block}/${trial}`;
  }

  #getFigures(position: TrialPosition): Figures | undefined {
    return this.#store.get<Figures>(this.#getPositionKey(completedPrefix, position));
  }

  #createCompletion(position: TrialPosition, figures: Partial<Figures>): RecordChange {
    return [
      this.#getPositionKey(completedPrefix, position),
      mapFigures((name) => figures[name] ?? null),
    ];
  }
}
