import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import { generateSwipe } from "../support/swipes.ts";
import { type Driver, type Position, sampleIntervalMs } from "./drivers/driver.ts";

declare global {
  /** `querySelectorAll`, through shadow roots. */
  var findAll: (selector: string) => HTMLElement[];
  var uncaughtErrors: string[];
}

const timeoutMs = 45_000;
/** `generateSwipe` computes its speed for a keyboard of this width. */
const keyboardWidthPx = 400;

function installPageHelpers(): void {
  const queryDeep = (root: ParentNode, selector: string): HTMLElement[] => [
    ...root.querySelectorAll<HTMLElement>(selector),
    ...[...root.querySelectorAll("*")].flatMap(({ shadowRoot }) =>
      shadowRoot ? queryDeep(shadowRoot, selector) : [],
    ),
  ];
  globalThis.findAll = (selector) => queryDeep(document, selector);
  globalThis.uncaughtErrors = [];
  addEventListener("error", ({ message }) => uncaughtErrors.push(message));
  addEventListener("unhandledrejection", ({ reason }) => uncaughtErrors.push(String(reason)));
}

/** Browser-independent page actions and assertions, built on a Driver. */
export class BrowserSession {
  readonly driver: Driver;

  constructor(driver: Driver) {
    this.driver = driver;
  }

  async open(url: string): Promise<void> {
    await this.driver.open(url);
    await this.evaluate(installPageHelpers);
  }

  async reload(): Promise<void> {
    await this.expectNoErrors();
    await this.driver.reload();
    await this.evaluate(installPageHelpers);
  }

  /** Runs `pageFunction` in the page. Its arguments and result must be JSON-serializable. */
  evaluate<Args extends unknown[], Result>(pageFunction: (...args: Args) => Result, ...args: Args) {
    const call = `(${pageFunction})(...${JSON.stringify(args)})`;
    return this.driver.evaluate(call) as Promise<Awaited<Result>>;
  }

  /** Polls `read` until it returns `expected`, and fails after `timeoutMs`. */
  async waitForValue<Value>(read: () => Promise<Value>, expected: Value): Promise<void> {
    const deadline = Date.now() + timeoutMs;
    while (!isDeepStrictEqual(await read(), expected)) {
      if (Date.now() > deadline) return assert.deepEqual(await read(), expected);
      await sleep(40);
    }
  }

  expectText(selector: string, text: string): Promise<void> {
    return this.waitForValue(() => this.getTexts(selector), [text]);
  }

  async expectNoErrors(): Promise<void> {
    assert.deepEqual(await this.evaluate(() => uncaughtErrors.splice(0)), []);
  }

  /** The rendered text, or the input value, of each element that matches `selector`. */
  getTexts(selector: string): Promise<string[]> {
    return this.evaluate(
      (selector) =>
        findAll(selector).map((element) =>
          element.matches("input, textarea")
            ? (element as HTMLInputElement).value
            : // biome-ignore lint/performance/useDomNodeTextContent: line breaks must be preserved
              element.innerText.replaceAll("\u00a0", " ").trimEnd(),
        ),
      selector,
    );
  }

  /** Waits for a visible, enabled element, with exactly `text` if given, and returns its center. */
  async waitForElement(selector: string, text?: string): Promise<Position> {
    const locateElement = (selector: string, text: string | null) => {
      const element = findAll(selector).find(
        (candidate) =>
          candidate.offsetWidth > 0 && (text === null || candidate.textContent.trim() === text),
      );
      if (!element || element.matches(":disabled")) return null;
      const { top, bottom } = element.getBoundingClientRect();
      if (top < 0 || bottom > innerHeight) element.scrollIntoView({ block: "center" });
      const { x, y, width, height } = element.getBoundingClientRect();
      return { x: x + width / 2, y: y + height / 2 };
    };
    for (const deadline = Date.now() + timeoutMs; Date.now() < deadline; await sleep(40)) {
      const position = await this.evaluate(locateElement, selector, text ?? null);
      if (position) return position;
    }
    const pageText = await this.getTexts("body");
    assert.fail(
      `timed out waiting for ${selector} ${text ?? ""}; the page's text is:\n${pageText}`,
    );
  }

  async tap(selector: string, text?: string): Promise<void> {
    await this.driver.tap(await this.waitForElement(selector, text));
  }

  /** Each of `names` is a key's letter or action. */
  async tapKeys(...names: string[]): Promise<void> {
    for (const name of names) await this.tap(`[data-letter="${name}"], [data-action="${name}"]`);
  }

  /** A path for `word` over the rendered keys, in viewport pixels. */
  async generateSwipePath(word: string): Promise<Position[]> {
    const keys = await this.evaluate(
      (scale) =>
        findAll("[data-letter]").map((key) => {
          const { x, y, width, height } = key.getBoundingClientRect();
          const [cx, cy] = [(x + width / 2) / scale, (y + height / 2) / scale];
          return { letter: key.dataset.letter ?? "", cx, cy, rx: 0, ry: 0 };
        }),
      keyboardWidthPx,
    );
    const path = generateSwipe(word, { keys }, 1000 / sampleIntervalMs);
    return path.map(({ x, y }) => ({ x: x * keyboardWidthPx, y: y * keyboardWidthPx }));
  }

  async swipe(...words: string[]): Promise<void> {
    for (const word of words) {
      await this.driver.drag(await this.generateSwipePath(word));
      await this.driver.releasePointer();
    }
  }

  /** Resizes the window, and waits until the page has the new dimensions. */
  async setOrientation(orientation: "portrait" | "landscape"): Promise<void> {
    await (orientation === "portrait"
      ? this.driver.resize(390, 780)
      : this.driver.resize(780, 480));
    await this.waitForValue(
      () => this.evaluate(() => innerWidth > innerHeight),
      orientation === "landscape",
    );
  }

  /** Changes the orientation halfway through a swipe of `word`. */
  async rotateDuringSwipe(word: string, orientation: "portrait" | "landscape"): Promise<void> {
    const path = await this.generateSwipePath(word);
    await this.driver.drag(path.slice(0, path.length / 2));
    await this.setOrientation(orientation);
    await this.driver.drag((await this.generateSwipePath(word)).slice(-2));
    await this.driver.releasePointer();
  }
}
