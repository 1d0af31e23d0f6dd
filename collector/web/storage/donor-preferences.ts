import { type Layout, type LayoutJson, layouts, readLayout, usualLayout } from "anyswipe";
import { canSpell } from "../../../web/site/common/languages.ts";
import { stripDerivedFields } from "../../../web/site/common/layouts/layout-file.ts";
import { inferLanguage } from "../../../web/site/common/layouts/layout-script.ts";
import { type LayoutEntry, layoutStore } from "../../../web/site/common/layouts/layout-store.ts";
import { listPreferredLanguages } from "../../../web/site/common/preferred-language.ts";
import type { UserFile } from "../../../web/site/common/storage/file-store.ts";
import { loadSettings } from "../../../web/site/common/storage/settings.ts";
import { matchesListScript } from "../../../web/site/common/word-lists/list-layouts.ts";
import { wordListStore } from "../../../web/site/common/word-lists/word-list-store.ts";
import type { KeyboardPlacement } from "../capture/capture-keyboard.ts";
import { listPromptSets, type PromptMode, promptModes } from "../capture/prompter.ts";
import type { Answers, DonationSummary, Study } from "../protocol.ts";
import { getText, LocalizedError } from "../texts.ts";
import { serializeKeyPositions } from "./layout-history.ts";
import type { RecordStore } from "./record-store.ts";

/** Stored in IndexedDB under the key "choices". */
export interface DonorPreferences extends KeyboardPlacement {
  /** The id of a LayoutEntry. */
  layout: string;
  language: string;
  /** The id of the donor's word list, which is used instead of `language`. */
  wordList?: string | undefined;
  /** The language code that the donor entered for `wordList`. */
  wordListLanguage?: string | undefined;
  mode: PromptMode;
  answers: Answers;
  /** A layout from the server or a link. It is not in `layoutStore`, so it goes with its donor. */
  brought?: LayoutJson;
}

/** This value is stored in `DonorPreferences.layout`, so it cannot change. */
const restoredLayoutId = "brought";

/** Reads and writes the donor's preferences, restricted to the options that the study offers. */
export class DonorPreferencesStore {
  readonly allowsWordLists: boolean;
  readonly #store: RecordStore;
  readonly #study: Study;

  constructor(store: RecordStore, study: Study, allowsWordLists: boolean) {
    this.allowsWordLists = allowsWordLists;
    this.#store = store;
    this.#study = study;
  }

