import assert from "node:assert/strict";
import { type TestContext, test } from "node:test";
import { Connection } from "../../wasm/rpc/connection.ts";
import { RestartingConnection } from "../../wasm/rpc/retry.ts";

type Calls = { echo(value: string): string };

/** A stand-in for a browser's `Worker`, which responds only when the test calls `emit`. */
class FakeWorker {
  onmessage: ((event: { data: unknown }) => void) | undefined;
  postMessage(): void {}
  terminate(): void {}
  emit(data: unknown): void {
    this.onmessage?.({ data });
  }
}

Object.assign(globalThis, { Worker: FakeWorker, location: {} });

function createFixture(t: TestContext) {
  t.mock.timers.enable({ apis: ["setInterval"] });
  const workers: FakeWorker[] = [];
  const start = () => {
    workers.push(new FakeWorker());
    return workers.at(-1) as unknown as Worker;
  };
  const createConnection = () => new Connection<Calls>({ ownerName: "the test", file: "", start });
  return { workers, createConnection };
}

for (const [name, timeoutMs, minTimeoutMs, expectedMs] of [
  ["30 s by default", undefined, 0, 30_000],
  ["timeoutMs", 4000, 0, 4000],
  ["a heartbeat's minTimeoutMs if that is longer", undefined, 130_000, 130_000],
  ["timeoutMs if a heartbeat's minTimeoutMs is shorter", 60_000, 20_000, 60_000],
] as const) {
  test(`an unresponsive worker fails after ${name}`, async (t) => {
    const { workers, createConnection } = createFixture(t);
    const connection = createConnection();
    connection.timeoutMs = timeoutMs ?? connection.timeoutMs;
    const result = connection.call("echo", "a");
    t.mock.timers.tick(3000);
    workers[0]?.emit({ minTimeoutMs });
    t.mock.timers.tick(expectedMs - 1000);
    assert.equal(connection.hasFailed, false);
    t.mock.timers.tick(1000);
    await assert.rejects(result, { name: "WorkerFailedError" });
    await assert.rejects(connection.call("echo", "b"), { name: "WorkerFailedError" });
  });
}

test("concurrent tasks share one replacement worker, and are retried only once", async (t) => {
  const { workers, createConnection } = createFixture(t);
  const worker = new RestartingConnection(createConnection);
  const [first, second] = ["a", "b"].map((value) =>
    worker.run((connection) => connection.call("echo", value)),
  );
  t.mock.timers.tick(30_000);
  await new Promise(setImmediate);
  workers[1]?.emit({ id: 0, result: "a" });
  assert.equal(await first, "a");
  t.mock.timers.tick(30_000);
  await assert.rejects(Promise.resolve(second), { name: "WorkerFailedError" });
  assert.equal(workers.length, 2);
});

test("a call's own error is not retried", async (t) => {
  const { workers, createConnection } = createFixture(t);
  const result = new RestartingConnection(createConnection).run((connection) =>
    connection.call("echo", "a"),
  );
  workers[0]?.emit({ id: 0, error: { name: "Error", message: "invalid" } });
  await assert.rejects(result, /invalid/);
  assert.equal(workers.length, 1);
});
