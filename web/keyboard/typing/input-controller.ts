import type { Layout, Point } from "../../../wasm/decoder/index.ts";
import { CallQueue } from "../../../wasm/rpc/call-queue.ts";
import { findShiftedLetter, getKeyAction, getKeyText, type Key } from "../../shared/board/keys.ts";
import type { Case } from "../../shared/casing.ts";
import { formatErrorMessage } from "../../shared/messages.ts";
import type { DecoderConfig } from "../decoding/decoder-session.ts";
import type { EditDetail } from "../events.ts";
import { createCaretDrag } from "./caret-drag.ts";
import { Completions } from "./completions.ts";
import type { Composer } from "./composer.ts";
import { createQueuedDrag, type DragKind, type SteppedDrag } from "./drag-input.ts";
import type { InputHost } from "./input-host.ts";
import { NextWords } from "./next-words.ts";
import { ShiftState } from "./shift.ts";
import { SwipeInput } from "./swipe-input.ts";
import { TapInput } from "./tap-input.ts";
import type { Suggestion, SuggestionList } from "./words.ts";

/** Applies taps, swipes and picked suggestions to the text field, strictly in input order. */
export class InputController {
  /** The error message of the last input, or empty. */
  errorMessage = "";
  readonly #host: InputHost;
  /** Taps wait here behind swipes that are still being decoded. */
  readonly #inputQueue = new CallQueue();
  readonly #shift: ShiftState;
  readonly #tapInput: TapInput;
  readonly #swipeInput: SwipeInput;
  readonly #completions: Completions;
  readonly #nextWords: NextWords;
  #pendingInputCount = 0;

  constructor(host: InputHost) {
    this.#host = host;
    this.#completions = new Completions(host);
    this.#nextWords = new NextWords(host);
    this.#shift = new ShiftState(() => host.getDecoderConfig().layout);
    this.#tapInput = new TapInput(host, this.#shift, this.#completions);
    this.#swipeInput = new SwipeInput(host, this.#shift);
  }

  /** The word that the swipe in progress would give. */
  get preview(): string {
    return this.#swipeInput.preview;
  }

  get isIdle(): boolean {
    return this.#pendingInputCount === 0;
  }

  /** The case of the next letter tapped. */
  get nextCase(): Case {
    return this.#shift.resolveCase(this.#host.findComposer(), "tap");
  }

  get suggestionList(): SuggestionList | undefined {
    const composer = this.#host.findComposer();
    if (!composer) return undefined;
    return (
      (this.#shift.isShiftedOnce ? composer.recaser.suggestionList : undefined) ??
      composer.caret.suggestionList ??
      this.#completions.getSuggestionList(composer, this.isIdle)
    );
  }

  get nextWords(): SuggestionList | undefined {
    const composer = this.#host.findComposer();
    const context = composer?.caret.predictionContext;
    if (context === undefined) return undefined;
    return this.#nextWords.getSuggestionList(
      context,
      this.#shift.resolveCase(composer, "swipe"),
      this.isIdle,
    );
  }

  /** `point` is the position and time of the touch. */
  handleTap(key: Key, point?: Point): void {
    const time = point?.t ?? performance.now();
    const text = getKeyText(key);
    const action = getKeyAction(key);
    if (text === " ") this.#enqueueInput((composer) => this.#tapInput.typeSpace(composer, time));
    else if (text) this.typeText(text, "letter" in key ? point : undefined, findShiftedLetter(key));
    else if (action === "backspace")
      this.#enqueueInput((composer) => composer.typeBackspace(), "delete");
    else if (action === "enter")
      this.#enqueueInput((composer) => this.#tapInput.typeEnter(composer));
    else if (action === "shift") this.#enqueueInput((composer) => this.#tapShift(composer, time));
  }

  startDrag(kind: DragKind): SteppedDrag {
    return createQueuedDrag(
      ({ caret, wordDeleter }) =>
        kind === "caret" ? createCaretDrag(caret) : wordDeleter.createDrag(),
      (work) => this.#enqueueInput(work, kind === "deletion" ? "delete" : "tap"),
    );
  }

  /** Runs `task` once the inputs so far have been applied. */
  runAfterInputs(task: () => void): void {
    this.#inputQueue.enqueue(task);
  }

