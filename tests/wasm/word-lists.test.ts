import assert from "node:assert/strict";
import { test } from "node:test";
import { createDecoder } from "anyswipe";
import { strToU8, zipSync } from "fflate";
import { qwerty } from "../support/package.ts";
import { generateSwipe } from "../support/swipes.ts";

const gboard = strToU8("# Gboard Dictionary version:1\nbx\tblixen\t\n\tWrozzle\t\n");
const openList = (lexicon: Uint8Array) => createDecoder({ engine: "template", lexicon });

test("a zipped Gboard export is read", async (t) => {
  const decoder = await openList(zipSync({ "dictionary.txt": gboard }));
  t.after(decoder.dispose);
  assert.equal((await decoder.decode(generateSwipe("blixen", qwerty)))[0]?.word, "blixen");
  assert.match(decoder.lexiconSummary, /Gboard/);
});

test("an unusable zip archive is rejected with its cause", async () => {
  const archive = zipSync({ "a.txt": gboard, "b.txt": gboard });
  await assert.rejects(openList(archive), /zip archive contains 2 files/);
  await assert.rejects(openList(archive.subarray(0, 60)), /zip archive cannot be read/);
});

test("lexiconSummary names the columns and the most frequent words", async (t) => {
  const decoder = await openList(strToU8("word,zipf\ntoe,3.9\nto,7.4\n"));
  t.after(decoder.dispose);
  assert.match(decoder.lexiconSummary, /zipf in column 2.*commonest words are to, toe/);
});
