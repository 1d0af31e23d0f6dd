import { startToolsWorker, type ToolsConnection } from "./tools-connection.ts";

/** Including the primary worker. Each has its own lexicon and ONNX Runtime. */
const maxWorkerCount = 8;
/** The helpers are terminated after this idle time, to release their memory. */
const idleTimeoutMs = 5000;

function getMaxHelperCount(): number {
  // `deviceMemory` is in gigabytes, and only Chromium has it.
  const { hardwareConcurrency = 1, deviceMemory = maxWorkerCount } = navigator as Navigator & {
    deviceMemory?: number;
  };
  return Math.floor(Math.min(hardwareConcurrency, deviceMemory, maxWorkerCount)) - 1;
}

/** Additional tools workers, one for each other core, which concurrent scores share. */
export class HelperPool {
  #connections: ToolsConnection[] = [];
  #userCount = 0;
  #idleTimer: ReturnType<typeof setTimeout> | undefined;

  /** Runs `task` with at most `maxCount` helpers, and starts those that are not running. */
  async withHelpers<T>(maxCount: number, task: (helpers: ToolsConnection[]) => Promise<T>) {
    const count = Math.max(0, Math.min(maxCount, getMaxHelperCount()));
    this.#connections = this.#connections.filter(({ hasFailed }) => !hasFailed);
    while (this.#connections.length < count) this.#connections.push(startToolsWorker());
    clearTimeout(this.#idleTimer);
    this.#userCount++;
    try {
      return await task(this.#connections.slice(0, count));
    } finally {
      if (--this.#userCount === 0 && this.#connections.length > 0) {
        this.#idleTimer = setTimeout(() => this.close(), idleTimeoutMs);
        this.#idleTimer.unref?.(); // lets Node exit
      }
    }
  }

  close(): void {
    clearTimeout(this.#idleTimer);
    for (const connection of this.#connections.splice(0)) connection.close();
  }
}
