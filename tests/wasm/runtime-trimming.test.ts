// The graph hash, and the trimmed runtime on weights and inputs that its build did not profile.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { hashGraph } from "../../wasm/decoder/worker/onnx-graph.ts";
import { distDirectory, rootDirectory, stockRuntimePath } from "../../wasm/package/paths.ts";
import {
  createRandomGenerator,
  importLibrary,
  simulateFineTuning,
} from "../../wasm/package/runtime/profile.ts";

const model = readFileSync(join(distDirectory, "anyswipe.onnx"));
const random = createRandomGenerator(20_270_109);
const createFineTunedModel = () => simulateFineTuning(model, random, Math.floor(30_000 * random()));

test("the graph hash ignores weights and metadata", () => {
  const fineTuned = createFineTunedModel();
  assert.notDeepEqual(fineTuned.subarray(0, model.length), new Uint8Array(model));
  assert.match(hashGraph(model) ?? "", /^[\da-f]{16}$/);
  assert.equal(hashGraph(fineTuned), hashGraph(model));
});

test("the graph hash depends on the operators", () => {
  const edited = Buffer.from(model);
  edited.write("Tanh", edited.indexOf("\x22\x04Conv") + 2); // the `op_type` field of a node
  const paperModel = readFileSync(join(rootDirectory, "models/paper.onnx"));
  assert.equal(new Set([model, edited, paperModel].map(hashGraph)).size, 3);
});

test("hashGraph never throws on a corrupt file, and rejects a truncated one", () => {
  assert.equal(hashGraph(model.subarray(0, model.length >> 1)), undefined);
  for (let index = 0; index < 300; index++) {
    const corrupt = Buffer.from(model);
    corrupt[Math.floor(4000 * random())] = 256 * random();
    assert.match(hashGraph(corrupt) ?? "0", /^[\da-f]+$/);
  }
});

test("fine-tuned models give the stock runtime's outputs, bit for bit, without a trap", async () => {
  const binaries = [join(distDirectory, "ort-wasm-trimmed.wasm"), stockRuntimePath];
  const libraries = await Array.fromAsync(binaries, (path) => importLibrary(readFileSync(path)));
  for (let modelIndex = 0; modelIndex < 12; modelIndex++) {
    const fineTuned = createFineTunedModel();
    const stepCount = 8 * (modelIndex + 1);
    const [actual, expected] = await Array.fromAsync(libraries, async (library) => {
      const session = await library.InferenceSession.create(fineTuned);
      const { shape } = session.inputMetadata[0] as { shape: [1, number, string] };
      const values = new Float32Array(shape[1] * stepCount).map((_, index) => Math.sin(index));
      const features = new library.Tensor("float32", values, [1, shape[1], stepCount]);
      const { output } = await session.run({ features });
      await session.release();
      return output?.data;
    });
    assert.ok(expected?.length);
    assert.deepEqual(actual, expected);
  }
});
