/** How long a download, or a worker with a pending call, may be inactive. */
export const defaultTimeoutMs = 30_000;
const tickMs = 1000;

/**
 * An inactivity timeout. It counts interval ticks and not elapsed time: a phone freezes a page in
 * the background, and a single timer would fire on resuming, before any queued message is delivered.
 */
export class Watchdog {
  readonly #onTimeout: () => void;
  readonly #getTimeoutMs: () => number;
  #timer: ReturnType<typeof setInterval> | undefined;
  #inactiveMs = 0;

  constructor(onTimeout: () => void, getTimeoutMs = () => defaultTimeoutMs) {
    this.#onTimeout = onTimeout;
    this.#getTimeoutMs = getTimeoutMs;
  }

  /** Does nothing if it is already running. */
  start(): void {
    if (this.#timer !== undefined) return;
    this.resetTimeout();
    this.#timer = setInterval(() => {
      this.#inactiveMs += tickMs;
      if (this.#inactiveMs >= this.#getTimeoutMs()) this.#onTimeout();
    }, tickMs);
  }

  resetTimeout(): void {
    this.#inactiveMs = 0;
  }

  stop(): void {
    clearInterval(this.#timer);
    this.#timer = undefined;
  }
}
