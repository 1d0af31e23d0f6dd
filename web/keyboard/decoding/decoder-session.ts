import {
  createDecoder,
  type Decoder,
  type FileSource,
  type Layout,
} from "../../../wasm/decoder/index.ts";
import { CallQueue } from "../../../wasm/rpc/call-queue.ts";
import { WorkerFailedError } from "../../../wasm/rpc/protocol.ts";
import { isRuntimeStartError, retryOnWorkerFailure } from "../../../wasm/rpc/retry.ts";
import { hasSameItems } from "./cache-key.ts";

/** The element's options at the time of an input. */
export interface DecoderConfig {
  layout: Layout;
  /** Never empty. The first is the primary language. */
  languages: readonly string[];
  /** The custom lexicon of each language, by index. */
  lexicons: readonly (FileSource | undefined)[];
  /** The one of `languages` whose punctuation and case rules apply on `layout`. */
  language: string;
  extraWords: readonly string[];
  model: FileSource | undefined;
  swearing: boolean;
}

export interface DecoderState {
  /** Undefined until the lexicon has loaded. */
  engine: Decoder["engine"] | undefined;
  accents: Decoder["accents"];
  isContextLoaded: boolean;
  /** Whether nothing is left to download. */
  isComplete: boolean;
  /** Why the extra words, the model or a context model could not be loaded. */
  loadError: Error | undefined;
}

/** The state of an element that has no decoder. */
export const initialDecoderState: DecoderState = {
  engine: undefined,
  accents: {},
  isContextLoaded: false,
  isComplete: false,
  loadError: undefined,
};

type Task<T> = (decoder: Decoder) => T | Promise<T>;

export interface SessionListener {
  onStateChange(): void;
  /** Initializes a decoder that replaces one whose runtime could not start. */
  onRestart: Task<void>;
}

interface ActiveDecoder {
  decoder: Decoder;
  config: DecoderConfig;
  /** The model that is loading or loaded. */
  model?: {
    source: FileSource | undefined;
    isLoading: boolean;
    loadError: Promise<Error | undefined>;
  };
  contextState?: "loading" | "loaded";
}

/** Shorter than the library's default, since the user is waiting for a word. */
const typingTimeoutMs = 4000;
/** The backoff before each new worker, after ONNX Runtime failed to start for lack of memory. */
const restartDelaysMs = [500, 2000, 8000, 30_000];

const hasSameLexicons = (a: DecoderConfig, b: DecoderConfig) =>
  hasSameItems(a.languages, b.languages) && hasSameItems(a.lexicons, b.lexicons);

/**
 * Manages the lifecycle of the element's decoder. It starts with the template engine, and loads the
 * neural one in the background. The next task retries a failed download and replaces a failed worker.
 */
export class DecoderSession {
  /** Makes each task atomic: the worker orders single calls, but a task makes several. */
  readonly #taskQueue = new CallQueue();
  listener: SessionListener | undefined;
  #active: ActiveDecoder | undefined;
  #modelError: Error | undefined;
  #contextError: Error | undefined;
  #extraWordsError: Error | undefined;
  #runtimeFailureCount = 0;
  #restartTimer: ReturnType<typeof setTimeout> | undefined;

