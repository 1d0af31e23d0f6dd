import type { Bytes } from "../assets/types.ts";
import { requireInteger, requireNumber, requireString } from "../decoder/arguments.ts";
import { getBundledLexicon } from "../decoder/languages.ts";
import { serializeLayout } from "../decoder/layouts.ts";
import { maxLayoutKeyCount } from "../decoder/limits.ts";
import { packPoints } from "../decoder/protocol.ts";
import { RestartingConnection } from "../rpc/retry.ts";
import { HelperPool } from "./helper-pool.ts";
import { runAbortable, runSlices } from "./jobs.ts";
import { LruCache } from "./lru-cache.ts";
import { type LexiconFile, maxCachedPromptSetCount, type SearchOptions } from "./protocol.ts";
import { scoreLayout } from "./scoring.ts";
import { startToolsWorker, type ToolsConnection } from "./tools-connection.ts";
import type { FileBytes, OptimiseOptions, PromptChoice, Tools, Trial } from "./types.ts";

export type * from "./types.ts";

const maxSwipeCount = 10_000_000;
const maxWordCount = 10_000;

function requireBytes(file: FileBytes, name: string): Bytes {
  if (file instanceof ArrayBuffer) return new Uint8Array(file);
  if (!ArrayBuffer.isView(file)) throw new Error(`"${name}" must be bytes, got ${typeof file}`);
  return new Uint8Array(file.buffer as ArrayBuffer, file.byteOffset, file.byteLength);
}

const requireSeed = (seed: number) => requireInteger(seed, '"seed"', 0, Number.MAX_SAFE_INTEGER);

function serializeTrials(trials: readonly Trial[]): string {
  if (!Array.isArray(trials)) throw new Error(`"trials" must be an array, got ${typeof trials}`);
  return JSON.stringify(
    trials.map((trial) => ({
      presented: requireString(trial?.presented, '"presented"'),
      language: requireString(trial.language ?? "", '"language"'),
      events: trial.events ?? null,
    })),
  );
}

function toSearchOptions({ pinned = [], seed = 1, ...parameters }: OptimiseOptions): SearchOptions {
  if (!Array.isArray(pinned))
    throw new Error(`"pinned" must be an array of key indices, got ${typeof pinned}`);
  const options: SearchOptions = {
    pinned: pinned.map((key) =>
      requireInteger(key, 'each index in "pinned"', 0, maxLayoutKeyCount - 1),
    ),
    seed: requireSeed(seed),
  };
  for (const name of ["clarity", "speed", "likeness", "effort"] as const) {
    if (parameters[name] !== undefined)
      options[name] = requireNumber(parameters[name], `"${name}"`);
  }
  return options;
}

/** Starts the layout tools in a dedicated worker. */
export function openTools(): Tools {
  const worker = new RestartingConnection(startToolsWorker);
  const helperPool = new HelperPool();
  const call: ToolsConnection["call"] = (name, ...args) =>
    worker.run((connection) => connection.call(name, ...args));
  const promptSetIds = new LruCache<string, number>(maxCachedPromptSetCount);
  let nextPromptSetId = 0;
  const customLexicons = new Map<string, LexiconFile>();
  let nextLexiconId = 0;
  const requireLexicon = (language: string) =>
    customLexicons.get(language) ?? getBundledLexicon(requireString(language, '"language"'));
  return {
    importLayout: async (file, { format, language } = {}) =>
      call(
        "importLayout",
        requireString(file, '"text"'),
        requireString(format ?? "", '"format"'),
        requireString(language ?? "", '"language"'),
      ),
    exportLayout: async (layout, format) =>
      call("exportLayout", serializeLayout(layout), requireString(format, '"format"')),
    missingLetters: async (layout, language) =>
      call("missingLetters", serializeLayout(layout), requireLexicon(language)),
    async score(layout, options) {
      if (options.swipes !== undefined)
        requireInteger(options.swipes, '"swipes"', 1, maxSwipeCount);
      const args = [serializeLayout(layout), requireLexicon(options.language)] as const;
      return runAbortable(worker, options.signal, (connection) =>
        scoreLayout(connection, helperPool, ...args, { ...options }),
      );
    },
    optimise: (layout, options) =>
      runAbortable(worker, options.signal, async (connection) => {
        const jobId = await connection.call(
          "startOptimization",
          serializeLayout(layout),
          requireLexicon(options.language),
          toSearchOptions(options),
        );
        return runSlices(connection, jobId, options);
      }),
    inspect: async (layout, language, points) =>
      call("inspect", serializeLayout(layout), requireLexicon(language), packPoints(points)),
    drawWords: async (layout, language, count, seed) =>
      call(
        "drawWords",
        serializeLayout(layout),
        requireLexicon(language),
        requireInteger(count, '"count"', 0, maxWordCount),
        requireSeed(seed),
      ),
    markTyping: async (prompt, typed, milliseconds) =>
      call(
        "markTyping",
        requireString(prompt, '"prompt"'),
        requireString(typed, '"typed"'),
        requireNumber(milliseconds, '"milliseconds"'),
      ),
    async choosePrompts(set, layout, { confusable, count = 10, seed = 1, collected = {} } = {}) {
      const setId = promptSetIds.getOrCreate(set, () => nextPromptSetId++);
      const layoutJson = serializeLayout(layout);
      const options = {
        confusable: Boolean(confusable),
        count: requireInteger(count, '"count"', 0, maxWordCount),
        seed: requireSeed(seed),
        collected,
      };
      const callWithText = (text?: string) =>
        call("choosePrompts", setId, text, layoutJson, options);
      // A set can be megabytes long, so its text is sent only after a cache miss in the worker.
      return ((await callWithText()) ??
        (await callWithText(requireString(set, '"set"')))) as PromptChoice;
    },
    swipeDistance: async (layout, word, points) =>
      call(
        "swipeDistance",
        serializeLayout(layout),
        requireString(word, '"word"'),
        packPoints(points),
      ),
    measureTrials: async (trials) => call("measureTrials", serializeTrials(trials)),
    setLexicon(language, file) {
      requireString(language, '"language"');
      if (file === null) return void customLexicons.delete(language);
      const blob = new Blob([requireBytes(file, "file")]);
      customLexicons.set(language, { cacheKey: `custom ${nextLexiconId++}`, blob });
    },
    classifyFile: async (file) => call("classifyFile", requireBytes(file, "file")),
    async buildLexicon(text, { language = "", onProgress } = {}) {
      const args = [requireBytes(text, "text"), requireString(language, '"language"')] as const;
      // The build blocks the worker, so its progress cannot be polled.
      const channel = new BroadcastChannel(`anyswipe.progress.${Math.random()}`);
      channel.onmessage = ({ data }) => onProgress?.(data);
      return call("buildLexicon", ...args, channel.name).finally(() => channel.close());
    },
    describeLexicon: async (language) => call("describeLexicon", requireLexicon(language)),
    listWords: async (language) => call("listWords", requireLexicon(language)),
    findUnswipeableWords: async (layout, language) =>
      call("findUnswipeableWords", serializeLayout(layout), requireLexicon(language)),
    makePromptSet: async (language) => call("makePromptSet", requireLexicon(language)),
    dispose() {
      helperPool.close();
      worker.close();
    },
  };
}
