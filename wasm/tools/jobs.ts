import type { RestartingConnection } from "../rpc/retry.ts";
import type { ToolCalls } from "./protocol.ts";
import type { ToolsConnection } from "./tools-connection.ts";
import type { Job } from "./types.ts";

/** Rejects as soon as `signal` is aborted. `task` must then stop and free its job by itself. */
export function runAbortable<Result>(
  worker: RestartingConnection<ToolCalls>,
  signal: AbortSignal | undefined,
  task: (connection: ToolsConnection) => Promise<Result>,
): Promise<Result> {
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    const handleAbort = () => reject(signal?.reason);
    signal?.addEventListener("abort", handleAbort);
    worker
      .run(task)
      .then(resolve, reject)
      .finally(() => signal?.removeEventListener("abort", handleAbort));
  });
}

/** Runs a job to its end one time slice at a time, so that other calls run between slices. */
export async function runSlices<Result>(
  connection: ToolsConnection,
  jobId: number,
  { signal, onProgress }: Job<Result>,
): Promise<Result> {
  try {
    for (;;) {
      signal?.throwIfAborted();
      const { partialResult, progress, isLast } = await connection.call("advanceJob", jobId);
      signal?.throwIfAborted();
      onProgress?.(partialResult as Result, progress);
      if (isLast) return partialResult as Result;
    }
  } finally {
    // This rejects only if the worker has terminated, which also frees the job.
    connection.call("endJob", jobId).catch(() => {});
  }
}
