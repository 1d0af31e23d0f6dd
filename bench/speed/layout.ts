// Measures `setLayout`, and the first decode after it, for each engine.
import { generateSwipe } from "../../tests/support/swipes.ts";
import { createLayoutSequence } from "./support/layouts.ts";
import { openPackagePage } from "./support/package-page.ts";
import { type BenchmarkPart, type Figure, formatNumber } from "./support/report.ts";
import { computeMedian, computePercentile } from "./support/statistics.ts";

const budget = { unit: "ms", at_most: 20 };

export const benchmarkLayout: BenchmarkPart = async (quick) => {
  const changes = createLayoutSequence(quick ? 10 : 200).map((layout) => ({
    layout,
    points: generateSwipe("station", layout),
  }));
  const page = await openPackagePage();
  const timings = await page.runBenchmark("timeLayoutChanges", changes).finally(page.close);
  const createFigures = (engine: string): Figure[] => [
    {
      name: `${engine}: setLayout, median`,
      value: computeMedian(timings[`${engine} change`]),
      ...budget,
    },
    {
      name: `${engine}: setLayout, worst`,
      value: computePercentile(timings[`${engine} change`], 1),
      ...budget,
    },
    {
      name: `${engine}: the first decode after it, median`,
      value: computeMedian(timings[`${engine} first`]),
      unit: "ms",
      beside: `the second: ${formatNumber(computeMedian(timings[`${engine} second`]), "ms")}`,
    },
  ];
  return {
    method: [
      `${page.browser}, shipped English; round trips of ${changes.length} changes, with no warm-up.`,
    ],
    figures: [...createFigures("neural"), ...createFigures("template")],
  };
};
