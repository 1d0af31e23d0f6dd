// Lists the subcommands and options of `anyswipe` and `./run`.
import { execFileSync } from "node:child_process";
import { globSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { rootDirectory } from "../../wasm/package/paths.ts";

export const cliPath = join(rootDirectory, "build/bin/anyswipe");

export const extractOptions = (text: string): string[] =>
  text.match(/(?<![\w-])--[a-z][\w-]*/g) ?? [];

function readUsage(subcommand: string[]): [string, string[]][] {
  const help = execFileSync(cliPath, [...subcommand, "--help"], { encoding: "utf8" });
  const childNames = help.split("SUBCOMMANDS:")[1]?.match(/(?<=^ {2})\w+/gm) ?? [];
  const entry: [string, string[]] = [subcommand.join(" "), extractOptions(help)];
  return [entry, ...childNames.flatMap((name) => readUsage([...subcommand, name]))];
}

/** Maps each subcommand, such as "layout score", to its options. The key "" is the top level. */
export const optionsBySubcommand = new Map(readUsage([]));

/** Returns the subcommand or options of an `anyswipe` command that --help does not list. */
export function findUnknownCliArguments(command: string): string[] {
  const [first = "", second = ""] = command.split(/\s+/).slice(1);
  const isGroup = [...optionsBySubcommand.keys()].some((subcommand) =>
    subcommand.startsWith(`${first} `),
  );
  const subcommand = first.startsWith("-") ? "" : isGroup ? `${first} ${second}`.trim() : first;
  const knownOptions = optionsBySubcommand.get(subcommand);
  return knownOptions
    ? extractOptions(command).filter((option) => !knownOptions.includes(option))
    : [subcommand];
}

const readSources = (...patterns: string[]) =>
  globSync(patterns, { cwd: rootDirectory })
    .map((path) => readFileSync(join(rootDirectory, path), "utf8"))
    .join("\n");

/**
 * Returns the subcommands and options of a `./run` command that do not occur in its source files.
 * The sources are searched because --help would first build everything or install PyTorch.
 */
export function findUnknownRunArguments(command: string): string[] {
  const [subcommand = "", second = ""] = command
    .replace(/#.*/, "")
    .split(/[\s[\]]+/)
    .slice(1);
  const sourcePatterns: Record<string, string[]> = {
    bench: ["bench/*.py", "bench/*/main.ts"],
    train: ["training/anyswipe_training/{__main__,encoder/configs}.py"],
  };
  const sourceText = readSources("run", ...(sourcePatterns[subcommand] ?? []));
  const subcommands = (subcommand in sourcePatterns ? [subcommand, second] : [subcommand]).filter(
    (token) => /^[a-z]/.test(token),
  );
  return [...subcommands, ...extractOptions(command)].filter(
    (token) => !new RegExp(`(?<![\\w-])${token}(?![\\w-])`).test(sourceText),
  );
}
