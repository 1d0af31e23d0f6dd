// The documented size limits, tested through the package's public API.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { createDecoder, readLayout } from "anyswipe";
import * as limits from "../../wasm/decoder/limits.ts";
import { createCompressionBomb } from "../support/corruption.ts";
import { qwerty } from "../support/package.ts";
import { generateSwipe } from "../support/swipes.ts";

const lexicon = Buffer.from("hello\n");
const decoder = await createDecoder({ engine: "template", lexicon });
after(() => decoder.dispose());

const timeoutMs = 60_000;
const loadWordList = (text: string | Buffer) => decoder.setLanguage("und", Buffer.from(text));
const assertPeakUnder = (megabytes: number) =>
  assert.ok(
    process.resourceUsage().maxRSS < 1000 * megabytes,
    `expected a peak RSS under ${megabytes} MB`,
  );

test("a layout is limited to 256 keys, 1 MB and a nesting depth of 64", {
  timeout: timeoutMs,
}, async () => {
  const createLayout = (length: number) => ({
    keys: Array.from({ length }, (_, i) => {
      const [cx, cy] = [((i % 17) + 0.5) / 17, (Math.floor(i / 17) + 0.5) / 17];
      return { letter: String.fromCodePoint(0x4e00 + i), cx, cy, rx: 0.5 / 17, ry: 0.5 / 17 };
    }),
  });
  const json = JSON.stringify(qwerty);
  const createNestedJson = (depth: number) =>
    json.replace("{", `{"unknown":${"[".repeat(depth - 1)}${"]".repeat(depth - 1)},`);
  for (const layout of [
    createLayout(limits.maxLayoutKeyCount),
    json.padEnd(limits.maxLayoutBytes),
    createNestedJson(64),
  ])
    await decoder.setLayout(layout);
  await assert.rejects(
    decoder.setLayout(createLayout(limits.maxLayoutKeyCount + 1)),
    /limit of 256/,
  );
  await assert.rejects(readLayout(json.padEnd(limits.maxLayoutBytes + 1)), /limit of 1 MB/);
  for (const depth of [65, 400_000])
    await assert.rejects(decoder.setLayout(createNestedJson(depth)), /limit of 64/);
});

test("a swipe is limited to 10,000 points", { timeout: timeoutMs }, async () => {
  const createPoints = (length: number) =>
    Array.from({ length }, (_, t) => ({ x: 0.5, y: 0.5, t }));
  await decoder.decode(createPoints(limits.maxSwipePointCount));
  await assert.rejects(
    decoder.decode(createPoints(limits.maxSwipePointCount + 1)),
    /limit of 10000/,
  );
});

test("a word is limited to 64 letters", { timeout: timeoutMs }, async () => {
  await loadWordList("a".repeat(limits.maxWordLength));
  await assert.rejects(loadWordList("a".repeat(limits.maxWordLength + 1)), /line 1 .*limit of 64/);
  await assert.rejects(decoder.learn("a".repeat(limits.maxWordLength + 1)), /limit of 64/);
});

test("a word list may have a BOM, CRLF, semicolons, quotes and decomposed accents", {
  timeout: timeoutMs,
}, async () => {
  await loadWordList('\uFEFFword;count\r\n\r\n"hello";"90"\r\ncafe\u0301;5');
  assert.equal((await decoder.decode(generateSwipe("cafe", qwerty)))[0]?.word, "café");
  assert.equal((await decoder.suggest("word")).isWord, false);
});

test("a 20 GB gzip bomb is rejected with bounded memory use", { timeout: timeoutMs }, async () => {
  const bomb = createCompressionBomb("gzip", 20_000);
  await assert.rejects(
    loadWordList(bomb),
    /the lexicon: the file size exceeds the limit of 512 MB/,
  );
  await assert.rejects(
    decoder.loadModel(bomb),
    /the model: the file size exceeds the limit of 64 MB/,
  );
  assertPeakUnder(1200);
});

test("a word list is limited to 5 million words", { timeout: timeoutMs }, async () => {
  const list = Buffer.alloc(6 * 5_000_001, "\n");
  for (let word = 0; 6 * word < list.length; word++) {
    for (let digitIndex = 0; digitIndex < 5; digitIndex++)
      list[6 * word + digitIndex] = 97 + ((word / 26 ** digitIndex) % 26);
  }
  await assert.rejects(loadWordList(list), /limit of 5000000/);
  assertPeakUnder(2000);
});
