// Several languages, extra words, next words and revision in the npm package.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { createDecoder, usualLayout } from "anyswipe";
import { qwerty } from "../support/package.ts";
import { generateSwipe } from "../support/swipes.ts";

const decoder = await createDecoder({
  language: ["es", "en"],
  extraWords: ["Quorbix", "King's Cross"],
});
after(() => decoder.dispose());

const decodeLetters = (letters: string, context?: string) =>
  decoder.decode(generateSwipe(letters, qwerty), { context });

async function decodeTopWords(...words: string[]) {
  return Promise.all(words.map(async (word) => (await decodeLetters(word))[0]?.word));
}

test("decodes both languages and the extra words", async () => {
  const words = await decodeTopWords("nosotros", "through", "quorbix", "kingscross");
  assert.deepEqual(words, ["nosotros", "through", "Quorbix", "King's Cross"]);
  assert.match(decoder.accents.n ?? "", /ñ/);
});

test("the languages and the extra words change independently", async () => {
  await decoder.setLanguage(["en", "ru"]);
  assert.deepEqual(await decodeTopWords("through", "quorbix"), ["through", "Quorbix"]);
  assert.notDeepEqual(await decodeTopWords("nosotros"), ["nosotros"]);
  assert.deepEqual(decoder.missingLettersByLanguage.map(Boolean), [false, true]);
  await decoder.setExtraWords(["Vexlor"]);
  assert.deepEqual(await decodeTopWords("vexlor"), ["Vexlor"]);
  assert.notDeepEqual(await decodeTopWords("quorbix"), ["Quorbix"]);
});

test("any language can have a custom lexicon, and needs no context model", async () => {
  await decoder.setLanguage(["en", "tlh"], [undefined, Buffer.from("qapla\n")]);
  assert.deepEqual(await decodeTopWords("through", "qapla"), ["through", "qapla"]);
  await decoder.setLanguage("tlh", Buffer.from("qapla\n"));
  assert.equal((await decodeLetters("qapla", "some text "))[0]?.word, "qapla");
  assert.ok(Array.isArray(await decoder.predict({ context: "qapla" })));
});

test("predicts the next words once the context model has loaded", async () => {
  await decoder.setLanguage(["es", "en"], undefined, { deferContext: true });
  await decoder.loadContext();
  const nextWords = await decoder.predict({ context: "thank", count: 3 });
  assert.equal(nextWords.length, 3);
  assert.equal(nextWords[0]?.word, "you");
});

test("revises the previous word only if the next one contradicts it", async () => {
  await decoder.setLanguage("en");
  const previous = await decodeLetters("well", "");
  assert.equal(previous[0]?.word, "we'll");
  const reviseWith = async (letters: string) =>
    decoder.revise(previous, await decodeLetters(letters, "we'll "), { context: "" });
  const revision = await reviseWith("done");
  assert.deepEqual([revision?.previous[0]?.word, revision?.next[0]?.word], ["well", "done"]);
  assert.equal(await reviseWith("be"), null);
  assert.equal(await decoder.revise([], [], { context: "" }), null);
});

test("composes a tapped letter with the word before it", async () => {
  assert.deepEqual(await decoder.composeLetter("하", "ㄴ"), {
    deletedCount: 1,
    insertedText: "한",
  });
  assert.deepEqual(await decoder.composeLetter("a", "b"), { deletedCount: 0, insertedText: "b" });
});

test("equivalent language codes select the same language", () => {
  assert.equal(usualLayout("no-NO"), usualLayout("nb"));
  assert.equal(usualLayout("tlh"), undefined);
});

const invalidCalls: [() => Promise<unknown>, RegExp][] = [
  [() => createDecoder({ language: [] }), /"language" must have 1 to 4 items, got 0/],
  [() => createDecoder({ extraWords: "Quorbix" as never }), /"extraWords" must be an array/],
  [() => decoder.setLanguage(["en", "es", "fr", "de", "it"]), /"language" .* got 5/],
  [() => decoder.setLanguage(["en", "en-GB"]), /"language" lists "en-GB" more than once/],
  [() => decoder.setLanguage(["en", 1 as never]), /"language" must be a string, got number/],
  [() => decoder.setLanguage(["es", "tlh"]), /unsupported language "tlh"/],
  [() => decoder.setLanguage(["es", "tlh"], [undefined, Buffer.from("")]), /no words/],
  [() => decoder.setLanguage("en", ["a", "b"]), /"lexicon" must have 0 to 1 items, got 2/],
  [() => decoder.setExtraWords(["a", null as never]), /"extraWords"\[1\] must be a string/],
  [() => decoder.setExtraWords(["x".repeat(65)]), /64/],
  [() => decoder.setExtraWords(Array(100_001).fill("a")), /"extraWords" .* 100000 items/],
  [() => decoder.predict({ count: 0 }), /"count"/],
  [() => decoder.revise([{ word: "a" } as never], []), /"previous"\[0\]\.parts\.network/],
  [() => decoder.composeLetter("", "ab"), /"letter" must be one code point, got 2/],
];

test("an invalid argument is named, and leaves the decoder unchanged", async () => {
  for (const [call, message] of invalidCalls) await assert.rejects(call, message);
  assert.deepEqual(await decodeTopWords("through", "vexlor"), ["through", "Vexlor"]);
});
