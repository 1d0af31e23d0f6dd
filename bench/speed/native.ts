import { execFileSync } from "node:child_process";
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { rootDirectory } from "../../wasm/package/paths.ts";
import { type BenchmarkPart, benchDirectory } from "./support/report.ts";

/** Runs bench/native/speed.cpp, which has no targets and writes its own table and JSON file. */
export const benchmarkNative: BenchmarkPart = async (quick) => {
  if (quick) return { method: ["Skipped in a quick run."], figures: [] };
  mkdirSync(benchDirectory, { recursive: true });
  const table = execFileSync(join(rootDirectory, "build/bin/speed"), [
    join(benchDirectory, "native.json"),
  ]);
  return { method: table.toString().trimEnd().split("\n"), figures: [] };
};
