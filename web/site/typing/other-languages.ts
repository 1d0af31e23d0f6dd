import { formatErrorMessage } from "../../shared/messages.ts";
import { requireElement } from "../common/dom/elements.ts";
import { getLanguageTitle, toKeyboardLanguage } from "../common/layouts/keyboard-languages.ts";
import type { LayoutPicker } from "../common/layouts/layout-picker.ts";
import { layoutStore } from "../common/layouts/layout-store.ts";
import { createLanguageOptions } from "../common/layouts/menus.ts";
import { matchesLanguageScript } from "../common/word-lists/list-layouts.ts";

/** Sets up the button and dialog that select a second and a third language. */
export function setUpOtherLanguages(picker: LayoutPicker): void {
  const button = requireElement("open-languages", HTMLButtonElement);
  const dialog = requireElement("languages", HTMLDialogElement);
  const note = requireElement("languages-note", HTMLElement);
  const menus = ["second-language", "third-language"].map((id) =>
    requireElement(id, HTMLSelectElement),
  );

  function renderDialog(ids: string[]): void {
    for (const [index, menu] of menus.entries()) {
      menu.replaceChildren(
        new Option("None", ""),
        ...createLanguageOptions(picker.suggestedLanguages),
      );
      menu.value = ids[index] ?? "";
      menu.disabled = index > ids.length;
      for (const option of menu.options) {
        option.disabled = !option.selected && [picker.languageId, ...ids].includes(option.value);
      }
    }
    const layout = layoutStore.find(picker.id);
    const otherScriptIds = ids.filter(
      (id) => layout && !matchesLanguageScript(layout, toKeyboardLanguage(id) ?? id),
    );
    const names = otherScriptIds.map(getLanguageTitle).join(" or ");
    note.textContent =
      names && `This layout has other letters. To write ${names}, press the globe key.`;
  }

  function render(): void {
    const ids = picker.otherLanguageIds;
    button.textContent = ids.length > 0 ? `+${ids.length}` : "+";
    button.classList.toggle("active", ids.length > 0);
    button.title =
      ids.length > 0
        ? `Also typing in ${ids.map(getLanguageTitle).join(" and ")}`
        : "Add a language";
    button.ariaLabel = button.title;
    if (dialog.open) renderDialog(ids);
  }

  for (const menu of menus) {
    menu.onchange = () =>
      picker
        .selectOtherLanguages(menus.map(({ value }) => value).filter(Boolean))
        .catch((error) => {
          render();
          note.textContent = formatErrorMessage(error);
        });
  }
  button.onclick = () => {
    dialog.showModal();
    render();
  };
  for (const type of ["open", "language"]) picker.addEventListener(type, render);
  render();
}
