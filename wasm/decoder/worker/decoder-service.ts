import instantiate, { type Core, type Decoder, type Layout } from "anyswipe:core";
import { loadBytes } from "../../assets/load-bytes.ts";
import type { ResolvedFile, RuntimeFiles } from "../../assets/types.ts";
import { CallQueue } from "../../rpc/call-queue.ts";
import type {
  DecoderCalls,
  LanguageFiles,
  PackedCandidates,
  PackedDecodeResult,
  Query,
} from "../protocol.ts";
import type { ModelCheck, Setup } from "../types.ts";
import { readLayout, toPlainLayout, unwrapResult } from "./core.ts";
import {
  type Language,
  loadContextBytes,
  loadLanguages,
  mergeAccents,
  releaseLanguages,
  setContextModel,
} from "./language.ts";
import { Network } from "./network.ts";

/** How long a swipe waits for the stock runtime after a trap, before templates decode it. */
const stockRuntimeTimeoutMs = 5000;

interface State {
  decoder: Decoder;
  layout: Layout;
  /** Never empty. The first is the primary language. */
  languages: Language[];
}

/**
 * Implements the decoder's calls in the worker. They run in order; a failed one changes no state.
 */
export class DecoderService implements DecoderCalls {
  readonly #coreFile: ResolvedFile;
  readonly #onBusy: (maxDurationMs: number) => void;
  readonly #callQueue = new CallQueue();
  readonly #modelLoadQueue = new CallQueue();
  #core: Promise<Core> | undefined;
  #state: State | undefined;
  #network: Network | undefined;

  /** `onBusy` is called before a long synchronous operation, with its maximum duration. */
  constructor(coreFile: ResolvedFile, onBusy: (maxDurationMs: number) => void = () => {}) {
    this.#onBusy = onBusy;
    this.#coreFile = coreFile;
    this.#loadCore();
  }

