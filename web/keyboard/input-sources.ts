import type { Layout, LayoutJson } from "../../wasm/decoder/index.ts";
import { usualLayout } from "../../wasm/decoder/languages.ts";
import { findBuiltInLayout, readLayout } from "../../wasm/decoder/layouts.ts";
import { applyCase } from "../shared/casing.ts";
import { getLanguageName } from "../shared/language-name.ts";
import type { KeyboardOptions } from "./keyboard-options.ts";
import { isInLayoutScript } from "./language/script.ts";
import type { LayoutLoader } from "./layout-loader.ts";

/** A language and a layout that the switch key selects together. */
export interface InputSource {
  /** One code or several, as in the `language` attribute. */
  language: string;
  /** A built-in layout's name, or a layout. Defaults to the first language's default layout. */
  layout?: string | LayoutJson;
  /** The text on the space bar. Defaults to the language's name. */
  label?: string;
}

/** The `detail` of a "beforeinputsourcechange" or "inputsourcechange" event. */
export interface InputSourceDetail extends InputSource {
  /** The index in `inputSources`, or else in the `language` attribute. */
  index: number;
}

const getFirstTag = ({ language }: InputSource) => /[^\s,]+/.exec(language)?.[0] ?? "";
const getLayoutSource = (source: InputSource) =>
  source.layout ?? usualLayout(getFirstTag(source)) ?? "qwerty";

/** Undefined for JSON text, which only the core parses. */
function findLayout(source: InputSource): LayoutJson | undefined {
  const layout = getLayoutSource(source);
  return typeof layout === "string" ? findBuiltInLayout(layout) : layout;
}

const serializeKeys = (layout: LayoutJson | undefined) =>
  String(layout?.keys?.map(({ letter, cx, cy }) => [letter, cx, cy]).sort());

function requireInputSources(sources: readonly InputSource[]): readonly InputSource[] {
  if (!Array.isArray(sources))
    throw new Error(`"inputSources" must be an array, got ${typeof sources}`);
  return Object.freeze(
    sources.map((source: InputSource, index) => {
      if (typeof source?.language !== "string" || !getFirstTag(source))
        throw new Error(
          `"inputSources[${index}].language" must be a language code, got ${JSON.stringify(source?.language)}`,
        );
      findLayout(source); // throws for an unknown name
      return { ...source };
    }),
  );
}

/** The languages and layouts that the switch key cycles through. It never changes an attribute. */
export class InputSources {
  readonly #element: HTMLElement;
  readonly #options: KeyboardOptions;
  readonly #layoutLoader: LayoutLoader;
  #assignedSources: readonly InputSource[] = Object.freeze([]);
  /** The last selection, which distinguishes sources that have the same language and keys. */
  #selected: { index: number; layout?: Layout } = { index: -1 };

  constructor(element: HTMLElement, options: KeyboardOptions, layoutLoader: LayoutLoader) {
    this.#element = element;
    this.#options = options;
    this.#layoutLoader = layoutLoader;
  }

  get assignedSources(): readonly InputSource[] {
    return this.#assignedSources;
  }
  set assignedSources(sources: readonly InputSource[]) {
    this.#assignedSources = requireInputSources(sources);
  }

  /** The name of the current source. Empty if there are fewer than two. */
  get label(): string {
    const [sources, { layout }] = [this.#listSources(), this.#layoutLoader];
    if (sources.length < 2 || !layout) return "";
    const source = sources[this.#findCurrentIndex(sources)];
    if (source?.label) return source.label;
    const tag = this.#options.getDecoderConfig(layout).language;
    const name = applyCase(getLanguageName(tag, tag), "title", tag);
    const isAmbiguous = sources.filter((other) => getFirstTag(other) === tag).length > 1;
    return isAmbiguous && layout.title ? `${name} · ${layout.title}` : name;
  }

  /** Rejects if the next source's layout is invalid. The following call then skips that source. */
  async selectNext(): Promise<void> {
    const sources = this.#listSources();
    if (sources.length < 2) return;
    const index = (this.#findCurrentIndex(sources) + 1) % sources.length;
    const source = sources[index] as InputSource;
    const dispatchEvent = (type: string, cancelable: boolean) => {
      const detail: InputSourceDetail = { ...source, layout: getLayoutSource(source), index };
      return this.#element.dispatchEvent(new CustomEvent(type, { detail, cancelable }));
    };
    this.#selected = { index };
    if (!dispatchEvent("beforeinputsourcechange", true)) return;
    this.#selected.layout = this.#layoutLoader.layout;
    const layoutSource = getLayoutSource(source);
    const layout = this.#findParsedLayout(layoutSource) ?? (await readLayout(layoutSource));
    if (this.#selected.index !== index) return;
    this.#selected.layout = layout;
    this.#options.switchedLanguage = source.language;
    this.#layoutLoader.showSwitchedLayout(layout);
    dispatchEvent("inputsourcechange", false);
  }

  /** Returns to the page's own languages and layout. */
  reset(): void {
    if (this.#options.switchedLanguage === undefined) return;
    this.#selected = { index: -1 };
    this.#options.switchedLanguage = undefined;
    const { pageLayout } = this.#layoutLoader;
    if (pageLayout && !this.#layoutLoader.followsLanguage)
      this.#layoutLoader.showSwitchedLayout(pageLayout);
  }

  #findParsedLayout(source: string | LayoutJson): Layout | undefined {
    const { pageLayout } = this.#layoutLoader;
    return source === pageLayout ? pageLayout : findBuiltInLayout(source);
  }

  /** By default, each language of the attribute comes first in turn, on a layout in its script. */
  #listSources(): readonly InputSource[] {
    if (this.#assignedSources.length > 0) return this.#assignedSources;
    const tags = this.#options.attributeLanguages;
    if (tags.length < 2) return [];
    const { pageLayout, followsLanguage } = this.#layoutLoader;
    return tags.map((tag) => ({
      language: [tag, ...tags.filter((other) => other !== tag)].join(" "),
      layout:
        !followsLanguage && pageLayout && isInLayoutScript(tag, pageLayout)
          ? pageLayout
          : (usualLayout(tag) ?? pageLayout),
    }));
  }

  /** Returns -1 if the keyboard's language and layout are those of no source. */
  #findCurrentIndex(sources: readonly InputSource[]): number {
    const { layout } = this.#layoutLoader;
    if (!layout) return -1;
    if (layout === this.#selected.layout) return this.#selected.index;
    const getCode = (tag: string) => this.#options.getLanguageCode(tag);
    const { language } = this.#options.getDecoderConfig(layout);
    const matches = sources.map(
      (source) =>
        getCode(getFirstTag(source)) === getCode(language) &&
        serializeKeys(findLayout(source)) === serializeKeys(layout),
    );
    return matches[this.#selected.index] ? this.#selected.index : matches.indexOf(true);
  }
}
