import { readFileSync } from "node:fs";
import { cp, rm, writeFile } from "node:fs/promises";
import { basename, join } from "node:path";
import { build } from "esbuild";
import { launchFullChromium } from "../../../tests/support/chromium.ts";
import { modelPaths } from "../../../tests/support/package.ts";
import { serveDirectory } from "../../../tests/support/site.ts";
import type { RuntimeFiles } from "../../../wasm/assets/types.ts";
import { hashGraph } from "../../../wasm/decoder/worker/onnx-graph.ts";
import { bundleOptions } from "../../../wasm/package/bundle-options.ts";
import { distDirectory, stockRuntimePath } from "../../../wasm/package/paths.ts";
import { buildTrimmedRuntime } from "../../../wasm/package/runtime/cache.ts";
import type * as pageBenchmarks from "../browser/in-page.ts";
import type { Timings } from "../browser/timing.ts";
import { benchDirectory } from "./report.ts";

const directory = join(benchDirectory, "web");

/** Copies the built package, the timing scripts and all models into `directory`. */
async function assembleSite(): Promise<void> {
  await rm(directory, { recursive: true, force: true });
  await cp(distDirectory, directory, { recursive: true });
  for (const path of modelPaths) {
    await cp(path, join(directory, basename(path)), { dereference: true });
  }
  await build({
    ...bundleOptions,
    entryPoints: ["bench/speed/browser/in-page.ts", "bench/speed/browser/in-worker.ts"],
    external: ["anyswipe"],
    outdir: directory,
  });
  await writeFile(
    join(directory, "index.html"),
    '<!doctype html><script type="importmap">{"imports": {"anyswipe": "./index.js"}}</script>',
  );
}

type PageBenchmarks = typeof pageBenchmarks;

/** Opens an empty page with the npm package, in which the functions of in-page.ts can be run. */
export async function openPackagePage() {
  await assembleSite();
  const browser = await launchFullChromium();
  // Cross-origin isolation raises the timer resolution from 100 to 5 microseconds.
  const site = await serveDirectory(directory, {
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Embedder-Policy": "require-corp",
  });
  const page = await browser.newPage();
  await page.goto(site.url);
  return {
    url: site.url,
    /** Serves a runtime that is trimmed for `modelPaths` as `name`, beside the stock one. */
    async addRuntime(name: string, modelPaths: string[]): Promise<RuntimeFiles> {
      await cp(buildTrimmedRuntime(modelPaths), join(directory, name));
      const toAsset = (file: string) => ({ url: site.url + file, sha256: "" }); // matches any file
      return {
        trimmed: toAsset(name),
        trimmedGraphHashes: modelPaths.map((path) => hashGraph(readFileSync(path)) ?? ""),
        stock: toAsset(basename(stockRuntimePath)),
      };
    },
    browser: `Chromium ${browser.version()}`,
    runBenchmark<Name extends keyof PageBenchmarks>(
      name: Name,
      job: Parameters<PageBenchmarks[Name]>[0],
    ): Promise<Timings> {
      return page.evaluate(
        async ({ script, name, job }) => (await import(script))[name](JSON.parse(job)),
        { script: `${site.url}in-page.js`, name: String(name), job: JSON.stringify(job) },
      );
    },
    async close() {
      await browser.close();
      site.close();
    },
  };
}
