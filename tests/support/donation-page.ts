import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import type { TestContext } from "node:test";
import { AxeBuilder } from "@axe-core/playwright";
import type { LayoutJson, Point } from "anyswipe";
import type { Browser, BrowserContext, CDPSession, Page } from "playwright-core";
import { generateSwipe } from "./swipes.ts";

const phoneOptions = { viewport: { width: 390, height: 780 }, hasTouch: true, isMobile: true };

export const liftDelayMs = 10;

/** A page object for the donation page on an emulated phone. */
export class DonationPage {
  readonly page: Page;
  /** The URL of every request that the page has made. */
  readonly requestUrls: string[] = [];
  readonly #cdpSession: CDPSession;
  /** Touch events are dispatched without delays and carry simulated timestamps. */
  #lastTouchTimeMs = Date.now();

  private constructor(page: Page, cdpSession: CDPSession) {
    this.page = page;
    this.#cdpSession = cdpSession;
    page.on("request", (request) => this.requestUrls.push(request.url()));
  }

  /** Opens the page with empty storage. An uncaught error in the page fails the test. */
  static async open(
    test: TestContext,
    browser: Browser,
    siteUrl: string,
    prepare?: (context: BrowserContext) => Promise<unknown>,
  ): Promise<DonationPage> {
    const context = await browser.newContext(phoneOptions);
    const errors: Error[] = [];
    context.on("weberror", (event) => errors.push(event.error()));
    context.setDefaultTimeout(15_000);
    test.after(async () => {
      await context.close();
      assert.deepEqual(errors, []);
    });
    await prepare?.(context);
    return DonationPage.#openTab(context, `${siteUrl}donate/`);
  }

