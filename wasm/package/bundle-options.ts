import { join } from "node:path";
import type { BuildOptions } from "esbuild";
import { onnxRuntimePlugin } from "./onnxruntime-plugin.ts";
import { rootDirectory, wasmBuildDirectory } from "./paths.ts";

/** The esbuild options that all of the project's browser bundles share. */
export const bundleOptions = {
  absWorkingDir: rootDirectory,
  bundle: true,
  format: "esm",
  target: "es2022",
  minify: true,
  alias: {
    "anyswipe:core": join(wasmBuildDirectory, "core.mjs"),
    "anyswipe:tools": join(wasmBuildDirectory, "tools.mjs"),
  },
  plugins: [onnxRuntimePlugin],
  loader: { ".css": "text" },
  logLevel: "warning",
} satisfies BuildOptions;
