import type {
  Candidate,
  DecodeOptions,
  Decoder,
  Point,
  SuggestOptions,
} from "../../../wasm/decoder/index.ts";
import { WorkerFailedError } from "../../../wasm/rpc/protocol.ts";
import {
  type DecoderConfig,
  type DecoderSession,
  type DecoderState,
  initialDecoderState,
} from "./decoder-session.ts";
import { type LearnRequest, learnWord, type ResolvedSpelling } from "./learn-request.ts";
import { ProfileStore } from "./profile-store.ts";
import { acquireSession, releaseSession } from "./session-pool.ts";
import { dropDuplicatePointerUp, SpeculativeDecode } from "./speculative-decode.ts";

export interface DecoderClientListener {
  /** Called when a background download has finished or failed. */
  onStateChange(): void;
  /** Called before each operation, once `decoder` has the layout and language of `config`. */
  onConfigured(decoder: Decoder, config: DecoderConfig): void;
}

/**
 * The operations that the element performs on its decoder, each with the user's profile loaded.
 * The decoder's lifecycle is the job of `DecoderSession`.
 */
export class DecoderClient {
  readonly profile = new ProfileStore();
  readonly #listener: DecoderClientListener;
  /** Discarded by anything that could change its result. */
  #speculativeDecode: SpeculativeDecode | undefined;
  #pendingTaskCount = 0;
  #session: DecoderSession | undefined;
  #isOpen = false;

  constructor(listener: DecoderClientListener) {
    this.#listener = listener;
  }

  get state(): DecoderState {
    return this.#session?.state ?? initialDecoderState;
  }

  /** Whether an operation with `config` would run without waiting for a download. */
  isReady(config: DecoderConfig): boolean {
    return this.#session?.isReady(config) ?? false;
  }

  /** Configures the decoder in advance, so that the next swipe does not wait for it. */
  prepare(config: DecoderConfig): Promise<void> {
    return this.#runTask(config, () => {});
  }

  loadModel(config: DecoderConfig): Promise<void> {
    return this.#useSession(config, (session) => session.loadModel(config));
  }

  /** Reuses the result of the last `decodePreview` if its arguments were the same. */
  decode(config: DecoderConfig, points: readonly Point[], options: DecodeOptions) {
    const { swearing } = config;
    const speculative = this.#speculativeDecode;
    return this.#runTask(config, (decoder) =>
      speculative?.matchesRequest(decoder, config, dropDuplicatePointerUp(points), options)
        ? speculative.candidates
        : decoder.decode(points, { ...options, swearing }),
    );
  }

  /** Resolves to the best word, or undefined if the decoder is not ready. It bypasses the queue. */
  async decodePreview(config: DecoderConfig, points: readonly Point[], options: DecodeOptions) {
    const decoder = this.#session?.getDecoderIfConfigured(config);
    if (!decoder) return undefined;
    const speculative = this.#speculativeDecode?.matchesRequest(decoder, config, points, options)
      ? this.#speculativeDecode
      : new SpeculativeDecode(decoder, config, points, options);
    if (this.#pendingTaskCount === 0) this.#speculativeDecode = speculative;
    return (await speculative.candidates.catch(() => []))[0]?.word;
  }

  suggest(config: DecoderConfig, typed: string, options: SuggestOptions) {
    const { swearing } = config;
    return this.#runTask(config, (decoder) => decoder.suggest(typed, { ...options, swearing }));
  }

  predict(config: DecoderConfig, options: DecodeOptions) {
    const { swearing } = config;
    return this.#runTask(config, (decoder) => decoder.predict({ ...options, swearing }));
  }

  revise(
    config: DecoderConfig,
    previous: readonly Candidate[],
    next: readonly Candidate[],
    context: string,
  ) {
    return this.#runTask(config, (decoder) => decoder.revise(previous, next, { context }));
  }

  composeLetter(config: DecoderConfig, textBefore: string, letter: string) {
    return this.#runTask(config, (decoder) => decoder.composeLetter(textBefore, letter));
  }

  listLearnedWords(config: DecoderConfig) {
    return this.#runTask(config, (decoder) => decoder.learntWords());
  }

  /**
   * Learns several words and serializes the profile once. Resolves to the spelling learned for each
   * request, if any. A word that the decoder rejects is passed to `onError` and skipped.
   */
  learnWords(
    config: DecoderConfig,
    requests: readonly LearnRequest[],
    onError: (error: unknown) => void,
  ): Promise<(ResolvedSpelling | undefined)[]> {
    const skipWord = (error: unknown) => {
      if (error instanceof WorkerFailedError) throw error;
      return void onError(error);
    };
    return this.#runTask(config, async () => {
      const results: (ResolvedSpelling | undefined)[] = [];
      const isSaved = await this.profile.update(async (decoder) => {
        for (const request of requests)
          results.push(await learnWord(decoder, request).catch(skipWord));
        return results.some(Boolean);
      });
      return isSaved ? results : [];
    });
  }

  /** Resolves to whether the profile changed. */
  forgetWord(config: DecoderConfig, word: string): Promise<boolean> {
    return this.#runTask(config, () =>
      this.profile.update((decoder) => decoder.forget(word).then(() => true)),
    );
  }

  /** Keeps the session between tasks, until `close`. */
  open(): void {
    this.#isOpen = true;
  }

  /** Releases the session to another element. Its queue first finishes this element's tasks. */
  close(): void {
    this.#isOpen = false;
    this.#speculativeDecode = undefined;
    if (this.#session) releaseSession(this.#session);
    this.#session = undefined;
  }

  #runTask<T>(config: DecoderConfig, task: (decoder: Decoder) => T | Promise<T>): Promise<T> {
    return this.#useSession(config, (session) =>
      session.runTask(config, async (decoder) => {
        await this.profile.loadIntoDecoder(decoder);
        this.#listener.onConfigured(decoder, config);
        return task(decoder);
      }),
    );
  }

  async #useSession<T>(
    config: DecoderConfig,
    work: (session: DecoderSession) => Promise<T>,
  ): Promise<T> {
    this.#speculativeDecode = undefined;
    this.#pendingTaskCount++;
    this.#session ??= acquireSession(config);
    this.#session.listener ??= {
      onStateChange: () => {
        this.#speculativeDecode = undefined;
        this.#listener.onStateChange();
      },
      onRestart: (decoder) => this.profile.loadIntoDecoder(decoder),
    };
    try {
      return await work(this.#session);
    } finally {
      if (--this.#pendingTaskCount === 0 && !this.#isOpen) this.close();
    }
  }
}
