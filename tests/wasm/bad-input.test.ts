import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { after, describe, test } from "node:test";
import { gzipSync } from "node:zlib";
import { createDecoder, type Decoder, type Point } from "anyswipe";
import { assetDirectory } from "../../wasm/package/paths.ts";
import { qwerty } from "../support/package.ts";
import { serveDirectory } from "../support/site.ts";
import { generateSwipe } from "../support/swipes.ts";

const hello = generateSwipe("hello", qwerty);
const truncateToHalf = (bytes: Uint8Array) => bytes.subarray(0, bytes.length >> 1);
const model = await readFile(join(assetDirectory, "models/anyswipe.onnx"));
const lexicon = await readFile(join(assetDirectory, "lexicons/en.lexicon"));
const site = await serveDirectory("build/site");
after(() => site.close());

const invalidCalls: [string, (decoder: Decoder) => Promise<unknown>, RegExp][] = [
  ["an empty swipe", (d) => d.decode([]), /no points/],
  ["a swipe that is not an array", (d) => d.decode("hello" as never), /array of \{x, y, t\}/],
  ["NaN", (d) => d.decode(hello.with(2, { x: Number.NaN, y: 0, t: 0 })), /point 3 .*not a number/],
  ["a null point", (d) => d.decode(hello.with(0, null as never)), /point 1 .*not a number/],
  [
    "pixel coordinates",
    (d) => d.decode(hello.map((p) => ({ ...p, x: 400 * p.x }))),
    /far off the board/,
  ],
  ["too many points", (d) => d.decode(Array(10_001).fill(hello[0])), /limit of 10000/],
  ["a negative count", (d) => d.decode(hello, { count: -1 }), /"count"/],
  ["a layout without keys", (d) => d.setLayout({ keys: [] }), /no keys/],
  ["a layout that is not JSON", (d) => d.setLayout("{keys:"), /line 1/],
  ["an unknown layout", (d) => d.setLayout("constructor"), /unknown layout "constructor".*qwerty/],
  ["an unknown language", (d) => d.setLanguage("tlh"), /unsupported language "tlh"/],
  [
    "a truncated lexicon",
    (d) => d.setLanguage("en", truncateToHalf(lexicon)),
    /lexicon.*(is truncated|gzip data is truncated or corrupt)/,
  ],
  [
    "a truncated gzip file",
    (d) => d.setLanguage("en", truncateToHalf(gzipSync(lexicon))),
    /lexicon.*(is truncated|gzip data is truncated or corrupt)/,
  ],
  ["a truncated model", (d) => d.loadModel(truncateToHalf(model)), /model.*truncated/],
  ["a failed download", (d) => d.setLanguage("en", `${site.url}none`), /lexicon from .*none.*404/],
  ["an HTML page as a lexicon", (d) => d.setLanguage("en", site.url), /Content-Type text\/html/],
  [
    "a missing file",
    (d) => d.loadModel(join(assetDirectory, "none.onnx")),
    /model from .*none\.onnx/,
  ],
  ["a corrupt profile", (d) => d.loadProfile("{"), /profile/],
];

for (const engine of ["neural", "template"] as const) {
  describe(`the ${engine} engine`, async () => {
    const decoder = await createDecoder({ engine });
    after(() => decoder.dispose());
    const decodeTopWord = async (points: Point[]) => (await decoder.decode(points))[0]?.word;

    for (const [name, call, message] of invalidCalls) {
      test(`rejects ${name} and remains usable`, async () => {
        await assert.rejects(call(decoder), message);
        assert.equal(await decodeTopWord(hello), "hello");
        assert.equal(decoder.engine, engine);
      });
    }

    test("decodes a single point as that letter's word", async () => {
      assert.equal(await decodeTopWord(generateSwipe("a", qwerty)), "a");
    });

    test("decodes a swipe with decreasing timestamps", async () => {
      assert.equal(await decodeTopWord(hello.map((point) => ({ ...point, t: -point.t }))), "hello");
    });

    test("remains usable after 5000 rejected calls", async () => {
      await Promise.all(Array.from({ length: 5000 }, () => assert.rejects(decoder.decode([]))));
      assert.equal(await decodeTopWord(hello), "hello");
    });
  });
}

test("createDecoder's error names the invalid option", async () => {
  await assert.rejects(createDecoder({ layout: { keys: [] } }), /no keys/);
  await assert.rejects(
    createDecoder({ lexicon: truncateToHalf(lexicon) }),
    /lexicon.*(is truncated|gzip data is truncated or corrupt)/,
  );
  await assert.rejects(createDecoder({ model: truncateToHalf(model) }), /model.*truncated/);
  await assert.rejects(createDecoder({ model: 5 as never }), /"model" must be a URL or bytes/);
  await assert.rejects(createDecoder({ engine: "magic" as never }), /unknown engine "magic"/);
});

test("dispose rejects pending and later calls", async () => {
  const decoder = await createDecoder({ engine: "template", lexicon: Buffer.from("hello\n") });
  const pending = decoder.decode(hello);
  decoder.dispose();
  decoder.dispose();
  await assert.rejects(pending, /disposed/);
  await assert.rejects(decoder.decode(hello), /disposed/);
});
