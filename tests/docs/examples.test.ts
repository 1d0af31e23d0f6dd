// Runs every code block of the manual unmodified. A block that cannot run needs a skip reason: in
// commands.ts for a shell command, and in `blockHandlers` for any other block.
import assert from "node:assert/strict";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { commands, findSkipReason, isShellBlock } from "./commands.ts";
import { type CodeBlock, codeBlocks, findExample, formatTestTitle } from "./manual.ts";
import { ExampleProject } from "./project.ts";
import * as samples from "./samples.ts";
import * as scripts from "./scripts.ts";

/** The first pattern that matches a block's language, a newline and its code selects its handler. */
const blockHandlers: [pattern: RegExp, checkOrSkipReason: samples.ExampleCheck | string][] = [
  [/^ts\n/, scripts.runInNode],
  [/^tsx\n.*function CheckIn/s, samples.createExcerptCheck("examples/check-in/main.tsx")],
  [/^css\n.*--anyswipe-/s, samples.createExcerptCheck("examples/check-in/index.html")],
  [/^tsx\n/, scripts.runInReact],
  [/^html\n.*"importmap"/s, "every page that these tests open includes it"],
  [/^html\n/, scripts.runInPage],
  [/^js\n.*profilechange/s, scripts.checkProfilePersistence],
  [/^js\n.*createVitePlugin/s, "tests/package/usage-examples.ts builds a site with it"],
  [/^python\n.*run_anyswipe/s, samples.checkPythonEvaluation],
  [/^cpp\n/, samples.createExcerptCheck("examples/cpp/decode_swipe.cpp")],
  [/^cmake\n/, samples.createExcerptCheck("examples/cpp/CMakeLists.txt")],
  [/^yaml\n.*operator:/s, samples.checkStudyFile],
  [/^json\n.*"session".*"swipes"/s, "the shell command test uploads it"],
  [/^json\n.*"function_keys"/s, samples.checkLayoutFile],
  [/^json\n\{"id".*"data"/, samples.checkCorpusRow],
  [/^json\n.*"dictionaries"/, samples.checkLanguageEntry],
  [/^\n\{"id".*"words"/, samples.checkDecodeOutput],
  [/^\nword,count/, samples.createWordListCheck("café")],
  [/^\nKing's Cross/, samples.createWordListCheck("Node.js")],
  [/^\ndictionary=/, samples.createWordListCheck("the")],
  [/^\nqwert_/, samples.checkLetterRows],
  [/^json\n.*"anyswipe-backup"/s, "it is an abbreviated schema"],
  [/^jsonc\n/, "it is a schema with placeholder values"],
  [/^\nhttps:.*#layout=/, "it is truncated"],
  [/^\nContent-Security-Policy:/, "the site's tests in tests/web/ run under it"],
  [/^nginx\n/, "tests/collector/server/test_reverse_proxy.py runs it"],
  [/^text\n.*┌/s, "it is a diagram"],
  [/^\n(points →|f = )/, "it is a diagram or a formula"],
];

const findHandler = ({ language, code }: CodeBlock) =>
  blockHandlers.find(([pattern]) => pattern.test(`${language}\n${code}`));

const nonShellBlocks = codeBlocks.filter((block) => !isShellBlock(block));
const deduplicate = (blocks: CodeBlock[]) =>
  new Map(blocks.map((block) => [block.code, block])).values();

const project = new ExampleProject();
after(() => project.remove());

test("every code block has a check or a skip reason", () => {
  assert.deepEqual(nonShellBlocks.filter((block) => !findHandler(block)).map(formatTestTitle), []);
});

test("the shell commands exit with status 0", async (t) => {
  const dataDirectory = await samples.sendUpload(
    findExample("docs/reference/collector-api.md", '"swipes"'),
    t,
  );
  for (const destination of [".local/share/anyswipe", "donations"]) {
    cpSync(dataDirectory, join(project.directory, destination), { recursive: true });
  }
  project.runShell("anyswipe corpus export --out corpus");
  for (const command of deduplicate(commands.filter(({ code }) => !findSkipReason(code)))) {
    await t.test(formatTestTitle(command), () => void project.runShell(command.code));
  }
});

for (const block of deduplicate(nonShellBlocks)) {
  const [, check] = findHandler(block) ?? [];
  if (typeof check === "function")
    test(formatTestTitle(block), (t) => check(block.code, project, t));
}
