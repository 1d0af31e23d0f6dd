import assert from "node:assert/strict";
import { test } from "node:test";
import { type LayoutJson, languages, layouts, usualLayout } from "anyswipe";
import { canSpell } from "../../../web/site/common/languages.ts";
import {
  getFallbackLanguage,
  inferLanguage,
} from "../../../web/site/common/layouts/layout-script.ts";

const latinLetters = "abcdefghijklmnopqrstuvwxyz";

function createLayout(letters: string, fields: Partial<LayoutJson> = {}): LayoutJson {
  const keys = [...letters].map((letter) => ({ letter, cx: 0.5, cy: 0.5, rx: 0.1, ry: 0.1 }));
  return { keys, ...fields };
}

test("every language's usual layout can spell it", () => {
  for (const language of languages) {
    const layout = layouts[usualLayout(language) ?? ""];
    assert.ok(layout && canSpell(layout, language), language);
  }
});

test("the keys of a built-in layout identify its language", () => {
  for (const [name, { keys, language }] of Object.entries(layouts)) {
    assert.equal(inferLanguage({ keys }), language, name);
  }
});

test("the letters of an unknown arrangement select the language that uses them", () => {
  for (const [letters, expected] of [
    [latinLetters, "en"],
    [`${latinLetters}ăâîșț`, "ro"],
    [`${latinLetters}ąčėęįšųūž`, "lt"],
    ["абвгдежзийклмнопрстуфхцчшщъьюя", "bg"],
    ["абвгдежзийклмнопрстуфхцчшщыьэюя", "ru"],
    ["აბგდევზთ", undefined],
  ] as const) {
    assert.equal(inferLanguage(createLayout(letters)), expected, letters);
  }
});

test("a declared or named language wins only if the layout can spell it", () => {
  assert.equal(inferLanguage(createLayout(latinLetters, { language: "hr-HR" })), "sh");
  assert.equal(inferLanguage(createLayout(latinLetters, { title: "QWERTY (Czech)" })), "cs");
  assert.equal(inferLanguage(createLayout(latinLetters, { title: "Suomi 2" })), "fi");
  const bulgarianLetters = "абвгдежзийклмнопрстуфхцчшщъьюя";
  assert.equal(getFallbackLanguage(createLayout(bulgarianLetters, { language: "ru" })), "bg");
});

test("a Latin layout that can spell no language keeps the default", () => {
  assert.equal(getFallbackLanguage(createLayout("abcčšž")), undefined);
});

test("a declared alias needs no fallback, since the element resolves it too", () => {
  assert.equal(getFallbackLanguage(createLayout(latinLetters, { language: "hr" })), undefined);
  assert.equal(inferLanguage(createLayout(latinLetters, { language: "sr" })), "sh");
});
