// The client side of the RPC to a worker. serve-rpc.ts is the worker's side.
import { trimNativeHeap } from "./native-heap.ts";
import { type Heartbeat, type Reply, WorkerFailedError } from "./protocol.ts";
import { defaultTimeoutMs, Watchdog } from "./watchdog.ts";

/** A worker's script in dist/. */
export interface WorkerScript {
  /** Names the worker's owner in error messages: "the decoder". */
  ownerName: string;
  /** The script's relative URL, for Node. */
  file: string;
  /** For browsers. Bundlers detect a worker only if its URL is a literal in `new Worker(…)`. */
  start(): Worker;
}

/** Maps the name of each call to its signature. */
export type CallTable<Calls> = Record<keyof Calls, (...args: never[]) => unknown>;

/** The members that a browser's `Worker` and Node's have in common. */
interface WorkerThread {
  postMessage(message: unknown): void;
  /** Returns a promise only in Node. */
  terminate(): unknown;
  /** In Node, these set whether the thread keeps the process alive. */
  ref?(): void;
  unref?(): void;
}

function startThread(
  script: WorkerScript,
  onMessage: (message: Reply | Heartbeat) => void,
  onError: (cause: string) => void,
): WorkerThread {
  // Node can have a global Worker too, but like any server runtime it has no `location`.
  if (typeof Worker === "undefined" || typeof location === "undefined") {
    // Unlike an import, getBuiltinModule is ignored by bundlers.
    const threads = process.getBuiltinModule("node:worker_threads");
    const baseUrl = import.meta.url; // if this were inlined, webpack would try to resolve the URL
    return new threads.Worker(new URL(script.file, baseUrl), {
      execArgv: ["--disable-warning=ExperimentalWarning"], // for FFI in native-heap.ts
      // The default would grow by tens of megabytes, although a call's objects are short-lived.
      resourceLimits: { maxYoungGenerationSizeMb: 3 },
    })
      .on("message", onMessage)
      .on("error", (error: Error) => onError(error.message));
  }
  const worker = script.start();
  worker.onmessage = (event) => onMessage(event.data);
  worker.onerror = (event) => {
    event.preventDefault(); // otherwise the page would also report it as an uncaught error
    onError(event.message || "the worker script could not be loaded");
  };
  return worker;
}

async function terminateThread(thread: WorkerThread): Promise<void> {
  const exit = thread.terminate();
  if (exit instanceof Promise) await exit.then(trimNativeHeap);
}

/** Starts a worker and makes calls to it. If it crashes or times out, every call is rejected. */
export class Connection<Calls extends CallTable<Calls>> {
  /** The maximum time between messages from the worker while a call is pending. */
  timeoutMs = defaultTimeoutMs;
  /** From the latest heartbeat. It overrides a shorter `timeoutMs` during a slow call. */
  #minTimeoutMs = 0;
  readonly #ownerName: string;
  readonly #thread: WorkerThread;
  readonly #pendingCalls = new Map<
    number,
    { resolve(result: never): void; reject(error: Error): void }
  >();
  /** No event is fired if the system kills a worker, or if its script's download stalls. */
  readonly #watchdog = new Watchdog(
    () => this.fail("it stopped responding"),
    () => Math.max(this.timeoutMs, this.#minTimeoutMs),
  );
  #nextId = 0;
  #closeError: Error | undefined;
  #termination: Promise<void> | undefined;

  constructor(script: WorkerScript) {
    this.#ownerName = script.ownerName;
    this.#thread = startThread(
      script,
      (message) => this.#handleMessage(message),
      (cause) => this.fail(cause),
    );
    this.#thread.unref?.();
  }

  get hasFailed(): boolean {
    return this.#closeError instanceof WorkerFailedError;
  }

  /** Sends the worker's first message, which must precede every call. */
  sendInit(initMessage: unknown): this {
    this.#thread.postMessage(initMessage);
    return this;
  }

  call<Name extends keyof Calls>(
    call: Name,
    ...args: Parameters<Calls[Name]>
  ): Promise<Awaited<ReturnType<Calls[Name]>>> {
    return new Promise((resolve, reject) => {
      if (this.#closeError) throw this.#closeError;
      const id = this.#nextId++;
      this.#thread.postMessage({ id, call, args });
      this.#pendingCalls.set(id, { resolve, reject });
      this.#thread.ref?.();
      this.#watchdog.start();
    });
  }

  /**
   * Terminates the worker, and rejects pending and later calls with `error`. In Node, resolves once
   * the worker's memory has been returned to the system.
   */
  close(error = new Error(`${this.#ownerName} has been disposed`)): Promise<void> {
    this.#closeError ??= error;
    this.#termination ??= terminateThread(this.#thread);
    this.#watchdog.stop();
    for (const { reject } of this.#pendingCalls.values()) reject(error);
    this.#pendingCalls.clear();
    return this.#termination;
  }

  /** Closes the connection with a `WorkerFailedError`. */
  fail(cause: string): void {
    this.close(new WorkerFailedError(`${this.#ownerName}'s worker failed: ${cause}`));
  }

  #handleMessage(message: Reply | Heartbeat): void {
    this.#watchdog.resetTimeout();
    if ("minTimeoutMs" in message) this.#minTimeoutMs = message.minTimeoutMs;
    else this.#settleCall(message);
  }

  #settleCall(reply: Reply): void {
    const call = this.#pendingCalls.get(reply.id);
    this.#pendingCalls.delete(reply.id);
    if (this.#pendingCalls.size === 0) {
      this.#thread.unref?.();
      this.#watchdog.stop();
    }
    if ("error" in reply)
      call?.reject(Object.assign(new Error(reply.error.message), { name: reply.error.name }));
    else call?.resolve(reply.result as never);
  }
}
