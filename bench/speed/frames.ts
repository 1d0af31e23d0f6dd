// Measures input latency and dropped frames on the typing page, with a throttled CPU.
import { setTimeout as sleep } from "node:timers/promises";
import type { RpcCall, Stroke } from "./browser/instrument-page.ts";
import { instrumentWorker } from "./browser/instrument-worker.ts";
import { EmulatedPhone } from "./support/phone.ts";
import { type BenchmarkPart, formatNumber, logProgress } from "./support/report.ts";
import { readSiteWithProbe } from "./support/static-server.ts";
import { computeMedian, computePercentile, computeSum } from "./support/statistics.ts";
import { describeSwipes, getReplayableSwipes } from "./support/swipes.ts";

declare global {
  /** Maps the `timeStamp` of each pointerup event to the time at which the page received it. */
  var pointerUpTimes: Record<number, number>;
}

/** Runs in the page. It is serialized, so it cannot refer to anything outside itself. */
function recordPointerUpTimes(): void {
  globalThis.pointerUpTimes = {};
  const recordTime = ({ timeStamp }: Event) => {
    pointerUpTimes[timeStamp] = performance.now();
  };
  addEventListener("pointerup", recordTime, { capture: true, passive: true });
}

const frameMs = 1000 / 60;
const cpuSlowdown = 4;
const warmUpSwipeCount = 2;

/** Returns how much of the interval [from, to] had at least one of `calls` pending. */
function sumPendingMs(calls: RpcCall[], from: number, to: number): number {
  let total = 0;
  let countedUntil = from;
  for (const { sentAt, completedAt = to } of calls) {
    const end = Math.min(completedAt, to);
    total += Math.max(0, end - Math.max(sentAt, countedUntil));
    if (sentAt < to) countedUntil = Math.max(countedUntil, end);
  }
  return total;
}

/** Counts the frames that were expected during `intervals`, and those that were dropped. */
function countFrames(times: number[], intervals: [number, number][]) {
  const frameCounts = times.slice(1).flatMap((time, i) => {
    const previous = times[i] as number;
    const isInside = intervals.some(([from, to]) => time > from && previous < to);
    return isInside ? [Math.max(1, Math.round((time - previous) / frameMs))] : [];
  });
  return {
    expectedCount: computeSum(frameCounts),
    droppedCount: computeSum(frameCounts) - frameCounts.length,
  };
}

async function recordSession(phone: EmulatedPhone, count: number, idleMs: number) {
  await phone.visit();
  await phone.waitForNeuralEngine();
  const toPixels = await phone.createPixelMapper();
  const paths = getReplayableSwipes(warmUpSwipeCount + count).map(({ points }) =>
    points.map(toPixels),
  );
  const replayPaths = async (selectedPaths: typeof paths) => {
    for (const path of selectedPaths) {
      await phone.swipe(path);
      await sleep(200);
    }
  };
  // The warm-up swipes also stop the demo animation, so that the idle page renders nothing.
  await replayPaths(paths.slice(0, warmUpSwipeCount));
  await phone.throttle(cpuSlowdown);
  await phone.page.evaluate(() => recordFrames());
  await phone.page.evaluate(recordPointerUpTimes);
  await sleep(500);
  const getPageTimeMs = () => phone.page.evaluate(() => performance.now());
  const idle: [number, number] = [await getPageTimeMs(), await sleep(idleMs).then(getPageTimeMs)];
  logProgress(`swiping ${paths.length - warmUpSwipeCount} words in real time`);
  await replayPaths(paths.slice(warmUpSwipeCount));
  await sleep(500);
  const workerCalls = phone.page.workers().map((worker) => worker.evaluate(() => servedCalls));
  const inWorkers = (await Promise.all(workerCalls)).flat().sort((a, b) => a.sentAt - b.sentAt);
  const receivedAt = await phone.page.evaluate(() => pointerUpTimes);
  return { ...(await phone.readRecording()), idle, inWorkers, receivedAt };
}

