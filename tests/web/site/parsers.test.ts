// Tests of the pages' parsers that need no browser: layout links, backups and receipts.
import assert from "node:assert/strict";
import { test } from "node:test";
import { openTools } from "anyswipe/tools";
import { parseReceipt } from "../../../collector/web/receipt.ts";
import { stripDerivedFields } from "../../../web/site/common/layouts/layout-file.ts";
import { importLayout } from "../../../web/site/common/layouts/layout-import.ts";
import {
  createLinkFragment,
  isLayoutLink,
  readLayoutLink,
} from "../../../web/site/common/layouts/layout-link.ts";
import { parseBackup } from "../../../web/site/typing/backup/backup-file.ts";
import { createCompressionBomb, generateMutations } from "../../support/corruption.ts";
import { readSampleText } from "../../support/stored.ts";
import { createRandomLayout } from "../../support/swipes.ts";

const link = readSampleText("layout-link-1.txt").trim();
const [baseUrl = "", payload = ""] = link.split("#layout=1.");
const json = await readLayoutLink(link);
const wrapLink = (lineBreak: string) =>
  `${baseUrl}#layout=1.${payload.match(/.{1,70}/g)?.join(lineBreak)}`;

test("a link from the first release still opens", () => {
  assert.equal(JSON.parse(json).title, "Sevens");
  assert.equal(JSON.parse(json).keys.length, 26);
});

for (const [name, mangled] of Object.entries({
  "at the end of a sentence": `${link}).`,
  "with words after it": `${link} I swapped two rows: {see}`,
  "with words before it": `Try this: ${link}`,
  "quoted from its first line": `> Hello,\r\n> ${wrapLink("\r\n> ")}`,
  "as a link in Markdown": `[my layout](${link})`,
  "in angle brackets": `<${link}>`,
  "with an escaped quotation mark": `${link}%22`,
  "with an ellipsis and a blank line": `\uFEFF${link}…\r\n\r\n`,
  "with a tracking parameter": `${link}?utm_source=chat&id=5`,
  "with a slash": `${link}/`,
  "wrapped in a quoted mail": wrapLink("\r\n> "),
  "wrapped and escaped": wrapLink("%0D%0A%3E%20"),
  "with invisible places to break": wrapLink("%E2%80%8B\u00AD"),
  "escaped twice": wrapLink("%2520").replace("=", "%253D"),
  "escaped for Markdown": link.replaceAll("_", "\\_"),
})) {
  test(`a link is decoded when it arrives ${name}`, async () => {
    assert.ok(isLayoutLink(mangled));
    assert.equal(await readLayoutLink(mangled), json);
  });
}

test("links round-trip, end in no punctuation and tolerate smart dashes", async () => {
  for (let seed = 1; seed <= 200; seed++) {
    const layout = { ...createRandomLayout(seed), title: "é".repeat(seed % 7) };
    const fragment = await createLinkFragment(layout);
    assert.match(fragment, /[a-z\d]$/i);
    const decodedJson = await readLayoutLink(fragment.replaceAll("--", "—"));
    assert.deepEqual(JSON.parse(decodedJson), stripDerivedFields(layout));
  }
});

test("a layout file that contains a link is not classified as a link", () => {
  assert.ok(!isLayoutLink(JSON.stringify({ credit: link })));
  assert.ok(!isLayoutLink(`# from ${link}\nrows: []`));
});

test("a link that decompresses to 2 GB is rejected with bounded memory", {
  timeout: 20_000,
}, async () => {
  const bomb = createCompressionBomb("deflate", 2000).toString("base64url");
  await assert.rejects(readLayoutLink(`#layout=1.${bomb}`), /limit of 1 MB/);
  assert.ok(
    process.resourceUsage().maxRSS < 400_000,
    "peak resident memory must be under 400,000 kB",
  );
});

test("a mutated link decodes to the original layout, or is rejected as corrupt", async () => {
  for (const mutated of generateMutations(link.slice(baseUrl.length), 1500)) {
    await readLayoutLink(mutated).then(
      (decodedJson) => assert.equal(decodedJson, json, mutated),
      (error) => assert.match(error.message, /^this link is (damaged|from a later)/, mutated),
    );
  }
});

test("importLayout detects links, plain rows of letters and file formats", async (t) => {
  const tools = openTools();
  t.after(() => tools.dispose());
  for (const [text, expected] of [
    [wrapLink("\n"), "json"],
    ["qwertyuiop\r\nasdfghjkl\r\nzxcvbnm\r\n", "rows"],
    ["',.pyfgcrl\n\naoeuidhtns\n\n;qjkxbmwvz", "rows"],
    ["q w e r t\n a s d f", "rows"],
    ["1234567890-=\nqwertyuiop[]\nasdfghjkl\nzx", "rows"],
    ["q\nw\ne\nr\nt\ny\n\na\ns\nd\nf\ng", "heliboard"],
  ] as const) {
    assert.equal((await importLayout(tools, text)).format, expected);
  }
});

const backup = readSampleText("backup-2.json");

test("a backup of version 1 is read as one with no files", () => {
  assert.deepEqual(parseBackup(readSampleText("backup-1.json")), {
    ...parseBackup(backup),
    files: [],
  });
});

test("a backup may be reformatted, and have unknown fields", () => {
  const edited = JSON.stringify({ note: "mine", ...JSON.parse(backup) }, null, "\t");
  assert.deepEqual(parseBackup(`\r\n${edited.replaceAll("\n", "\r\n")}\r\n`), parseBackup(backup));
});

test("a mutated backup is parsed, or rejected with one of the expected messages", () => {
  const values = ["null", "[]", "{}", '"x"', "1e999", "[null]", '{"toString":1,"valueOf":1}'];
  const withOtherValues = [...backup.matchAll(/(?<=":)("[^"\\]*"|[\d.]+)/g)].flatMap((match) =>
    values.map(
      (value) => backup.slice(0, match.index) + value + backup.slice(match.index + match[0].length),
    ),
  );
  const outcomes = new Set<string>();
  for (const mutated of [...generateMutations(backup, 3000), ...withOtherValues, "[".repeat(1e5)]) {
    try {
      outcomes.add(Array.isArray(parseBackup(mutated).layouts) ? "read" : mutated);
    } catch (error) {
      outcomes.add((error as Error).message.replace(/"\w+"/, "…"));
    }
  }
  assert.deepEqual([...outcomes].sort(), [
    "it is cut short or damaged",
    "it is from a later version of Anyswipe",
    "it is not an Anyswipe backup",
    "its … field is missing or damaged",
    "read",
  ]);
});

test("a receipt is parsed despite case, separators and surrounding text", () => {
  const receipt = "0123456789ABCDEFGHJKMNPQRSTVWXYZ";
  for (const typed of [
    "oL23 4567 89ab cdef\r\nghjk mnpq rstv wxyz",
    "\uFEFF“0123–4567–89AB–CDEF–GHJK–MNPQ–RSTV–WXYZ”.",
    "０１２３456789ABCDEFGHJKMNPQRSTVWXYZ\u200B",
    "My receipt: 0123-4567-89AB-CDEF-GHJK-MNPQ-RSTV-WXYZ Keep it safe",
  ]) {
    assert.equal(parseReceipt(typed), receipt, typed);
  }
  for (const typed of ["", receipt.slice(1), `${receipt}0`, receipt.replace("V", "U")]) {
    assert.equal(parseReceipt(typed), undefined, typed);
  }
});
