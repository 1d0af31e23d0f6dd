import assert from "node:assert/strict";
import type { TestContext } from "node:test";
import type { LayoutJson, Point } from "anyswipe";
import type { Browser, BrowserContext, CDPSession, Page } from "playwright-core";
import { generateSwipe } from "./swipes.ts";

const phoneDevice = { viewport: { width: 390, height: 780 }, hasTouch: true, isMobile: true };

type TouchType = "touchStart" | "touchMove" | "touchEnd" | "touchCancel";

/** Selects the text areas other than the one for a layout's JSON. */
const textAreaSelector = "textarea:not(.source)";

/** A page object that drives a page's first keyboard and first text area with touch input. */
export class KeyboardPage {
  readonly page: Page;
  readonly #cdpSession: CDPSession;
  /** The timestamp of the last touch. Events are sent without delay, with simulated timestamps. */
  #timestampMs = Date.now();

  private constructor(page: Page, input: CDPSession) {
    this.page = page;
    this.#cdpSession = input;
  }

  /** Opens a page with empty storage. An uncaught error on it fails the test. */
  static async open(
    test: TestContext,
    browser: Browser,
    url: string,
    device: object = phoneDevice,
  ) {
    const context = await browser.newContext(device);
    const errors: Error[] = [];
    context.on("weberror", (event) => errors.push(event.error()));
    test.after(async () => {
      await context.close();
      assert.deepEqual(errors, []);
    });
    return KeyboardPage.#openPage(context, url);
  }

  static async #openPage(context: BrowserContext, url: string): Promise<KeyboardPage> {
    const page = await context.newPage();
    await page.goto(url);
    // A dock is displayed only while a field has the focus.
    await page
      .locator("swipe-keyboard[dock], [data-letter]:visible")
      .first()
      .waitFor({ state: "attached" });
    return new KeyboardPage(page, await context.newCDPSession(page));
  }

  openInNewTab(): Promise<KeyboardPage> {
    return KeyboardPage.#openPage(this.page.context(), this.page.url());
  }

  get textArea() {
    return this.page.locator(textAreaSelector).first();
  }

  async waitForEngine(engine: "neural" | "template"): Promise<void> {
    // The context model loads after the network, and a test's expected words may depend on it.
    const state = engine === "neural" ? "data-complete" : 'data-engine="template"';
    await this.page.locator(`swipe-keyboard[${state}]`).first().waitFor();
  }

  async expectText(expected: string): Promise<void> {
    await this.page
      .waitForFunction(
        ({ selector, text }) =>
          document.querySelector<HTMLTextAreaElement>(selector)?.value === text,
        { selector: textAreaSelector, text: expected },
        { timeout: 20_000 },
      )
      .catch(() => {});
    assert.equal(await this.textArea.inputValue(), expected);
    await this.waitForSuggestions();
  }

  /** Waits for the suggestions, which are rendered one frame after the word. */
  async waitForSuggestions(): Promise<void> {
    await this.page.evaluate(async () => {
      for (let frame = 0; frame < 3; frame++) {
        // A tab in the background gets no frames.
        await new Promise((resolve) => {
          requestAnimationFrame(resolve);
          if (document.hidden) resolve(0);
        });
      }
    });
  }

  async expectStatus(pattern: RegExp): Promise<void> {
    await this.page.locator("swipe-keyboard .status").filter({ hasText: pattern }).waitFor();
  }

  /** Returns the displayed keys as a layout in client coordinates. */
  async getDisplayedKeys(): Promise<LayoutJson> {
    const keys = await this.page
      .locator("swipe-keyboard")
      .first()
      .locator(".key")
      .evaluateAll((buttons) =>
        buttons.map((button) => {
          const { x, y, width, height } = button.getBoundingClientRect();
          const letter = button.dataset.letter ?? button.dataset.action ?? "";
          return { letter, cx: x + width / 2, cy: y + height / 2, rx: width / 2, ry: height / 2 };
        }),
      );
    return { keys };
  }

  /** Returns the center of a letter's or an action's key, in client coordinates. */
  async getKeyCenter(name: string): Promise<Point> {
    const key = (await this.getDisplayedKeys()).keys.find(({ letter }) => letter === name);
    assert.ok(key, `no key for "${name}"`);
    return { x: key.cx, y: key.cy, t: 0 };
  }

  /** Converts layout coordinates to client coordinates. */
  async toScreen(points: readonly Point[]): Promise<Point[]> {
    const frame = await this.page.locator("swipe-keyboard .frame").first().boundingBox();
    assert.ok(frame);
    const { x: left, y: top, width, height } = frame;
    return points.map(({ x, y, t }) => ({ x: left + x * width, y: top + y * height, t }));
  }

  /** Generates a swipe of `word` over the displayed keys, in client coordinates. */
  async generateSwipePath(word: string, sampleRateHz?: number): Promise<Point[]> {
    const scale = 400;
    const { keys } = await this.getDisplayedKeys();
    const scaledKeys = keys.map((key) => ({ ...key, cx: key.cx / scale, cy: key.cy / scale }));
    return generateSwipe(word, { keys: scaledKeys }, sampleRateHz).map(({ x, y, t }) => ({
      x: x * scale,
      y: y * scale,
      t,
    }));
  }

  /** Dispatches one touch event, with a timestamp `afterMs` after the previous one. */
  dispatchTouch(type: TouchType, fingers: { x: number; y: number; id?: number }[], afterMs = 16) {
    this.#timestampMs += afterMs;
    return this.#cdpSession.send("Input.dispatchTouchEvent", {
      type,
      touchPoints: fingers.map(({ x, y, id = 0 }) => ({ x, y, id })),
      timestamp: this.#timestampMs / 1000,
    });
  }

  async touchPath(path: readonly Point[], end: TouchType = "touchEnd"): Promise<void> {
    const events = path.map((point, i) => {
      const previous = path[i - 1];
      return previous
        ? this.dispatchTouch("touchMove", [point], point.t - previous.t)
        : this.dispatchTouch("touchStart", [point], 50);
    });
    await Promise.all([...events, this.dispatchTouch(end, [], 0)]);
  }

  async swipe(...words: string[]): Promise<void> {
    for (const word of words) await this.touchPath(await this.generateSwipePath(word));
  }

  async swipeByMouse(...words: string[]): Promise<void> {
    const { mouse } = this.page;
    for (const word of words) {
      for (const [i, letter] of [...word].entries()) {
        const { x, y } = await this.getKeyCenter(letter);
        await mouse.move(x, y, { steps: i === 0 ? 1 : 8 });
        if (i === 0) await mouse.down();
      }
      await mouse.up();
    }
  }

  /** Taps letters' and actions' keys. */
  async tap(...names: string[]): Promise<void> {
    for (const name of names) await this.touchPath([await this.getKeyCenter(name)]);
  }

  /** Taps keys on the symbol pages, identified by the text that they type. */
  async tapText(...texts: string[]): Promise<void> {
    for (const text of texts) {
      const key = await this.page.locator(`swipe-keyboard [data-text="${text}"]`).boundingBox();
      assert.ok(key, `no key for "${text}"`);
      await this.touchPath([{ x: key.x + key.width / 2, y: key.y + key.height / 2, t: 0 }]);
    }
  }

  async pasteLayout(json: string): Promise<void> {
    await this.page.getByRole("button", { name: "Paste a layout" }).click();
    await this.page.getByLabel("Layout JSON").fill(json);
    await this.page.getByRole("button", { name: "Use this layout" }).click();
  }
}
