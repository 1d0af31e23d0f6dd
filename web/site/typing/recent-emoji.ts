import type { SwipeKeyboard } from "anyswipe/keyboard";
import { addSettingsListener, loadSettings, saveSettings } from "../common/storage/settings.ts";
import type { ProfileStorage } from "./profile-storage.ts";

/** Stores the keyboard's recent emoji in the settings. Returns a function that reloads them. */
export function setUpRecentEmoji(
  keyboard: SwipeKeyboard,
  profileStorage: ProfileStorage,
): () => void {
  function loadRecentEmoji(): void {
    keyboard.recentEmoji = loadSettings().recentEmoji?.split(" ") ?? [];
  }

  keyboard.addEventListener("recentemojichange", () =>
    saveSettings({ recentEmoji: keyboard.recentEmoji.join(" ") }),
  );
  // They are erased with the learned words.
  profileStorage.addEventListener("change", () => {
    if (profileStorage.profile !== null || keyboard.recentEmoji.length === 0) return;
    keyboard.recentEmoji = [];
    saveSettings({ recentEmoji: undefined });
  });
  addSettingsListener(loadRecentEmoji);
  loadRecentEmoji();
  return loadRecentEmoji;
}
