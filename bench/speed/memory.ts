// Measures the typing page's WebAssembly heaps over many swipes, layouts and languages.
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { type LayoutJson, languages, usualLayout } from "anyswipe";
import type { SwipeKeyboard } from "anyswipe/keyboard";
import type { Page } from "playwright-core";
import type { Swipe } from "../../tests/support/swipes.ts";
import type { Query } from "../../wasm/decoder/protocol.ts";
import type { Reply, Request } from "../../wasm/rpc/protocol.ts";
import { instrumentHeaps } from "./browser/instrument-heaps.ts";
import { createLayoutSequence } from "./support/layouts.ts";
import { EmulatedPhone } from "./support/phone.ts";
import { type BenchmarkPart, type Figure, formatNumber, logProgress } from "./support/report.ts";
import { readSiteWithProbe } from "./support/static-server.ts";
import { computeSum } from "./support/statistics.ts";
import { describeSwipes, getBenchmarkSwipes } from "./support/swipes.ts";

const roundCount = 10;

/** Returns the size in megabytes of each WebAssembly heap of the page and its workers. */
async function readHeapMegabytes(page: Page): Promise<number[]> {
  while (page.workers().length > 1) await page.waitForTimeout(100); /* readLayout's idle worker */
  const inWorkers = page.workers().map((worker) => worker.evaluate(() => getHeapSizes()));
  const sizes = (await Promise.all([page.evaluate(() => getHeapSizes()), ...inWorkers])).flat();
  if (sizes.length === 0) throw new Error("no WebAssembly heap was found");
  return sizes.map((bytes) => bytes / 1e6);
}

/** Runs in the page. Touches would take hours, so requests are posted directly to the worker. */
async function decodeSwipes({ json, count }: { json: string; count: number }): Promise<void> {
  const swipes: Swipe[] = JSON.parse(json);
  const [worker] = recording.workers;
  if (!worker) throw new Error("the page has no worker");
  const requests = swipes.map(({ points, context }): Request => {
    const query: Query = { context, useContext: true, count: 10, swearing: true };
    const packed = Float64Array.from(points.flatMap(({ x, y, t }) => [x, y, t]));
    return { id: -1, call: "decode", args: [packed, query] };
  });
  const listenerController = new AbortController();
  await new Promise<void>((resolve, reject) => {
    let sentCount = 0;
    let responseCount = 0;
    const sendMessage = () =>
      sentCount < count && worker.postMessage(requests[sentCount++ % requests.length]);
    const onReply = ({ data }: MessageEvent<Reply>) => {
      if (data.id !== -1) return;
      if ("error" in data) reject(new Error(data.error.message));
      else if (++responseCount === count) resolve();
      else sendMessage();
    };
    worker.addEventListener("message", onReply, { signal: listenerController.signal });
    // Keep several requests in flight, so that the worker is never idle.
    for (let i = 0; i < 8; i++) sendMessage();
  }).finally(() => listenerController.abort());
}

/** Runs in the page. Waits until the decoder has applied each change, so that none is coalesced. */
async function applyChanges(
  changes: { layout: LayoutJson | string; language?: string }[],
): Promise<void> {
  const keyboard = document.querySelector("swipe-keyboard") as SwipeKeyboard;
  for (const { layout, language } of changes) {
    const expectedCall =
      language && language !== keyboard.currentLanguage ? "setLanguage" : "setLayout";
    const previousCallCount = recording.calls.length;
    const deadline = performance.now() + 60_000;
    if (language) keyboard.setAttribute("language", language);
    await keyboard.setLayout(layout);
    while (
      !recording.calls
        .slice(previousCallCount)
        .some((call) => call.name === expectedCall && call.completedAt)
    ) {
      if (performance.now() > deadline) throw new Error(`timed out waiting for ${expectedCall}`);
      await new Promise((resolve) => setTimeout(resolve));
    }
  }
}

async function measureHeaps(phone: EmulatedPhone, swipeCount: number, layoutCount: number) {
  const { page } = phone;
  await page.addInitScript(instrumentHeaps);
  await phone.visit();
  await phone.waitForNeuralEngine();
  const afterLoading = await readHeapMegabytes(page);

  const json = JSON.stringify(getBenchmarkSwipes(Math.min(2000, swipeCount)));
  const layouts = createLayoutSequence(layoutCount / roundCount - 1);
  const afterEachRound: number[][] = [];
  for (let round = 1; round <= roundCount; round++) {
    await page.evaluate(
      applyChanges,
      [...layouts, "qwerty"].map((layout) => ({ layout })),
    );
    await page.evaluate(decodeSwipes, { json, count: swipeCount / roundCount });
    const heaps = await readHeapMegabytes(page);
    afterEachRound.push(heaps);
    logProgress(
      `${formatNumber((round * swipeCount) / roundCount)} swipes: ${formatNumber(computeSum(heaps), "MB")}`,
    );
  }

  const fewSwipes = { json: JSON.stringify(getBenchmarkSwipes(10)), count: 10 };
  for (const language of [...languages.filter((code) => code !== "en"), "en"]) {
    await page.evaluate(applyChanges, [{ layout: usualLayout(language) ?? "qwerty", language }]);
    await page.evaluate(decodeSwipes, fewSwipes);
  }
  return { afterLoading, afterEachRound, afterAllLanguages: await readHeapMegabytes(page) };
}

/** Measures in a new process, so that this one's garbage does not count. */
function measureNodeDecoders(): Figure[] {
  const output = execFileSync(process.execPath, [join(import.meta.dirname, "node-memory.ts")]);
  const [first = 0, ...others] = (JSON.parse(output.toString()) as number[]).map(
    (bytes) => bytes / 1e6,
  );
  const budget = { unit: "MB", at_most: 70 };
  return [
    { name: "resident memory of a live decoder in Node", value: first, ...budget },
    { name: "  of each further one", value: computeSum(others) / others.length, ...budget },
  ];
}

export const benchmarkMemory: BenchmarkPart = async (quick) => {
  const [swipeCount, layoutCount] = quick ? [200, 30] : [100_000, 1000];
  const files = await readSiteWithProbe(instrumentHeaps);
  const { afterLoading, afterEachRound, afterAllLanguages } = await EmulatedPhone.use(
    { files },
    (phone) => measureHeaps(phone, swipeCount, layoutCount),
  );
  const createHeapFigure = (name: string, heaps: number[]): Figure => ({
    name,
    value: computeSum(heaps),
    unit: "MB",
    at_most: 64,
    beside: heaps.map((heap) => formatNumber(heap)).join(" + "),
  });
  const [first = [], last = []] = [afterEachRound[0], afterEachRound.at(-1)];
  return {
    method: [
      "All WebAssembly heaps of the typing page and its workers, in millions of bytes.",
      `In ${roundCount} rounds: layouts are set on the element, and swipes are posted to its worker.`,
    ],
    figures: [
      createHeapFigure("after loading", afterLoading),
      createHeapFigure(
        `after ${describeSwipes(swipeCount)} and ${formatNumber(layoutCount)} layouts`,
        last,
      ),
      {
        name: "growth since the first round",
        value: computeSum(last) - computeSum(first),
        unit: "MB",
        at_most: 0,
      },
      createHeapFigure(`then after all ${languages.length} languages`, afterAllLanguages),
      ...measureNodeDecoders(),
    ],
  };
};