  static async #openTab(context: BrowserContext, url: string): Promise<DonationPage> {
    const page = await context.newPage();
    const donationPage = new DonationPage(page, await context.newCDPSession(page));
    await page.goto(url);
    await page.locator("main h2").waitFor();
    return donationPage;
  }

  openInNewTab(): Promise<DonationPage> {
    return DonationPage.#openTab(this.page.context(), this.page.url());
  }

  getButton(name: string | RegExp) {
    return this.page.getByRole("button", { name, exact: true });
  }

  async tapButtons(...names: (string | RegExp)[]): Promise<void> {
    for (const name of names) await this.getButton(name).tap();
  }

  async expectVisibleText(text: string | RegExp): Promise<void> {
    await this.page.getByText(text, { exact: true }).first().waitFor();
  }

  async agree(): Promise<void> {
    await this.page.getByRole("checkbox").check();
    await this.page.locator(".agreement .primary").tap();
  }

  /** Accepts the consent and the default setup, and waits for the first prompted word. */
  async startCapture(): Promise<void> {
    await this.agree();
    await this.startSwiping();
  }

  /** Leaves the setup screen, and swipes the practice word if the layout is new to the donor. */
  async startSwiping(): Promise<void> {
    await this.tapButtons("Start swiping");
    await this.completePractice();
  }

  async completePractice(): Promise<void> {
    await this.getCurrentWord();
    const practice = this.page.locator("[data-practice]");
    if ((await practice.count()) === 0) return;
    await this.swipeWords(1);
    await practice.waitFor({ state: "detached" });
  }

  /** The highlighted word of the prompt. */
  getCurrentWord(): Promise<string> {
    return this.page.locator("mark").innerText();
  }

  /** A path for `word` over the rendered keys, in viewport pixels. */
  async generateSwipePath(word: string): Promise<Point[]> {
    const scale = 400;
    const keys: LayoutJson["keys"] = await this.page.locator("[data-letter]").evaluateAll(
      (buttons, scale) =>
        buttons.map((button) => {
          const { x, y, width, height } = button.getBoundingClientRect();
          const [cx, cy] = [(x + width / 2) / scale, (y + height / 2) / scale];
          return { letter: button.dataset.letter ?? "", cx, cy, rx: 0, ry: 0 };
        }),
      scale,
    );
    // Jitter makes each path unique. The server would flag identical paths as replayed.
    const sampleJitter = () => 2 * Math.random() - 1;
    const availableLetters = [...word.toLowerCase()].filter((character) =>
      keys.some(({ letter }) => letter === character),
    );
    return generateSwipe(availableLetters.join(""), { keys }).map(({ x, y, t }) => ({
      x: x * scale + sampleJitter(),
      y: y * scale + sampleJitter(),
      t,
    }));
  }

  get nextTouchTimeMs(): number {
    return Math.max(this.#lastTouchTimeMs + 50, Date.now());
  }

  /** The finger lifts `liftDelayMs` after the last point. `startTimeMs` is in epoch milliseconds. */
  async touchPath(
    path: readonly Point[],
    end: "touchEnd" | "touchCancel" = "touchEnd",
    startTimeMs = this.nextTouchTimeMs,
  ) {
    const sendTouchEvent = (
      type: "touchStart" | "touchMove" | typeof end,
      t: number,
      points: Point[],
    ) => {
      this.#lastTouchTimeMs = startTimeMs + t;
      const touchPoints = points.map(({ x, y }) => ({ x, y }));
      const timestamp = this.#lastTouchTimeMs / 1000;
      return this.#cdpSession.send("Input.dispatchTouchEvent", { type, touchPoints, timestamp });
    };
    await Promise.all([
      ...path.map((point, i) =>
        sendTouchEvent(i === 0 ? "touchStart" : "touchMove", point.t, [point]),
      ),
      sendTouchEvent(end, (path.at(-1)?.t ?? 0) + liftDelayMs, []),
    ]);
  }

  /** Swipes or taps the next `count` prompted words, and returns them. */
  async swipeWords(count: number): Promise<string[]> {
    const words: string[] = [];
    while (words.length < count) {
      const word = await this.getCurrentWord();
      await this.touchPath(await this.generateSwipePath(word));
      words.push(word);
    }
    return words;
  }

  /** Waits for pending IndexedDB writes first, since a test can reload within 1 ms of a swipe. */
  async reload(): Promise<void> {
    await this.page.evaluate(async () => {
      await new Promise(requestAnimationFrame);
      for (const { name = "" } of await indexedDB.databases()) {
        const openRequest = indexedDB.open(name);
        await new Promise((resolve) => openRequest.addEventListener("success", resolve));
        const database = openRequest.result;
        // This transaction completes after the page's pending ones.
        const barrier = database.transaction([...database.objectStoreNames]);
        barrier.objectStore(database.objectStoreNames[0] ?? "").count();
        await new Promise((resolve) => barrier.addEventListener("complete", resolve));
        database.close();
      }
    });
    await this.page.reload();
  }

  /** Approves the drafts and confirms the receipt screen. Returns the receipt. */
  async submitFirstBatch(): Promise<string> {
    await this.tapButtons("Review", /^(Send|Keep) \(/);
    const receipt = await this.page.locator(".receipt").innerText();
    await this.tapButtons("I have kept it");
    return receipt;
  }

  async enterReceipt(receipt: string): Promise<void> {
    await this.tapButtons("I have a receipt");
    await this.page.getByRole("textbox").fill(receipt);
    await this.tapButtons("Open my donation");
  }

  async waitForStoredSwipes(expectedCount: number): Promise<void> {
    const deadline = Date.now() + 15_000;
    const countSwipes = async () =>
      (await this.listRecordKeys()).filter((name) => name.startsWith("held/")).length;
    while ((await countSwipes()) !== expectedCount) {
      assert.ok(Date.now() < deadline, `expected ${expectedCount} swipes in IndexedDB`);
    }
  }

  /** Taps the button `name`, and returns the text of the downloaded file. */
  async downloadFile(name: string): Promise<string> {
    const [file] = await Promise.all([this.page.waitForEvent("download"), this.tapButtons(name)]);
    return readFile(await file.path(), "utf8");
  }

  /** The keys of the records in the origin's donation databases. */
  listRecordKeys(): Promise<string[]> {
    return this.page.evaluate(async () => {
      const awaitRequest = <T>(request: IDBRequest<T>) =>
        new Promise<T>((resolve) =>
          request.addEventListener("success", () => resolve(request.result)),
        );
      const names: string[] = [];
      for (const { name = "" } of await indexedDB.databases()) {
        if (name === "anyswipe.files") continue;
        const database = await awaitRequest(indexedDB.open(name));
        const keys = database.transaction("records").objectStore("records").getAllKeys();
        names.push(...(await awaitRequest(keys)).map(String));
        database.close();
      }
      return names;
    });
  }

  async expectAccessible(): Promise<void> {
    const { violations } = await new AxeBuilder({ page: this.page }).setLegacyMode().analyze();
    assert.deepEqual(
      violations.map(({ id, nodes }) => [id, nodes.map(({ html }) => html)]),
      [],
    );
  }
}
