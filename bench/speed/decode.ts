// Measures decode latency in Chromium, inside the worker and as a round trip from the page.
import { join } from "node:path";
import { rootDirectory } from "../../wasm/package/paths.ts";
import { profiledModelPaths } from "../../wasm/package/runtime/cache.ts";
import { type DecodeJob, mixedLanguages, type Timings } from "./browser/timing.ts";
import { openPackagePage } from "./support/package-page.ts";
import { type BenchmarkPart, type Figure, formatNumber, logProgress } from "./support/report.ts";
import { computeMedian, computePercentile } from "./support/statistics.ts";
import { describeSwipes, getBenchmarkSwipes } from "./support/swipes.ts";
import { createExtraWords, createWordsToLearn } from "./support/words.ts";

const learnedWordCount = 300;
const extraWordCount = 300;

function createFigures(label: string, timings: Timings, minSpeedup: number): Figure[] {
  const paperMs = Math.min(
    computeMedian(timings["paper, stock runtime"]),
    computeMedian(timings["paper, trimmed runtime"]),
  );
  const compareWithPaper = (name: string, times: number[] | undefined): Figure[] => [
    {
      name: `${name}: times faster than paper.onnx`,
      value: paperMs / computeMedian(times),
      unit: "x",
      at_least: minSpeedup,
      beside: `${formatNumber(paperMs, "ms")} / ${formatNumber(computeMedian(times), "ms")}`,
    },
    {
      name: `${name}: p99 relative to median`,
      value: computePercentile(times, 0.99) / computeMedian(times),
      unit: "x",
      at_most: 4,
      beside: `${formatNumber(computePercentile(times, 0.99), "ms")} / ${formatNumber(computeMedian(times), "ms")}`,
    },
  ];
  const medians = Object.entries(timings).map(([name, times]) => ({
    name: `${label}: median, ${name}`,
    value: computeMedian(times),
    unit: "ms",
    beside: `99%: ${formatNumber(computePercentile(times, 0.99), "ms")}`,
  }));
  return [
    ...compareWithPaper(label, timings.ours),
    ...compareWithPaper(`${label}, ${learnedWordCount} learned`, timings.learned),
    {
      name: `${label}: mixed relative to one language`,
      value: computeMedian(timings.mixed) / computeMedian(timings.ours),
      unit: "x",
      at_most: 1.5,
    },
    ...medians,
  ];
}

export const benchmarkDecode: BenchmarkPart = async (quick) => {
  const page = await openPackagePage();
  try {
    const job: DecodeJob = {
      swipes: getBenchmarkSwipes(quick ? 20 : 1000),
      modelUrl: `${page.url}anyswipe.onnx`,
      paperModelUrl: `${page.url}paper.onnx`,
      runtimeFiles: await page.addRuntime("ours.wasm", profiledModelPaths),
      paperRuntimeFiles: await page.addRuntime("paper.wasm", [
        join(rootDirectory, "models/paper.onnx"),
      ]),
      extraWords: createExtraWords(extraWordCount),
      learnedWords: createWordsToLearn(learnedWordCount),
    };
    logProgress("timing inside a worker");
    const inWorker = await page.runBenchmark("timeInWorker", job);
    logProgress("timing round trips from the page");
    const roundTrips = await page.runBenchmark("timeRoundTrips", job);
    const encoderMs = computeMedian(inWorker["our encoder alone"]);
    return {
      method: [
        `${page.browser}; ${describeSwipes(job.swipes.length)} with context, interleaved.`,
        `"learned" is our model with ${learnedWordCount} learned words, half of them not in the lexicon.`,
        `"mixed" searches ${mixedLanguages.join(" and ")}, and ${extraWordCount} extra words.`,
        "paper.onnx is compared in the faster of the stock runtime and one that is trimmed for it.",
      ],
      figures: [
        ...createFigures("in the worker", inWorker, 8),
        {
          name: "in the worker: whole decode relative to the encoder alone",
          value: computeMedian(inWorker.ours) / encoderMs,
          unit: "x",
        },
        ...createFigures("round trip", roundTrips, 6),
      ],
    };
  } finally {
    await page.close();
  }
};
