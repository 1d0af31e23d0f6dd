import { fileStore, type UserFile } from "../storage/file-store.ts";
import { listLanguage, readStoredList, withListTools } from "./word-list-reader.ts";

export const listIdPrefix = "list-";
const entryVersion = 3;

/**
 * The name by which the keyboard and the tools know a list. The keyboard shows it in messages, and
 * splits its `language` attribute at spaces and commas.
 */
export const getPseudoLanguage = ({ title }: UserFile) => `“${title.replace(/[\s,]/g, "_")}”`;

/** The user's word lists, which all pages share. Fires "change", also for another tab's changes. */
class WordListStore extends EventTarget {
  /** Empty until `refresh` is called. */
  entries: UserFile[] = [];
  #channel: BroadcastChannel | undefined;

  /** The lists that are languages of their own, as opposed to extra words. */
  get languageEntries(): UserFile[] {
    return this.entries.filter(({ extraWords }) => !extraWords);
  }

  /** The words of the lists that add to every language, in the order of `entries`. */
  get extraWords(): string[] {
    return this.entries.flatMap(({ extraWords = [] }) => extraWords);
  }

  find(id: string | undefined): UserFile | undefined {
    return this.entries.find((entry) => entry.id === id);
  }

  /** Ignores case, as the keyboard does. */
  findByLanguage(pseudoLanguage: string): UserFile | undefined {
    const expected = pseudoLanguage.toLowerCase();
    return this.entries.find((entry) => getPseudoLanguage(entry).toLowerCase() === expected);
  }

  async refresh(): Promise<void> {
    this.#watchOtherPages();
    const files = (await fileStore.list()).filter(({ id }) => id.startsWith(listIdPrefix));
    const entries: UserFile[] = [];
    for (const file of files) entries.push(await migrateEntry(file));
    this.entries = entries;
    this.dispatchEvent(new Event("change"));
  }

  async save(entry: UserFile, bytes: ArrayBuffer): Promise<void> {
    await fileStore.save({ ...entry, version: entryVersion, savedAt: Date.now() }, bytes);
    await this.#publishChange();
  }

  /** Makes the list `entry` add to every language, or be a language of its own. */
  async setIsExtra(entry: UserFile, isExtra: boolean): Promise<void> {
    const bytes = await fileStore.read(entry.id);
    const extraWords = isExtra
      ? await withListTools(bytes, (tools) => tools.listWords(listLanguage))
      : undefined;
    await this.save({ ...entry, extraWords }, bytes);
  }

  async remove(id: string): Promise<void> {
    await fileStore.remove(id);
    await this.#publishChange();
  }

  async #publishChange(): Promise<void> {
    await this.refresh();
    this.#channel?.postMessage("change");
  }

  #watchOtherPages(): void {
    if (this.#channel) return;
    const refresh = () => this.refresh().catch(() => {});
    this.#channel = new BroadcastChannel("anyswipe.files");
    this.#channel.onmessage = refresh;
    // A page restored from the back/forward cache has missed the broadcasts.
    addEventListener("pageshow", ({ persisted }) => persisted && refresh());
  }
}

/** Returns `entry` unchanged if it cannot be read, as when the tools cannot be loaded. */
async function migrateEntry(entry: UserFile): Promise<UserFile> {
  if ((entry.version ?? 1) >= entryVersion) return entry;
  try {
    const stored = await fileStore.read(entry.id);
    const { bytes, fields } = await withListTools(stored, (tools) => readStoredList(tools, stored));
    const migrated = { id: entry.id, title: entry.title, ...fields, version: entryVersion };
    await fileStore.save(migrated, bytes);
    return migrated;
  } catch {
    // Using the list reports the cause, and the next visit tries again.
    return entry;
  }
}

export const wordListStore = new WordListStore();
