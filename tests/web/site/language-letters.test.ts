// The pages decide whether a layout can spell a language from a table that the core generates.
import assert from "node:assert/strict";
import { test } from "node:test";
import { createDecoder, languages, layouts } from "anyswipe";
import { computeLanguageLetters } from "../../../web/site/common/generate-language-letters.ts";
import letterTable from "../../../web/site/common/language-letters.json" with { type: "json" };
import { canSpell } from "../../../web/site/common/languages.ts";

test("language-letters.json is up to date", () => {
  const hint = "language-letters.json is stale: run web/site/common/generate-language-letters.ts";
  assert.deepEqual(letterTable, computeLanguageLetters(), hint);
});

test("canSpell agrees with the core for every built-in layout and language", async (t) => {
  for (const language of languages) {
    // A subtest disposes of its decoder, so that only one lexicon is in memory at a time.
    await t.test(language, async (t) => {
      const decoder = await createDecoder({ language, engine: "template", deferContext: true });
      t.after(() => decoder.dispose());
      for (const [name, layout] of Object.entries(layouts)) {
        await decoder.setLayout(layout);
        const expected = decoder.missingLetters === "";
        assert.equal(canSpell(layout, language), expected, `${language} on ${name}`);
      }
    });
  }
});
