import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { globSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { Worker } from "node:worker_threads";
import { openTools, type Score } from "anyswipe/tools";
import { rootDirectory } from "../../wasm/package/paths.ts";
import { launchChromium } from "../support/chromium.ts";
import { qwerty } from "../support/package.ts";
import { serveDirectory } from "../support/site.ts";
import { generateSwipe, skipWithoutData } from "../support/swipes.ts";

const tools = openTools();
after(() => tools.dispose());

const language = "en";
const futo = "name: Tiny\nrows:\n  - letters: q w e r t y\n  - letters: [a, s, d, f]\n";

function runLayoutCommand(args: string[], input = "") {
  return spawnSync(join(rootDirectory, "build/bin/anyswipe"), ["layout", ...args], {
    input,
    encoding: "utf8",
  });
}

/** Returns each importer's layout and notes, or its error without the parser-specific detail. */
async function importWithWasmAndCli(text: string) {
  const normalizeError = (message: string) => message.trim().replace(/\(.*\)/s, "");
  const wasmResult = await tools.importLayout(text).then(
    ({ layout: { pitch, defaultAspect, ...layout }, notes }) => ({ layout, notes }),
    (error) => normalizeError(error.message),
  );
  const { status, stdout, stderr } = runLayoutCommand(["convert", "-"], text);
  const notes = stderr.match(/(?<=^note: ).*/gm) ?? [];
  const cliResult =
    status === 0
      ? { layout: JSON.parse(stdout), notes }
      : normalizeError(
          stderr.replace(/^.*?standard input: /, "").replace(/^it is/, "the layout is"),
        );
  return { wasmResult, cliResult };
}

test("a layout survives an export and import round trip", async () => {
  const { layout, format } = await tools.importLayout(futo);
  assert.equal(format, "futo");
  assert.equal(layout.keys.map(({ letter }) => letter).join(""), "qwertyasdf");
  const { text, extension } = await tools.exportLayout(layout, "futo");
  assert.equal(extension, ".yaml");
  assert.deepEqual((await tools.importLayout(text)).layout.keys, layout.keys);
});

test("imports every real layout file as the CLI does", { skip: skipWithoutData }, async () => {
  const files = globSync(`${process.env.ANYSWIPE_DATA}/layout-files/*/*.{yaml,json,txt,xml}`);
  assert.ok(files.length > 200);
  for (const file of files) {
    const { wasmResult, cliResult } = await importWithWasmAndCli(readFileSync(file, "utf8"));
    assert.deepEqual(wasmResult, cliResult, file);
  }
});

test("reads YAML's aliases and escapes as the CLI does", async () => {
  const row = String.raw`[y, n, "\\", "\uD801\uDC50", "\U00010451", &key [é, ж], "~", *key]`;
  const { wasmResult, cliResult } = await importWithWasmAndCli(
    `name: x\nrows:\n  - letters: ${row}\n`,
  );
  assert.deepEqual(wasmResult, cliResult);
  assert.match(JSON.stringify(wasmResult), /"letters":"nyéé𐑐𐑑"/);
});

test("rejects invalid files as the CLI does", async () => {
  const bomb = Array.from({ length: 30 }, (_, i) => `k${i + 1}: &a${i + 1} [*a${i}, *a${i}]`);
  const cases: [string, RegExp][] = [
    ["name: x\nrows:\n  - letters: a b\n   bottom: c\n", /line \d: this is not valid YAML/],
    ["name: x\nrows:\n  - letters: *none\n", /line 3: this is not valid YAML/],
    ["name: x\nrows:\n  - letters: a b\n  - letters: ~\n", /line 4: this row has no keys/],
    ["name: x\nrows: &a [*a]\n", /line 2: .* deeper than the limit of 64/],
    [`name: x\nrows: ${"[".repeat(100_000)}`, /line 2: .* deeper than the limit of 64/],
    [["name: &a0 x", ...bomb].join("\n"), /expands to more than the limit/],
    [`name: x\nrows: [${"a,".repeat(400_000)}]`, /expands to more than the limit/],
    [`name: ${"x".repeat(1_000_000)}`, /larger than the limit of 1 MB/],
    ['<!DOCTYPE k [<!ENTITY a "b">]>\n<keyboard/>', /line 1: this is not valid XML/],
    ['<keyboard>\n<row>\n<key c="&nbsp;"/>\n</row></keyboard>', /line 3: this is not valid XML/],
    ['<keyboard>\n<row>\n<key c="<"/>\n</row></keyboard>', /line 3: this is not valid XML/],
    ["<keyboard>\n<row>\n</keyboard>", /line 3: this is not valid XML/],
    ['\n<keyboard>\n<row\n><key\nwidth="wide"/></row></keyboard>', /line 4: "width" must be/],
    [`${"<a>".repeat(50_000)}${"</a>".repeat(50_000)}`, /deeper than the limit of 64/],
  ];
  for (const [text, message] of cases) {
    const { wasmResult, cliResult } = await importWithWasmAndCli(text);
    assert.match(String(wasmResult), message);
    // The two YAML parsers report an indentation error on different lines.
    if (text.includes("   bottom")) assert.match(String(cliResult), message);
    else assert.equal(wasmResult, cliResult);
  }
});

test("score is deterministic, reports progress, and is close to the CLI's", async () => {
  const progressValues: number[] = [];
  const onProgress = (_: Score, done: number) => progressValues.push(done);
  const [first, second] = await Promise.all([
    tools.score("qwerty", { language, swipes: 200, onProgress }),
    tools.score(qwerty, { language, swipes: 200 }),
  ]);
  assert.deepEqual(first, second);
  assert.equal(first.swipes, 200);
  assert.deepEqual(progressValues, progressValues.toSorted());
  assert.equal(progressValues.at(-1), 1);
  const native: Score = JSON.parse(runLayoutCommand(["score", "qwerty", "--swipes", "200"]).stdout);
  assert.ok(Math.abs(first.error_rate - native.error_rate) <= 0.011);
});

test("a long job does not block other calls, and can be aborted", async () => {
  const abort = new AbortController();
  const started = Promise.withResolvers<Score>();
  const options = { language, swipes: 1e7, signal: abort.signal, onProgress: started.resolve };
  const longJob = tools.score("qwerty", options);
  await started.promise;
  const { candidates, field } = await tools.inspect(
    "qwerty",
    language,
    generateSwipe("world", qwerty),
  );
  assert.equal(candidates[0]?.word, "world");
  assert.equal(field.values.length, field.columns * field.rows);
  abort.abort(new Error("enough"));
  await assert.rejects(longJob, /enough/);
  await assert.rejects(tools.score("qwerty", options), /enough/);
});

test("the optimizer does not move pinned keys", async () => {
  const pinned = qwerty.keys.map((_, index) => index).slice(0, 10);
  const { layout, score } = await tools.optimise("qwerty", { language, pinned, effort: 0.02 });
  assert.deepEqual(layout.keys.slice(0, 10), qwerty.keys.slice(0, 10));
  assert.equal(layout.letters, qwerty.letters);
  assert.ok(score && score.swipes > 0);
});

test("drawWords samples words that the layout can spell, and markTyping counts errors", async () => {
  const { layout } = await tools.importLayout("etao\nnish", { format: "rows" });
  assert.match(await tools.missingLetters(layout, language), /r/);
  assert.match((await tools.drawWords(layout, language, 5, 1)).join(" "), /^[etaonish' ]{14,}$/i);
  assert.equal((await tools.markTyping("one two", "one too", 6000)).error_rate, 0.5);
});

test("measureTrials averages the trials that have events, and rejects an invalid one", async () => {
  const events = [
    { type: "swipe", start: 0, t: 500, text: "Hello" },
    { type: "suggestion", t: 1000, text: "Help" },
  ] as const;
  const trials = [events, []].map((events) => ({ presented: "help", events }));
  assert.deepEqual(await tools.measureTrials(trials), {
    phrases: 1,
    words_per_minute: 36,
    corrected_error_rate: 2 / 6,
    uncorrected_error_rate: 0,
  });
  const invalid = { presented: "a", events: [{ ...events[0], t: -1 }] };
  await assert.rejects(tools.measureTrials([invalid]), /event 1: "t" must be/);
});

test("choosePrompts sends a prompt set to the worker only when it is not cached", async (t) => {
  const postMessage = t.mock.method(Worker.prototype, "postMessage");
  const createSet = (sentence: string) =>
    JSON.stringify({
      version: 1,
      kind: "sentences",
      language,
      source: "",
      licence: "",
      items: [sentence],
    });
  const choosePrompts = async (sentence: string) => {
    const { prompts } = await tools.choosePrompts(createSet(sentence), "qwerty", { count: 1 });
    assert.equal(prompts[0]?.words.join(" "), sentence);
  };
  const countPosts = (sentence: string) =>
    postMessage.mock.calls.filter((call) => JSON.stringify(call.arguments).includes(sentence))
      .length;
  for (const sentence of ["good day", "see you", "good day", "good day"])
    await choosePrompts(sentence);
  assert.equal(countPosts("good day"), 1);
  for (const word of ["one", "two", "three", "four"]) await choosePrompts(`number ${word}`);
  await choosePrompts("good day");
  assert.equal(countPosts("good day"), 2);
});

test("the error for an invalid argument names it", async () => {
  await assert.rejects(tools.score("qwerty", { language: "xx" }), /unsupported language "xx"/);
  await assert.rejects(tools.score("qwerty", { language, swipes: 0 }), /"swipes" must be/);
  await assert.rejects(tools.optimise("qwerty", { language, effort: Number.NaN }), /"effort"/);
  await assert.rejects(tools.score("qwerty", {} as never), /"language" must be a string/);
  await assert.rejects(tools.inspect("qwerty", language, []), /point/);
  await assert.rejects(tools.exportLayout("qwerty", "pdf" as "svg"), /unknown export format "pdf"/);
});

test("the lexicon and the network are downloaded on first use, and retried after a failure", async (t) => {
  const [site, browser] = await Promise.all([serveDirectory("dist"), launchChromium()]);
  t.after(() => browser.close().then(site.close));
  const page = await browser.newPage();
  await page.goto(`${site.url}notices.txt`);
  await page.evaluate(
    `import("./index.js").then((entry) => entry.readLayout(${JSON.stringify(qwerty)}))`,
  );
  assert.doesNotMatch(site.requests.join(), /tools/);

  await page.evaluate(
    `import("./tools.js").then((entry) => { window.tools = entry.openTools(); })`,
  );
  await page.evaluate(`tools.importLayout(${JSON.stringify(futo)})`);
  assert.doesNotMatch(site.requests.join(), /ort-|lexicon|onnx/);

  const computeScore = () =>
    page.evaluate<Score>(`tools.score("qwerty", { language: "en", swipes: 5 })`);
  for (const broken of ["lexicon", "ort-"]) {
    await page.evaluate(
      `import("./tools.js").then((entry) => { window.tools = entry.openTools(); })`,
    );
    site.intercept = ({ url }, response) =>
      Boolean(url?.includes(broken) && response.writeHead(503).end());
    await assert.rejects(computeScore(), /the server returned HTTP status 503/);
    site.intercept = undefined;
    assert.equal((await computeScore()).swipes, 5);
  }
});
