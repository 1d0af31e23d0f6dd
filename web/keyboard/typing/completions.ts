import { applyCase, detectCase } from "../../shared/casing.ts";
import { LatestTaskRunner } from "../decoding/latest-task-runner.ts";
import type { TappedWord } from "./caret-context.ts";
import type { Composer } from "./composer.ts";
import type { InputHost } from "./input-host.ts";
import { removeDuplicates, type SuggestionList, toSuggestions } from "./words.ts";

const completionCount = 4;

/** The lexicon's completions and corrections of the word at the caret. */
export class Completions {
  readonly #host: InputHost;
  readonly #lookupRunner = new LatestTaskRunner(0);
  #lastRequestKey = "";
  #suggestionList: SuggestionList | undefined;

  constructor(host: InputHost) {
    this.#host = host;
  }

  /** Returns the latest list for the word at the caret. If `mayRequest`, refreshes a stale one. */
  getSuggestionList(composer: Composer, mayRequest: boolean): SuggestionList | undefined {
    const word = composer.caret.isWordComplete ? undefined : composer.caret.wordAtCaret;
    const config = this.#host.getDecoderConfig();
    const allowsCorrection = composer.caret.correctableWord !== undefined;
    const requestKey = JSON.stringify([
      word?.start,
      word?.text,
      allowsCorrection,
      config.languages,
      config.swearing,
    ]);
    if (!word) {
      this.#lookupRunner.cancel();
      [this.#lastRequestKey, this.#suggestionList] = ["", undefined];
    } else if (
      mayRequest &&
      requestKey !== this.#lastRequestKey &&
      this.#host.decoderClient.isReady(config)
    ) {
      this.#lastRequestKey = requestKey;
      this.#lookupRunner.run(async (isCurrent) => {
        const suggestionList = await this.fetchSuggestionList(composer, word, allowsCorrection);
        if (!isCurrent()) return;
        this.#suggestionList = suggestionList;
        this.#host.render();
      });
    }
    // The previous list is shown until the new one arrives, so that the bar does not flicker.
    return word && this.#suggestionList?.start === word.start
      ? { ...this.#suggestionList, text: word.text }
      : undefined;
  }

  /**
   * Lists the tapped word first. Undefined while the lexicon loads, so that taps are not blocked.
   */
  async fetchSuggestionList(
    composer: Composer,
    { start, text, taps }: TappedWord,
    allowsCorrection: boolean,
  ): Promise<SuggestionList | undefined> {
    const { decoderClient } = this.#host;
    const config = this.#host.getDecoderConfig();
    if (!decoderClient.isReady(config)) return undefined;
    // Learns the words that were just tapped, so that this lookup does not correct them.
    composer.learner.learnPendingWords((word) => word.isDeliberate && word.start !== start);
    const context = composer.field.text.slice(0, start);
    const result = await decoderClient
      .suggest(config, text, { context, taps, count: completionCount })
      .catch(() => undefined);
    if (!result) return undefined;
    const correction = allowsCorrection ? result.correction : null;
    const words = [...(correction ? [{ word: correction }] : []), ...result.candidates];
    const others = toSuggestions(words, detectCase(text), config.language);
    const typed = others.find((other) => other.text === text) ?? { word: text, text };
    return {
      start,
      text,
      suggestions: removeDuplicates([typed, ...others]),
      current: correction ? applyCase(correction, detectCase(text), config.language) : text,
    };
  }
}
