import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { readFile } from "node:fs/promises";
import { basename } from "node:path";
import { after, test } from "node:test";
import { promisify } from "node:util";
import { gzipSync } from "node:zlib";
import { createDecoder, type Decoder, type LayoutJson, readLayout } from "anyswipe";
import { rootDirectory } from "../../wasm/package/paths.ts";
import { assertGoldensMatch, getBuiltInLayout, modelPaths, qwerty } from "../support/package.ts";
import {
  createRandomLayout,
  generateSwipe,
  loadRecordedSwipes,
  skipWithoutData,
} from "../support/swipes.ts";

const decoder = await createDecoder();
after(() => decoder.dispose());

async function decodeTopWord(target: Decoder, word: string, layout: LayoutJson = qwerty) {
  return (await target.decode(generateSwipe(word, layout)))[0]?.word;
}

test("uses the neural engine by default, and returns sorted candidates with score parts", async () => {
  const candidates = await decoder.decode(generateSwipe("hello", qwerty), { count: 4 });
  assert.equal(decoder.engine, "neural");
  assert.equal(candidates[0]?.word, "hello");
  assert.equal(candidates.length, 4);
  assert.deepEqual(
    candidates,
    candidates.toSorted((a, b) => b.score - a.score),
  );
  for (const { score, parts } of candidates) {
    assert.notEqual(parts.network, 0);
    assert.ok(Math.abs(Object.values(parts).reduce((a, b) => a + b) - score) < 1e-3);
  }
});

test("the context score is 0 unless the context option is set", async () => {
  const getContextScore = async (options: object) =>
    (await decoder.decode(generateSwipe("you", qwerty), options)).find(({ word }) => word === "you")
      ?.parts.context;
  assert.equal(await getContextScore({}), 0);
  assert.ok(Number(await getContextScore({ context: "thank " })) > 0);
});

test("top-1 accuracy on recorded swipes is at least 88%", { skip: skipWithoutData }, async () => {
  const swipes = loadRecordedSwipes(300);
  let correctCount = 0;
  for (const { word, context, points } of swipes) {
    const [found] = await decoder.decode(points, { context });
    if (found?.word.toLowerCase().replace("'", "") === word.toLowerCase()) correctCount++;
  }
  assert.ok(correctCount >= 0.88 * swipes.length, `${correctCount} of ${swipes.length} correct`);
});

test("calls take effect in order, awaited or not", async () => {
  const randomLayout = createRandomLayout(7);
  const results = await Promise.all([
    decodeTopWord(decoder, "first"),
    decoder.setLayout(JSON.stringify(randomLayout)),
    decodeTopWord(decoder, "second", randomLayout),
    decoder.setLayout("jcuken"),
    decoder.setLanguage("ru"),
    decodeTopWord(decoder, "привет", getBuiltInLayout("jcuken")),
    decoder.setLanguage("en-GB"),
    decoder.setLayout(qwerty),
    decodeTopWord(decoder, "third"),
  ]);
  assert.deepEqual(results.filter(Boolean), ["first", "second", "привет", "third"]);
});

test("missingLetters lists the letters that a layout lacks", async () => {
  await decoder.setLayout({ keys: qwerty.keys.filter(({ letter }) => !"kw".includes(letter)) });
  assert.equal(decoder.missingLetters, "kw");
  await decoder.setLayout("qwerty");
  assert.equal(decoder.missingLetters, "");
});

test("the language defaults to the layout's", async (t) => {
  const jcuken = getBuiltInLayout("jcuken");
  const russian = await createDecoder({ layout: JSON.stringify(jcuken), engine: "template" });
  t.after(() => russian.dispose());
  assert.equal(russian.missingLetters, "");
  assert.equal(await decodeTopWord(russian, "спасибо", jcuken), "спасибо");
});

test("readLayout normalizes and lower-cases letters", async () => {
  const keys = ["E\u0301", "İ", "Ж"].map((letter, i) => ({ ...qwerty.keys[i], letter }));
  const layout = await readLayout(`\uFEFF${JSON.stringify({ keys })}\r\n`);
  assert.deepEqual(
    layout.keys.map(({ letter }) => letter),
    ["é", "i", "ж"],
  );
});

test("defaultAspect gives keys the shape of a phone's", async () => {
  const { pitch, defaultAspect } = await readLayout({ keys: qwerty.keys });
  assert.ok(Math.abs(pitch.y / defaultAspect / pitch.x - 1.39) < 1e-3);
});

test("a learned word can be swiped, and is saved and cleared with the profile", async () => {
  await decoder.learn("zorblat");
  assert.equal(await decodeTopWord(decoder, "zorblat"), "zorblat");
  const profile = await decoder.saveProfile();
  await decoder.clearProfile();
  assert.notEqual(await decodeTopWord(decoder, "zorblat"), "zorblat");
  await decoder.loadProfile(profile);
  assert.equal(await decodeTopWord(decoder, "zorblat"), "zorblat");
  await decoder.clearProfile();
});

test("accepts a gzipped word list as bytes, and loadModel switches to the neural engine", async (t) => {
  const customDecoder = await createDecoder({
    lexicon: gzipSync("quokka 5\nwombat 9\n"),
    engine: "template",
  });
  t.after(() => customDecoder.dispose());
  const [template] = await customDecoder.decode(generateSwipe("quokka", qwerty));
  assert.deepEqual([template?.word, template?.parts.network], ["quokka", 0]);
  await customDecoder.loadModel();
  const [neural] = await customDecoder.decode(generateSwipe("wombat", qwerty));
  assert.equal(neural?.word, "wombat");
  assert.notEqual(neural.parts.network, 0);
});

for (const path of modelPaths) {
  test(`${basename(path)} reproduces its golden outputs`, async () => {
    assertGoldensMatch((await decoder.loadModel(await readFile(path))).goldenDifferences);
    assert.equal(await decodeTopWord(decoder, "world"), "world");
  });
}

test("Node exits although the decoder is not disposed", async () => {
  const program = `
    import { createDecoder, layouts, readLayout } from "anyswipe";
    await readLayout({ ...layouts.qwerty });
    const decoder = await createDecoder();
    const [best] = await decoder.decode(${JSON.stringify(generateSwipe("hello", qwerty))});
    console.log(best.word);`;
  const output = await promisify(execFile)(
    process.execPath,
    ["--input-type=module", "--eval", program],
    { cwd: rootDirectory, timeout: 120_000 },
  );
  assert.deepEqual({ ...output }, { stdout: "hello\n", stderr: "" });
});
