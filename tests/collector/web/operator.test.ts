import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { after, type TestContext, test } from "node:test";
import { AxeBuilder } from "@axe-core/playwright";
import type { LayoutJson } from "anyswipe";
import type { Page } from "playwright-core";
import { launchChromium } from "../../support/chromium.ts";
import { Collector } from "../../support/collector.ts";
import { qwerty } from "../../support/package.ts";
import { serveDirectory } from "../../support/site.ts";
import { createRandomLayout, generateSwipe } from "../../support/swipes.ts";

const browser = await launchChromium();
after(() => browser.close());

const markup = "<img src=x onerror=alert(1)>";
const words = ["kettle", "water"];

/** Uploads a session whose paths depend on `donorIndex`, so that it is not flagged as replayed. */
async function uploadSession(
  { url }: Collector,
  layout: LayoutJson,
  donorIndex: number,
  timeScale = 1,
) {
  const study = await (await fetch(`${url}donate/study.json`)).json();
  const swipes = words.map((word, index) => {
    const startTimeMs = Date.now() - 60_000 + 5000 * index;
    return {
      key: randomUUID(),
      prompt: { set: study.prompts[0].version, items: [0] },
      word_idx: index,
      timestamp: startTimeMs + 4000,
      orientation: "portrait-primary",
      data: generateSwipe(word, layout).map(({ x, y, t }, i) => ({
        x: x + (i === 3 ? donorIndex / 2000 : 0),
        y,
        t: startTimeMs + t * timeScale,
      })),
    };
  });
  const session = {
    key: randomUUID(),
    consent: study.consent,
    language: "en",
    layout,
    pointer: "touch",
    screen: "phone",
    sampling_hz: 60,
    board: { width: 390, height: 160, position: "full" },
    answers: {},
  };
  const response = await fetch(`${url}api/swipes`, {
    method: "POST",
    headers: {
      Authorization: `Bearer ${String(donorIndex).padStart(32, "A")}`,
      "Content-Type": "application/json",
    },
    body: JSON.stringify({ version: 1, session, swipes }),
  });
  const responseBody = await response.json();
  assert.equal(responseBody.stored?.length, words.length, JSON.stringify(responseBody));
}

async function openPage(t: TestContext, url: string): Promise<Page> {
  const context = await browser.newContext({ viewport: { width: 390, height: 800 } });
  t.after(() => context.close());
  const page = await context.newPage();
  page.setDefaultTimeout(15_000);
  await page.goto(url);
  return page;
}

async function expectAccessible(page: Page) {
  const { violations } = await new AxeBuilder({ page }).analyze();
  assert.deepEqual(
    violations.map(({ id, nodes }) => `${id}: ${nodes[0]?.html}`),
    [],
  );
}

