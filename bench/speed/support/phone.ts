import { setTimeout as sleep } from "node:timers/promises";
import type { KeyRect, Point } from "anyswipe";
import type { Browser, BrowserContextOptions, CDPSession, Page } from "playwright-core";
import { launchFullChromium } from "../../../tests/support/chromium.ts";
import { qwerty } from "../../../tests/support/package.ts";
import { instrumentPage } from "../browser/instrument-page.ts";
import { type NetworkConditions, type SiteFiles, startStaticServer } from "./static-server.ts";

const timeoutMs = 120_000;

/** A new browser that emulates a phone, with an empty cache and its own server for the site. */
export class EmulatedPhone {
  readonly browser: Browser;
  readonly page: Page;
  readonly server: Awaited<ReturnType<typeof startStaticServer>>;
  readonly #devTools: CDPSession;

  private constructor(
    browser: Browser,
    page: Page,
    server: EmulatedPhone["server"],
    devTools: CDPSession,
  ) {
    this.browser = browser;
    this.page = page;
    this.server = server;
    this.#devTools = devTools;
  }

  /** Service workers are blocked by default, because precaching would disturb the measurements. */
  static async use<T>(
    options: { files: SiteFiles; network?: NetworkConditions } & Pick<
      BrowserContextOptions,
      "serviceWorkers"
    >,
    callback: (phone: EmulatedPhone) => Promise<T>,
  ): Promise<T> {
    const browser = await launchFullChromium();
    const server = await startStaticServer(options.files, options.network);
    try {
      const page = await browser.newPage({
        viewport: { width: 390, height: 780 },
        hasTouch: true,
        isMobile: true,
        locale: "en-US",
        serviceWorkers: options.serviceWorkers ?? "block",
      });
      page.setDefaultTimeout(timeoutMs);
      await page.addInitScript(instrumentPage);
      return await callback(
        new EmulatedPhone(browser, page, server, await page.context().newCDPSession(page)),
      );
    } finally {
      await browser.close();
      server.close();
    }
  }

  /** Slows the page's main thread by the factor `rate`. Chromium does not throttle workers. */
  async throttle(rate: number): Promise<void> {
    await this.#devTools.send("Emulation.setCPUThrottlingRate", { rate });
  }

  /** Opens `path`, and resolves as soon as the keys are rendered. */
  async visit(path = ""): Promise<void> {
    await this.page.goto(this.server.url + path, { waitUntil: "commit" });
    await this.page.waitForFunction(() =>
      document.querySelector("swipe-keyboard")?.shadowRoot?.querySelector("[data-letter]"),
    );
  }

  async waitForNeuralEngine(): Promise<void> {
    await this.page.waitForFunction(() => recording.neuralAt);
  }

  /** Returns a function from QWERTY coordinates to pixels, calibrated on two rendered keys. */
  async createPixelMapper(): Promise<(point: Point) => Point> {
    const findKey = (letter: string) => qwerty.keys.find((key) => key.letter === letter) as KeyRect;
    const [a, b] = [findKey("q"), findKey("m")];
    const [from, to] = (await this.page.evaluate(
      (letters) => {
        const root = document.querySelector("swipe-keyboard")?.shadowRoot;
        return letters.map((letter) => {
          const box = root?.querySelector(`[data-letter="${letter}"]`)?.getBoundingClientRect();
          if (!box) throw new Error(`the page shows no key for "${letter}"`);
          return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
        });
      },
      ["q", "m"],
    )) as [Point, Point];
    return ({ x, y, t }) => ({
      x: from.x + ((x - a.cx) * (to.x - from.x)) / (b.cx - a.cx),
      y: from.y + ((y - a.cy) * (to.y - from.y)) / (b.cy - a.cy),
      t,
    });
  }

  /** Dispatches a touch event at each point's time, without waiting for the page to handle it. */
  async swipe(path: readonly Point[]): Promise<void> {
    const origin = performance.now() - (path[0]?.t ?? 0);
    const touches: Promise<unknown>[] = [];
    const sendTouchEvent = (type: "touchStart" | "touchMove" | "touchEnd", touchPoints: Point[]) =>
      touches.push(this.#devTools.send("Input.dispatchTouchEvent", { type, touchPoints }));
    for (const [i, point] of path.entries()) {
      await sleep(Math.max(0, origin + point.t - performance.now()));
      sendTouchEvent(i === 0 ? "touchStart" : "touchMove", [point]);
    }
    // A real finger's touchend arrives with the next 60 Hz sample.
    await sleep(16);
    sendTouchEvent("touchEnd", []);
    await Promise.all(touches);
  }

  readRecording(): Promise<typeof recording> {
    return this.page.evaluate(() => ({ ...recording, workers: [] }));
  }
}
