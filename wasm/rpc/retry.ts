// The one retry policy for workers: a task whose worker fails is repeated once, on a new worker.
import type { CallTable, Connection } from "./connection.ts";
import { RuntimeStartError, WorkerFailedError } from "./protocol.ts";

/** Runs `task`. If it rejects with an error that needs a new worker, runs `restartAndRetry`. */
export async function retryOnWorkerFailure<T>(
  task: () => Promise<T>,
  restartAndRetry: (error: Error) => Promise<T>,
): Promise<T> {
  try {
    return await task();
  } catch (error) {
    if (!(error instanceof WorkerFailedError || isRuntimeStartError(error))) throw error;
    return restartAndRetry(error as Error);
  }
}

/** Compares the name, since an error loses its class when it is sent from the worker. */
export function isRuntimeStartError(error: unknown): boolean {
  return error instanceof Error && error.name === RuntimeStartError.errorName;
}

/** Applies the retry policy to a worker that holds only caches, and so needs no state restored. */
export class RestartingConnection<Calls extends CallTable<Calls>> {
  readonly #connect: () => Connection<Calls>;
  #connection: Connection<Calls>;
  #isClosed = false;

  constructor(connect: () => Connection<Calls>) {
    this.#connect = connect;
    this.#connection = connect();
  }

  /** `task` may make several calls. A retry repeats all of them. */
  run<T>(task: (connection: Connection<Calls>) => Promise<T>): Promise<T> {
    const connection = this.#connection;
    return retryOnWorkerFailure(
      () => task(connection),
      (error) => {
        if (this.#isClosed) throw error;
        connection.fail(error.message);
        // A concurrent task may have replaced it already.
        if (this.#connection.hasFailed) this.#connection = this.#connect();
        return task(this.#connection);
      },
    );
  }

  close(): void {
    this.#isClosed = true;
    this.#connection.close();
  }
}
