// Checks the manual's sample files and messages by passing them to the code that parses them.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { TestContext } from "node:test";
import { rootDirectory } from "../../wasm/package/paths.ts";
import { Collector } from "../support/collector.ts";
import { qwerty } from "../support/package.ts";
import { generateSwipe } from "../support/swipes.ts";
import { findExample } from "./manual.ts";
import type { ExampleProject } from "./project.ts";

export type ExampleCheck = (
  code: string,
  project: ExampleProject,
  t: TestContext,
) => void | Promise<void>;

export const checkLayoutFile: ExampleCheck = (code, project) => {
  project.writeFile("sample.json", code);
  project.assertDecodesWord("now", "--layout sample.json", JSON.parse(code));
};

export const checkLetterRows: ExampleCheck = (code, project) => {
  project.writeFile("sample.txt", code);
  const { keys } = JSON.parse(project.runShell("anyswipe layout convert sample.txt --from rows"));
  assert.equal(keys.length, code.match(/\p{L}/gu)?.length);
};

export const createWordListCheck =
  (word: string): ExampleCheck =>
  (code, project) => {
    project.writeFile("sample.txt", code);
    project.assertDecodesWord(word, "--lexicon sample.txt");
  };

export const checkCorpusRow: ExampleCheck = (code, project) => {
  project.writeFile("sample.jsonl", code);
  const { id, words } = JSON.parse(project.runShell("anyswipe decode sample.jsonl"));
  assert.deepEqual([id, words[0]], [JSON.parse(code).id, JSON.parse(code).word]);
};

/** Compares `code` with the CLI's output for the sample row and for a row with no points. */
export const checkDecodeOutput: ExampleCheck = (code, project) => {
  project.writeFile(
    "sample.jsonl",
    `${findExample("docs/reference/cli.md", '"data"')}{"id": 8, "data": []}`,
  );
  const output = project.runShell("anyswipe decode --top 2 sample.jsonl || (($? == 1))");
  // Scores vary between CPUs, so only the top word and the number of scores are compared.
  const summarizeOutput = (lines: string) =>
    lines
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line))
      .map((row) => ({ ...row, words: row.words[0], scores: row.scores.length }));
  assert.deepEqual(summarizeOutput(output), summarizeOutput(code));
};

export const checkPythonEvaluation: ExampleCheck = (code, project) => {
  project.writeFile("sample.py", code);
  assert.equal(
    project.runShell("python sample.py"),
    "[['hello'], ['world']]\n1.0 {'qwerty': 1.0}\n",
  );
};

export const checkStudyFile: ExampleCheck = (code, project) => {
  project.writeFile("sample.yaml", code);
  const output = project.runShell(`anyswipe corpus study --study sample.yaml --out sample >&2
    cat sample/documents/*`);
  assert.ok(output.includes(code.match(/^operator: (.*)/m)?.[1] ?? "an operator"));
};

/** Fills in the placeholders of `code`, uploads it, and returns the server's data directory. */
export async function sendUpload(code: string, t: TestContext): Promise<string> {
  const sentences = Array.from("abcdefghijklmnopqrst", (letter) => `Here now we have ${letter}.`);
  const collector = await Collector.start(t, sentences);
  const study = await (await fetch(`${collector.url}donate/study.json`)).json();
  const upload = JSON.parse(code);
  const [swipe] = upload.swipes;
  Object.assign(upload.session, { consent: study.consent, layout: qwerty });
  swipe.prompt.set = study.prompts[0].version;
  swipe.data = generateSwipe("we", qwerty).map((point) => ({
    ...point,
    t: point.t + swipe.data[0].t,
  }));
  const response = await fetch(`${collector.url}api/swipes`, {
    method: "POST",
    headers: { authorization: `Bearer ${"0123456789ABCDEF".repeat(2)}` },
    body: JSON.stringify(upload),
  });
  assert.deepEqual(await response.json(), { version: 1, stored: [swipe.key], refused: [] });
  await collector.stopServer();
  return collector.dataDirectory;
}

export const checkLanguageEntry: ExampleCheck = (code) => {
  const builtInLanguages = JSON.parse(readFileSync(join(rootDirectory, "languages.json"), "utf8"));
  const [entry = {}] = Object.values<object>(JSON.parse(`{${code}}`));
  assert.deepEqual(Object.keys(entry), Object.keys(builtInLanguages.en));
};

/** Returns a check that every line of the block occurs in `path`, which another test builds. */
export const createExcerptCheck =
  (path: string): ExampleCheck =>
  (code) => {
    const fileText = readFileSync(join(rootDirectory, path), "utf8");
    for (const line of code.split("\n"))
      assert.ok(fileText.includes(line), `${path} does not contain ${line}`);
  };
