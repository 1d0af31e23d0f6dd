import type { FileSource, Layout, LayoutSource } from "../../wasm/decoder/index.ts";
import type { KeyboardLabels } from "../shared/labels.ts";
import type { KeyboardEventTarget } from "./events.ts";
import type { InputSource } from "./input-sources.ts";
import { KeyboardController } from "./keyboard-controller.ts";
import { type CustomKey, requireCustomKeys } from "./panel/custom-keys.ts";

export type { KeyboardLabels };

/** Node has no `HTMLElement`, but may import this module for server-side rendering. */
const Base: new () => KeyboardEventTarget = globalThis.HTMLElement ?? Object;

const settableProperties = [
  "profile",
  "extraWords",
  "labels",
  "customKeys",
  "inputSources",
  "recentEmoji",
] as const;

/** `<swipe-keyboard for="message" layout="dvorak" language="en">`; see docs/reference/keyboard.md. */
export class SwipeKeyboard extends Base {
  static readonly observedAttributes = [
    "for",
    "dock",
    "hidden",
    "layout",
    "language",
    "lexicon",
    "model",
    "swearing",
    "size",
    "position",
  ];

  readonly #controller = new KeyboardController(this);

  /** The displayed layout. */
  get currentLayout(): Layout | undefined {
    return this.#controller.layoutLoader.layout;
  }

  /** The `language` attribute's codes or, without it, the layout's language if it has a lexicon. */
  get currentLanguages(): string[] {
    return this.#controller
      .getDecoderConfig()
      .languages.map((tag) => this.#controller.options.getLanguageCode(tag));
  }

  /** The first of `currentLanguages` that is written in the script of the displayed layout. */
  get currentLanguage(): string {
    return this.#controller.options.getLanguageCode(this.#controller.getDecoderConfig().language);
  }

  /** Words and phrases that are added to the languages. Assign an array to change them. */
  get extraWords(): readonly string[] {
    return this.#controller.options.extraWords;
  }
  set extraWords(words: readonly string[] | null | undefined) {
    const previous = this.extraWords;
    this.#controller.options.extraWords = words ?? [];
    if (this.extraWords !== previous) this.#controller.prepareDecoder();
  }

  /** Translations of the keys' names, announcements and status messages. */
  get labels(): KeyboardLabels {
    return this.#controller.labels.translations;
  }
  set labels(translations: KeyboardLabels | null | undefined) {
    const previous = this.labels;
    this.#controller.labels.translations = translations ?? {};
    if (this.labels === previous) return;
    this.#controller.panel.redraw();
    this.#controller.render();
  }

  /** Keys beside the suggestions, which fire "functionkey". Assign an array to change them. */
  get customKeys(): readonly CustomKey[] {
    return this.#controller.customKeys;
  }
  set customKeys(keys: readonly CustomKey[] | null | undefined) {
    this.#controller.customKeys = requireCustomKeys(keys ?? []);
    this.#controller.render();
  }

  /** The languages and layouts that the switch key cycles through. If empty, `language` sets them. */
  get inputSources(): readonly InputSource[] {
    return this.#controller.inputSources.assignedSources;
  }
  set inputSources(sources: readonly InputSource[] | null | undefined) {
    const { inputSources, panel } = this.#controller;
    inputSources.assignedSources = sources ?? [];
    panel.setInputSourceLabel(inputSources.label);
  }

  /** The emoji that were typed last, most recent first. */
  get recentEmoji(): readonly string[] {
    return this.#controller.recentEmoji.items;
  }
  set recentEmoji(emoji: readonly string[] | null | undefined) {
    this.#controller.recentEmoji.items = emoji ?? [];
  }

  /** The data learned under the `learn` attribute, as JSON. Setting null erases it. */
  get profile(): string | null {
    return this.#controller.decoderClient.profile.json;
  }
  set profile(json: string | null) {
    this.#controller.decoderClient.profile.json = json;
    if (json === null) this.#controller.fieldBinding.composer?.learner.discardPendingWords();
    this.#controller.prepareDecoder();
  }

  /** The words in the profile, with how often each was typed. */
  learntWords(): Promise<{ word: string; count: number }[]> {
    return this.#controller.profileEditor.listWords();
  }

  /** Removes a word from the profile. */
  forget(word: string): Promise<void> {
    return this.#controller.profileEditor.forgetWord(word);
  }

  /** If `source` is invalid, rejects and leaves the displayed layout unchanged. */
  setLayout(source: LayoutSource): Promise<void> {
    return this.#controller.layoutLoader.setLayout(source);
  }

  /** Synchronously displays a layout that is already parsed, so that the next touch uses it. */
  showLayout(layout: Layout): void {
    this.#controller.layoutLoader.showLayout(layout);
  }

  /** Sets the lexicon for `language`; null removes it. On rejection, the previous one stays. */
  async setLexicon(language: string, source: FileSource | null): Promise<void> {
    const restorePrevious = this.#controller.options.setLexicon(language, source);
    try {
      await Promise.resolve(); // a page often sets the `language` attribute next
      const config = this.#controller.getDecoderConfig();
      // A lexicon that is not in use is loaded alone, to validate it.
      const validationConfig = {
        ...config,
        language,
        languages: [language],
        lexicons: [source ?? undefined],
      };
      if (source !== null)
        await this.#controller.decoderClient.prepare(
          config.lexicons.includes(source) ? config : validationConfig,
        );
    } catch (error) {
      restorePrevious();
      throw error;
    } finally {
      this.#controller.prepareDecoder();
    }
  }

  /** Sets the model, as bytes or a URL; null removes it. On rejection, the previous one stays. */
  async setModel(source: FileSource | null): Promise<void> {
    const restorePrevious = this.#controller.options.setModel(source);
    try {
      await this.#controller.decoderClient.loadModel(this.#controller.getDecoderConfig());
    } catch (error) {
      restorePrevious();
      this.#controller.prepareDecoder();
      throw error;
    }
  }

  /** Animates an example swipe and shows its word, typing nothing, until the board is touched. */
  demonstrate(word: string): void {
    this.#controller.panel.demonstrate(word);
  }

  stopDemonstration(): void {
    this.#controller.panel.demonstrate("");
  }

  connectedCallback(): void {
    for (const name of settableProperties) this.#upgradeProperty(name);
    this.#controller.connect();
  }

  disconnectedCallback(): void {
    this.#controller.disconnect();
  }

  attributeChangedCallback(name: string): void {
    const { layoutLoader, panel } = this.#controller;
    if (name === "language") this.#controller.inputSources.reset();
    if (name === "layout" || (name === "language" && layoutLoader.followsLanguage))
      layoutLoader.loadFromAttributes();
    else if (["language", "lexicon", "model"].includes(name)) this.#controller.prepareDecoder();
    panel.setPlacement(this.getAttribute("size"), this.getAttribute("position"));
    this.#controller.render();
  }

  /** Adopts a property that was set before the element was upgraded, and shadows the accessor. */
  #upgradeProperty(name: (typeof settableProperties)[number]): void {
    if (!Object.hasOwn(this, name)) return;
    const value = this[name];
    Reflect.deleteProperty(this, name);
    try {
      Reflect.set(this, name, value);
    } catch (error) {
      reportError(error); // an invalid value must not prevent the element from connecting
    }
  }
}
