// Playwright supports touch only in its own Firefox builds, so Debian's browsers use Puppeteer.
// Its defaults turn off both browsers' updates, telemetry and background requests.
import { setTimeout as sleep } from "node:timers/promises";
import { type LaunchOptions, launch, type TouchHandle } from "puppeteer-core";
import { findExecutable } from "../../support/find-executable.ts";
import { type BrowserEngine, type Driver, sampleIntervalMs } from "./driver.ts";

export const chromium: BrowserEngine = {
  executables: ["chromium"],
  launch: (proxy, signal) =>
    launchDriver({
      signal,
      executablePath: findExecutable("chromium"),
      args: [
        ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []),
        `--proxy-server=${proxy.origin}`,
      ],
    }),
};

export const firefox: BrowserEngine = {
  executables: ["firefox-esr"],
  launch: ({ hostname, port }, signal) =>
    launchDriver({
      signal,
      browser: "firefox",
      executablePath: findExecutable("firefox-esr"),
      extraPrefsFirefox: {
        "network.proxy.type": 1, // manual
        "network.proxy.http": hostname,
        "network.proxy.http_port": Number(port),
        "network.proxy.ssl": hostname,
        "network.proxy.ssl_port": Number(port),
        "network.proxy.allow_bypass": false,
        "network.proxy.failover_direct": false,
        "network.trr.mode": 5, // no DNS over HTTPS
        "network.captive-portal-service.enabled": false,
        "network.connectivity-service.enabled": false,
        "dom.w3c_touch_events.enabled": 1,
      },
    }),
};

async function launchDriver(options: LaunchOptions): Promise<Driver> {
  const defaultViewport = { width: 390, height: 780, hasTouch: true };
  const browser = await launch({ ...options, defaultViewport, timeout: 90_000 });
  const page = await browser.newPage();
  let activeTouch: TouchHandle | undefined;
  return {
    pointer: "touch",
    open: async (url) => void (await page.goto(url)),
    reload: async () => void (await page.reload()),
    evaluate: (expression) => page.evaluate(expression),
    async drag(path) {
      for (const { x, y } of path) {
        if (activeTouch) await Promise.all([activeTouch.move(x, y), sleep(sampleIntervalMs)]);
        else activeTouch = await page.touchscreen.touchStart(x, y);
      }
    },
    async releasePointer() {
      await activeTouch?.end();
      activeTouch = undefined;
    },
    tap: ({ x, y }) => page.touchscreen.tap(x, y),
    resize: (width, height) => page.setViewport({ ...defaultViewport, width, height }),
    close: () => browser.close(),
  };
}
