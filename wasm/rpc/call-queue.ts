/** Runs asynchronous tasks serially, in order. A rejected task does not block later ones. */
export class CallQueue {
  #tail: Promise<unknown> = Promise.resolve();

  enqueue<T>(task: () => T | Promise<T>): Promise<T> {
    const result = this.#tail.then(task);
    this.#tail = result.catch(() => {});
    return result;
  }
}
