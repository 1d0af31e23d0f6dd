import type { WordState } from "anyswipe/tools";
import type { StudioContext } from "../../studio-context.ts";

interface AttemptListener {
  onInput(): void;
  /** Called if the text was changed by something other than the studio's keyboard. */
  onExternalInput(): void;
}

/** One run of the typing test. It clears the studio's text area, and `end` restores the text. */
export class TypingAttempt {
  readonly prompt: readonly string[];
  readonly #textArea: HTMLTextAreaElement;
  readonly #savedText: string;
  readonly #abortController = new AbortController();
  #firstTouchTimeMs: number | undefined;
  #lastInputTimeMs = 0;
  text = "";
  /** The core's alignment of `text` with the prompt. Empty before the first input. */
  wordStates: readonly WordState[] = [];

  constructor(
    { keyboard, textArea }: StudioContext,
    prompt: readonly string[],
    listener: AttemptListener,
  ) {
    this.prompt = prompt;
    this.#textArea = textArea;
    this.#savedText = textArea.value;
    this.#setText("");

    const options = { signal: this.#abortController.signal, capture: true };
    const startClock = () => {
      this.#firstTouchTimeMs ??= performance.now();
    };
    // A screen reader presses a key with a click alone.
    for (const type of ["pointerdown", "click"])
      keyboard.addEventListener(type, startClock, options);
    const handleInput = (event: Event) => {
      // The keyboard's events are synthetic, so `isTrusted` means a hardware key, paste or
      // dictation.
      if (event.isTrusted) return listener.onExternalInput();
      this.#lastInputTimeMs = performance.now();
      this.text = textArea.value;
      listener.onInput();
    };
    textArea.addEventListener("input", handleInput, options);
  }

  /** The time from the first touch to the last change of the text. */
  get durationMs(): number {
    return this.#lastInputTimeMs - (this.#firstTouchTimeMs ?? this.#lastInputTimeMs);
  }

  get typedWordCount(): number {
    return this.text.split(/\s+/).filter((token) => /[\p{L}\p{N}]/u.test(token)).length;
  }

  /** The CSS class of each of the prompt's words. */
  get wordClasses(): ("right" | "wrong" | "next" | "ahead")[] {
    const states = this.prompt.map((_, index) => this.wordStates[index] ?? "pending");
    return states.map((state, index) => {
      if (state !== "pending") return state === "correct" ? "right" : "wrong";
      return index === states.indexOf("pending") ? "next" : "ahead";
    });
  }

  /** True only if the last word is correct, so that the user can still fix a wrong one. */
  get isComplete(): boolean {
    return this.wordClasses.at(-1) === "right";
  }

  end(): void {
    this.#abortController.abort();
    this.#setText(this.#savedText);
  }

  #setText(text: string): void {
    this.#textArea.value = text;
    // The event makes the keyboard discard its suggestions for the previous text.
    this.#textArea.dispatchEvent(new Event("input", { bubbles: true }));
  }
}
