import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, globSync, mkdirSync, readFileSync, renameSync, rmSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { rootDirectory, stockRuntimePath } from "../paths.ts";

const cacheDirectory = join(
  process.env.XDG_CACHE_HOME || join(homedir(), ".cache"),
  "anyswipe/runtimes",
);

const findFiles = (...patterns: string[]) =>
  globSync(patterns, { cwd: rootDirectory })
    .sort()
    .map((path) => join(rootDirectory, path));

/** The bundled model, and those of earlier format versions, which users may have fine-tuned. */
export const profiledModelPaths = findFiles("models/anyswipe.onnx", "tests/stored/model-*.onnx");

/** Returns the path of a runtime that is trimmed for `modelPaths`. Clones share it by input hash. */
export function buildTrimmedRuntime(modelPaths = profiledModelPaths): string {
  const toolPaths = findFiles(
    "wasm/package/runtime/*.ts",
    "wasm/decoder/worker/onnx-graph.ts",
    "node_modules/onnxruntime-web/package.json",
  );
  const hash = createHash("sha256");
  for (const path of [stockRuntimePath, ...toolPaths, ...modelPaths])
    hash.update(readFileSync(path));
  const outputPath = join(cacheDirectory, `${hash.digest("hex").slice(0, 16)}.wasm`);
  if (existsSync(outputPath)) return outputPath;

  console.error("==> Trimming ONNX Runtime");
  mkdirSync(cacheDirectory, { recursive: true });
  const stagingPath = `${outputPath}.${process.pid}`;
  const args = [join(import.meta.dirname, "main.ts"), stagingPath, ...modelPaths];
  const { status, signal } = spawnSync(process.execPath, args, { stdio: ["ignore", 2, 2] });
  if (status !== 0) {
    rmSync(stagingPath, { force: true });
    throw new Error(`trimming ONNX Runtime failed with ${signal ?? `exit status ${status}`}`);
  }
  renameSync(stagingPath, outputPath);
  return outputPath;
}

if (import.meta.main) buildTrimmedRuntime();
