import type { SwipeKeyboard } from "anyswipe/keyboard";
import { requestPersistentStorage } from "../common/storage/persistent-storage.ts";
import {
  addStorageListener,
  readStorageItem,
  writeStorageItem,
} from "../common/storage/storage.ts";

/** The profile JSON has its own version field, so the item has no wrapper. */
const storageKey = "anyswipe.profile";

/** Ignores clicks on keys, whose event target is the keyboard element and not a button. */
function requestOnButtonClick({ target }: MouseEvent): void {
  if (target instanceof HTMLButtonElement) requestPersistentStorage();
}

/** Persists the keyboard's profile in localStorage and syncs it across tabs. Fires "change". */
export class ProfileStorage extends EventTarget {
  readonly #keyboard: SwipeKeyboard;
  /** The last value read or written. The keyboard's profile is newer if storage is full. */
  #storedProfile = readStorageItem(storageKey);

  constructor(keyboard: SwipeKeyboard) {
    super();
    this.#keyboard = keyboard;
    keyboard.profile = this.#storedProfile;
    keyboard.addEventListener("profilechange", () => this.#save());
    addStorageListener(() => {
      const stored = readStorageItem(storageKey);
      if (stored === this.#storedProfile) return;
      this.#storedProfile = stored;
      keyboard.profile = stored;
      this.dispatchEvent(new Event("change"));
    });
    // Browsers grant this to an installed app without asking.
    if (matchMedia("(display-mode: standalone)").matches) requestPersistentStorage();
  }

  get profile(): string | null {
    return this.#keyboard.profile;
  }

  /** Replaces the profile, and returns whether it was stored. */
  replace(profile: string | null): boolean {
    this.#keyboard.profile = profile;
    return this.#save();
  }

  #save(): boolean {
    const isStored = writeStorageItem(storageKey, this.profile);
    if (isStored) this.#storedProfile = this.profile;
    if (isStored && this.profile !== null) this.#requestPersistence();
    this.dispatchEvent(new Event("change"));
    return isStored;
  }

  /** Firefox shows a permission prompt, so there the request waits for a button on the page. */
  #requestPersistence(): void {
    if (/Firefox/.test(navigator.userAgent)) addEventListener("click", requestOnButtonClick);
    else requestPersistentStorage();
  }
}
