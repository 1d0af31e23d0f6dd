import { requireExtraWords } from "../../wasm/decoder/arguments.ts";
import type { FileSource, Layout } from "../../wasm/decoder/index.ts";
import {
  findBundledLanguage,
  getDefaultLanguage,
  usualLayout,
} from "../../wasm/decoder/languages.ts";
import { hasSameItems } from "./decoding/cache-key.ts";
import type { DecoderConfig } from "./decoding/decoder-session.ts";
import { selectLanguageForLayout } from "./language/script.ts";

/** Resolves the languages, lexicons and model. Values set by script override the attributes. */
export class KeyboardOptions {
  /** The languages that the switch key has selected, which override the `language` attribute. */
  switchedLanguage: string | undefined;
  readonly #element: HTMLElement;
  /** Keyed by lower-case language code. */
  readonly #lexicons = new Map<string, FileSource | null>();
  #model: FileSource | null = null;
  #extraWords: readonly string[] = Object.freeze([]);

  constructor(element: HTMLElement) {
    this.#element = element;
  }

  get extraWords(): readonly string[] {
    return this.#extraWords;
  }
  set extraWords(words: readonly string[]) {
    const copy = requireExtraWords(words);
    // A framework may assign an equal array on each render.
    if (!hasSameItems(copy, this.#extraWords)) this.#extraWords = Object.freeze(copy);
  }

  get layoutAttribute(): string | undefined {
    return this.#getAttribute("layout");
  }

  get attributeLanguages(): string[] {
    return this.#parseLanguages(this.#getAttribute("language"));
  }

  /** The name of the layout to show if none is specified. */
  get defaultLayoutName(): string {
    return usualLayout(this.#listDeclaredLanguages()[0] ?? "") ?? "qwerty";
  }

  getDecoderConfig(layout: Layout): DecoderConfig {
    const url = this.#getAttribute("lexicon");
    const languages = this.#listDeclaredLanguages();
    // The `lexicon` attribute belongs to the first language of the `language` attribute.
    const usesUrl = (tag: string, index: number) =>
      this.switchedLanguage ? tag === this.attributeLanguages[0] : index === 0;
    if (languages.length === 0) {
      const hasCustomLexicon = url || this.#getLexicon(layout.language ?? "") !== undefined;
      languages.push((hasCustomLexicon && layout.language) || getDefaultLanguage(layout));
    }
    return {
      layout,
      languages,
      lexicons: languages.map(
        (tag, index) => this.#getLexicon(tag) ?? (usesUrl(tag, index) ? url : undefined),
      ),
      language: selectLanguageForLayout(languages, layout),
      extraWords: this.#extraWords,
      model: this.#model ?? this.#getAttribute("model"),
      swearing: this.#element.hasAttribute("swearing"),
    };
  }

  /** Returns "pt" for "pt-BR", unless the page has set a lexicon for "pt-BR". */
  getLanguageCode(tag: string): string {
    return this.#getLexicon(tag) === undefined ? (findBundledLanguage(tag) ?? tag) : tag;
  }

  /** Returns a function that restores the previous lexicon, unless a later call has replaced it. */
  setLexicon(language: string, source: FileSource | null): () => void {
    const code = language.toLowerCase();
    const previous = this.#lexicons.get(code) ?? null;
    this.#lexicons.set(code, source);
    return () => {
      if (this.#lexicons.get(code) === source) this.#lexicons.set(code, previous);
    };
  }

  /** Returns a function that restores the previous model, unless a later call has replaced it. */
  setModel(source: FileSource | null): () => void {
    const previous = this.#model;
    this.#model = source;
    return () => {
      if (this.#model === source) this.#model = previous;
    };
  }

  #listDeclaredLanguages(): string[] {
    return this.#parseLanguages(this.switchedLanguage ?? this.#getAttribute("language"));
  }

  /** Of "en-US en-GB", which share a lexicon, returns the first. */
  #parseLanguages(text: string | undefined): string[] {
    const tags = text?.match(/[^\s,]+/g) ?? [];
    const codes = tags.map((tag) => this.getLanguageCode(tag).toLowerCase());
    return tags.filter((_, index) => codes.indexOf(codes[index] as string) === index);
  }

  #getLexicon(language: string): FileSource | undefined {
    return this.#lexicons.get(language.toLowerCase()) ?? undefined;
  }

  /** Treats an empty attribute as absent. */
  #getAttribute(name: string): string | undefined {
    return this.#element.getAttribute(name) || undefined;
  }
}
