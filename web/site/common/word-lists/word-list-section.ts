// The controls that add, configure and remove word lists, on the typing page and in the studio.
import type { SwipeKeyboard } from "anyswipe/keyboard";
import { maxExtraWordCount } from "../../../shared/limits.ts";
import { formatErrorMessage } from "../../../shared/messages.ts";
import { askChoice } from "../dom/choice-dialog.ts";
import { requireElement } from "../dom/elements.ts";
import { FileButton } from "../dom/file-button.ts";
import { createRemovableItem } from "../dom/removable-item.ts";
import type { LayoutPicker } from "../layouts/layout-picker.ts";
import type { UserFile } from "../storage/file-store.ts";
import { describeUnswipeableWords, findUnswipeableListWords } from "./list-layouts.ts";
import { importWordList, maxExtraListWordCount } from "./word-list-import.ts";
import { wordListStore } from "./word-list-store.ts";

const cancelChoice = { label: "Cancel", style: "quiet" } as const;

const askKind = (name: string) =>
  askChoice<"list" | "text">(
    "A list or a text?",
    `“${name}” could be a list with a word or phrase on each line, or a text to take words from.`,
    [
      cancelChoice,
      { label: "A text", value: "text" },
      { label: "A list", value: "list", style: "primary" },
    ],
  );

const askReplace = (title: string) =>
  askChoice(
    "Replace your word list?",
    `You already have a different list called “${title}”. Replacing it deletes its words from this browser.`,
    [
      cancelChoice,
      { label: "Replace", value: true, style: "erase" },
      { label: "Keep both", value: false, style: "primary" },
    ],
  );

function createRoleMenu(entry: UserFile, onChange: (isExtra: boolean) => void): HTMLSelectElement {
  const menu = document.createElement("select");
  menu.ariaLabel = `Use of ${entry.title}`;
  menu.append(new Option("Language", "language"), new Option("Extra words", "extra"));
  menu.value = entry.extraWords ? "extra" : "language";
  menu.disabled = (entry.wordCount ?? 0) > maxExtraListWordCount;
  menu.onchange = () => onChange(menu.value === "extra");
  return menu;
}

/** Returns a warning if the extra words of all lists exceed `maxExtraWordCount`, or "". */
function describeExtraWordOverflow(): string {
  const { length } = wordListStore.extraWords;
  if (length <= maxExtraWordCount) return "";
  const [total, limit] = [length, maxExtraWordCount].map((count) => count.toLocaleString("en"));
  return `Your lists have ${total} extra words, and only the first ${limit} are used. Remove a list, or make it a language.`;
}

/** Binds `#word-lists` and the file button `#add-list`, and returns that button. */
export function setUpWordListSection(keyboard: SwipeKeyboard, picker: LayoutPicker): FileButton {
  const listElement = requireElement("word-lists", HTMLElement);

  /** Selects the list if it is a language, and returns a message that describes the result. */
  async function useList(entry: UserFile, notes: string[] = []): Promise<string> {
    if (!entry.extraWords) await picker.selectWordList(entry.id);
    const layout = keyboard.currentLayout;
    const unswipeable =
      layout && describeUnswipeableWords(await findUnswipeableListWords(entry, layout));
    const headline = entry.extraWords
      ? `“${entry.title}” now adds its words to your language.`
      : `“${entry.title}” is now in the language menu.`;
    return [
      headline,
      describeExtraWordOverflow(),
      ...notes.map((error) => formatErrorMessage(error)),
      unswipeable,
    ]
      .filter(Boolean)
      .join(" ");
  }

  const button = new FileButton("add-list", async (file, onProgress) => {
    const { entry, notes } = await importWordList(file, {
      layout: keyboard.currentLayout ?? undefined,
      askKind: () => askKind(file.name),
      askReplace,
      onProgress,
    });
    return useList(entry, notes);
  });
  const showResult = (message: Promise<string>) =>
    message.then(
      (text) => button.showStatus(text),
      (error) => button.showStatus(formatErrorMessage(error), true),
    );

  async function changeRole(entry: UserFile, isExtra: boolean): Promise<string> {
    await wordListStore.setIsExtra(entry, isExtra);
    const index = wordListStore.entries.findIndex(({ id }) => id === entry.id);
    listElement.children[index]?.querySelector("select")?.focus();
    return useList(wordListStore.entries[index] ?? entry);
  }

  async function removeList({ id, title }: UserFile): Promise<string> {
    await wordListStore.remove(id);
    requireElement("add-list", HTMLButtonElement).focus();
    return `Removed “${title}”. ${describeExtraWordOverflow()}`.trimEnd();
  }

  function renderLists(): void {
    const items = wordListStore.entries.map((entry) => {
      const item = createRemovableItem(entry.title, "Remove", () => showResult(removeList(entry)));
      const roleMenu = createRoleMenu(entry, (isExtra) => showResult(changeRole(entry, isExtra)));
      item.firstElementChild?.after(roleMenu);
      return item;
    });
    listElement.replaceChildren(...items);
  }
  wordListStore.addEventListener("change", renderLists);
  renderLists();
  return button;
}
