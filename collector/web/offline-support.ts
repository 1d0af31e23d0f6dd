// Connects the donation page to the service worker. Does nothing on plain HTTP, which has none.
import type { ServiceWorkerMessage } from "../../web/site/offline/protocol.ts";
import { reportOpened } from "../../web/site/offline/report-opened.ts";

const requestedLanguages = new Set<string>();
let latestRequest = "";
let pendingRegistration: Promise<void> | undefined;

// After going online, the next cacheDonationPage call retries a registration that failed offline.
addEventListener("online", () => {
  pendingRegistration = undefined;
  requestedLanguages.clear();
});

/**
 * Activates a new release as soon as it is installed, so that the next load uses it. The page has
 * no update button, and a tab on a shared device may never close. Open pages keep their own files.
 */
export async function activateUpdates(root: string): Promise<void> {
  const registration = await navigator.serviceWorker?.getRegistration(root).catch(() => undefined);
  if (!registration) return;
  const activateWaitingWorker = () =>
    registration.waiting?.postMessage({ type: "take-over" } satisfies ServiceWorkerMessage);
  const watchInstallation = () =>
    registration.installing?.addEventListener("statechange", activateWaitingWorker);
  registration.addEventListener("updatefound", watchInstallation);
  watchInstallation();
  activateWaitingWorker();
}

async function registerWorker(root: string): Promise<void> {
  // Registration fails offline, but an earlier registration then remains active.
  await navigator.serviceWorker.register(`${root}service-worker.js`).catch(() => {});
  await activateUpdates(root);
}

/**
 * Caches the pages at `root`, the prompts in `promptLanguages` and the decoder for
 * `decoderLanguages`. The document has `data-offline` while the last request is fulfilled. Repeated
 * calls with the same languages do nothing.
 */
export async function cacheDonationPage(
  root: string,
  promptLanguages: string[],
  decoderLanguages: string[],
): Promise<void> {
  const request = JSON.stringify([promptLanguages, decoderLanguages]);
  if (requestedLanguages.has(request)) return;
  requestedLanguages.add(request);
  latestRequest = request;
  document.documentElement.removeAttribute("data-offline");
  try {
    pendingRegistration ??= registerWorker(root);
    await pendingRegistration;
    const { active } = await navigator.serviceWorker.ready;
    const isCached = active && (await reportOpened(active, decoderLanguages, promptLanguages));
    if (request !== latestRequest) return;
    document.documentElement.toggleAttribute("data-offline", Boolean(isCached));
  } catch {
    // `navigator.serviceWorker` is undefined, or storage is disabled.
  }
}
