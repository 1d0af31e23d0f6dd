// Runs the parts of the speed benchmark, prints their results and saves them in build/bench/.
import { benchmarkCli } from "./cli.ts";
import { benchmarkColdStart } from "./cold-start.ts";
import { benchmarkDecode } from "./decode.ts";
import { benchmarkFirstVisit } from "./first-visit.ts";
import { benchmarkFrames } from "./frames.ts";
import { benchmarkLayout } from "./layout.ts";
import { benchmarkMemory } from "./memory.ts";
import { benchmarkNative } from "./native.ts";
import { type BenchmarkPart, logProgress, Report } from "./support/report.ts";
import { benchmarkTenfold } from "./tenfold.ts";
import { benchmarkWaits } from "./waits.ts";

const parts: Record<string, BenchmarkPart> = {
  decode: benchmarkDecode,
  frames: benchmarkFrames,
  "first-visit": benchmarkFirstVisit,
  layout: benchmarkLayout,
  memory: benchmarkMemory,
  cli: benchmarkCli,
  native: benchmarkNative,
  tenfold: benchmarkTenfold,
  waits: benchmarkWaits,
  "cold-start": benchmarkColdStart,
};
/** It installs a second toolchain, so it runs only when it is named. */
const optionalPartName = "cold-start";

const args = process.argv.slice(2);
const quick = args.includes("--quick");
const requestedNames = args.filter((arg) => arg !== "--quick");
const partNames = Object.keys(parts);
const unknownName = requestedNames.find((arg) => !partNames.includes(arg));
if (unknownName !== undefined) {
  console.error(`unknown part "${unknownName}": expected ${partNames.join(", ")} or --quick`);
  process.exit(2);
}

const selectedParts = Object.entries(parts).filter(([name]) =>
  requestedNames.length === 0 ? name !== optionalPartName : requestedNames.includes(name),
);
const report = new Report(quick);
for (const [index, [name, part]] of selectedParts.entries()) {
  logProgress(`[${index + 1}/${selectedParts.length}] ${name}`);
  await report.runPart(name, part);
}
await report.finish();
process.exitCode = report.hasFailures ? 1 : 0;
