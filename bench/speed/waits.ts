// Measures the other operations that a user waits for: layout scoring, imports and builds.
import { existsSync, readdirSync, statSync } from "node:fs";
import { availableParallelism } from "node:os";
import { basename, join } from "node:path";
import type { SwipeKeyboard } from "anyswipe/keyboard";
import type { Page } from "playwright-core";
import { rootDirectory } from "../../wasm/package/paths.ts";
import { createLargeLayout } from "./support/layouts.ts";
import { EmulatedPhone } from "./support/phone.ts";
import { runCli, runCommand, writeInput } from "./support/process.ts";
import { type BenchmarkPart, type Figure, formatNumber, logProgress } from "./support/report.ts";
import { readSite } from "./support/static-server.ts";
import { computeMedian, measureMs, runRepeatedly } from "./support/statistics.ts";
import { buildTypicalAndTenfoldLexicons } from "./support/words.ts";

const estimateBudget = { unit: "ms", at_most: 2000 };
const importBudget = { unit: "ms", at_most: 1000 };

const convertLayout = (path: string) => runCli(["layout", "convert", path]);

async function findFirstImportable(paths: string[]): Promise<string> {
  for (const path of paths) {
    if (await convertLayout(path).catch(() => false)) return path;
  }
  throw new Error("no layout file could be imported");
}

/** Chooses from the layout files in ANYSWIPE_DATA if present, or else from the built-in layouts. */
async function chooseFilesToImport(): Promise<Record<string, string>> {
  const dataDirectory = join(process.env.ANYSWIPE_DATA ?? rootDirectory, "layout-files");
  const directory = existsSync(dataDirectory) ? dataDirectory : join(rootDirectory, "layouts");
  const bySize = readdirSync(directory, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name))
    .sort((a, b) => statSync(a).size - statSync(b).size);
  return {
    "the smallest file": await findFirstImportable(bySize),
    "the largest file": await findFirstImportable(bySize.toReversed()),
    "256 keys": await writeInput("256-keys.json", JSON.stringify(createLargeLayout("distinct"))),
  };
}

async function measureScoring(page: Page, quick: boolean): Promise<Figure[]> {
  const waitForEstimate = (name: string) =>
    page.waitForFunction(
      (name) =>
        document.querySelector<SwipeKeyboard>("swipe-keyboard")?.currentLayout?.name === name &&
        document.querySelector("#error-rate"),
      name,
    );
  const tab = page.getByRole("tab", { name: "Score", exact: true });
  await tab.waitFor();
  const start = performance.now();
  await tab.click();
  await waitForEstimate("qwerty");
  const figures: Figure[] = [
    { name: "studio: first estimate, cold", value: performance.now() - start, ...estimateBudget },
  ];
  if (!quick) {
    logProgress("waiting for a full score");
    const isFinished = () =>
      document.querySelector("#panel-score .job")?.textContent?.includes("Finished");
    await page.waitForFunction(isFinished, null, { polling: 100, timeout: 600_000 });
    const seconds = (performance.now() - start) / 1000;
    figures.push({
      name: "studio: full score",
      value: seconds,
      unit: "s",
      at_most: 5,
      beside: `${availableParallelism()} cores`,
    });
  }
  const warmMs = await measureMs(async () => {
    await page.selectOption("#layout", "dvorak");
    await waitForEstimate("dvorak");
  });
  return [...figures, { name: "studio: first estimate, warm", value: warmMs, ...estimateBudget }];
}

/** Times an import on a newly loaded page, so that the importer's start-up is included. */
async function measurePageImportMs(phone: EmulatedPhone, path: string): Promise<number> {
  const { page } = phone;
  await phone.visit("studio/");
  await phone.waitForNeuralEngine();
  return measureMs(async () => {
    await page.setInputFiles("#import-file", path);
    await page.waitForFunction(() => {
      const errorMessage = document.querySelector("#import-problem")?.textContent;
      if (errorMessage) throw new Error(errorMessage);
      return document.querySelector("#news")?.textContent?.includes("Imported");
    });
  });
}

async function measureScoringAndImports(phone: EmulatedPhone, quick: boolean): Promise<Figure[]> {
  const files = await chooseFilesToImport();
  await phone.visit("studio/");
  const figures = await measureScoring(phone.page, quick);
  logProgress("importing layouts");
  for (const [name, path] of Object.entries(files)) {
    const commonFields = {
      ...importBudget,
      beside: `${basename(path)}, ${formatNumber(statSync(path).size, "B")}`,
    };
    const pageImportMs = await measurePageImportMs(phone, path);
    const runs = await runRepeatedly(3, async () => (await convertLayout(path)).totalMs);
    figures.push(
      { name: `studio: importing ${name}`, value: pageImportMs, ...commonFields },
      { name: `layout convert: ${name}`, value: computeMedian(runs), ...commonFields },
    );
  }
  return figures;
}

export const benchmarkWaits: BenchmarkPart = async (quick) => {
  const figures = await EmulatedPhone.use({ files: await readSite() }, (phone) =>
    measureScoringAndImports(phone, quick),
  );
  for (const { count, buildMs } of Object.values(await buildTypicalAndTenfoldLexicons(quick))) {
    figures.push({
      name: `lexicon build: ${formatNumber(count)} words`,
      value: buildMs / 1000,
      unit: "s",
      beside: `${formatNumber((1000 * buildMs) / count, "µs")} per word`,
    });
  }
  if (!quick) {
    logProgress("building with nothing changed");
    const { totalMs } = await runCommand([join(rootDirectory, "run"), "build"]);
    figures.push({ name: "./run build, with nothing changed", value: totalMs / 1000, unit: "s" });
  }
  return {
    method: [
      "Unthrottled. Cold: from pressing Score on a first visit. Warm: from choosing another layout.",
    ],
    figures,
  };
};
