// In a file of its own, since it measures the memory of the whole process.
import assert from "node:assert/strict";
import { test } from "node:test";
import { createDecoder } from "anyswipe";

test("disposing of decoders returns most of their memory to the system", async (t) => {
  const initialBytes = process.memoryUsage.rss();
  const decoders = [];
  for (let i = 0; i < 4; i++) decoders.push(await createDecoder());
  const liveBytes = process.memoryUsage.rss() - initialBytes;
  await Promise.all(decoders.map((decoder) => decoder[Symbol.asyncDispose]()));
  const retainedBytes = process.memoryUsage.rss() - initialBytes;
  t.diagnostic(`${retainedBytes} of ${liveBytes} bytes are retained`);
  // The rest includes the pages of Node's own code that the first worker touched.
  assert.ok(retainedBytes < liveBytes / 2);
});
