// Instrumentation that runs before a page's scripts. Times are from the page's `performance.now()`.

export interface Stroke {
  downAt: number;
  upAt?: number;
  /** When the word was inserted into the text field. */
  writtenAt?: number;
  /** When the frame with the word finished painting. Set only after `recordFrames()`. */
  paintedAt?: number;
  /** How long the page was idle between `writtenAt` and the next animation frame. */
  idleMs?: number;
}

export interface RpcCall {
  name: string;
  sentAt: number;
  completedAt?: number;
}

declare global {
  var recording: {
    timeOrigin: number;
    strokes: Stroke[];
    /** The calls that the page made to its workers. */
    calls: RpcCall[];
    workers: Worker[];
    /** The timestamp of each animation frame since `recordFrames()`. */
    frames: number[];
    firstWordAt?: number;
    neuralAt?: number;
  };
  function recordFrames(): void;
}

/** Injected as source text, so it must be self-contained. */
export function instrumentPage(): void {
  const getTimeMs = () => performance.now();
  const { timeOrigin } = performance;
  globalThis.recording = { timeOrigin, strokes: [], calls: [], workers: [], frames: [] };

  globalThis.Worker = class extends Worker {
    readonly #calls = new Map<number, RpcCall>();

    constructor(url: string | URL, options?: WorkerOptions) {
      super(url, options);
      recording.workers.push(this);
      this.addEventListener("message", ({ data }) => {
        const call = this.#calls.get(data.id);
        if (call) call.completedAt = getTimeMs();
      });
    }

    override postMessage(message: { id: number; call?: string }, transfer?: object): void {
      // Calls with a negative id come from the benchmarks, and are not recorded.
      if (message.call && message.id >= 0) {
        const call = { name: message.call, sentAt: getTimeMs() };
        this.#calls.set(message.id, call);
        recording.calls.push(call);
      }
      super.postMessage(message, transfer);
    }
  };

  const queueTask = (callback: () => void) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = callback;
    port2.postMessage(null);
  };
  let onFrame: (() => void) | undefined;
  globalThis.recordFrames = () => {
    requestAnimationFrame((time) => {
      recording.frames.push(time);
      onFrame?.();
      onFrame = undefined;
      recordFrames();
    });
  };

  const addListener = (type: string, listener: (event: Event) => void) =>
    addEventListener(type, listener, { capture: true, passive: true });
  addListener("pointerdown", ({ timeStamp }) => recording.strokes.push({ downAt: timeStamp }));
  addListener("pointerup", ({ timeStamp }) => {
    const stroke = recording.strokes.at(-1);
    if (stroke) stroke.upAt = timeStamp;
  });
  addListener("input", () => {
    recording.firstWordAt ??= getTimeMs();
    const stroke = recording.strokes.at(-1);
    if (!stroke?.upAt || stroke.writtenAt) return;
    stroke.writtenAt = getTimeMs();
    let doneAt: number | undefined;
    queueTask(() => {
      doneAt = getTimeMs();
    });
    onFrame = () => {
      stroke.idleMs = doneAt === undefined ? 0 : getTimeMs() - doneAt;
      queueTask(() => {
        stroke.paintedAt = getTimeMs();
      });
    };
  });

  new MutationObserver(() => {
    if (document.querySelector('[data-engine="neural"]')) recording.neuralAt ??= getTimeMs();
  }).observe(document, { subtree: true, attributeFilter: ["data-engine"] });
}
