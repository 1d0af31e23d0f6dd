import type { Layout, Point } from "../../../wasm/decoder/index.ts";
import type { Key } from "../../shared/board/keys.ts";
import { applyCase, type Case } from "../../shared/casing.ts";
import type { DecoderConfig } from "../decoding/decoder-session.ts";
import { LatestTaskRunner } from "../decoding/latest-task-runner.ts";
import type { Composer } from "./composer.ts";
import type { RevisableWord } from "./composition-state.ts";
import type { InputHost } from "./input-host.ts";
import type { ShiftState } from "./shift.ts";
import { hasCapitalGesture, isOneLetterGesture } from "./swipe-gestures.ts";
import { toSuggestions } from "./words.ts";

const suggestionCount = 5;
const previewIntervalMs = 70;

/** Decodes swipes, for a preview while they are drawn and for the text when they end. */
export class SwipeInput {
  /** The word that the swipe in progress would give. */
  preview = "";
  readonly #host: InputHost;
  readonly #shift: ShiftState;
  /**
   * Each move is decoded, in case it is the last. The displayed preview is throttled separately.
   */
  readonly #previewDecodeRunner = new LatestTaskRunner(0);
  readonly #previewRenderRunner = new LatestTaskRunner(previewIntervalMs);

  constructor(host: InputHost, shift: ShiftState) {
    this.#host = host;
    this.#shift = shift;
  }

  /** Types the swipe's word, and then revises the word before it if the decoder advises that. */
  async typeSwipe(
    composer: Composer,
    config: DecoderConfig,
    points: readonly Point[],
    keys: readonly Key[],
  ): Promise<void> {
    const [{ decoderClient }, { layout }] = [this.#host, config];
    composer.beginSwipe();
    const isCapitalized = hasCapitalGesture(points, layout);
    const options = { context: composer.caret.swipeContext, count: suggestionCount };
    const decodePath = (path: readonly Point[]) => decoderClient.decode(config, path, options);
    const letters = isOneLetterGesture(points, layout, keys)
      ? await decodePath(points.slice(0, 1))
      : [];
    const oneLetterWords = letters.filter(({ word }) => [...word].length === 1);
    const [letter] = oneLetterWords;
    const words = await decodePath(points);
    const letterCase = this.#getSwipeCase(composer, isCapitalized);
    const suggestions = toSuggestions(
      [...(letter ? [letter] : []), ...words],
      letterCase,
      composer.caret.language,
    );
    const [best] = suggestions;
    if (!best) throw new Error(this.#host.status.notice || this.#host.labels.format("noWord"));
    const previous = composer.reviser.revisableWord;
    this.#host.deferUntilPaint();
    // A path that contains a gesture is not used to learn the user's touch offset.
    composer.wordEditor.typeSwipedWord(suggestions, isCapitalized || letter ? [] : points, {
      candidates: letter ? oneLetterWords : words,
      context: options.context ?? "",
      letterCase,
    });
    this.#shift.consume();
    this.#host.announce(best.text);
    if (previous) await this.#revisePreviousWord(composer, config, previous);
  }

  /** Shows the best word for a swipe in progress, if `isIdle` when its turn comes. */
  previewSwipe(points: readonly Point[], layout: Layout, isIdle: () => boolean): void {
    this.#previewDecodeRunner.run(async (isCurrent) => {
      const composer = this.#host.findComposer();
      if (!composer || composer.field.traits.isPassword || !isIdle()) return;
      const isCapitalized = hasCapitalGesture(points, layout);
      const config = this.#host.getDecoderConfig(layout);
      const options = { context: composer.caret.swipeContext, count: suggestionCount };
      const word = await this.#host.decoderClient.decodePreview(config, points, options);
      if (!isCurrent() || !word) return;
      this.#previewRenderRunner.run(async () => {
        const preview = applyCase(
          word,
          this.#getSwipeCase(composer, isCapitalized),
          composer.caret.language,
        );
        if (preview === this.preview) return;
        this.preview = preview;
        this.#host.render();
      });
    });
  }

  cancelPreviews(): void {
    this.#previewDecodeRunner.cancel();
    this.#previewRenderRunner.cancel();
  }

  #getSwipeCase(composer: Composer, isCapitalized: boolean): Case {
    const letterCase = this.#shift.resolveCase(composer, "swipe");
    return isCapitalized && letterCase === "plain" ? "title" : letterCase;
  }

  /** Runs after the new word has been inserted, so that it does not delay that word's frame. */
  async #revisePreviousWord(
    composer: Composer,
    config: DecoderConfig,
    previous: RevisableWord,
  ): Promise<void> {
    const next = composer.reviser.revisableWord;
    if (next?.context !== `${previous.context}${previous.text} `) return;
    this.preview = "";
    this.#host.render();
    // A failed decoder is reported by the next input that needs it.
    const revision = await this.#host.decoderClient
      .revise(config, previous.candidates, next.candidates, previous.context)
      .catch(() => null);
    const change =
      revision && composer.reviser.applyRevision(previous, next, revision, composer.caret.language);
    if (!change) return;
    const nextText = composer.reviser.revisableWord?.text;
    this.#host.announce(`${this.#host.labels.format("corrected", { ...change })}, ${nextText}`);
  }
}