  get state(): DecoderState {
    const { decoder, model, contextState } = this.#active ?? {};
    // After a trap, `engine` is "template" although the model has loaded.
    const isModelLoaded =
      decoder?.engine === "neural" || (model?.isLoading === false && !this.#modelError);
    const hasFinalEngine = isModelLoaded || this.#runtimeFailureCount > restartDelaysMs.length;
    return {
      engine: decoder?.engine,
      accents: decoder?.accents ?? {},
      isContextLoaded: contextState === "loaded",
      isComplete: hasFinalEngine && contextState === "loaded",
      loadError: this.#extraWordsError ?? this.#modelError ?? this.#contextError,
    };
  }

  /** Whether a task with `config` would run without waiting for a download. */
  isReady(config: DecoderConfig): boolean {
    return this.#active !== undefined && hasSameLexicons(this.#active.config, config);
  }

  /** Returns the decoder for use outside the queue, if it has the layout and words of `config`. */
  getDecoderIfConfigured(config: DecoderConfig): Decoder | undefined {
    const { layout, extraWords } = this.#active?.config ?? {};
    return this.isReady(config) && layout === config.layout && extraWords === config.extraWords
      ? this.#active?.decoder
      : undefined;
  }

  /** After all earlier tasks, applies `config` to the decoder and runs `task` on it. */
  runTask<T>(config: DecoderConfig, task: Task<T>): Promise<T> {
    return this.#taskQueue.enqueue(() => {
      const active = this.#active;
      const runOnNewDecoder = () => this.#startDecoder(config, task);
      if (!active) return runOnNewDecoder();
      return retryOnWorkerFailure(
        () => this.#configureAndRun(active, config, task),
        runOnNewDecoder,
      );
    });
  }

  /** Resolves once the model of `config` is in use, or rejects with its load error. */
  async loadModel(config: DecoderConfig): Promise<void> {
    await this.runTask(config, () => {});
    const error = await this.#active?.model?.loadError;
    if (error) throw error;
  }

  /** Terminates the worker after all earlier tasks. A later task starts a new one. */
  close(): void {
    this.#taskQueue.enqueue(() => this.#disposeDecoder());
  }

  async #startDecoder<T>(config: DecoderConfig, task: Task<T>): Promise<T> {
    this.#disposeDecoder();
    const decoder = await createDecoder({
      layout: config.layout,
      language: config.languages,
      lexicon: config.lexicons,
      engine: "template",
      deferContext: true,
    });
    this.#active = { decoder, config: { ...config, extraWords: [] } };
    try {
      return await this.#configureAndRun(this.#active, config, task);
    } finally {
      // The first task has the default timeout, so that a retry on a slow device can succeed.
      decoder.timeoutMs = typingTimeoutMs;
    }
  }

  async #configureAndRun<T>(
    active: ActiveDecoder,
    config: DecoderConfig,
    task: Task<T>,
  ): Promise<T> {
    const { decoder } = active;
    if (active.config.layout !== config.layout) await decoder.setLayout(config.layout);
    active.config = { ...active.config, layout: config.layout };
    if (!hasSameLexicons(active.config, config)) {
      await decoder.setLanguage(config.languages, config.lexicons, { deferContext: true });
      active.contextState = undefined;
      this.#contextError = undefined;
    }
    if (!hasSameItems(active.config.extraWords, config.extraWords)) {
      // Rejected words must not leave another element's words in the decoder.
      if (active.config.extraWords.length > 0) await decoder.setExtraWords([]);
      this.#extraWordsError = await catchError(decoder.setExtraWords(config.extraWords));
      // Invalid words are reported in the status line, and do not prevent typing.
      if (this.#extraWordsError instanceof WorkerFailedError) throw this.#extraWordsError;
    }
    active.config = config;
    const result = await task(decoder);
    this.#loadModelInBackground(active, config.model);
    if (active.model?.isLoading === false) this.#loadContextInBackground(active);
    return result;
  }

  #disposeDecoder(): void {
    clearTimeout(this.#restartTimer);
    this.#active?.decoder.dispose();
    this.#active = undefined;
  }

  async #loadModelInBackground(
    active: ActiveDecoder,
    source: FileSource | undefined,
  ): Promise<void> {
    if (active.model && active.model.source === source) return;
    const loadError = catchError(active.decoder.loadModel(source));
    const model = { source, isLoading: true, loadError };
    active.model = model;
    const error = await loadError;
    model.isLoading = false;
    if (active !== this.#active || active.model !== model) return;
    if (isRuntimeStartError(error)) this.#scheduleRestart(active);
    else if (error) active.model = undefined;
    else this.#runtimeFailureCount = 0;
    this.#modelError = error;
    this.listener?.onStateChange();
    this.#loadContextInBackground(active);
  }

  /** The template engine is used in the meantime, and permanently after the last delay. */
  #scheduleRestart(active: ActiveDecoder): void {
    const delayMs = restartDelaysMs[this.#runtimeFailureCount++];
    if (delayMs === undefined) return;
    clearTimeout(this.#restartTimer);
    // Queued, so that a pending close() or change of configuration takes effect first.
    this.#restartTimer = setTimeout(
      () => this.#taskQueue.enqueue(() => this.#restart(active)),
      delayMs,
    );
  }

  async #restart(active: ActiveDecoder): Promise<void> {
    if (active !== this.#active) return;
    // After a failure, the next task starts a worker and reports its own error.
    await this.#startDecoder(active.config, (decoder) => this.listener?.onRestart(decoder)).catch(
      () => {},
    );
  }

  /** The context model is loaded last, since it is large and adds less accuracy than the network. */
  async #loadContextInBackground(active: ActiveDecoder): Promise<void> {
    if (active.contextState) return;
    active.contextState = "loading";
    const { config } = active;
    const error = await catchError(active.decoder.loadContext());
    if (!hasSameLexicons(config, active.config)) return;
    active.contextState = error ? undefined : "loaded";
    if (active !== this.#active) return;
    this.#contextError = error;
    this.listener?.onStateChange();
  }
}

/** Resolves to the error that `promise` rejects with, or to undefined if it is fulfilled. */
function catchError(promise: Promise<unknown>): Promise<Error | undefined> {
  return promise.then(
    () => undefined,
    (error: Error) => error,
  );
}