  async readLayout(json: string) {
    return readLayout(await this.#loadCore(), json);
  }

  open(layoutJson: string, files: LanguageFiles[], deferContext = false): Promise<Setup> {
    return this.#callQueue.enqueue(async () => {
      const languages = await this.#loadLanguages(files, [], deferContext);
      const core = await this.#loadCore();
      const layout = unwrapResult(core.readLayout(layoutJson));
      const decoder = unwrapResult(core.makeDecoder(layout, (languages[0] as Language).lexicon));
      const state = { decoder, layout, languages: [] };
      replaceLanguages(state, languages);
      this.#state = state;
      return this.#getDecoderInfo(state);
    });
  }

  setLayout(json: string): Promise<Setup> {
    return this.#enqueueCall(async (state) => {
      const layout = unwrapResult((await this.#loadCore()).readLayout(json));
      unwrapResult(state.decoder.setLayout(layout));
      state.layout.delete();
      state.layout = layout;
      return this.#getDecoderInfo(state);
    });
  }

  setLanguage(files: LanguageFiles[], deferContext = false): Promise<Setup> {
    return this.#enqueueCall(async (state) => {
      replaceLanguages(state, await this.#loadLanguages(files, state.languages, deferContext));
      return this.#getDecoderInfo(state);
    });
  }

  setExtraWords(words: string[]): Promise<void> {
    return this.#enqueueCall(({ decoder }) => unwrapResult(decoder.setExtraWords(words)));
  }

  /** Enters the call queue only once the network has loaded, so that it does not block decoding. */
  loadModel(file: ResolvedFile, runtime: RuntimeFiles): Promise<ModelCheck> {
    return this.#modelLoadQueue.enqueue(async () => {
      const network = await Network.load(this.#loadCore(), file, runtime);
      let networkToRelease: Network | undefined = network;
      try {
        // Outside the call queue, since a trap makes it wait for the stock runtime's download.
        const goldenDifferences = await network.checkGoldens();
        return await this.#enqueueCall(({ decoder }) => {
          unwrapResult(decoder.setModel(network.model));
          networkToRelease = this.#network;
          this.#network = network;
          return { goldenDifferences };
        });
      } finally {
        await networkToRelease?.release();
      }
    });
  }

  /** Downloads outside the call queue, so that it does not block decoding. */
  async loadContext(): Promise<void> {
    const loadContextModel = async (language: Language) => {
      if (!language.pendingContext) return;
      const bytes = await loadContextBytes(language.pendingContext);
      const core = await this.#loadCore();
      await this.#enqueueCall(({ decoder, languages }) => {
        const index = languages.indexOf(language);
        if (index < 0 || !language.pendingContext) return;
        unwrapResult(decoder.setContextModel(setContextModel(core, language, bytes), index));
      });
    };
    const languages = await this.#enqueueCall((state) => state.languages);
    await Promise.all(languages.map(loadContextModel));
  }

  decode(points: Float64Array, query: Query): Promise<PackedDecodeResult> {
    return this.#enqueueCall(async ({ decoder }) => {
      const output = await this.#network?.runIfAvailable(
        unwrapResult(decoder.prepare(points)),
        stockRuntimeTimeoutMs,
      );
      return output
        ? { ...unwrapResult(decoder.finish(output, query)), engine: "neural" }
        : { ...unwrapResult(decoder.matchTemplates(points, query)), engine: "template" };
    });
  }

  predict(query: Query): Promise<PackedCandidates> {
    return this.#enqueueCall(({ decoder }) => unwrapResult(decoder.predict(query)));
  }

  revise(previous: PackedCandidates, next: PackedCandidates, query: Query) {
    return this.#enqueueCall(({ decoder }) => unwrapResult(decoder.revise(previous, next, query)));
  }

  async composeLetter(textBefore: string, codePoint: number) {
    return (await this.#loadCore()).composeLetter(textBefore, codePoint);
  }

  learn(word: string, context: string, points: Float64Array): Promise<void> {
    return this.#enqueueCall(({ decoder }) => unwrapResult(decoder.learn(word, context, points)));
  }

  suggest(typed: string, taps: Float64Array, query: Query) {
    return this.#enqueueCall(({ decoder }) => unwrapResult(decoder.suggest(typed, taps, query)));
  }

  learntWords() {
    return this.#enqueueCall(({ decoder }) => decoder.learntWords());
  }

  forget(word: string): Promise<void> {
    return this.#enqueueCall(({ decoder }) => unwrapResult(decoder.forget(word)));
  }

  saveProfile(): Promise<string> {
    return this.#enqueueCall(({ decoder }) => decoder.saveProfile());
  }

  loadProfile(json: string): Promise<void> {
    return this.#enqueueCall(({ decoder }) => unwrapResult(decoder.loadProfile(json)));
  }

  clearProfile(): Promise<void> {
    return this.#enqueueCall(({ decoder }) => decoder.clearProfile());
  }

  #loadCore(): Promise<Core> {
    if (this.#core) return this.#core;
    const core = loadBytes(this.#coreFile, "the decoder").then((wasmBinary) =>
      instantiate({ wasmBinary }),
    );
    this.#core = core;
    // The calls that await it report a failure. The next call retries the download.
    core.catch(() => {
      this.#core = undefined;
    });
    return core;
  }

  #enqueueCall<T>(task: (state: State) => T | Promise<T>): Promise<T> {
    return this.#callQueue.enqueue(() => {
      if (!this.#state) throw new Error("the decoder is not initialized: its open call failed");
      return task(this.#state);
    });
  }

  #loadLanguages(files: LanguageFiles[], loaded: Language[], deferContext: boolean) {
    return loadLanguages(this.#loadCore(), files, { loaded, deferContext, onBusy: this.#onBusy });
  }

  async #getDecoderInfo({ layout, languages }: State): Promise<Setup> {
    const core = await this.#loadCore();
    const lexicons = languages.map(({ lexicon }) => lexicon);
    const missingLettersByLanguage = lexicons.map((lexicon) =>
      core.missingLetters(layout, lexicon),
    );
    const joinLines = (lines: string[]) => lines.filter(Boolean).join("\n");
    return {
      layout: toPlainLayout(layout),
      missingLetters: missingLettersByLanguage[0] ?? "",
      missingLettersByLanguage,
      lexiconSummary: joinLines(lexicons.map((lexicon) => lexicon.summary())),
      lexiconWarning: joinLines(lexicons.map((lexicon) => lexicon.warning())),
      accents: mergeAccents(languages),
    };
  }
}

/** Releases the languages that are not in use afterward, which on failure are the new ones. */
function replaceLanguages(state: State, languages: Language[]): void {
  const result = state.decoder.setLanguages(
    languages.map(({ lexicon }) => lexicon),
    languages.map(({ context }) => context),
  );
  if (result instanceof Error) {
    releaseLanguages(languages, state.languages);
    throw result;
  }
  releaseLanguages(state.languages, languages);
  state.languages = languages;
}
