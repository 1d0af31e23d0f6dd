import { usualLayout } from "anyswipe";
import type { SwipeKeyboard } from "anyswipe/keyboard";
import { formatErrorMessage } from "../../shared/messages.ts";
import { requireElement } from "../common/dom/elements.ts";
import type { LayoutPicker } from "../common/layouts/layout-picker.ts";
import { type LayoutEntry, layoutStore } from "../common/layouts/layout-store.ts";
import { deleteDraft, loadDraft, saveDraft } from "../common/storage/studio-drafts.ts";

const maxTitleLength = 100;

function createButton(text: string, ariaLabel: string, onclick: () => void): HTMLButtonElement {
  const properties = { type: "button", textContent: text, ariaLabel, onclick };
  return Object.assign(document.createElement("button"), properties);
}

/** Sets up the dialog that renames and deletes the user's layouts. */
export function setUpUserLayouts(keyboard: SwipeKeyboard, picker: LayoutPicker): void {
  const dialog = requireElement("user-layouts", HTMLDialogElement);
  const list = requireElement("user-layout-list", HTMLElement);
  const errorLine = requireElement("user-layout-error", HTMLElement);
  const openButton = requireElement("open-user-layouts", HTMLButtonElement);
  const showError = (error: unknown) => {
    errorLine.textContent = formatErrorMessage(error);
  };

  function renameLayout(id: string, title: string): void {
    const layout = layoutStore.find(id);
    if (!layout) throw new Error("that layout is no longer kept in this browser");
    if (title === "") throw new Error("a layout needs a name");
    if (layoutStore.getUniqueTitle(title, id) !== title)
      throw new Error(`another layout is already called “${title}”`);
    layoutStore.save(id, { ...layout, title });
    const { currentLayout } = keyboard;
    if (id === picker.id && currentLayout) keyboard.showLayout({ ...currentLayout, title });
  }

  /** Returns a function that restores the layout. */
  async function deleteLayout(id: string): Promise<() => Promise<void>> {
    const [layout, draft, wasOpen] = [layoutStore.find(id), loadDraft(id), id === picker.id];
    if (wasOpen) await picker.selectLayout(usualLayout(keyboard.currentLanguage) ?? "qwerty");
    layoutStore.remove(id);
    deleteDraft(id);
    return async () => {
      if (!layout) return;
      layoutStore.addIfAbsent(layout, id);
      saveDraft(id, draft);
      if (wasOpen) await picker.selectLayout(id);
    };
  }

  function renderDeletedItem(item: HTMLElement, entry: LayoutEntry, restore: () => Promise<void>) {
    const name = Object.assign(document.createElement("s"), { textContent: entry.title });
    const undoButton = createButton("Undo", `Undo deleting ${entry.title}`, () => {
      restore().catch(showError);
      renderItem(item, entry).focus();
    });
    item.replaceChildren(name, undoButton);
    undoButton.focus();
  }

  /** Returns the item's delete button. */
  function renderItem(item: HTMLElement, { id }: LayoutEntry): HTMLButtonElement {
    const findEntry = () => layoutStore.listUserLayouts().find((entry) => entry.id === id);
    const input = Object.assign(document.createElement("input"), {
      className: "field",
      dir: "auto",
      maxLength: maxTitleLength,
      enterKeyHint: "done",
      spellcheck: false,
    });
    const deleteButton = createButton("Delete", "", () => {
      const entry = findEntry();
      errorLine.textContent = "";
      if (entry)
        deleteLayout(id).then((restore) => renderDeletedItem(item, entry, restore), showError);
    });
    const showTitle = () => {
      input.value = findEntry()?.title ?? "";
      input.ariaLabel = `Name of ${input.value}`;
      deleteButton.ariaLabel = `Delete ${input.value}`;
    };
    input.onchange = () => {
      errorLine.textContent = "";
      try {
        renameLayout(id, input.value.trim());
      } catch (error) {
        showError(error);
      }
      showTitle();
    };
    // Enter would submit the dialog's form, and so hide an error.
    input.onkeydown = ({ key, isComposing }) => {
      if (key !== "Enter" || isComposing) return true;
      input.blur();
      return false;
    };
    deleteButton.className = "erase";
    showTitle();
    item.replaceChildren(input, deleteButton);
    return deleteButton;
  }

  function renderList(): void {
    list.replaceChildren(
      ...layoutStore.listUserLayouts().map((entry) => {
        const item = document.createElement("li");
        renderItem(item, entry);
        return item;
      }),
    );
  }

  function updateOpenButton(): void {
    openButton.hidden = layoutStore.listUserLayouts().length === 0;
  }

  openButton.onclick = () => {
    errorLine.textContent = "";
    renderList();
    dialog.showModal();
  };
  layoutStore.addEventListener("change", updateOpenButton);
  layoutStore.addEventListener("externalchange", () => dialog.open && renderList());
  updateOpenButton();
}
