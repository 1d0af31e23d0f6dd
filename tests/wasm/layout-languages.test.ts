import assert from "node:assert/strict";
import { after, test } from "node:test";
import { openTools } from "anyswipe/tools";

const tools = openTools();
after(() => tools.dispose());

const formatFutoFile = (...rows: string[]): string =>
  `name: x\nrows:\n${rows.map((row) => `  - letters: ${[...row].join(" ")}\n`).join("")}`;

async function importKeyLetters(text: string, language = ""): Promise<string[]> {
  const { layout } = await tools.importLayout(text, { language });
  return layout.keys.map(({ letter, also }) => letter + (also ?? ""));
}

test("an import substitutes and adds the letters of the language", async () => {
  const text = formatFutoFile("йцукенгшщзх", "фывапролджэ", "ячсмитьбю");
  assert.ok((await importKeyLetters(text)).includes("ьъ"));
  const ukrainian = await importKeyLetters(text, "uk");
  for (const letters of ["ії", "є", "гґ"]) assert.ok(ukrainian.includes(letters), letters);
});

test("a letter that normalization splits keeps its key through an export", async () => {
  const text = formatFutoFile("कमन", "दस\u095b");
  const expected = await importKeyLetters(text);
  assert.equal(expected.at(-1), "\u095b\u091c\u093c");
  const { layout } = await tools.importLayout(text);
  for (const format of ["json", "futo", "heliboard"] as const) {
    const exported = await tools.exportLayout(layout, format);
    assert.deepEqual(await importKeyLetters(exported.text), expected, format);
  }
});