  enableCapsLock(): void {
    this.#enqueueInput(() => this.#shift.lock());
  }

  /** With shift, `shiftedText` is typed instead of the capital of `text`. */
  typeText(text: string, point?: Point, shiftedText?: string): void {
    const position = point && { x: point.x, y: point.y };
    this.#enqueueInput((composer, config) =>
      this.#tapInput.typeText(composer, config, { text, position, shiftedText }),
    );
  }

  /** `onRecordable` is called if the field accepts `emoji`, and its text may be remembered. */
  typeEmoji(emoji: string, onRecordable: () => void): void {
    this.#enqueueInput(({ field, tapEditor }) => {
      const { text } = field;
      tapEditor.typeCharacter(emoji);
      if (field.text === text) return;
      this.#host.announce(emoji);
      if (!field.traits.isPrivate) onRecordable();
    });
  }

  pickSuggestion(suggestionList: SuggestionList, suggestion: Suggestion): void {
    this.#enqueueInput((composer) => {
      composer.wordEditor.pickSuggestion(suggestionList, suggestion);
      if (suggestionList.predictionContext !== undefined || suggestionList.isRecasing)
        this.#shift.consume();
      this.#host.announce(suggestion.text);
    }, "suggestion");
  }

  /** Undoes a deletion of words or a revision. */
  undoLastEdit(): void {
    this.#enqueueInput((composer) => {
      const restored = composer.wordDeleter.undoDeletion() ?? composer.reviser.undoRevision();
      if (restored) this.#host.announce(restored);
    }, "suggestion");
  }

  /** `keys` are the displayed keys, including function keys that `layout` lacks. */
  handleSwipe(points: readonly Point[], layout: Layout, keys: Key[]): void {
    this.#swipeInput.cancelPreviews();
    const config = this.#host.getDecoderConfig(layout);
    const { decoderClient } = this.#host;
    this.#enqueueInput(async (composer) => {
      if (composer.caret.correctableWord) {
        // The swipe must wait for the lexicon anyway, so the correction waits for it too.
        if (!decoderClient.isReady(config)) await decoderClient.prepare(config);
        await this.#tapInput.correctWord(composer, composer.caret.correctableWord);
      }
      await this.#swipeInput.typeSwipe(composer, config, points, keys);
    }, "swipe");
  }

  /** Shows the best word for a swipe in progress, unless an earlier input is still pending. */
  previewSwipe(points: readonly Point[], layout: Layout): void {
    this.#swipeInput.previewSwipe(points, layout, () => this.isIdle);
  }

  endPreview(): void {
    this.#swipeInput.cancelPreviews();
    this.#swipeInput.preview = "";
    this.#host.render();
  }

  #tapShift(composer: Composer, time: number): void {
    const recased = this.#shift.mayRecase && composer.recaser.applyNextCase();
    if (!recased) {
      this.#shift.tap(composer, time);
      return;
    }
    this.#shift.consume();
    this.#host.announce(recased);
  }

  #enqueueInput(
    work: (composer: Composer, config: DecoderConfig) => void | Promise<void>,
    type: EditDetail["type"] = "tap",
  ): void {
    this.#pendingInputCount++;
    this.#host.dispatchEvent(new CustomEvent<EditDetail>("editstart", { detail: { type } }));
    const config = this.#host.getDecoderConfig();
    const findComposer = this.#host.captureComposer();
    this.#inputQueue.enqueue(async () => {
      this.errorMessage = "";
      this.#host.status.markAsSeen();
      try {
        const composer = findComposer();
        if (!composer && this.#host.followsFocus())
          throw new Error(this.#host.labels.format("noField"));
        if (!composer) throw new Error('the "for" attribute must be the id of a text field');
        [composer.caret.language, composer.caret.languages] = [config.language, config.languages];
        await this.#host.preserveFocus(async () => work(composer, config));
      } catch (error) {
        this.errorMessage = formatErrorMessage(error, this.#host.labels);
      }
      this.#pendingInputCount--;
      this.#swipeInput.preview = "";
      this.#host.render();
      this.#host.dispatchEvent(new Event("editend"));
    });
  }
}
