// The operator's review secret is held in session storage, and removed from the URL.
import { readSessionText, writeSessionText } from "../../../web/site/common/storage/tab-storage.ts";

/** The part of a review link after `#` or `#secret=`. A `text` without `#` is the secret itself. */
export function parseSecret(text: string): string {
  return text.replace(/^.*#(secret=)?/, "").trim();
}

/** "" deletes the secret. If storage is disabled, the page asks for it again after a reload. */
export function saveSecret(secret: string): void {
  writeSessionText("review-secret", secret);
}

/** Returns the secret in the URL fragment and removes the fragment, or else the saved secret. */
export function loadSecret(): string {
  const urlSecret = parseSecret(location.hash);
  if (urlSecret) history.replaceState(null, "", location.pathname + location.search);
  return urlSecret || readSessionText("review-secret");
}
