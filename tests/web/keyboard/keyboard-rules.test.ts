import assert from "node:assert/strict";
import { test } from "node:test";
import {
  applyMarkSpacing,
  getWordSeparator,
  isOpeningMark,
  opensSentence,
} from "../../../web/keyboard/typing/punctuation.ts";
import { findWordAt } from "../../../web/keyboard/typing/words.ts";
import { applyCase, isPronounI, uncapitalize } from "../../../web/shared/casing.ts";

test("applyCase follows the language's casing rules", () => {
  assert.equal(applyCase("istanbul", "title", "tr"), "İstanbul");
  assert.equal(applyCase("ılık", "upper", "tr-TR"), "ILIK");
  assert.equal(applyCase("ήλιος", "upper", "el"), "ΗΛΙΟΣ");
  assert.equal(applyCase("ήλιος", "title", "el"), "Ήλιος");
  assert.equal(applyCase("ijs", "title", "nl"), "IJs");
  assert.equal(applyCase("iPhone", "title", "my own"), "iPhone");
});

test("uncapitalize removes an initial capital, except from acronyms and mixed case", () => {
  const words = ["Hello", "It's", "NASA", "McCoy"].map((word) => uncapitalize(word, "en"));
  assert.deepEqual(words, ["hello", "it's", "NASA", "McCoy"]);
  assert.deepEqual([isPronounI("i'm", ["en-GB"]), isPronounI("i", ["it"])], [true, false]);
  assert.deepEqual([isPronounI("i", ["es", "en"]), isPronounI("i", ["en", "pl"])], [true, false]);
  assert.equal(isPronounI("i", ["en", "no"]), false);
});

test("a quotation mark opens or closes as the language and the line require", () => {
  const cases: [before: string, mark: string, quotes: string, isOpening: boolean][] = [
    ["ja", "“", "„“", false],
    ["yes ", "“", "“”", true],
    ["", "»", "»«", true],
    ["»ja", "«", "„“", false],
    ["ja ", "”", "””", true],
    ["”ja", "”", "””", false],
  ];
  for (const [before, mark, quotes, isOpening] of cases)
    assert.equal(isOpeningMark(mark, before, quotes), isOpening, before + mark);
});

test("a word includes its combining marks and inner marks", () => {
  for (const word of ["beau-frère", "j’attends", "col·lecció", "हिन्दी", "צה״ל", "می\u200cروم"]) {
    for (let caret = 1; caret <= word.length; caret++)
      assert.equal(findWordAt(`(${word})`, caret + 1)?.text, word, `${word} at ${caret}`);
  }
  assert.equal(findWordAt("και·", 4), undefined);
});

test("no space is inserted after an elision or an opening mark", () => {
  const gaps = {
    "fr l'": "",
    "it un po'": " ",
    "en dogs'": " ",
    "es ¿": "",
    "de „": "",
    "de „ja“": " ",
    "fr «": "\u202f",
    "fa می\u200c": "",
  };
  for (const [text, gap] of Object.entries(gaps)) {
    assert.equal(getWordSeparator(text.slice(3), text.slice(0, 2)), gap, text);
  }
});

test("French marks take a narrow space, except in a time or a URL", () => {
  assert.deepEqual(applyMarkSpacing("?", "quoi", "fr"), { text: "\u202f?", replacedCount: 0 });
  assert.deepEqual(applyMarkSpacing("!", "oui ", "fr"), { text: "\u202f!", replacedCount: 1 });
  for (const before of ["à 12", "https"])
    assert.equal(applyMarkSpacing(":", before, "fr").text, ":");
  assert.equal(applyMarkSpacing("!", "quoi\u202f?", "fr").text, "!");
  assert.equal(applyMarkSpacing("?", "what", "en").text, "?");
});

test("opensSentence detects the start of a sentence", () => {
  for (const text of ["en ", "en Yes. ", 'en "No!" ', "es Sí. ¿", "el Τι; ", "fr Oui\u202f! "]) {
    assert.ok(opensSentence(text.slice(3), text.slice(0, 2)), text);
  }
  for (const text of ["yes; ", "see e.g. ", "well... ", "example."]) {
    assert.ok(!opensSentence(text, "en"), text);
  }
});
