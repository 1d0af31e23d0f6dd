// Drives WebKitGTK's MiniBrowser, which needs an X display and supports only classic WebDriver.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { Capabilities, WebDriver } from "selenium-webdriver";
import { Executor, HttpClient } from "selenium-webdriver/http/index.js";
import { findFreePort } from "selenium-webdriver/net/portprober.js";
import { DriverService } from "selenium-webdriver/remote/index.js";
import { type BrowserEngine, type Driver, type Position, sampleIntervalMs } from "./driver.ts";

const loopback = "127.0.0.1";

export const webkit: BrowserEngine = {
  executables: ["WebKitWebDriver", "Xvfb"],
  launch: launchWebKit,
};

async function launchWebKit(proxy: URL, signal: AbortSignal): Promise<Driver> {
  const xvfb = spawn("Xvfb", ["-displayfd", "1", "-screen", "0", "1400x1000x24"], {
    stdio: ["ignore", "pipe", "ignore"],
  });
  signal.addEventListener("abort", () => xvfb.kill());
  const [display] = await once(xvfb.stdout, "data");
  const port = await findFreePort(loopback);
  const service = new DriverService("WebKitWebDriver", {
    hostname: loopback,
    port,
    args: [`--host=${loopback}`, `--port=${port}`],
    env: {
      ...process.env,
      DISPLAY: `:${Number(display)}`,
      GDK_BACKEND: "x11",
      // Xvfb has no GPU for compositing.
      WEBKIT_DISABLE_COMPOSITING_MODE: "1",
    },
  });
  // If the browser crashes at startup, the service never responds and no session can be closed.
  signal.addEventListener("abort", () => service.kill());
  const browser = WebDriver.createSession(
    new Executor(service.start().then((url: string) => new HttpClient(url))),
    new Capabilities({
      // WebKitGTK 2.50 reads past the end of a `noProxy` list, and at times crashes on it.
      proxy: { proxyType: "manual", httpProxy: proxy.host, sslProxy: proxy.host },
    }),
  );
  await browser.getSession();

  const toMoveAction = ({ x, y }: Position) => ({
    x: Math.round(x),
    y: Math.round(y),
    duration: 0,
  });
  let isDown = false;
  return {
    pointer: "mouse",
    open: (url) => browser.get(url),
    reload: () => browser.navigate().refresh(),
    evaluate: (expression) => browser.executeScript(`return ${expression}`),
    drag(path) {
      const actions = browser.actions({ async: true });
      for (const position of path) {
        actions.move({ ...toMoveAction(position), duration: sampleIntervalMs });
        if (!isDown) actions.press();
        isDown = true;
      }
      return actions.perform();
    },
    releasePointer() {
      isDown = false;
      return browser.actions({ async: true }).release().perform();
    },
    tap: (position) =>
      browser.actions({ async: true }).move(toMoveAction(position)).click().perform(),
    resize: (width, height) => browser.manage().window().setRect({ width, height }),
    close: () => browser.quit(),
  };
}
