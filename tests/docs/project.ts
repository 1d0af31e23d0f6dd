// A temporary project with the npm package, the CLI and the input files that the examples use.
import assert from "node:assert/strict";
import { chmodSync } from "node:fs";
import { join } from "node:path";
import { rootDirectory } from "../../wasm/package/paths.ts";
import { ConsumerProject } from "../package/consumer-project.ts";
import { getBuiltInLayout, qwerty } from "../support/package.ts";
import { generateSwipe } from "../support/swipes.ts";
import { findExample } from "./manual.ts";
import { cliPath } from "./usage.ts";

/** Wraps the CLI, and lowers the default `--swipes` and `--effort` so that the examples run fast. */
const cliWrapperScript = `#!/bin/bash
case "$1 $2" in
  "layout score") [[ $* == *--swipes* ]] || set -- "$@" --swipes 100 ;;
  "layout optimize") [[ $* == *--effort* ]] || set -- "$@" --effort 0.02 ;;
esac
exec "${cliPath}" "$@"
`;

const createRow = (word: string, layout = qwerty) =>
  `${JSON.stringify({ id: 1, word, data: generateSwipe(word, layout) })}\n`;

export class ExampleProject extends ConsumerProject {
  constructor() {
    super();
    this.writeFile("build/bin/anyswipe", cliWrapperScript);
    chmodSync(join(this.directory, "build/bin/anyswipe"), 0o755);
    this.linkPackage("anyswipe", rootDirectory);
    this.linkPackages("react", "react-dom", "@types/react");

    this.writeFile("build/site/index.html", "");
    this.writeFile("swipes.jsonl", createRow("hello") + createRow("world"));
    this.writeFile("words.txt", "hello 50\nworld 40\n");
    this.writeFile("study.yaml", findExample("docs/guide/collecting.md", "operator:"));
    this.writeFile("okboard/french.jsonl", createRow("merci", getBuiltInLayout("azerty")));
    this.runShell(`
      anyswipe layout convert azerty > okboard/layout.json
      anyswipe layout convert colemak --to futo > mine.yaml
      anyswipe layout convert german --to futo > german.yaml`);
  }

  /** Runs `script` in Bash, with HOME set to the project directory, and returns its stdout. */
  runShell(script: string): string {
    const environmentSetup =
      'export HOME=$PWD XDG_DATA_HOME=$PWD/.local/share PATH="$PWD/build/bin:$PATH"';
    return this.run("bash", ["-euo", "pipefail", "-c", `${environmentSetup}\n${script}`]);
  }

  /** Asserts that `anyswipe decode`, given `options`, ranks `word` first for a swipe of `word`. */
  assertDecodesWord(word: string, options: string, layout = qwerty): void {
    const keyLetters = word.normalize("NFD").replace(/\P{L}/gu, "").toLowerCase();
    this.writeFile("sample.jsonl", createRow(keyLetters, layout));
    assert.equal(
      JSON.parse(this.runShell(`anyswipe decode ${options} sample.jsonl`)).words[0],
      word,
    );
  }
}
