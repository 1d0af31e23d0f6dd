import type { Position } from "../../shared/board/keys.ts";
import { applyCase } from "../../shared/casing.ts";
import type { DecoderConfig } from "../decoding/decoder-session.ts";
import { resolveEnterAction } from "../fields/enter-action.ts";
import { needsComposition } from "../language/script.ts";
import type { TappedWord } from "./caret-context.ts";
import type { Completions } from "./completions.ts";
import type { Composer } from "./composer.ts";
import type { InputHost } from "./input-host.ts";
import type { ShiftState } from "./shift.ts";

interface Tap {
  text: string;
  position: Position | undefined;
  /** What the key types with shift, if that is not the capital of `text`. */
  shiftedText: string | undefined;
}

/** Types tapped keys, with the decoder's help to compose letters and to correct words. */
export class TapInput {
  readonly #host: InputHost;
  readonly #shift: ShiftState;
  readonly #completions: Completions;

  constructor(host: InputHost, shift: ShiftState, completions: Completions) {
    this.#host = host;
    this.#shift = shift;
    this.#completions = completions;
  }

  async typeText(
    composer: Composer,
    config: DecoderConfig,
    { text, position, shiftedText }: Tap,
  ): Promise<void> {
    if (!/^\p{L}?\p{M}*$/u.test(text)) return this.#typeMark(composer, text);
    const letterCase = this.#shift.resolveCase(composer, "tap");
    const letter =
      (letterCase !== "plain" && shiftedText) ||
      applyCase(text, letterCase, composer.caret.language);
    this.#shift.consume();
    if (needsComposition(letter) && !composer.field.traits.isPassword)
      await this.#typeComposedLetter(composer, config, letter, position);
    else composer.tapEditor.typeCharacter(letter, position);
  }

  /** Inserts the space immediately, and applies any correction afterward. */
  async typeSpace(composer: Composer, time: number): Promise<void> {
    const [word, tapped] = [composer.caret.correctableWord, composer.caret.wordAtCaret];
    composer.tapEditor.typeSpace(time);
    const isCorrected = await this.correctWord(composer, word);
    if (!isCorrected && tapped) this.#host.announce(tapped.text);
  }

  /** The correction comes first, since enter may submit the text. */
  async typeEnter(composer: Composer): Promise<void> {
    await this.correctWord(composer, composer.caret.correctableWord);
    const action = resolveEnterAction(composer.field.control, this.#host.followsFocus());
    this.#host.runEnterAction(() => composer.typeEnter(action));
  }

  /** Resolves to whether `word` was replaced by the lexicon's correction. */
  async correctWord(composer: Composer, word: TappedWord | undefined): Promise<boolean> {
    const suggestionList =
      word && (await this.#completions.fetchSuggestionList(composer, word, true));
    if (!word || !suggestionList || suggestionList.current === word.text) return false;
    if (
      !composer.tapEditor.applyCorrection(word, suggestionList.current, suggestionList.suggestions)
    )
      return false;
    this.#host.announce(
      this.#host.labels.format("corrected", {
        original: word.text,
        replacement: suggestionList.current,
      }),
    );
    return true;
  }

  async #typeMark(composer: Composer, mark: string): Promise<void> {
    const word = composer.caret.isWordTerminator(mark) ? composer.caret.correctableWord : undefined;
    composer.tapEditor.typeCharacter(mark);
    await this.correctWord(composer, word);
  }

  /** If the decoder fails, or the text changes meanwhile, the letter is typed as it is. */
  async #typeComposedLetter(
    composer: Composer,
    config: DecoderConfig,
    letter: string,
    position: Position | undefined,
  ): Promise<void> {
    const before = composer.caret.composingText;
    let edit = { deletedCount: 0, insertedText: letter };
    try {
      const composed = await this.#host.decoderClient.composeLetter(config, before, letter);
      if (composer.caret.composingText === before) edit = composed;
    } finally {
      composer.tapEditor.typeCharacter(
        edit.insertedText,
        position,
        before.slice(before.length - edit.deletedCount),
      );
    }
  }
}
