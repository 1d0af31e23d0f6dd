import type { Tools } from "anyswipe/tools";
import { getLanguageName } from "../../../web/shared/language-name.ts";
import { fileStore } from "../../../web/site/common/storage/file-store.ts";
import { wordListStore } from "../../../web/site/common/word-lists/word-list-store.ts";
import { api } from "../api.ts";
import type { Study } from "../protocol.ts";
import { type Donation, getPromptItem, type PromptItem, type Task } from "../storage/donation.ts";
import type { StudyDocumentCache } from "../storage/study-document-cache.ts";
import { getText, LocalizedError } from "../texts.ts";
import type { SessionConfig } from "./recorder.ts";
import { getTools } from "./tools.ts";

export const promptModes = ["sentences", "words", "confusable"] as const;
export type PromptMode = (typeof promptModes)[number];

const promptsPerRequest = 4;
/** An item that this donor has already seen counts as this many swipes by other donors. */
const seenItemWeight = 100;
const coverageTtlMs = 300_000;

/** The ids of the study's prompt sets that can serve `language` and `mode`. */
export function listPromptSets(study: Study, language: string, mode: PromptMode): string[] {
  const kind = mode === "sentences" ? mode : "words";
  return study.prompts
    .filter((set) => set.language === language && set.kind === kind)
    .map(({ version }) => version);
}

/** Selects the prompts to swipe. */
export class Prompter {
  readonly #documents: StudyDocumentCache;
  readonly #donation: Donation;
  readonly #coverageCache = new Map<string, Promise<Record<string, number>>>();
  /** The items selected since the page loaded, whether or not they were swiped. */
  readonly #offeredItems: PromptItem[] = [];
  readonly #listPromptSets = new Map<string, string>();

  constructor(documents: StudyDocumentCache, donation: Donation) {
    this.#documents = documents;
    this.#donation = donation;
  }

  /** One task for each word of the next prompts. Throws LocalizedError if no prompt is usable. */
  async chooseTasks(config: SessionConfig, mode: PromptMode): Promise<Task[]> {
    const { language, wordList } = config;
    const { study, consent } = this.#documents;
    const sets = wordList ? [consent.donor_words ?? ""] : listPromptSets(study, language, mode);
    const startIndex = Math.floor(Math.random() * sets.length);
    let missingLetters = "";
    for (const set of [...sets.slice(startIndex), ...sets.slice(0, startIndex)]) {
      const { prompts, missing_letters } = await this.#choosePrompts(set, config, mode);
      const tasks = prompts.flatMap(({ items, words }) =>
        words.map((_, index) => ({
          set,
          items,
          words,
          index,
          ...(wordList && { isFromWordList: true }),
        })),
      );
      this.#offeredItems.push(...tasks.map(getPromptItem));
      if (tasks.length > 0) return tasks;
      missingLetters ||= missing_letters;
    }
    const values = {
      language:
        wordListStore.find(wordList?.id)?.title ?? getLanguageName(language, getText("lang")),
      letters: [...missingLetters].join(" "),
    };
    if (missingLetters) throw new LocalizedError(getText("prompts_missing_letters", values));
    const hasNoConfusablePairs = mode === "confusable" && sets.length > 0;
    throw new LocalizedError(
      getText(hasNoConfusablePairs ? "prompts_no_confusable" : "prompts_none", values),
    );
  }

  async #choosePrompts(set: string, { layout, wordList }: SessionConfig, mode: PromptMode) {
    try {
      const tools = getTools();
      // For a word list, the document is only stored, so that a file can be saved offline.
      const [document, collected] = await Promise.all([
        this.#documents.loadDocument(set),
        this.#getItemCounts(set),
      ]);
      const setText = wordList ? await this.#getListPromptSet(tools, wordList) : document;
      return await tools.choosePrompts(setText, layout, {
        confusable: mode === "confusable",
        count: promptsPerRequest,
        seed: Math.floor(Math.random() * 2 ** 31),
        collected,
      });
    } catch (error) {
      throw error instanceof LocalizedError
        ? error
        : new LocalizedError(getText("prompts_unreachable"));
    }
  }

  async #getListPromptSet(tools: Tools, list: NonNullable<SessionConfig["wordList"]>) {
    const name = JSON.stringify(list);
    if (!this.#listPromptSets.has(name)) {
      tools.setLexicon(name, await fileStore.read(list.id));
      this.#listPromptSets.set(name, await tools.makePromptSet(name));
    }
    return this.#listPromptSets.get(name) ?? "";
  }

  /** The server's swipe count for each item of `set`, plus a penalty for items already seen. */
  async #getItemCounts(set: string): Promise<Record<string, number>> {
    const { study, consent } = this.#documents;
    if (study.collects && set !== consent.donor_words && !this.#coverageCache.has(set)) {
      this.#coverageCache.set(set, api.getCoverage(set));
      setTimeout(() => this.#coverageCache.delete(set), coverageTtlMs);
    }
    const counts = { ...(await this.#coverageCache.get(set)) };
    for (const seen of [...this.#donation.listSwipedItems(), ...this.#offeredItems]) {
      if (seen.set === set) counts[seen.item] = (counts[seen.item] ?? 0) + seenItemWeight;
    }
    return counts;
  }
}
