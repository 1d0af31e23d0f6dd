// The result types of the speed benchmark's parts, and the report that prints and saves them.
import { mkdir, writeFile } from "node:fs/promises";
import { availableParallelism, cpus, loadavg } from "node:os";
import { join } from "node:path";
import { skipWithoutData } from "../../../tests/support/swipes.ts";
import { rootDirectory } from "../../../wasm/package/paths.ts";

export const benchDirectory = join(rootDirectory, "build/bench");

/** One measurement, with an optional target. Its property names are keys of the JSON output. */
export interface Figure {
  name: string;
  value: number;
  unit: string;
  at_most?: number;
  at_least?: number;
  /** A note printed beside the value, such as the baseline from the same run. */
  beside?: string;
}

interface PartResult {
  /** Lines of text that describe how the figures were measured. */
  method: string[];
  figures: Figure[];
}

/** One part of the benchmark. With `quick`, it runs on small inputs, as a smoke test. */
export type BenchmarkPart = (quick: boolean) => Promise<PartResult>;

export const logProgress = (message: string) => console.error(`… ${message}`);

export function formatNumber(value: number, unit = ""): string {
  const digits = Math.abs(value) >= 100 ? 0 : Math.abs(value) >= 10 ? 1 : 2;
  return `${value.toLocaleString("en", { maximumFractionDigits: digits })} ${unit}`.trim();
}

/** Returns undefined if the figure has no target. A NaN value, a failed measurement, misses it. */
function meetsTarget({ value, at_most, at_least }: Figure): boolean | undefined {
  if (at_most !== undefined) return value <= at_most;
  return at_least === undefined ? undefined : value >= at_least;
}

function formatFigure(figure: Figure): string {
  const { name, value, unit, at_most, at_least, beside = "" } = figure;
  const bound = at_most ?? at_least;
  const target =
    bound === undefined ? "" : `${at_most === bound ? "≤" : "≥"} ${formatNumber(bound, unit)}`;
  const status = bound === undefined ? "" : meetsTarget(figure) ? "met" : "MISSED";
  const cells = [name.padEnd(58), formatNumber(value, unit).padStart(11), target.padEnd(11)];
  return `  ${[...cells, status.padEnd(6), beside].join("  ")}`.trimEnd();
}

interface Section extends PartResult {
  seconds: number;
  failure?: string;
}

export class Report {
  readonly #sections: Record<string, Section> = {};
  readonly #environment;

  constructor(quick: boolean) {
    this.#environment = {
      version: 1,
      quick,
      swipes: skipWithoutData ? "drawn" : "real",
      processor: cpus()[0]?.model ?? "unknown",
      cores: availableParallelism(),
      load_at_start: loadavg()[0] ?? 0,
      node: process.version,
    };
    const { processor, cores, load_at_start } = this.#environment;
    console.log(`${processor}, ${cores} cores, load ${formatNumber(load_at_start)}`);
    if (skipWithoutData)
      console.log(`The swipes are synthetic. For recorded ones, ${skipWithoutData}.`);
    if (quick)
      console.log("This is a quick run on small inputs, so its figures are not representative.");
  }

  get hasFailures(): boolean {
    return Object.values(this.#sections).some(({ failure }) => failure);
  }

  /** Runs, prints and saves one part. An error is recorded, so that the other parts still run. */
  async runPart(name: string, part: BenchmarkPart): Promise<void> {
    const start = performance.now();
    const result = await part(this.#environment.quick).catch((error: Error) => ({
      method: [],
      figures: [],
      failure: error.stack ?? String(error),
    }));
    const section: Section = {
      ...result,
      figures: result.figures.map((figure) => ({ ...figure, met: meetsTarget(figure) })),
      seconds: Math.round((performance.now() - start) / 1000),
    };
    this.#sections[name] = section;
    const failure = section.failure ? [`FAILED: ${section.failure}`] : [];
    const lines = [...section.method, ...failure, ...section.figures.map(formatFigure)];
    console.log(`\n${name} (${section.seconds} s)\n${lines.join("\n")}\n`);
    await this.#save(`speed-${name}.json`, section);
  }

  async finish(): Promise<void> {
    const figuresWithTargets = Object.entries(this.#sections).flatMap(([part, { figures }]) =>
      figures
        .filter((figure) => meetsTarget(figure) !== undefined)
        .map((figure) => ({ part, figure })),
    );
    const missed = figuresWithTargets.filter(({ figure }) => !meetsTarget(figure));
    console.log(
      `${figuresWithTargets.length - missed.length} of ${figuresWithTargets.length} targets met`,
    );
    for (const { part, figure } of missed) console.log(`  missed in ${part}: ${figure.name}`);
    for (const [part, { failure }] of Object.entries(this.#sections)) {
      if (failure) console.log(`  failed: ${part}`);
    }
    await this.#save("speed.json", { parts: this.#sections });
    console.log("As JSON: build/bench/speed.json for this run, speed-PART.json for each part");
  }

  async #save(file: string, contents: object): Promise<void> {
    await mkdir(benchDirectory, { recursive: true });
    const json = JSON.stringify({ ...this.#environment, ...contents }, null, 2);
    await writeFile(join(benchDirectory, file), `${json}\n`);
  }
}
