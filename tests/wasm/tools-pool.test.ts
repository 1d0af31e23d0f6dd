// The workers of a layout score, in Node.
import assert from "node:assert/strict";
import { type TestContext, test } from "node:test";
import type { Worker } from "node:worker_threads";
import { openTools } from "anyswipe/tools";

/** Enough for three workers, and not a whole number of batches. */
const swipes = 4510;

/** Returns the score, and the number of workers that simulated a batch. */
async function scoreWithCores(
  t: TestContext,
  coreCount: number,
  onHelperBatch?: (worker: Worker) => void,
) {
  t.mock.getter(Object.getPrototypeOf(navigator), "hardwareConcurrency", () => coreCount);
  const workers = new Set<Worker>();
  const watchWorker = (worker: Worker) =>
    worker.on("message", ({ result }) => {
      if (typeof result !== "string") return;
      workers.add(worker);
      if (worker !== workers.keys().next().value) onHelperBatch?.(worker);
    });
  process.on("worker", watchWorker);
  const tools = openTools();
  // A small lexicon, so that the helpers start long before the primary worker could finish.
  const words = "the to too two of if off or our out put pit pot top tip there three tree true";
  tools.setLexicon("small", new TextEncoder().encode(words.replaceAll(" ", "\n")));
  const progressValues: number[] = [];
  try {
    const score = await tools.score("qwerty", {
      language: "small",
      swipes,
      onProgress: (_, done) => progressValues.push(done),
    });
    assert.deepEqual(progressValues, progressValues.toSorted());
    assert.equal(progressValues.at(-1), 1);
    return { score, workerCount: workers.size };
  } finally {
    process.off("worker", watchWorker);
    tools.dispose();
  }
}

test("the score is the same for any number of workers", async (t) => {
  const expected = await scoreWithCores(t, 1);
  assert.equal(expected.workerCount, 1);
  assert.equal(expected.score.swipes, swipes);
  assert.ok(expected.score.confusions.length > 0);

  await t.test("with three workers", async (t) => {
    const { score, workerCount } = await scoreWithCores(t, 16);
    assert.ok(workerCount > 1 && workerCount <= 3, `${workerCount} workers`);
    assert.deepEqual(score, expected.score);
  });

  await t.test("when a helper crashes", async (t) => {
    const crashWorker = (worker: Worker) => worker.emit("error", new Error("out of memory"));
    const { score, workerCount } = await scoreWithCores(t, 2, crashWorker);
    assert.equal(workerCount, 2);
    assert.deepEqual(score, expected.score);
  });
});
