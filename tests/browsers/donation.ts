import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import type { LayoutJson } from "anyswipe";
import english from "../../collector/data/texts/en.json" with { type: "json" };
import { type Collector, runCli } from "../support/collector.ts";
import type { BrowserSession } from "./browser-session.ts";

export const sentence = "put the ball";

/** Runs a donation from the consent to the export. `collector` must have no other donor. */
export async function testDonation(session: BrowserSession, collector: Collector): Promise<void> {
  const startTimeMs = Date.now();
  const tapButton = async (name: string) => {
    // An immediate tap at the previous button's position would count as a double tap.
    await session.waitForValue(() => session.getTexts(".double-tap-guard"), []);
    await session.tap("button", name);
  };
  await session.tap(".agreement input");
  await tapButton("Agree and continue");
  await session.waitForElement("[data-letter]"); // The button moves when the keyboard appears.
  await tapButton("Start swiping");
  await session.waitForElement("[data-practice] mark", "ball");
  await session.swipe("ball");
  await session.waitForElement("mark", "put");
  await session.swipe("put");
  await session.waitForElement("mark", "the");
  await session.rotateDuringSwipe("the", "landscape");
  await session.swipe("the");
  await session.waitForElement("mark", "ball");
  await session.setOrientation("portrait");
  await session.swipe("ball");
  await tapButton("Review");
  await tapButton("Send (3)");
  await session.waitForElement(".receipt");
  assert.match((await session.getTexts(".receipt")).join(), /^(\w{4}-\s?){7}\w{4}$/);
  await tapButton("Copy");
  await session.waitForElement(".receipt-card .guidance", english.receipt_copied);
  await tapButton("I have kept it");
  await session.waitForValue(() => collector.countSwipes(), 3);
  await session.waitForElement("main *", "Sent: 3");
  await session.reload();
  await session.waitForElement("main *", "Sent: 3");

  const { rows, files, directory } = await collector.exportCorpus();
  rows.sort((a, b) => a.word_idx - b.word_idx);
  assert.equal(rows.map(({ word }) => word).join(" "), sentence);
  assert.notEqual(
    rows[0]?.canvas_width,
    rows[1]?.canvas_width,
    "each row has the keyboard size at its recording",
  );
  const { keys } = JSON.parse(
    await readFile(join(directory, "layouts", `${rows[0]?.layout}.json`), "utf8"),
  ) as LayoutJson;
  for (const { word, data } of rows) {
    const getLetterAt = (index: number) => {
      const { x = -1, y = -1 } = data.at(index) ?? {};
      return keys.find(
        (key) => Math.abs(key.cx - x) < key.rx / 4 && Math.abs(key.cy - y) < key.ry / 4,
      )?.letter;
    };
    assert.deepEqual(
      [getLetterAt(0), getLetterAt(-1)],
      [word.at(0), word.at(-1)],
      "the path starts and ends near the key centers",
    );
    assert.ok(data.length >= 8, `"${word}" has only ${data.length} samples`);
    const times = data.map(({ t }) => t - (data[0]?.t ?? 0));
    assert.deepEqual(
      times,
      times.toSorted((a, b) => a - b),
    );
    const durationMs = times.at(-1) ?? 0;
    assert.ok(
      100 < durationMs && durationMs < Date.now() - startTimeMs,
      `"${word}" took ${durationMs} ms`,
    );
  }
  await runCli("corpus", "check", ...files);
}
