// Measures the bytes and the time to the first word on a first visit, over a slow network.
import { readdirSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import type { Browser } from "playwright-core";
import { EmulatedPhone } from "./support/phone.ts";
import { readProcessFile } from "./support/process.ts";
import { type BenchmarkPart, type Figure, formatNumber, logProgress } from "./support/report.ts";
import { readSite, type SentChunk } from "./support/static-server.ts";
import { computeMedian, computeSum, runRepeatedly } from "./support/statistics.ts";
import { getReplayableSwipes } from "./support/swipes.ts";

const slowNetwork = { bitsPerSecond: 9e6, roundTripMs: 150 };
const cpuSlowdown = 4;
const clockTickMs = 10;

/** Returns the total CPU time of the browser's dedicated worker threads, read from /proc. */
async function readWorkerCpuMs(browser: Browser): Promise<number> {
  const devTools = await browser.newBrowserCDPSession();
  const { processInfo } = await devTools.send("SystemInfo.getProcessInfo");
  const ticks = processInfo
    .filter(({ type }) => type === "renderer")
    .flatMap(({ id }) => readdirSync(`/proc/${id}/task`).map((task) => `${id}/task/${task}/stat`))
    .map(readProcessFile)
    .filter((stat) => stat.includes("(DedicatedWorker"))
    .map((stat) => computeSum(stat.replace(/.*\) /, "").split(" ").slice(11, 13).map(Number)));
  return ticks.length > 0 ? clockTickMs * computeSum(ticks) : Number.NaN;
}

const sumMegabytes = (sentChunks: SentChunk[]) =>
  computeSum(sentChunks.map(({ bytes }) => bytes)) / 1e6;

async function measureVisit(phone: EmulatedPhone) {
  const { page, server } = phone;
  const swipes = getReplayableSwipes(40);
  await phone.throttle(cpuSlowdown);
  await phone.visit();
  const toPixels = await phone.createPixelMapper();
  const swipeUntilNeural = async () => {
    let swipeCount = 0;
    for (const { points } of swipes) {
      await phone.swipe(points.map(toPixels));
      swipeCount++;
      await sleep(200);
      if (await page.evaluate(() => recording.neuralAt)) break;
    }
    return swipeCount;
  };
  const [workerCpuMs, swipeCount] = await Promise.all([
    page.waitForFunction(() => recording.firstWordAt).then(() => readWorkerCpuMs(phone.browser)),
    swipeUntilNeural(),
  ]);
  await phone.waitForNeuralEngine();
  await server.waitUntilIdle(1000);

  const { timeOrigin, strokes, firstWordAt = 0, neuralAt = 0 } = await phone.readRecording();
  const words = (await page.locator("textarea").first().inputValue()).match(/\S+/g) ?? [];
  const sumMegabytesUntil = (timeMs: number) =>
    sumMegabytes(server.sentChunks.filter(({ sentAt }) => sentAt <= timeOrigin + timeMs));
  return {
    firstWordMegabytes: sumMegabytesUntil(firstWordAt),
    neuralMegabytes: sumMegabytesUntil(neuralAt),
    englishMegabytes: sumMegabytes(
      server.sentChunks.filter(({ isForServiceWorker }) => !isForServiceWorker),
    ),
    totalMegabytes: sumMegabytes(server.sentChunks),
    pointerDownAt: strokes[0]?.downAt ?? Number.NaN,
    pointerUpAt: strokes[0]?.upAt ?? Number.NaN,
    firstWordAt,
    workerCpuMs,
    adjustedFirstWordMs: firstWordAt + (cpuSlowdown - 1) * workerCpuMs,
    neuralAt,
    swipeCount,
    lostSwipeCount: Math.abs(swipeCount - words.length),
    sentChunks: server.sentChunks,
  };
}

function listLargestFiles(sentChunks: SentChunk[]): Figure[] {
  return Array.from(Map.groupBy(sentChunks, ({ path }) => path))
    .map(([path, chunks]) => ({ name: `  ${path}`, value: sumMegabytes(chunks), unit: "MB" }))
    .filter(({ value }) => value > 0.05)
    .sort((a, b) => b.value - a.value);
}

export const benchmarkFirstVisit: BenchmarkPart = async (quick) => {
  const files = await readSite();
  const visits = await runRepeatedly(quick ? 1 : 3, () => {
    logProgress("visiting with an empty cache");
    return EmulatedPhone.use(
      { files, network: slowNetwork, serviceWorkers: "allow" },
      measureVisit,
    );
  });
  type Metric = Exclude<keyof (typeof visits)[0], "sentChunks">;
  const getValues = (metric: Metric) => visits.map((visit) => visit[metric]);
  const createSizeFigure = (name: string, metric: Metric, at_most: number) => ({
    name,
    value: computeMedian(getValues(metric)),
    unit: "MB",
    at_most,
  });
  const createTimeFigure = (name: string, metric: Metric) => ({
    name,
    value: computeMedian(getValues(metric)),
    unit: "ms",
  });
  return {
    method: [
      `Medians of ${visits.length} visits, swiping once the keys appear, with a ${cpuSlowdown}x CPU slowdown.`,
      "Brotli responses share 9 Mbit/s, with 150 ms latency. Handshakes and headers are not counted.",
      `Workers cannot be throttled, so ${cpuSlowdown - 1} times their CPU time is added.`,
    ],
    figures: [
      createSizeFigure("sent before the first word", "firstWordMegabytes", 1),
      createSizeFigure("sent before neural decoding", "neuralMegabytes", 1.8),
      createSizeFigure("sent in all, English with context", "englishMegabytes", 3),
      createSizeFigure("the same, with the offline copy of the whole site", "totalMegabytes", 4.5),
      ...listLargestFiles(visits[0]?.sentChunks ?? []),
      {
        ...createTimeFigure("first word, with the worker's CPU time scaled", "adjustedFirstWordMs"),
        at_most: 1800,
      },
      createTimeFigure("  finger down", "pointerDownAt"),
      createTimeFigure("  finger up", "pointerUpAt"),
      createTimeFigure("  first word, wall-clock", "firstWordAt"),
      createTimeFigure("  the worker's CPU time until then", "workerCpuMs"),
      { ...createTimeFigure("neural decoding, wall-clock", "neuralAt"), at_most: 2500 },
      {
        name: "swipes lost while loading",
        value: computeSum(getValues("lostSwipeCount")),
        unit: "",
        at_most: 0,
        beside: `of ${formatNumber(computeSum(getValues("swipeCount")))}`,
      },
    ],
  };
};
