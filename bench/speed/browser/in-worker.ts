// Times the library's worker code without any messaging, and each encoder alone.
import instantiate from "anyswipe:core";
import { loadBytes } from "../../../wasm/assets/load-bytes.ts";
import type { RuntimeFiles } from "../../../wasm/assets/types.ts";
import { packPoints, unpackCandidates } from "../../../wasm/decoder/protocol.ts";
import { unwrapResult } from "../../../wasm/decoder/worker/core.ts";
import { DecoderService } from "../../../wasm/decoder/worker/decoder-service.ts";
import { Network } from "../../../wasm/decoder/worker/network.ts";
import { type DecodeJob, mixedLanguages, timeInterleaved, type Variant } from "./timing.ts";

const getAssetUrl = (name: string) => new URL(name, import.meta.url).href;

interface VariantOptions {
  model?: string;
  runtimeFiles: RuntimeFiles;
  languages?: string[];
  extraWords?: string[];
  learnedWords?: string[];
}

async function createDecodeVariant(
  layout: string,
  { model, runtimeFiles, languages = ["en"], extraWords = [], learnedWords = [] }: VariantOptions,
): Promise<Variant> {
  const engine = new DecoderService(getAssetUrl("core.wasm"));
  await engine.open(
    layout,
    languages.map((code) => ({
      lexicon: getAssetUrl(`${code}.lexicon.gz`),
      context: getAssetUrl(`${code}.context.gz`),
    })),
  );
  if (extraWords.length > 0) await engine.setExtraWords(extraWords);
  if (model) await engine.loadModel(model, runtimeFiles);
  for (const [i, word] of learnedWords.entries()) {
    await engine.learn(word, learnedWords[i - 1] ?? "", packPoints([]));
  }
  return ({ points, context }) =>
    async () =>
      unpackCandidates(
        await engine.decode(packPoints(points), {
          context,
          useContext: true,
          count: 10,
          swearing: true,
        }),
      );
}

async function createEncoderVariant(
  layout: string,
  { model = "", runtimeFiles }: VariantOptions,
): Promise<Variant> {
  const core = await instantiate({
    wasmBinary: await loadBytes(getAssetUrl("core.wasm"), "the core"),
  });
  const network = await Network.load(Promise.resolve(core), model, runtimeFiles);
  // The features depend on the layout and the model but not on the lexicon, so one word suffices.
  const lexicon = unwrapResult(core.readLexicon(new TextEncoder().encode("word\n")));
  const decoder = unwrapResult(core.makeDecoder(unwrapResult(core.readLayout(layout)), lexicon));
  unwrapResult(decoder.setModel(network.model));
  return ({ points }) => {
    const features = unwrapResult(decoder.prepare(packPoints(points)));
    return () => network.run(features);
  };
}

async function runBenchmark(job: DecodeJob & { layout: string }) {
  const { swipes, runtimeFiles, learnedWords, extraWords, layout } = job;
  const ours = { model: job.modelUrl, runtimeFiles };
  const paperStock = { model: job.paperModelUrl, runtimeFiles };
  const paperTrimmed = { model: job.paperModelUrl, runtimeFiles: job.paperRuntimeFiles };
  const variants = {
    ours: await createDecodeVariant(layout, ours),
    "paper, stock runtime": await createDecodeVariant(layout, paperStock),
    "paper, trimmed runtime": await createDecodeVariant(layout, paperTrimmed),
    learned: await createDecodeVariant(layout, { ...ours, learnedWords }),
    mixed: await createDecodeVariant(layout, { ...ours, languages: mixedLanguages, extraWords }),
    templates: await createDecodeVariant(layout, { runtimeFiles }),
    "our encoder alone": await createEncoderVariant(layout, ours),
    "the paper's encoder alone": await createEncoderVariant(layout, paperTrimmed),
  };
  return timeInterleaved(variants, swipes);
}

// `reportError` turns a rejection into the worker's error event, which the page receives.
self.onmessage = ({ data }) =>
  runBenchmark(data).then((timings) => postMessage(timings), reportError);