export const benchmarkFrames: BenchmarkPart = async (quick) => {
  const session = await EmulatedPhone.use(
    { files: await readSiteWithProbe(instrumentWorker) },
    (phone) => recordSession(phone, quick ? 4 : 30, quick ? 1000 : 4000),
  );
  const strokes = session.strokes.slice(warmUpSwipeCount);
  const paintedStrokes = strokes.filter(
    (stroke): stroke is Required<Stroke> => "paintedAt" in stroke,
  );
  const delays = paintedStrokes.map(({ upAt, writtenAt, paintedAt, idleMs }) => {
    // The round trip would overstate this, because the response waits for the main thread.
    const workerMs = sumPendingMs(
      session.inWorkers,
      session.timeOrigin + upAt,
      session.timeOrigin + writtenAt,
    );
    const roundTripMs = sumPendingMs(session.calls, upAt, writtenAt);
    const totalMs = paintedAt - upAt + (cpuSlowdown - 1) * workerMs;
    // Emulated touches are dispatched serially, so pointerup waits for the last pointermove's frame.
    const deliveryMs = (session.receivedAt[upAt] ?? Number.NaN) - upAt;
    return {
      deliveryMs,
      afterDeliveryMs: totalMs - idleMs - deliveryMs,
      workerMs,
      roundTripMs,
      paintMs: paintedAt - writtenAt - idleMs,
      totalMs,
      busyMs: totalMs - idleMs,
    };
  });
  const createDelayFigure = (name: string, kind: keyof (typeof delays)[0], fraction = 0.5) => {
    const times = delays.map((components) => components[kind]);
    return { name, value: computePercentile(times, fraction), unit: "ms" };
  };
  const whileSwiping = countFrames(
    session.frames,
    strokes.map(({ downAt, upAt = downAt }) => [downAt, upAt]),
  );
  const idle = countFrames(session.frames, [session.idle]);
  const previewCallCounts = strokes.map(
    ({ downAt, upAt = downAt }) =>
      session.calls.filter(({ sentAt }) => sentAt > downAt && sentAt < upAt).length,
  );
  return {
    method: [
      `${describeSwipes(strokes.length)} as touches on the typing page, with a ${cpuSlowdown}x CPU slowdown.`,
      "Timed from pointerup to the end of painting, excluding the idle wait for the next vsync.",
      `Workers cannot be throttled, so ${cpuSlowdown - 1} times their busy time after pointerup is added.`,
    ],
    figures: [
      { ...createDelayFigure("finger up to word painted, median", "busyMs"), at_most: 20 },
      { ...createDelayFigure("finger up to word painted, 95%", "busyMs", 0.95), at_most: 20 },
      createDelayFigure("  until the page receives pointerup, median", "deliveryMs"),
      createDelayFigure("  from then on, median", "afterDeliveryMs"),
      createDelayFigure("  from then on, 95%", "afterDeliveryMs", 0.95),
      createDelayFigure("  the worker's busy time, counted once, median", "workerMs"),
      createDelayFigure("  the round trip to the worker, median", "roundTripMs"),
      createDelayFigure("  from the text box's change to painted, median", "paintMs"),
      createDelayFigure("  including the wait for vsync, median", "totalMs"),
      {
        name: "swipes with no word before the next",
        value: strokes.length - paintedStrokes.length,
        unit: "",
        at_most: 0,
      },
      {
        name: "frames dropped while drawing and previewing",
        value: whileSwiping.expectedCount > 0 ? whileSwiping.droppedCount : Number.NaN,
        unit: "",
        at_most: 0,
        beside: `of ${formatNumber(whileSwiping.expectedCount)}; the idle page: ${idle.droppedCount} of ${idle.expectedCount}`,
      },
      {
        name: "  calls to the worker during a swipe, median",
        value: computeMedian(previewCallCounts),
        unit: "",
      },
    ],
  };
};
