// Checks that the manual and the commands' help list the same subcommands and options.
import assert from "node:assert/strict";
import { test } from "node:test";
import { commands } from "./commands.ts";
import { pages } from "./manual.ts";
import {
  extractOptions,
  findUnknownCliArguments,
  findUnknownRunArguments,
  optionsBySubcommand,
} from "./usage.ts";

function findUnknownArguments(command: string): string[] {
  if (/^\.\/run\b/.test(command)) return findUnknownRunArguments(command);
  const [cliCommand] = command.match(/(?<=^|^build\/bin\/|\| )anyswipe .*/) ?? [];
  return cliCommand ? findUnknownCliArguments(cliCommand) : [];
}

test("every subcommand and option in a code block or code span exists", () => {
  const codeSpans = pages.flatMap(({ path, tokens }) =>
    tokens.flatMap((token) =>
      token.type === "codespan" ? [{ page: path, code: token.text }] : [],
    ),
  );
  const errors = [...commands, ...codeSpans].flatMap(({ page, code }) =>
    findUnknownArguments(code).map((token) => `${page}: ${token} in ${code}`),
  );
  assert.deepEqual(errors, []);
});

test("an unknown subcommand or option is detected", () => {
  assert.deepEqual(findUnknownArguments("anyswipe layout draw qwerty"), ["layout draw"]);
  assert.deepEqual(findUnknownArguments("anyswipe decode --top 3 --misses -"), ["--misses"]);
  assert.deepEqual(findUnknownArguments("./run bench flight --quick --slow"), ["flight", "--slow"]);
});

test("the CLI reference documents every subcommand and option in --help", () => {
  const manual = pages.find(({ path }) => path === "docs/reference/cli.md")?.text ?? "";
  const undocumented = [...optionsBySubcommand].flatMap(([subcommand, options]) => [
    ...(manual.includes(subcommand) ? [] : [subcommand]),
    ...options
      .filter((option) => option !== "--help" && !extractOptions(manual).includes(option))
      .map((option) => `${subcommand} ${option}`),
  ]);
  assert.ok(
    optionsBySubcommand.get("layout score")?.includes("--swipes"),
    "failed to parse the options in --help",
  );
  assert.deepEqual(undocumented, []);
});
