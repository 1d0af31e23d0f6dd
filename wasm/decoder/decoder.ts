import { coreFile, modelFile, runtimeFiles } from "anyswipe:catalog";
import { prefetchFile } from "../assets/download.ts";
import { resolveFileSource } from "../assets/files.ts";
import type { BundledAsset, ResolvedFile, RuntimeFiles } from "../assets/types.ts";
import { CallQueue } from "../rpc/call-queue.ts";
import { requireExtraWords, requireInteger, requireString } from "./arguments.ts";
import { type DecoderConnection, startDecoderWorker } from "./decoder-connection.ts";
import { getDefaultLanguage, listLanguageFiles } from "./languages.ts";
import { findBuiltInLayout, serializeLayout } from "./layouts.ts";
import { maxCandidateCount } from "./limits.ts";
import { packCandidates, packPoints, type Query, unpackCandidates } from "./protocol.ts";
import type { DecodeOptions, Decoder, DecoderOptions, FileSource, Setup } from "./types.ts";

/** In UTF-16 units. Only the last few words affect ranking, so a longer context is truncated. */
const maxContextLength = 256;
/** Three heartbeat intervals, so that one late heartbeat does not cause a timeout. */
const minTimeoutMs = 3000;

function truncateContext(context: string): string {
  if (typeof context !== "string")
    throw new Error(`"context" must be a string, got ${typeof context}`);
  return context.slice(-maxContextLength).toWellFormed();
}

function toQuery({ context, count = 10, swearing = true }: DecodeOptions): Query {
  return {
    context: truncateContext(context ?? ""),
    useContext: context != null,
    count: requireInteger(count, '"count"', 1, maxCandidateCount),
    swearing: Boolean(swearing),
  };
}

const resolveModelFile = (source?: FileSource) =>
  source === undefined ? modelFile : resolveFileSource(source, "model");

/** Downloads on this thread, so that a page can preload the files. The worker retries a failure. */
async function prefetchBundledModel(): Promise<[ResolvedFile, RuntimeFiles]> {
  const prefetch = (file: BundledAsset) =>
    prefetchFile(file, "the neural engine").catch(() => file);
  const [model, trimmed] = await Promise.all([prefetch(modelFile), prefetch(runtimeFiles.trimmed)]);
  return [model, { ...runtimeFiles, trimmed }];
}

/** Starts a decoder in a dedicated worker, and resolves once the requested engine is ready. */
export async function createDecoder(options: DecoderOptions = {}): Promise<Decoder> {
  const { layout = "qwerty", lexicon, model, engine = "neural" } = options;
  if (engine !== "neural" && engine !== "template") {
    throw new Error(`unknown engine "${engine}": expected neural or template`);
  }
  const json = serializeLayout(layout);
  const extraWords = requireExtraWords(options.extraWords ?? []);
  const connection = startDecoderWorker();
  // The core and the lexicon are fetched on this thread, in parallel with the worker's script. That
  // shortens the startup, and lets a page preload them.
  const prefetchIfDeferred = async (file: ResolvedFile, description: string) =>
    options.deferContext ? prefetchFile(file, description) : file;
  const initialized = prefetchIfDeferred(coreFile, "the decoder").then((core) =>
    connection.sendInit(core),
  );
  initialized.catch(() => {}); // awaited below, unless another error is thrown first
  try {
    const language =
      options.language ??
      getDefaultLanguage(
        findBuiltInLayout(layout) ?? (await (await initialized).call("readLayout", json)),
      );
    const files = listLanguageFiles(language, lexicon);
    const resolvedModel = resolveModelFile(model);
    await Promise.all([
      ...files.map(async (file) => {
        file.lexicon = await prefetchIfDeferred(file.lexicon, "the lexicon");
      }),
      initialized,
    ]);
    const [info] = await Promise.all([
      connection.call("open", json, files, Boolean(options.deferContext)),
      extraWords.length > 0 && connection.call("setExtraWords", extraWords),
      engine === "neural" && connection.call("loadModel", resolvedModel, runtimeFiles),
    ]);
    return createDecoderProxy(connection, info, engine, Boolean(options.deferContext));
  } catch (error) {
    connection.close();
    throw error;
  }
}

