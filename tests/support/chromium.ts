import { type Browser, chromium } from "playwright-core";
import { findExecutable } from "./find-executable.ts";

const fullBrowserNames = ["chromium", "chromium-browser"];

function launchBrowser(executableNames: string[], args: string[]): Promise<Browser> {
  const executablePath = executableNames.map(findExecutable).find(Boolean);
  if (!executablePath) throw new Error("chromium was not found on PATH: install it first");
  return chromium.launch({ executablePath, args });
}

/** For tests. The headless shell without software GPU emulation is faster than the full browser. */
export const launchChromium = () =>
  launchBrowser(["chromium-headless-shell", ...fullBrowserNames], ["--disable-gpu"]);

/** Launches the full browser with its default flags, as users run it. */
export const launchFullChromium = () => launchBrowser(fullBrowserNames, []);
