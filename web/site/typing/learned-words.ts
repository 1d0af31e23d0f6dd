import type { SwipeKeyboard } from "anyswipe/keyboard";
import { formatErrorMessage } from "../../shared/messages.ts";
import { requireElement } from "../common/dom/elements.ts";
import { createRemovableItem } from "../common/dom/removable-item.ts";
import type { ProfileStorage } from "./profile-storage.ts";

const maxListedWordCount = 200;
const minWordCountForSearch = 12;

/** Makes `button` erase the profile, and then undo that until its dialog closes. */
function setUpEraseAll(button: HTMLButtonElement, profileStorage: ProfileStorage): void {
  const label = button.textContent;
  let erasedProfile: string | null = null;
  const setUndoProfile = (profile: string | null) => {
    erasedProfile = profile;
    button.textContent = profile === null ? label : "Erased. Undo";
  };
  button.onclick = () => {
    const { profile } = profileStorage;
    profileStorage.replace(erasedProfile);
    setUndoProfile(erasedProfile === null ? profile : null);
  };
  button.closest("dialog")?.addEventListener("close", () => setUndoProfile(null));
}

function formatSummary(totalCount: number, matches: number, query: string): string {
  if (totalCount === 0) return "None yet. Words that you keep or tap out appear here.";
  const count = `${matches.toLocaleString("en")} ${matches === 1 ? "word" : "words"}`;
  const truncationNote =
    matches > maxListedWordCount
      ? ` These are the latest ${maxListedWordCount}: search for the rest.`
      : "";
  return `${count} ${query ? "found" : "learnt"}.${truncationNote}`;
}

/** Sets up the list of learned words in the settings. Returns a function that refreshes it. */
export function setUpLearnedWords(
  keyboard: SwipeKeyboard,
  profileStorage: ProfileStorage,
): () => void {
  const list = requireElement("learnt", HTMLElement);
  const statusLine = requireElement("learnt-news", HTMLElement);
  const search = requireElement("find-word", HTMLInputElement);
  const eraseAll = requireElement("erase-all", HTMLButtonElement);
  const showListError = (error: unknown) => {
    statusLine.textContent = formatErrorMessage(error);
  };

  async function renderList(): Promise<void> {
    const words = await keyboard.learntWords();
    const query = search.value.trim().toLowerCase();
    const matches = words.filter(({ word }) => word.toLowerCase().includes(query));
    const focusedIndex = [...list.children].findIndex((item) => item.matches(":focus-within"));
    list.replaceChildren(
      ...matches
        .slice(0, maxListedWordCount)
        .map(({ word }) =>
          createRemovableItem(word, "Forget", () => keyboard.forget(word).catch(showListError)),
        ),
    );
    search.hidden = words.length < minWordCountForSearch && !query;
    statusLine.textContent = formatSummary(words.length, matches.length, query);
    const next = list.children[focusedIndex] ?? list.lastElementChild;
    if (focusedIndex >= 0) (next?.querySelector("button") ?? eraseAll).focus();
  }

  const refreshList = () => list.closest("dialog")?.open && renderList().catch(showListError);
  search.oninput = refreshList;
  // Enter would submit the dialog's form, and so close it.
  search.onkeydown = (event) => event.key !== "Enter";
  profileStorage.addEventListener("change", refreshList);
  for (const button of [eraseAll, requireElement("erase", HTMLButtonElement)])
    setUpEraseAll(button, profileStorage);
  return refreshList;
}
