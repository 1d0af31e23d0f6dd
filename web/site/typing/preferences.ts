import type { SwipeKeyboard } from "anyswipe/keyboard";
import { requireElement } from "../common/dom/elements.ts";
import { applyTheme } from "../common/dom/theme.ts";
import { addSettingsListener, loadSettings, saveSettings } from "../common/storage/settings.ts";

const fullSizePercent = "100";
const oneHandedSizePercent = "80";

/**
 * Sets up the theme, position, size and profanity controls. Returns a function that reloads them.
 */
export function setUpPreferences(keyboard: SwipeKeyboard): () => void {
  const theme = requireElement("theme", HTMLSelectElement);
  const position = requireElement("position", HTMLSelectElement);
  const size = requireElement("size", HTMLInputElement);
  const swearing = requireElement("swearing", HTMLInputElement);

  function applyControls(): void {
    applyTheme(theme.value);
    keyboard.setAttribute("size", size.value);
    keyboard.setAttribute("position", position.value);
    keyboard.toggleAttribute("swearing", swearing.checked);
    requireElement("size-shown", HTMLElement).textContent = `${size.value}%`;
  }

  function loadControls(): void {
    const settings = loadSettings();
    theme.value = settings.theme ?? "";
    position.value = settings.position ?? "";
    for (const menu of [theme, position]) menu.selectedIndex = Math.max(menu.selectedIndex, 0);
    size.value = Number(settings.size) ? String(settings.size) : fullSizePercent;
    swearing.checked = settings.swearing === "on";
    applyControls();
  }

  for (const control of [theme, position, size, swearing]) {
    control.oninput = () => {
      // A full-width keyboard cannot move sideways, so a one-handed position also narrows it.
      if (control === position && position.value === "center") size.value = fullSizePercent;
      else if (control === position && size.value === fullSizePercent)
        size.value = oneHandedSizePercent;
      applyControls();
      saveSettings({
        theme: theme.value,
        position: position.value,
        size: size.value,
        swearing: swearing.checked ? "on" : "off",
      });
    };
  }
  addSettingsListener(loadControls);
  loadControls();
  return loadControls;
}