test("the progress and review pages", async (t) => {
  const fields = { goal: 1000, starter_prompts: false, lexicon_words: false };
  const collector = await Collector.start(t, [words.join(" ")], fields);
  await uploadSession(collector, qwerty, 1);
  await uploadSession(collector, { ...createRandomLayout(1), name: markup, title: markup }, 2);
  await uploadSession(collector, qwerty, 3, 0.01);
  const secret = (await readFile(join(collector.dataDirectory, "review-secret"), "utf8")).trim();
  const reviewUrl = `${collector.url}donate/review/`;

  const page = await openPage(t, `${collector.url}donate/progress/`);
  const consoleMessages: string[] = [];
  page.on("pageerror", ({ message }) => consoleMessages.push(message));
  page.on("console", (message) => consoleMessages.push(message.text()));
  const clickButton = (name: string) => page.getByRole("button", { name, exact: true }).click();
  const waitForText = (text: string | RegExp) => page.getByText(text).waitFor();

  await t.test("progress counts unflagged sessions, and shows no donor-supplied text", async () => {
    await waitForText("4 swipes from 2 donors");
    await waitForText("of the goal of 1,000");
    const layouts = await page.getByRole("rowheader").allInnerTexts();
    assert.deepEqual(layouts.map((text) => text.trim()).sort(), ["QWERTY", "Self-made layouts"]);
    assert.doesNotMatch(await page.content(), /onerror/);
    await expectAccessible(page);
  });

  await t.test("the secret is removed from the URL and persists only for the tab", async () => {
    await page.goto(`${reviewUrl}#${secret}`);
    await waitForText("3 sessions, newest first");
    assert.equal(page.url(), reviewUrl);
    await page.reload();
    await waitForText("3 sessions, newest first");
    assert.equal(await page.evaluate(() => localStorage.length), 0);
    await expectAccessible(page);
  });

  await t.test(
    "bulk status changes apply, and undo restores each session's previous status",
    async () => {
      await clickButton("Flagged");
      await waitForText("1 session, newest first");
      await waitForText("Impossible");
      await page.getByLabel("Select session 3").check();
      await clickButton("Include");
      await waitForText("Included 1 session");
      assert.equal(await collector.countSwipes(), 6);

      await clickButton("All");
      await waitForText("3 sessions, newest first");
      await page.getByLabel("Select all").check();
      await clickButton("Exclude");
      await waitForText("Excluded 3 sessions");
      assert.equal(await collector.countSwipes(), 0);

      await clickButton("Undo");
      await waitForText("Included 1 session");
      assert.equal(await collector.countSwipes(), 6);
      await clickButton("Undo");
      await page.locator(".action-bar").waitFor({ state: "hidden" });
      assert.equal(await collector.countSwipes(), 4);
    },
  );

  await t.test("a replay renders each swipe with its recorded timing and layout", async () => {
    await page.clock.install();
    await page.clock.pauseAt(Date.now() + 60_000);
    await clickButton("Replay session 2");
    await waitForText(/Distance \d+ · [\d,]+ ms ·\s+1 of 2/);
    const dialog = page.getByRole("dialog");
    await dialog.getByRole("button", { name: "Pause" }).waitFor();
    const rows = await dialog
      .locator(".cap")
      .evaluateAll((caps) => caps.map((cap) => Math.round(Number(cap.getAttribute("y")))));
    assert.equal(new Set(rows).size, 4, "the random layout has four rows");
    assert.equal(await dialog.locator(".expected").count(), new Set("kettle").size);

    await page.clock.runFor(330);
    const renderedPointCount =
      (await dialog.locator(".path").getAttribute("points"))?.split(" ").length ?? 0;
    assert.ok(
      renderedPointCount >= 19 && renderedPointCount <= 21,
      `${renderedPointCount} samples in 330 ms at 60 Hz`,
    );
    await page.clock.runFor(2500);
    assert.equal(await dialog.locator(".word").textContent(), "water");
    await page.clock.resume();
    await dialog.getByRole("button", { name: "Exclude" }).click();
    await waitForText("Excluded 1 session");
    assert.equal(await collector.countSwipes(), 2);
  });

  await t.test("markup in a word is escaped", async () => {
    await page.route("**/api/review/sessions/*", async (route) => {
      const json = await (await route.fetch()).json();
      for (const swipe of json.swipes) swipe.word = markup;
      await route.fulfill({ json });
    });
    await clickButton("Replay session 1");
    assert.equal(await page.locator(".word").textContent(), markup);
    assert.equal(await page.locator("main img").count(), 0);
    await clickButton("Close");
  });

  await t.test("the session list is paginated", async () => {
    await Promise.all(
      Array.from({ length: 99 }, (_, i) => uploadSession(collector, qwerty, 4 + i)),
    );
    await clickButton("All");
    await waitForText("100 sessions, newest first");
    await clickButton("Show older sessions");
    await waitForText("102 sessions, newest first");
    assert.deepEqual(consoleMessages, []);
  });

  await t.test("the locked page requires the secret and rejects an invalid one", async () => {
    await clickButton("Lock");
    await page.reload();
    await page.getByLabel("review link").fill("wrong");
    await clickButton("Unlock");
    await waitForText("not this server’s secret");
    await page.getByLabel("review link").fill(` ${reviewUrl}#secret=${secret} `);
    await clickButton("Unlock");
    await waitForText("100 sessions, newest first");
  });

  await t.test("a failed status change is reported and preserves the selection", async () => {
    await collector.stopServer();
    await page.getByLabel("Select all").check();
    await clickButton("Exclude");
    await waitForText("The server is not answering");
    await waitForText("100 selected");
    assert.equal(await page.locator(".badge.excluded").count(), 0);
  });
});

test("sessions are grouped by donor, and excluding a donor covers later sessions", async (t) => {
  const fields = { starter_prompts: false, lexicon_words: false };
  const collector = await Collector.start(t, [words.join(" ")], fields);
  await uploadSession(collector, qwerty, 1);
  await uploadSession(collector, qwerty, 2);
  await uploadSession(collector, createRandomLayout(1), 1);
  const secret = (await readFile(join(collector.dataDirectory, "review-secret"), "utf8")).trim();
  const page = await openPage(t, `${collector.url}donate/review/#secret=${secret}`);
  const clickButton = (name: string) => page.getByRole("button", { name, exact: true }).click();

  await page.getByText("3 sessions, newest first").waitFor();
  const titles = await page.locator("tbody .title").allInnerTexts();
  assert.deepEqual(titles, ["Donor 1", "Session 3", "Session 1", "Donor 2", "Session 2"]);

  await clickButton("Exclude donor 1");
  await page.getByText("Excluded donor 1").waitFor();
  assert.equal(await page.locator(".badge.excluded").count(), 2);
  await uploadSession(collector, createRandomLayout(2), 1);
  assert.equal(await collector.countSwipes(), 2);
  await expectAccessible(page);

  await page.reload();
  await clickButton("Restore donor 1");
  await page.getByText("Restored donor 1").waitFor();
  assert.equal(await collector.countSwipes(), 8);
  await clickButton("Undo");
  await page.locator(".action-bar").waitFor({ state: "hidden" });
  assert.equal(await collector.countSwipes(), 2);
});

test("on a static host both pages report that there is no server", async (t) => {
  const site = await serveDirectory("build/site");
  t.after(() => site.close());
  const page = await openPage(t, `${site.url}donate/progress/`);
  await page.getByText("has no server, so it has no totals").waitFor();
  await page.goto(`${site.url}donate/review/`);
  await page.getByText("has no server, so it holds no donations").waitFor();
  assert.deepEqual(
    site.requests.filter((path) => path.includes("/api/")),
    [],
  );
});
