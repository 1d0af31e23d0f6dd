// Failed, stalled and corrupt downloads, and worker failures, in a page that uses the package.
import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import type { ServerResponse } from "node:http";
import { basename, join } from "node:path";
import { after, afterEach, test } from "node:test";
import { gunzipSync } from "node:zlib";
import { loadBytes } from "../../wasm/assets/load-bytes.ts";
import { distDirectory } from "../../wasm/package/paths.ts";
import { launchChromium } from "../support/chromium.ts";
import { corruptions } from "../support/corruption.ts";
import { qwerty } from "../support/package.ts";
import { serveDirectory } from "../support/site.ts";
import { generateSwipe } from "../support/swipes.ts";

const immutableHeaders = { "Cache-Control": "max-age=31536000, immutable" };
const [browser, site, modelHost] = await Promise.all([
  launchChromium(),
  serveDirectory("dist"),
  serveDirectory("models", { "Access-Control-Allow-Origin": "*" }),
]);
after(() => Promise.all([browser.close(), site.close(), modelHost.close()]));
afterEach(() => {
  site.intercept = undefined;
});

const page = await browser.newPage();
const devTools = await page.context().newCDPSession(page);
await page.clock.install();
await page.goto(`${site.url}notices.txt`);
await page.evaluate(`Promise.all([import("./index.js"), import("./tools.js")])
  .then((modules) => void Object.assign(window, ...modules))`);

const decodeWithOptions = (options: object, word = "hello") =>
  page.evaluate<string>(`createDecoder(${JSON.stringify(options)}).then((decoder) =>
    decoder.decode(${JSON.stringify(generateSwipe(word, qwerty))})
      .then(([best]) => best.word).finally(decoder.dispose))`);
const importExpression = `tools.importLayout(JSON.stringify(layouts.dvorak)).then(({ layout }) => layout.name)`;
const importLayout = () => page.evaluate<string>(importExpression);
const importWithNewTools = () =>
  page.evaluate("window.tools?.dispose(); void (window.tools = openTools())").then(importLayout);

async function interceptFile(
  file: string,
  respond: (response: ServerResponse, original: Buffer) => unknown,
) {
  await devTools.send("Network.clearBrowserCache");
  const original = readFileSync(join(distDirectory, file));
  site.intercept = ({ url = "" }, response) => {
    if (basename(url) === file) respond(response, original);
    return basename(url) === file;
  };
}

/** Waits for `stalled`, advances the page's fake clock past the timeout, and returns `result`. */
async function advancePastTimeout<T>(result: Promise<T>, stalled: Promise<unknown>): Promise<T> {
  result.catch(() => {});
  await stalled;
  await page.clock.runFor(31_000);
  return result;
}

const templateOptions = { engine: "template" };
const deferredOptions = { ...templateOptions, deferContext: true };
const cases = [
  ["core.wasm", "flipped", "the decoder", () => decodeWithOptions(deferredOptions), "hello"],
  ["core.wasm", "a web page", "the decoder", () => decodeWithOptions(deferredOptions), "hello"],
  [
    "en.lexicon.gz",
    "a line of text",
    "the lexicon",
    () => decodeWithOptions(deferredOptions),
    "hello",
  ],
  [
    "en.context.gz",
    "truncated",
    "the context model",
    () => decodeWithOptions(templateOptions),
    "hello",
  ],
  ["anyswipe.onnx", "flipped", "the model", () => decodeWithOptions({}), "hello"],
  [
    "ort-wasm-simd-threaded.wasm",
    "truncated",
    "ONNX Runtime",
    () => decodeWithOptions({ model: `${modelHost.url}paper.onnx` }, "people"),
    "people",
  ],
  ["tools.wasm", "flipped", "the layout tools", importWithNewTools, "dvorak"],
] as const;

for (const [file, corruption, name, run, expected] of cases) {
  test(`${file}, ${corruption}, is rejected with its name, and is refetched despite the HTTP cache`, async () => {
    await interceptFile(file, (response, original) => {
      const { type, body } = corruptions[corruption](original);
      response.writeHead(200, { ...immutableHeaders, "Content-Type": type }).end(body);
    });
    await assert.rejects(
      run(),
      RegExp(`could not load ${name} from .*(corrupt|Content-Type text/html)`),
    );
    site.intercept = undefined;
    assert.equal(await run(), expected);
  });
}

test("checksums are verified without crypto.subtle, as in an insecure context", async (t) => {
  t.mock.getter(Crypto.prototype, "subtle", () => undefined);
  const original = readFileSync(join(distDirectory, "core.wasm"));
  const sha256 = createHash("sha256").update(original).digest("hex");
  const loadFile = (name: string) => loadBytes({ url: site.url + name, sha256 }, "it");
  assert.ok(original.equals(await loadFile("core.wasm")));
  await assert.rejects(loadFile("tools.wasm"), /corrupt or from another version/);
});

test("a .gz asset that the host has decompressed is accepted", async () => {
  await interceptFile("en.lexicon.gz", (response, original) => response.end(gunzipSync(original)));
  assert.equal(await decodeWithOptions(deferredOptions), "hello");
});

test("a stalled download times out", async () => {
  const requested = Promise.withResolvers<void>();
  await interceptFile("en.lexicon.gz", () => requested.resolve());
  await assert.rejects(
    advancePastTimeout(decodeWithOptions(deferredOptions), requested.promise),
    /could not load .* stalled/,
  );
});

test("a corrupt or stalled worker script rejects createDecoder", async () => {
  await interceptFile("worker.js", (response, original) =>
    response.setHeader("Content-Type", "text/javascript").end(original.subarray(0, 999)),
  );
  await assert.rejects(decodeWithOptions(templateOptions), /the decoder's worker failed/);
  const requested = Promise.withResolvers<void>();
  await interceptFile("worker.js", () => requested.resolve());
  await assert.rejects(
    advancePastTimeout(decodeWithOptions(templateOptions), requested.promise),
    /worker failed: it stopped/,
  );
});

test("the tools recover from a failed script download and from a terminated worker", async () => {
  await interceptFile("tools-worker.js", (response) => response.writeHead(503).end());
  await assert.rejects(importWithNewTools(), /the tools module's worker failed/);
  site.intercept = undefined;
  const started = page.waitForEvent("worker");
  assert.equal(await importLayout(), "dvorak");

  const worker = await started;
  await Promise.all([worker.waitForEvent("close"), worker.evaluate("void setTimeout(close)")]);
  await page.evaluate(`void (window.imported = ${importExpression})`);
  // Exactly one timeout, since more would also time out the replacement worker.
  await page.clock.runFor(30_000);
  assert.equal(await page.evaluate("imported"), "dvorak");
});

test("readLayout reuses one worker, retries a failed download, and frees it when idle", async () => {
  const readName = () =>
    page.evaluate("readLayout({ ...layouts.dvorak }).then(({ name }) => name)");
  await interceptFile("core.wasm", (response) => response.writeHead(503).end());
  const started = page.waitForEvent("worker");
  await assert.rejects(readName(), /could not load the decoder .*503/);
  const worker = await started;
  const workerCount = page.workers().length;
  site.intercept = undefined;
  assert.deepEqual([await readName(), await readName()], ["dvorak", "dvorak"]);
  assert.ok(page.workers().includes(worker));
  assert.equal(page.workers().length, workerCount);
  await Promise.all([worker.waitForEvent("close"), page.clock.runFor(5000)]);
});
