// Supplies the keyboard's switch key with the user's languages and layouts.
import { usualLayout } from "anyswipe";
import type { SwipeKeyboard } from "anyswipe/keyboard";
import { formatErrorMessage } from "../../shared/messages.ts";
import { requireElement, showError } from "../common/dom/elements.ts";
import { getLanguageTitle, toKeyboardLanguage } from "../common/layouts/keyboard-languages.ts";
import { getLayoutTitle } from "../common/layouts/layout-file.ts";
import { fitsLayout, type LayoutPicker } from "../common/layouts/layout-picker.ts";
import { layoutStore } from "../common/layouts/layout-store.ts";
import { loadSettings, saveSettings } from "../common/storage/settings.ts";

interface Selection {
  languageId: string;
  layoutId: string;
}

function fitsLayoutId(layoutId: string | undefined, languageId: string): boolean {
  const layout = layoutStore.find(layoutId ?? "");
  return layout !== undefined && fitsLayout(layout, languageId);
}

/** The setting has a line for each language: the id of its last layout, a space and its own id. */
function loadLanguageLayouts(): Map<string, string> {
  const lines = (loadSettings().languageLayouts ?? "").matchAll(/^(\S+) (.+)$/gm);
  return new Map(Array.from(lines, ([, layoutId = "", languageId = ""]) => [languageId, layoutId]));
}

function saveLanguageLayouts(selections: Selection[]): void {
  const layoutIds = loadLanguageLayouts();
  // The second layout is last, and must not replace the first layout of its language.
  for (const { languageId, layoutId } of [...selections].reverse())
    layoutIds.set(languageId, layoutId);
  saveSettings({
    languageLayouts: Array.from(layoutIds, (pair) => pair.reverse().join(" ")).join("\n"),
  });
}

/** Sets up the switch key and the "Second layout" menu. */
export function setUpSwitchKey(keyboard: SwipeKeyboard, picker: LayoutPicker): void {
  const menu = requireElement("second-layout", HTMLSelectElement);
  /** Sorted, so that the order of the cycle does not depend on the current language. */
  const listLanguageIds = () => [picker.languageId, ...picker.otherLanguageIds].sort();
  const listLayouts = () => [...layoutStore.listUserLayouts(), ...layoutStore.listBuiltInLayouts()];
  let selections: Selection[] = [];

  /** Each language on the layout that it last had, and then the second layout. */
  function listSelections(secondLayout: string | undefined): Selection[] {
    const [languageIds, savedIds] = [listLanguageIds(), loadLanguageLayouts()];
    const mainSelections = languageIds.map((languageId) => {
      const currentId = picker.id === secondLayout ? undefined : picker.id;
      if (currentId && languageId === picker.languageId) return { languageId, layoutId: currentId };
      const previous = selections.find((selection) => selection.languageId === languageId);
      const candidates = [
        previous?.layoutId,
        savedIds.get(languageId),
        currentId,
        usualLayout(languageId),
      ];
      const fits = (id: string | undefined) => id !== secondLayout && fitsLayoutId(id, languageId);
      const layoutId = candidates.find(fits) ?? listLayouts().find(({ id }) => fits(id))?.id;
      return { languageId, layoutId: layoutId ?? picker.id };
    });
    const languageId = [
      ...(picker.id === secondLayout ? [picker.languageId] : []),
      ...languageIds,
    ].find((id) => fitsLayoutId(secondLayout, id));
    return secondLayout && languageId
      ? [...mainSelections, { languageId, layoutId: secondLayout }]
      : mainSelections;
  }

  function updateSources(): void {
    const { secondLayout } = loadSettings();
    selections = listSelections(secondLayout);
    keyboard.inputSources = selections.map(({ languageId, layoutId }) => {
      const layout = layoutStore.find(layoutId);
      const hasTwoLayouts =
        selections.filter((other) => other.languageId === languageId).length > 1;
      return {
        language: toKeyboardLanguage(languageId) ?? languageId,
        layout,
        label: hasTwoLayouts && layout ? getLayoutTitle(layout) : getLanguageTitle(languageId),
      };
    });
  }

  function renderMenu(): void {
    const { secondLayout = "" } = loadSettings();
    const mainIds = selections.map(({ layoutId }) => layoutId).filter((id) => id !== secondLayout);
    const options = listLayouts()
      .filter(({ id }) => !mainIds.includes(id))
      .filter(({ layout }) => listLanguageIds().some((id) => fitsLayout(layout, id)))
      .map(({ id, title }) => new Option(title, id, false, id === secondLayout));
    menu.replaceChildren(new Option("None", ""), ...options);
  }

  function update(): void {
    updateSources();
    if (menu.closest("dialog")?.open) renderMenu();
  }

  menu.onchange = () => {
    saveSettings({ secondLayout: menu.value || undefined });
    updateSources();
    saveLanguageLayouts(selections);
  };
  requireElement("open-languages", HTMLButtonElement).addEventListener("click", renderMenu);
  // The picker makes the change, so that the page's menus and settings follow it.
  keyboard.addEventListener("beforeinputsourcechange", (event) => {
    event.preventDefault();
    const { languageId, layoutId } = selections[event.detail.index] as Selection;
    saveLanguageLayouts(selections);
    picker
      .selectLanguageAndLayout(languageId, layoutId)
      .catch((error) => showError(formatErrorMessage(error)));
  });
  for (const type of ["open", "language"]) picker.addEventListener(type, update);
  layoutStore.addEventListener("change", update);
}
