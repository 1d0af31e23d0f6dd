import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const rootDirectory = join(import.meta.dirname, "../..");
export const distDirectory = join(rootDirectory, "dist");
/** The layouts, models and lexicons that `./run build` outputs. */
export const assetDirectory = join(rootDirectory, "build/assets");
export const wasmBuildDirectory = join(rootDirectory, "build/wasm");
export const stockRuntimePath = fileURLToPath(
  import.meta.resolve("onnxruntime-web/ort-wasm-simd-threaded.wasm"),
);
