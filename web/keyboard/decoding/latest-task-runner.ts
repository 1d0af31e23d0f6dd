type Task = (isCurrent: () => boolean) => Promise<void>;

/** Runs one task at a time. Of the tasks submitted meanwhile, only the latest is run. */
export class LatestTaskRunner {
  readonly #minIntervalMs: number;
  #pendingTask: Task | undefined;
  #isBusy = false;
  #cancellationCount = 0;

  /** `minIntervalMs` is the minimum time from the end of one task to the start of the next. */
  constructor(minIntervalMs: number) {
    this.#minIntervalMs = minIntervalMs;
  }

  run(task: Task): void {
    this.#pendingTask = task;
    if (!this.#isBusy) this.#runPendingTasks();
  }

  /** Discards the pending task, and makes the running task's `isCurrent` return false. */
  cancel(): void {
    this.#pendingTask = undefined;
    this.#cancellationCount++;
  }

  async #runPendingTasks(): Promise<void> {
    this.#isBusy = true;
    for (let task = this.#pendingTask; task; task = this.#pendingTask) {
      this.#pendingTask = undefined;
      const cancellationCount = this.#cancellationCount;
      await task(() => cancellationCount === this.#cancellationCount).catch(reportError);
      if (this.#minIntervalMs > 0)
        await new Promise((resolve) => setTimeout(resolve, this.#minIntervalMs));
    }
    this.#isBusy = false;
  }
}
