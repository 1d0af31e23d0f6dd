/** The fallback for a hidden page, which gets no animation frames. */
const maxDelayMs = 100;

/** Defers callbacks until the next frame has been painted, so that they do not delay that frame. */
export class PaintScheduler {
  #deferred: Set<() => void> | undefined;

  /** Makes `run` defer its callbacks from now until the next frame has been painted. */
  deferUntilPaint(): void {
    if (this.#deferred) return;
    const deferred = new Set<() => void>();
    this.#deferred = deferred;
    const runDeferred = () => {
      if (this.#deferred !== deferred) return;
      this.#deferred = undefined;
      for (const callback of deferred) callback();
    };
    requestAnimationFrame(() => setTimeout(runDeferred));
    setTimeout(runDeferred, maxDelayMs);
  }

  /** Runs `callback` now, or defers it. A callback that is deferred several times runs once. */
  run(callback: () => void): void {
    if (this.#deferred) this.#deferred.add(callback);
    else callback();
  }
}
