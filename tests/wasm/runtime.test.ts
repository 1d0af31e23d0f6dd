// The choice between the trimmed and the stock ONNX Runtime, in a page that uses the package.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { after, afterEach, beforeEach, test } from "node:test";
import type { Candidate, Point } from "anyswipe";
import { hashGraph } from "../../wasm/decoder/worker/onnx-graph.ts";
import { distDirectory, rootDirectory } from "../../wasm/package/paths.ts";
import { profiledModelPaths } from "../../wasm/package/runtime/cache.ts";
import { launchChromium } from "../support/chromium.ts";
import { qwerty } from "../support/package.ts";
import { serveDirectory } from "../support/site.ts";
import { generateSwipe } from "../support/swipes.ts";

const [trimmedFile, stockFile] = ["ort-wasm-trimmed.wasm", "ort-wasm-simd-threaded.wasm"];
const paperModel = readFileSync(join(rootDirectory, "models/paper.onnx"));
const hello = generateSwipe("hello", qwerty);

/** Makes each import of the first runtime throw like a trap, while `shouldTrap` is true. */
const createTrapScript = (shouldTrap: boolean) => `{
  globalThis.shouldTrap = ${shouldTrap};
  const { instantiate } = WebAssembly;
  WebAssembly.instantiate = (binary, imports) => {
    const functions = imports.a;
    if (!Object.values(functions).some((value) => value instanceof WebAssembly.Memory))
      return instantiate(binary, imports);
    WebAssembly.instantiate = instantiate;
    for (const [name, original] of Object.entries(functions)) {
      if (typeof original !== "function") continue;
      functions[name] = (...args) => {
        if (globalThis.shouldTrap) throw new WebAssembly.RuntimeError("unreachable");
        return original(...args);
      };
    }
    return instantiate(binary, imports);
  };
}`;

const [browser, site] = await Promise.all([
  launchChromium(),
  serveDirectory("dist", { "Cache-Control": "no-store" }),
]);
after(() => Promise.all([browser.close(), site.close()]));
const page = await browser.newPage();
await page.goto(`${site.url}notices.txt`);
await page.evaluate(`Promise.all([import("./index.js"), import("./tools.js")])
  .then((modules) => void Object.assign(window, ...modules))`);

/** Replacements by file name. A number is an HTTP status. */
let responses: Record<string, Uint8Array | string | number> = {};
site.intercept = ({ url = "" }, response) => {
  const replacement = responses[basename(url)];
  if (replacement === undefined) return false;
  if (typeof replacement === "number") response.writeHead(replacement).end();
  else response.setHeader("Content-Type", "text/javascript").end(replacement);
  return true;
};
beforeEach(() => {
  responses = {};
  site.requests.length = 0;
});
afterEach(() => page.evaluate("window.decoder?.dispose()"));

const listRuntimeRequests = () =>
  site.requests.map((path) => basename(path)).filter((name) => name.startsWith("ort-wasm"));

function editScript(file: string, edit: (source: string) => string): void {
  responses[file] = edit(readFileSync(join(distDirectory, file), "utf8"));
}

/** Starts `window.decoder`, and returns its worker. */
async function startDecoder(model?: Uint8Array) {
  if (model) responses["custom.onnx"] = model;
  const options = { model: model && "custom.onnx", deferContext: true };
  const [worker] = await Promise.all([
    page.waitForEvent("worker"),
    page.evaluate(`createDecoder(${JSON.stringify(options)})
      .then((decoder) => void (window.decoder = decoder))`),
  ]);
  return worker;
}

const decodeSwipe = (points: Point[]) =>
  page.evaluate<Candidate[]>(`decoder.decode(${JSON.stringify(points)})`);

/** Their lengths range from a tap to far more than the encoder's maximum step count. */
const swipes = Array.from({ length: 60 }, (_, index) =>
  generateSwipe("asdfghjk".repeat(8).slice(0, index + 1), qwerty),
).concat([generateSwipe("qp".repeat(30), qwerty), hello]);

const decodeAllSwipes = () =>
  page.evaluate<Candidate[][]>(
    `Promise.all(${JSON.stringify(swipes)}.map((points) => decoder.decode(points)))`,
  );

let expectedResults: Candidate[][];

