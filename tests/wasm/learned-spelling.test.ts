import assert from "node:assert/strict";
import { after, beforeEach, test } from "node:test";
import { createDecoder } from "anyswipe";
import { qwerty } from "../support/package.ts";
import { generateSwipe } from "../support/swipes.ts";

const frequencies = { house: 150, squirrel: 80, tamsyn: 27, London: 130 };
const lines = Object.entries(frequencies).map(
  ([word, frequency]) => ` word=${word},f=${frequency}`,
);
const lexicon = new TextEncoder().encode(["dictionary=main:en,locale=en", ...lines].join("\n"));
const decoder = await createDecoder({ engine: "template", language: "en", lexicon });
after(() => decoder.dispose());
beforeEach(() => decoder.clearProfile());

const listLearnedWords = async () => (await decoder.learntWords()).map(({ word }) => word);

for (const [word, context, expected] of [
  ["Quenbrix", "", "Quenbrix"],
  ["Tamsyn", "Hello. ", "Tamsyn"],
  ["Tamsyn", "ask ", "Tamsyn"],
  ["Squirrel", "ask ", "Squirrel"],
  ["Squirrel", "Hello. ", "squirrel"],
  ["House", "the ", "house"],
  ["TAMSYN", "ask ", "tamsyn"],
  ["london", "in ", "London"],
] as const) {
  test(`"${word}" after "${context}" is learned and decoded as "${expected}"`, async () => {
    await decoder.learn(word, { context });
    await decoder.loadProfile(await decoder.saveProfile());
    assert.deepEqual(await listLearnedWords(), [expected]);
    const [best] = await decoder.decode(generateSwipe(word.toLowerCase(), qwerty));
    assert.equal(best?.word, expected);
  });
}

test("a capital that only started sentences is not enforced, and a lower-case use replaces it", async () => {
  await decoder.learn("Zorblat", { context: "" });
  assert.equal((await decoder.suggest("zorblat")).correction, null);
  await decoder.learn("zorblat", { context: "a " });
  await decoder.learn("Zorblat", { context: "" });
  assert.deepEqual(await decoder.learntWords(), [{ word: "zorblat", count: 2 }]);
});

test("a capital used within a sentence is enforced, and survives a use in lower case", async () => {
  await decoder.learn("Quenbrix", { context: "ask " });
  assert.equal((await decoder.suggest("quenbrix")).correction, "Quenbrix");
  await decoder.learn("quenbrix", { context: "a " });
  assert.deepEqual(await listLearnedWords(), ["quenbrix", "Quenbrix"]);
});
