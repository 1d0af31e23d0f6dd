import assert from "node:assert/strict";
import { after, test } from "node:test";
import { gzipSync } from "node:zlib";
import { openTools } from "anyswipe/tools";
import { createAospDictionary, gboardExport, swahiliText } from "../support/word-lists.ts";

const tools = openTools();
after(() => tools.dispose());

test("classifyFile distinguishes lists from running text", async () => {
  const files = [
    gzipSync(swahiliText),
    Buffer.from(gboardExport),
    createAospDictionary("sw", ["ndiyo"]),
  ];
  assert.deepEqual(await Promise.all(files.map(tools.classifyFile)), ["text", "list", "list"]);
});

test("a lexicon built from text is described, sampled and scored", async () => {
  const fractions: number[] = [];
  const lexicon = await tools.buildLexicon(Buffer.from(swahiliText.repeat(500)), {
    language: "sw",
    onProgress: (fraction) => fractions.push(fraction),
  });
  assert.ok(fractions.length > 0 && fractions.every((fraction) => fraction >= 0 && fraction <= 1));
  tools.setLexicon("mine", lexicon);
  assert.equal((await tools.describeLexicon("mine")).language, "sw");
  assert.ok((await tools.listWords("mine")).includes("matunda"));
  assert.equal((await tools.score("qwerty", { language: "mine", swipes: 20 })).unspellable, 0);
});

test("setLexicon replaces and removes a lexicon", async () => {
  tools.setLexicon("mine", Buffer.from("habari\nΩmega\n"));
  assert.deepEqual(await tools.findUnswipeableWords("qwerty", "mine"), {
    count: 1,
    word_count: 2,
    examples: [{ word: "Ωmega", missing_letters: "ω" }],
  });
  tools.setLexicon("mine", Buffer.from(gboardExport));
  assert.deepEqual(JSON.parse(await tools.makePromptSet("mine")).items, ["Quorbix"]);
  tools.setLexicon("mine", null);
  await assert.rejects(tools.listWords("mine"), /unsupported language "mine"/);
});

test("concurrent calls can use more lexicons than the worker caches", async () => {
  const words = ["moja", "mbili", "tatu", "nne", "tano", "sita", "saba"];
  for (const word of words) tools.setLexicon(word, Buffer.from(`${word}\n`));
  for (const _ of ["first use", "after eviction"]) {
    const drawn = await Promise.all(words.map((word) => tools.drawWords("qwerty", word, 1, 1)));
    assert.deepEqual(drawn.flat(), words);
  }
});
