import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { rootDirectory } from "../../../wasm/package/paths.ts";
import { benchDirectory } from "./report.ts";

export async function writeInput(name: string, contents: string): Promise<string> {
  const directory = join(benchDirectory, "inputs");
  await mkdir(directory, { recursive: true });
  await writeFile(join(directory, name), contents);
  return join(directory, name);
}

/** Reads /proc/`path`. Returns an empty string if the process or thread has exited. */
export function readProcessFile(path: string): string {
  try {
    return readFileSync(`/proc/${path}`, "utf8");
  } catch {
    return "";
  }
}

function readResidentBytes(pid: number | undefined): number {
  const sizes = readProcessFile(`${pid}/status`).matchAll(/^Vm(?:HWM|RSS):\s*(\d+) kB/gm);
  return 1024 * Math.max(0, ...Array.from(sizes, ([, kilobytes]) => Number(kilobytes)));
}

export interface ProcessStats {
  firstOutputMs: number;
  totalMs: number;
  peakBytes: number;
  lineCount: number;
}

/** Runs and measures a command. Rejects with its stderr if the exit status is not 0. */
export async function runCommand([command = "", ...args]: string[]): Promise<ProcessStats> {
  const run: ProcessStats = { firstOutputMs: Number.NaN, totalMs: 0, peakBytes: 0, lineCount: 0 };
  const start = performance.now();
  const child = spawn(command, args, { cwd: rootDirectory, stdio: ["ignore", "pipe", "pipe"] });
  let errorOutput = "";
  child.stderr.on("data", (chunk) => {
    errorOutput += chunk;
  });
  child.stdout.on("data", (chunk: Buffer) => {
    run.firstOutputMs ||= performance.now() - start;
    run.lineCount += chunk.toString("latin1").split("\n").length - 1;
  });
  const pollTimer = setInterval(() => {
    run.peakBytes = Math.max(run.peakBytes, readResidentBytes(child.pid));
  }, 50);
  const [status] = await once(child, "close").finally(() => clearInterval(pollTimer));
  if (status !== 0) throw new Error(`${[command, ...args].join(" ")} failed: ${errorOutput}`);
  return { ...run, totalMs: performance.now() - start };
}

/** Returns the first core in this process's affinity mask, which may not be core 0. */
function getFirstCore(): string {
  return /: (\d+)/.exec(execFileSync("taskset", ["-cp", `${process.pid}`]).toString())?.[1] ?? "0";
}

export function runCli(args: string[], cores: "one" | "all" = "all"): Promise<ProcessStats> {
  const affinityPrefix = cores === "one" ? ["taskset", "-c", getFirstCore()] : [];
  return runCommand([...affinityPrefix, join(rootDirectory, "build/bin/anyswipe"), ...args]);
}
