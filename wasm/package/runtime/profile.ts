// Exercises a build of ONNX Runtime as the decoder would. It replaces globals, so it needs a process
// of its own.
import { createHash } from "node:crypto";
import type { InferenceSession, TypedTensor } from "onnxruntime-web/wasm";
import { visitGraph } from "../../decoder/worker/onnx-graph.ts";
import { concatenate, encodeSized } from "./binary.ts";

type OnnxRuntime = typeof import("onnxruntime-web/wasm");

/** A wider range than the core's features have, as tests/wasm/runtime.test.ts checks. */
const [minStepCount, maxStepCount] = [4, 128];
const fineTunedModelCount = 8;

/** The globals that the runtime reads when it starts, in a browser's worker and in Node. */
const environments = [
  { WorkerGlobalScope: Object, navigator: { language: "en-US", hardwareConcurrency: 8 } },
  { WorkerGlobalScope: undefined, navigator: { language: "fil", hardwareConcurrency: 1 } },
];

/** Returns a generator of numbers in (0, 1). */
export function createRandomGenerator(seed: number): () => number {
  let state = seed;
  return () => {
    state = (state * 48_271) % 2_147_483_647;
    return state / 2_147_483_647;
  };
}

/** Returns `model` with other weights, and with `metadataBytes` more metadata. */
export function simulateFineTuning(
  model: Uint8Array,
  random: () => number,
  metadataBytes: number,
): Uint8Array {
  const copy = new Uint8Array(model);
  visitGraph(copy, {
    onStructure() {},
    onWeights(weights, elementBytes) {
      // The byte before the sign's holds mantissa bits, so its low 7 bits keep the value finite.
      for (let index = elementBytes - 2; index < weights.length; index += elementBytes)
        weights[index] = (weights[index] as number) ^ (128 * random());
      if (random() < 0.1) weights.fill(0);
    },
  });
  const [metadataTag, keyTag, valueTag] = [0x72, 0x0a, 0x12];
  const createText = (length: number) => encodeSized(new Uint8Array(length).fill(0x61));
  const entry = [keyTag, createText(1), valueTag, createText(metadataBytes)];
  return concatenate([copy, metadataTag, encodeSized(entry)]);
}

let libraryCount = 0;

/** Imports a new copy of the library, which will start `binary` in one of the environments. */
export async function importLibrary(binary: Uint8Array, environment = 0): Promise<OnnxRuntime> {
  for (const [name, value] of Object.entries({ self: globalThis, ...environments[environment] }))
    Object.defineProperty(globalThis, name, { value, configurable: true });
  const url = `${import.meta.resolve("onnxruntime-web/wasm")}?copy=${libraryCount++}`;
  const library: OnnxRuntime = await import(url);
  Object.assign(library.env.wasm, { numThreads: 1, wasmBinary: binary });
  return library;
}

/** Returns the input shapes of `session` in random order: all of them, or at most `maxCount`. */
function listShapes(session: InferenceSession, random: () => number, maxCount: number): number[][] {
  const { shape } = session.inputMetadata[0] as InferenceSession.TensorValueMetadata;
  const length = maxStepCount - minStepCount + 1;
  const stepCounts = Array.from({ length }, (_, index) => [random(), minStepCount + index])
    .sort(([a = 0], [b = 0]) => a - b)
    .slice(0, shape.some((size) => typeof size === "string") ? maxCount : 2);
  return stepCounts.map(([, stepCount = 0]) =>
    shape.map((size) => (typeof size === "string" ? stepCount : size)),
  );
}

function createInput({ Tensor }: OnnxRuntime, shape: number[], random: () => number) {
  // Activation functions can branch on the magnitude of their input.
  const scale = [0, 1e-3, 1, 1, 1, 30, 1e4][Math.floor(7 * random())] as number;
  const values = new Float32Array(shape.reduce((product, size) => product * size));
  return new Tensor(
    "float32",
    values.map(() => scale * (2 * random() - 1)),
    shape,
  );
}

/**
 * Loads each of `models` and fine-tuned variants of it in `binary`, and runs them on inputs of every
 * shape. Returns a hash of all outputs. `wrapRuns` is called around each session's runs.
 */
export async function runWorkload(
  binary: Uint8Array,
  models: Uint8Array[],
  wrapRuns = (runAll: () => Promise<void>) => runAll(),
): Promise<string> {
  const random = createRandomGenerator(1);
  const outputHash = createHash("sha256");
  for (const environment of environments.keys()) {
    const library = await importLibrary(binary, environment);
    let previous: InferenceSession | undefined;
    const loadAndRun = async (model: Uint8Array, maxShapeCount: number) => {
      // The decoder releases a model only after the next has loaded.
      const session = await library.InferenceSession.create(model);
      await previous?.release();
      previous = session;
      await wrapRuns(async () => {
        for (const shape of listShapes(session, random, maxShapeCount)) {
          const { output } = await session.run({ features: createInput(library, shape, random) });
          // The bits of a NaN are not deterministic.
          outputHash.update((output as TypedTensor<"float32">).data.map((value) => value || 0));
        }
      });
    };
    for (const model of environment === 0 ? models : models.toReversed()) {
      await loadAndRun(model, environment === 0 ? maxStepCount : 4);
      for (let index = 0; index < fineTunedModelCount; index++) {
        // The last is large enough to make the memory grow.
        const metadataBytes = index + 1 < fineTunedModelCount ? 100_000 ** random() : 8e6;
        await loadAndRun(simulateFineTuning(model, random, Math.floor(metadataBytes)), 2);
      }
    }
  }
  return outputHash.digest("hex");
}
