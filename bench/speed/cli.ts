// Measures the throughput, memory and start-up time of `anyswipe decode`.
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { rootDirectory } from "../../wasm/package/paths.ts";
import { type ProcessStats, runCli, writeInput } from "./support/process.ts";
import { type BenchmarkPart, formatNumber, logProgress } from "./support/report.ts";
import { computeMedian, runRepeatedly } from "./support/statistics.ts";
import { describeSwipes, getBenchmarkSwipes } from "./support/swipes.ts";

const paperModelArguments = ["--model", join(rootDirectory, "models/paper.onnx")];

interface RowsFile {
  path: string;
  count: number;
}

async function writeRows(swipeCount: number, copyCount = 1): Promise<RowsFile> {
  const lines = getBenchmarkSwipes(swipeCount).map(
    ({ points }, id) => `${JSON.stringify({ id, data: points })}\n`,
  );
  const count = swipeCount * copyCount;
  return { count, path: await writeInput(`${count}.jsonl`, lines.join("").repeat(copyCount)) };
}

async function runDecode(
  rows: RowsFile,
  cores: "one" | "all",
  options: string[] = [],
): Promise<ProcessStats> {
  const run = await runCli(["decode", ...options, rows.path], cores);
  if (run.lineCount !== rows.count) {
    throw new Error(`expected ${rows.count} output lines, got ${run.lineCount}`);
  }
  return run;
}

export const benchmarkCli: BenchmarkPart = async (quick) => {
  const count = quick ? 500 : 2000;
  const [singleRowFile, normalFile, longFile] = [
    await writeRows(1),
    await writeRows(count),
    await writeRows(count, 10),
  ];
  const measureThroughput = async (rows: RowsFile, cores: "one" | "all", options?: string[]) => {
    const startupMs = computeMedian(
      await runRepeatedly(3, async () => (await runDecode(singleRowFile, cores, options)).totalMs),
    );
    const run = await runDecode(rows, cores, options);
    return { ...run, perSecond: (1000 * (rows.count - 1)) / (run.totalMs - startupMs) };
  };
  const rounds = await runRepeatedly(quick ? 1 : 3, async () => {
    logProgress("decoding with each model in turn");
    return {
      ours: await measureThroughput(normalFile, "one"),
      paper: await measureThroughput(normalFile, "one", paperModelArguments),
      allCores: await measureThroughput(normalFile, "all"),
    };
  });
  logProgress("decoding a file ten times as long");
  const longRun = await measureThroughput(longFile, "all");
  const startupRuns = await runRepeatedly(quick ? 1 : 9, () => runDecode(singleRowFile, "all"));

  const ours = computeMedian(rounds.map((round) => round.ours.perSecond));
  const paper = computeMedian(rounds.map((round) => round.paper.perSecond));
  const normalPeakBytes = computeMedian(rounds.map(({ allCores }) => allCores.peakBytes));
  const coreCount = availableParallelism();
  const createLatencyFigure = (name: string, runs: ProcessStats[]) => ({
    name,
    value: computeMedian(runs.map(({ firstOutputMs }) => firstOutputMs)),
    unit: "ms",
    at_most: 150,
  });
  return {
    method: [
      `anyswipe decode on ${describeSwipes(count)}; medians of ${rounds.length} interleaved rounds.`,
      "Rates exclude start-up. The targets are 80% efficiency per core, and memory within 10%.",
    ],
    figures: [
      {
        name: "one core: times faster than paper.onnx",
        value: ours / paper,
        unit: "x",
        at_least: 3,
        beside: `${formatNumber(ours)} / ${formatNumber(paper)} per second`,
      },
      { name: "one core: swipes per second", value: ours, unit: "", at_least: 2000 },
      {
        name: `${coreCount} cores relative to one`,
        value: longRun.perSecond / ours,
        unit: "x",
        at_least: 0.8 * coreCount,
        beside: `${formatNumber(longRun.perSecond)} / ${formatNumber(ours)} per second`,
      },
      {
        name: "peak memory, on a file ten times as long",
        value: longRun.peakBytes / normalPeakBytes,
        unit: "x",
        at_most: 1.1,
        beside: `${formatNumber(longRun.peakBytes / 1e6, "MB")} / ${formatNumber(normalPeakBytes / 1e6, "MB")}`,
      },
      createLatencyFigure("first result, of one row", startupRuns),
      createLatencyFigure(
        `first result, of ${formatNumber(count)} rows`,
        rounds.map(({ allCores }) => allCores),
      ),
    ],
  };
};
