// Measures `./run` in a fresh clone with empty caches, until it serves.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, rm } from "node:fs/promises";
import { availableParallelism, tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { rootDirectory } from "../../wasm/package/paths.ts";
import type { BenchmarkPart } from "./support/report.ts";

/** Returns the seconds until the server in `cloneDirectory` has responded, and then stops it. */
async function measureStartSeconds(
  cloneDirectory: string,
  cacheDirectory: string,
): Promise<number> {
  const env = { ...process.env, XDG_CACHE_HOME: cacheDirectory, CCACHE_DIR: undefined };
  const start = performance.now();
  const server = spawn("./run", ["--port", "0"], {
    cwd: cloneDirectory,
    env,
    stdio: ["ignore", "pipe", "inherit"],
  });
  const exit = once(server, "exit");
  try {
    for await (const line of createInterface(server.stdout)) {
      const url = /http:\/\/127\.0\.0\.1:\d+\//.exec(line)?.[0];
      if (url && (await fetch(url)).ok) return (performance.now() - start) / 1000;
    }
    throw new Error(`./run exited with status ${(await exit)[0]} before it served`);
  } finally {
    server.kill();
    await exit;
  }
}

export const benchmarkColdStart: BenchmarkPart = async () => {
  const directory = await mkdtemp(join(tmpdir(), "anyswipe-cold-start-"));
  try {
    execFileSync("git", ["clone", "--quiet", rootDirectory, join(directory, "clone")]);
    const seconds = await measureStartSeconds(join(directory, "clone"), join(directory, "cache"));
    return {
      method: [
        "A clone of the last commit, with a new toolchain and no compiled objects or word lists.",
        "The download caches of conda and npm are not cleared.",
      ],
      figures: [
        {
          name: "./run in a fresh clone, until it serves",
          value: seconds,
          unit: "s",
          at_most: 300,
          beside: `${availableParallelism()} cores`,
        },
      ],
    };
  } finally {
    await rm(directory, { recursive: true, force: true });
  }
};