/** Each method posts its request before its first `await`, which preserves the order of calls. */
function createDecoderProxy(
  connection: DecoderConnection,
  info: Setup,
  engine: Decoder["engine"],
  isPrefetchEnabled: boolean,
): Decoder {
  const modelLoadQueue = new CallQueue();
  return {
    get layout() {
      return info.layout;
    },
    get lexiconSummary() {
      return info.lexiconSummary;
    },
    get lexiconWarning() {
      return info.lexiconWarning;
    },
    get missingLetters() {
      return info.missingLetters;
    },
    get missingLettersByLanguage() {
      return info.missingLettersByLanguage;
    },
    get engine() {
      return engine;
    },
    get accents() {
      return info.accents;
    },
    get timeoutMs() {
      return connection.timeoutMs;
    },
    set timeoutMs(timeoutMs) {
      connection.timeoutMs = requireInteger(
        timeoutMs,
        '"timeoutMs"',
        minTimeoutMs,
        Number.MAX_SAFE_INTEGER,
      );
    },
    async decode(points, options = {}) {
      const result = await connection.call("decode", packPoints(points), toQuery(options));
      engine = result.engine;
      return unpackCandidates(result);
    },
    async suggest(typed, options = {}) {
      const taps = packPoints(options.taps ?? []);
      const packed = await connection.call(
        "suggest",
        requireString(typed, '"word"'),
        taps,
        toQuery(options),
      );
      const { isWord, correction } = packed;
      return { candidates: unpackCandidates(packed), isWord, correction: correction || null };
    },
    async predict(options = {}) {
      return unpackCandidates(await connection.call("predict", toQuery(options)));
    },
    async revise(previous, next, { context } = {}) {
      const packed = await connection.call(
        "revise",
        packCandidates(previous, '"previous"'),
        packCandidates(next, '"next"'),
        toQuery({ context, count: maxCandidateCount }),
      );
      return (
        packed && {
          previous: unpackCandidates(packed.previous),
          next: unpackCandidates(packed.next),
        }
      );
    },
    async composeLetter(textBefore, letter) {
      const letterCount = [...requireString(letter, '"letter"')].length;
      if (letterCount !== 1) throw new Error(`"letter" must be one code point, got ${letterCount}`);
      const before = truncateContext(requireString(textBefore, '"textBefore"'));
      return connection.call(
        "composeLetter",
        before,
        letter.toWellFormed().codePointAt(0) as number,
      );
    },
    setExtraWords: async (words) => connection.call("setExtraWords", requireExtraWords(words)),
    async setLayout(layout) {
      info = await connection.call("setLayout", serializeLayout(layout));
    },
    async setLanguage(language, lexicon, { deferContext } = {}) {
      const files = listLanguageFiles(language, lexicon);
      info = await connection.call("setLanguage", files, Boolean(deferContext));
    },
    async loadModel(model) {
      const file = resolveModelFile(model);
      return modelLoadQueue.enqueue(async () => {
        const isFirstBundledModel = file === modelFile && engine === "template";
        const files =
          isPrefetchEnabled && isFirstBundledModel
            ? await prefetchBundledModel()
            : ([file, runtimeFiles] as const);
        const modelCheck = await connection.call("loadModel", ...files);
        engine = "neural";
        return modelCheck;
      });
    },
    loadContext: () => connection.call("loadContext"),
    async learn(word, { context = "", points = [] } = {}) {
      await connection.call(
        "learn",
        requireString(word, '"word"'),
        truncateContext(context),
        packPoints(points),
      );
    },
    learntWords: () => connection.call("learntWords"),
    forget: async (word) => connection.call("forget", requireString(word, '"word"')),
    saveProfile: () => connection.call("saveProfile"),
    loadProfile: async (json) => connection.call("loadProfile", requireString(json, '"json"')),
    clearProfile: () => connection.call("clearProfile"),
    dispose: () => void connection.close(),
    [Symbol.asyncDispose]: () => connection.close(),
  };
}
