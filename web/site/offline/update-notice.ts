import type { ServiceWorkerMessage } from "./protocol.ts";

const buttonLabel = "Update ready";
const updateCheckIntervalMs = 60 * 60 * 1000;

function showUpdateButton(registration: ServiceWorkerRegistration): void {
  if (document.getElementById("update")) return;
  const button = Object.assign(document.createElement("button"), {
    id: "update",
    type: "button",
    textContent: buttonLabel,
    title: "Reload with the new version",
  });
  button.onclick = () => {
    const { waiting } = registration;
    // Another tab may have activated the new worker already.
    if (!waiting) return location.reload();
    // Activation waits until the old worker is idle. If the user types in the meantime, the page
    // does not reload, and the button is offered again.
    const inputController = new AbortController();
    addEventListener("input", () => inputController.abort(), { once: true });
    button.textContent = "Updating…";
    waiting.onstatechange = () => {
      if (waiting.state === "activating") return;
      if (inputController.signal.aborted) button.textContent = buttonLabel;
      else location.reload();
    };
    waiting.postMessage({ type: "take-over" } satisfies ServiceWorkerMessage);
  };
  document.querySelector("header .name")?.append(button);
}

/** Shows an update button once a new release is fully cached. Only that button reloads the page. */
export function watchForUpdates(registration: ServiceWorkerRegistration): void {
  const showButtonIfWaiting = () =>
    registration.waiting && registration.active && showUpdateButton(registration);
  const watchInstallation = () =>
    registration.installing?.addEventListener("statechange", showButtonIfWaiting);
  registration.addEventListener("updatefound", watchInstallation);
  watchInstallation();
  showButtonIfWaiting();

  // Browsers check for a new worker on page load, which is rare for an installed app.
  let lastCheckTimeMs = Date.now();
  document.addEventListener("visibilitychange", () => {
    if (document.hidden || Date.now() - lastCheckTimeMs < updateCheckIntervalMs) return;
    lastCheckTimeMs = Date.now();
    registration.update().catch(() => {});
  });
}
