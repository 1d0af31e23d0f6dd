import type { SwipeKeyboard } from "anyswipe/keyboard";
import { reportOpened } from "./report-opened.ts";
import { watchForUpdates } from "./update-notice.ts";

function waitForDownloads(keyboard: SwipeKeyboard): Promise<void> {
  return new Promise((resolve) => {
    const resolveIfComplete = () => keyboard.hasAttribute("data-complete") && resolve();
    new MutationObserver(resolveIfComplete).observe(keyboard, {
      attributeFilter: ["data-complete"],
    });
    resolveIfComplete();
  });
}

/**
 * Registers the service worker for the site at `root`, and sets `data-offline` on the document once
 * the site is cached. Does nothing where service workers are unavailable, as on plain HTTP.
 */
export async function enableOfflineUse(
  root: string,
  keyboard: SwipeKeyboard,
  picker: EventTarget,
): Promise<void> {
  try {
    const container = navigator.serviceWorker;
    // The worker caches what it fetches, but must be told of languages loaded before it was active.
    const languages = new Set<string>();
    const recordLanguages = () => {
      for (const language of keyboard.currentLanguages) languages.add(language);
    };
    for (const type of ["open", "language"]) picker.addEventListener(type, recordLanguages);
    // On a first visit, precaching must not compete with the page's own downloads.
    if (!container.controller) await waitForDownloads(keyboard);
    const registration =
      (await container.register(`${root}service-worker.js`).catch(() => undefined)) ??
      (await container.ready);
    watchForUpdates(registration);
    await Promise.all([container.ready, waitForDownloads(keyboard)]);
    recordLanguages();
    const isCached =
      registration.active && (await reportOpened(registration.active, [...languages]));
    document.documentElement.toggleAttribute("data-offline", Boolean(isCached));
  } catch {
    // `navigator.serviceWorker` is undefined, or storage is disabled. The page still works online.
  }
}