test("the bundled model decodes swipes of every length without the stock runtime", async () => {
  await startDecoder();
  expectedResults = await decodeAllSwipes();
  assert.equal(expectedResults.at(-1)?.[0]?.word, "hello");
  assert.deepEqual(listRuntimeRequests(), [trimmedFile]);
});

test("custom models with a profiled graph do not download the stock runtime", async () => {
  await startDecoder();
  for (const path of profiledModelPaths) {
    // An extra `doc_string` field changes the file's size, and with it every heap address.
    responses["custom.onnx"] = Buffer.concat([readFileSync(path), Buffer.from("\x32\x05hello")]);
    await page.evaluate(`decoder.loadModel("custom.onnx")`);
    assert.equal((await decodeSwipe(hello))[0]?.word, "hello");
  }
  assert.deepEqual(listRuntimeRequests(), [trimmedFile]);
});

test("a model with another graph downloads only the stock runtime", async () => {
  await startDecoder(paperModel);
  assert.equal((await decodeSwipe(generateSwipe("people", qwerty)))[0]?.word, "people");
  assert.deepEqual(listRuntimeRequests(), [stockFile]);
});

test("a graph that reaches removed code loads in the stock runtime", async () => {
  // Makes the worker accept every graph as profiled.
  editScript(
    "worker.js",
    (source) => `addEventListener("message", ({ data }) => {
      if (data.call === "loadModel") data.args[1].trimmedGraphHashes.push("${hashGraph(paperModel)}");
    });${source}`,
  );
  await startDecoder(paperModel);
  assert.equal((await decodeSwipe(generateSwipe("people", qwerty)))[0]?.word, "people");
  assert.deepEqual(listRuntimeRequests(), [trimmedFile, stockFile]);
  await page.evaluate("decoder.loadModel()");
  assert.deepEqual((await decodeSwipe(hello))[0], expectedResults.at(-1)?.[0]);
});

test("after a trap at startup, the stock runtime gives identical results", async () => {
  editScript("worker.js", (source) => createTrapScript(true) + source);
  await startDecoder();
  assert.deepEqual(await decodeAllSwipes(), expectedResults);
  assert.deepEqual(listRuntimeRequests(), [trimmedFile, stockFile]);
});

test("a swipe that traps is decoded in the stock runtime", async () => {
  // Disables the timeout for the stock runtime, which a slow machine could reach.
  const disableTimers = "globalThis.setTimeout = () => {};";
  editScript("worker.js", (source) => disableTimers + createTrapScript(false) + source);
  const worker = await startDecoder();
  assert.deepEqual(listRuntimeRequests(), [trimmedFile]);
  await worker.evaluate("globalThis.shouldTrap = true");
  assert.deepEqual(await decodeSwipe(hello), expectedResults.at(-1));
  assert.deepEqual(listRuntimeRequests(), [trimmedFile, stockFile]);
});

test("after a trap, templates decode until the stock runtime can be downloaded", async () => {
  editScript("worker.js", (source) => createTrapScript(false) + source);
  responses[stockFile] = 503;
  const worker = await startDecoder();
  await worker.evaluate("globalThis.shouldTrap = true");
  const [best] = await decodeSwipe(hello);
  assert.deepEqual([best?.word, best?.parts.network], ["hello", 0]);
  assert.equal(await page.evaluate("decoder.engine"), "template");

  delete responses[stockFile];
  while ((await decodeSwipe(hello))[0]?.parts.network === 0) await page.waitForTimeout(100);
  assert.equal(await page.evaluate("decoder.engine"), "neural");
  assert.deepEqual(await decodeSwipe(hello), expectedResults.at(-1));
});

test("a corrupt trimmed runtime is downloaded again, and then replaced by the stock one", async () => {
  responses[trimmedFile] = "corrupt";
  await startDecoder();
  assert.deepEqual(await decodeSwipe(hello), expectedResults.at(-1));
  assert.equal(listRuntimeRequests().at(-1), stockFile);
});

test("the layout score is unchanged by a trap", async () => {
  const computeScore = () =>
    page.evaluate(`{
      const tools = openTools();
      tools.score("qwerty", { language: "en", swipes: 50 }).finally(tools.dispose);
    }`);
  const expected = await computeScore();
  assert.deepEqual(listRuntimeRequests(), [trimmedFile]);
  editScript("tools-worker.js", (source) => createTrapScript(true) + source);
  assert.deepEqual(await computeScore(), expected);
  assert.equal(listRuntimeRequests().at(-1), stockFile);
});
