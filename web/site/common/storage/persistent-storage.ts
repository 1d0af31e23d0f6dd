let isRequested = false;

/**
 * Requests that the browser exempt this origin's storage from eviction. Call it after saving data
 * that the user cannot recreate. Firefox shows a permission prompt, so the request is made at most
 * once per page load, and never merely for opening a page.
 */
export function requestPersistentStorage(): void {
  if (isRequested) return;
  isRequested = true;
  // `navigator.storage` is undefined in an insecure context, and `persist` rejects where storage
  // is disabled.
  navigator.storage?.persist?.().catch(() => {});
}