  /** The study's layouts if it specifies any, otherwise the built-in layouts. */
  get presetLayouts(): LayoutEntry[] {
    const studyLayouts = this.#study.layouts?.map((layout, i) => {
      const title = layout.title || layout.name || getText("setup_untitled", { number: i + 1 });
      return { id: `study-${i}`, title, layout };
    });
    return studyLayouts ?? layoutStore.listBuiltInLayouts();
  }

  get userLayouts(): LayoutEntry[] {
    if (this.#study.layouts) return [];
    const savedLayouts = layoutStore.listUserLayouts();
    const restoredLayout = this.#readStored().brought;
    if (!restoredLayout) return savedLayouts;
    const title =
      restoredLayout.title || getText("setup_untitled", { number: savedLayouts.length + 1 });
    return [...savedLayouts, { id: restoredLayoutId, title, layout: restoredLayout }];
  }

  get languages(): string[] {
    return [...new Set(this.#study.prompts.map(({ language }) => language))];
  }

  get wordList(): UserFile | undefined {
    return this.allowsWordLists ? wordListStore.find(this.#readStored().wordList) : undefined;
  }

  /** The code to upload. It is "und" (undetermined) for a word list whose language is unknown. */
  get sessionLanguage(): string {
    const { wordList, current } = this;
    if (!wordList) return current.language;
    const codes = [current.wordListLanguage, wordList.language].map((code) =>
      code?.trim().toLowerCase(),
    );
    return codes.find((code) => /^[a-z]{2,3}$/.test(code ?? "")) ?? "und";
  }

  listModes(language: string): PromptMode[] {
    if (this.wordList) return promptModes.filter((mode) => mode !== "sentences");
    return promptModes.filter((mode) => listPromptSets(this.#study, language, mode).length > 0);
  }

  /**
   * A value that is unset or no longer offered gets a default that is consistent with the others.
   */
  get current(): DonorPreferences {
    const stored = this.#readStored();
    const { presetLayouts, languages } = this;
    const settings = loadSettings();
    const [browserLanguage] = listPreferredLanguages(languages);
    const browserLayout = this.#findLayout(usualLayout(browserLanguage ?? ""));
    const chosenEntry = this.#findLayout(stored.layout) ?? this.#findLayout(settings.layout);
    const entry =
      chosenEntry ??
      browserLayout ??
      presetLayouts.find(({ layout }) => languages.includes(layout.language ?? "")) ??
      presetLayouts[0];
    const impliedLanguage = chosenEntry ? settings.language : browserLayout && browserLanguage;
    const candidateLanguages = [
      stored.language,
      entry && canSpell(entry.layout, impliedLanguage ?? "") ? impliedLanguage : undefined,
      entry?.layout.language,
      getText("lang"),
    ];
    const language =
      candidateLanguages.find((code) => code && languages.includes(code)) ?? languages[0] ?? "";
    const offeredModes = this.listModes(language);
    const mode =
      offeredModes.find((mode) => mode === stored.mode) ?? offeredModes[0] ?? "sentences";
    const defaults = { width: 100, height: 100, position: "centre", answers: {} } as const;
    return { ...defaults, ...stored, layout: entry?.id ?? "", language, mode };
  }

  update(changes: Partial<DonorPreferences>): void {
    this.#store.write([["choices", { ...this.#readStored(), ...changes }]]);
  }

  /** Also selects a language that it can spell, and clears the `familiarity` answer. */
  selectLayout(id: string): void {
    const {
      answers: { familiarity, ...answers },
      language,
    } = this.current;
    const layout = this.#findLayout(id)?.layout ?? { keys: [] };
    const spelledLanguage = canSpell(layout, language) ? language : inferLanguage(layout);
    const layoutLanguage = [layout.language, spelledLanguage].find((code) =>
      this.languages.includes(code ?? ""),
    );
    const { wordList } = this;
    const keepsList = wordList && (!layoutLanguage || matchesListScript(layout, wordList));
    this.update({
      layout: id,
      answers,
      language: layoutLanguage ?? language,
      wordList: keepsList ? wordList.id : undefined,
    });
  }

  /** Selects `layout` with its language. Returns false if the study does not allow the layout. */
  selectLinkedLayout(layout: LayoutJson): boolean {
    const matchingEntry = this.#findEqualLayout(layout);
    if (!matchingEntry && this.#study.layouts) return false;
    if (!matchingEntry) this.update({ brought: stripDerivedFields(layout) });
    this.selectLayout(matchingEntry?.id ?? restoredLayoutId);
    const { language } = layout;
    if (language && this.languages.includes(language)) this.update({ language });
    return true;
  }

  /** Also selects the language's default layout, if it is offered and the current one is unfit. */
  selectLanguage(language: string): void {
    const layout = this.#findLayout(this.current.layout)?.layout;
    const defaultEntry = this.#findLayout(usualLayout(language));
    if (layout && defaultEntry && !canSpell(layout, language)) this.selectLayout(defaultEntry.id);
    this.update({ language, wordList: undefined });
  }

  /** Adopts the layout, language and answers of the last session that the server has stored. */
  restoreFromServer({ sessions }: DonationSummary): void {
    const lastSession = sessions.at(-1);
    if (!lastSession) return;
    const matchingEntry = this.#findEqualLayout(lastSession.layout);
    const layout = matchingEntry
      ? { layout: matchingEntry.id }
      : { layout: restoredLayoutId, brought: lastSession.layout };
    this.update({
      ...layout,
      language: lastSession.language,
      wordList: undefined,
      answers: lastSession.answers,
    });
  }

  get layoutTitle(): string {
    return this.#findLayout(this.current.layout)?.title ?? "";
  }

  async readSelectedLayout(): Promise<Layout> {
    const id = this.current.layout;
    try {
      return layouts[id] ?? (await readLayout(this.#findLayout(id)?.layout ?? { keys: [] }));
    } catch {
      throw new LocalizedError(getText("setup_bad_layout"));
    }
  }

  #readStored(): Partial<DonorPreferences> {
    return this.#store.get<Partial<DonorPreferences>>("choices") ?? {};
  }

  /** An offered layout with the key positions of `layout`, preferably also with its title. */
  #findEqualLayout(layout: LayoutJson): LayoutEntry | undefined {
    const positions = serializeKeyPositions(layout);
    const entries = [...this.presetLayouts, ...this.userLayouts].filter(
      (entry) => serializeKeyPositions(entry.layout) === positions,
    );
    return entries.find(({ title }) => title === layout.title) ?? entries[0];
  }

  #findLayout(id: string | undefined): LayoutEntry | undefined {
    return [...this.presetLayouts, ...this.userLayouts].find((entry) => entry.id === id);
  }
}
