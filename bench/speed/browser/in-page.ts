// The benchmark functions that run in the page. support/package-page.ts calls them.
import { createDecoder, type DecoderOptions, type LayoutJson, layouts, type Point } from "anyswipe";
import type { RuntimeFiles } from "../../../wasm/assets/types.ts";
import {
  type DecodeJob,
  mixedLanguages,
  type Timings,
  timeInterleaved,
  type Variant,
} from "./timing.ts";

export function timeInWorker(job: DecodeJob): Promise<Timings> {
  const worker = new Worker(new URL("in-worker.js", import.meta.url), { type: "module" });
  return new Promise<Timings>((resolve, reject) => {
    worker.onmessage = ({ data }) => resolve(data);
    worker.onerror = ({ message }) => reject(new Error(message));
    worker.postMessage({ ...job, layout: JSON.stringify(layouts.qwerty) });
  }).finally(() => worker.terminate());
}

async function createRoundTripVariant(
  options: DecoderOptions,
  learnedWords: string[] = [],
): Promise<Variant> {
  const decoder = await createDecoder(options);
  for (const [i, word] of learnedWords.entries())
    await decoder.learn(word, { context: learnedWords[i - 1] });
  return ({ points, context }) =>
    () =>
      decoder.decode(points, { context });
}

/** The package has no option for another runtime, so this edits its requests during `task`. */
async function withRuntimeFiles<T>(files: RuntimeFiles, task: () => Promise<T>): Promise<T> {
  const { postMessage } = Worker.prototype;
  Worker.prototype.postMessage = function (message) {
    if (message.call === "loadModel") message.args[1] = files;
    postMessage.call(this, message);
  };
  return task().finally(() => Object.assign(Worker.prototype, { postMessage }));
}

/** Times `decode` from the page, including the messages to and from the worker. */
export async function timeRoundTrips(job: DecodeJob): Promise<Timings> {
  const { swipes, modelUrl, paperModelUrl, paperRuntimeFiles, learnedWords, extraWords } = job;
  const variants = {
    ours: await createRoundTripVariant({ model: modelUrl }),
    "paper, stock runtime": await createRoundTripVariant({ model: paperModelUrl }),
    "paper, trimmed runtime": await withRuntimeFiles(paperRuntimeFiles, () =>
      createRoundTripVariant({ model: paperModelUrl }),
    ),
    mixed: await createRoundTripVariant({ language: mixedLanguages, extraWords }),
    learned: await createRoundTripVariant({ model: modelUrl }, learnedWords),
    templates: await createRoundTripVariant({ engine: "template" }),
  };
  return timeInterleaved(variants, swipes);
}

/** Times `setLayout` and the next two decodes per engine. The first includes deferred work. */
export async function timeLayoutChanges(
  changes: { layout: LayoutJson; points: Point[] }[],
): Promise<Timings> {
  const timings: Timings = {};
  const recordTime = async (name: string, operation: () => Promise<unknown>) => {
    const start = performance.now();
    await operation();
    timings[name] = [...(timings[name] ?? []), performance.now() - start];
  };
  for (const engine of ["neural", "template"] as const) {
    const decoder = await createDecoder({ engine });
    for (const { layout, points } of changes) {
      await recordTime(`${engine} change`, () => decoder.setLayout(layout));
      await recordTime(`${engine} first`, () => decoder.decode(points));
      await recordTime(`${engine} second`, () => decoder.decode(points));
    }
    decoder.dispose();
  }
  return timings;
}
