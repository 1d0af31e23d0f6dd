// The messages between a `Connection` and its worker, and the errors that need a new worker.

/** `call` is the name of a method of the worker's service. */
export interface Request {
  id: number;
  call: string;
  args: unknown[];
}

export type Reply =
  { id: number; result: unknown } | { id: number; error: { name: string; message: string } };

/** ONNX Runtime starts at most once in a worker, so only a new decoder can try again. */
export class RuntimeStartError extends Error {
  static readonly errorName = "RuntimeStartError";
  override name = RuntimeStartError.errorName;
}

/** The worker crashed, could not start or timed out. Its connection is closed permanently. */
export class WorkerFailedError extends Error {
  override name = "WorkerFailedError";
}

/** Sent by a worker every second while a call is pending, and before it blocks for a long time. */
export interface Heartbeat {
  /** The client must allow at least this much inactivity, until the next heartbeat. */
  minTimeoutMs: number;
}
