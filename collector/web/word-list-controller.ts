import { formatErrorMessage } from "../../web/shared/messages.ts";
import { askChoice, isCancellation } from "../../web/site/common/dom/choice-dialog.ts";
import { setUpDropTarget } from "../../web/site/common/dom/drop-target.ts";
import type { UserFile } from "../../web/site/common/storage/file-store.ts";
import {
  chooseListLayout,
  findUnswipeableListWords,
} from "../../web/site/common/word-lists/list-layouts.ts";
import { importWordList } from "../../web/site/common/word-lists/word-list-import.ts";
import { wordListStore } from "../../web/site/common/word-lists/word-list-store.ts";
import type { PageContext } from "./page-context.ts";
import { getText, LocalizedError } from "./texts.ts";

type Dependencies = Pick<
  PageContext,
  "study" | "donation" | "preferences" | "view" | "captureController"
>;

const askKind = (name: string) =>
  askChoice<"list" | "text">(
    getText("word_list_kind_title"),
    getText("word_list_kind_question", { name }),
    [
      { label: getText("cancel"), style: "quiet" },
      { label: getText("word_list_kind_text"), value: "text" },
      { label: getText("word_list_kind_list"), value: "list", style: "primary" },
    ],
  );

/** Adds and selects the donor's own word lists, if the study allows them. */
export class WordListController {
  /** The progress of reading a file, or "". */
  progressMessage = "";
  /** Counts and names the selected list's words that the layout cannot swipe, or is "". */
  unswipeableMessage = "";
  readonly #context: Dependencies;
  /** Identifies the list and the layout that `unswipeableMessage` describes. */
  #describedInput = "";
  #loading: Promise<void> | undefined;

  constructor(context: Dependencies) {
    this.#context = context;
    const { captureController, preferences, view } = context;
    if (!preferences.allowsWordLists) return;
    wordListStore.addEventListener("change", () => view.notifyChange());
    view.addEventListener("navigate", () => this.loadLists());
    captureController.addEventListener("layout", () => this.#updateUnswipeableMessage());
    setUpDropTarget(
      ([file]) => file && this.addFile(file),
      () => view.screen === "setup",
    );
  }

  /** Does nothing before consent, because opening the database creates it. */
  async loadLists(): Promise<void> {
    const { donation, preferences } = this.#context;
    if (!preferences.allowsWordLists || !donation.donor) return;
    this.#loading ??= wordListStore.refresh().then(
      () => this.#updateUnswipeableMessage(),
      () => {},
    );
    await this.#loading;
  }

  addFile(file: File): Promise<void> {
    const { name } = file;
    return this.#runAction(name, async () => {
      const { entry } = await importWordList(file, {
        layout: this.#context.captureController.layout,
        askKind: () => askKind(name),
        onProgress: (fraction) => this.#showProgress(name, ` ${Math.round(100 * fraction)}%`),
      });
      await this.#applyList(entry);
    });
  }

  selectList(entry: UserFile): Promise<void> {
    return this.#runAction(entry.title, () => this.#applyList(entry));
  }

  async #applyList(entry: UserFile): Promise<void> {
    const { captureController, preferences, study } = this.#context;
    const currentId = preferences.current.layout;
    const offeredLayouts = [...preferences.presetLayouts, ...preferences.userLayouts];
    const layoutId = study.layouts
      ? currentId
      : await chooseListLayout(entry, currentId, offeredLayouts);
    if (layoutId !== currentId) preferences.selectLayout(layoutId);
    preferences.update({ wordList: entry.id, wordListLanguage: undefined });
    await captureController.updateKeyboard();
  }

  #runAction(name: string, action: () => Promise<void>): Promise<void> {
    return this.#context.view.runAction(async () => {
      this.#showProgress(name);
      try {
        await action();
      } catch (error) {
        if (isCancellation(error)) return;
        const reason = formatErrorMessage(error);
        throw new LocalizedError(getText("word_list_failed", { name, reason }));
      } finally {
        this.progressMessage = "";
      }
    });
  }

  #showProgress(name: string, suffix = ""): void {
    this.progressMessage = getText("word_list_reading", { name }) + suffix;
    this.#context.view.notifyChange();
  }

  async #updateUnswipeableMessage(): Promise<void> {
    const { captureController, preferences, view } = this.#context;
    const [list, { layout }] = [preferences.wordList, captureController];
    const input = JSON.stringify([list?.id, list?.savedAt, layout?.keys]);
    if (input === this.#describedInput) return;
    this.#describedInput = input;
    this.unswipeableMessage = "";
    const result =
      list && layout && (await findUnswipeableListWords(list, layout).catch(() => undefined));
    if (!result?.count || input !== this.#describedInput) return;
    const words = result.examples
      .slice(0, 5)
      .map(({ word }) => word)
      .join(", ");
    this.unswipeableMessage = getText("word_list_unswipeable", { count: result.count, words });
    view.notifyChange();
  }
}
