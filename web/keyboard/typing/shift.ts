import type { Layout } from "../../../wasm/decoder/index.ts";
import type { Case } from "../../shared/casing.ts";
import { hasCapitals, usesShiftKey } from "../language/script.ts";
import type { Composer } from "./composer.ts";

const doubleTapWindowMs = 350;

/** The shift key's state. It overrides automatic capitalization once, or until caps lock ends. */
export class ShiftState {
  readonly #getLayout: () => Layout;
  #override: Case | undefined;
  #lastTapTime = Number.NEGATIVE_INFINITY;

  constructor(getLayout: () => Layout) {
    this.#getLayout = getLayout;
  }

  /** Whether a tap has capitalized the next letter or word. */
  get isShiftedOnce(): boolean {
    return this.#override === "title";
  }

  /** Whether a tap may recase text. With caps lock, it ends the lock instead. */
  get mayRecase(): boolean {
    return this.#override !== "upper" && hasCapitals(this.#getLayout());
  }

  /** Returns the case of the next tapped letter or swiped word. */
  resolveCase(composer: Composer | undefined, next: "tap" | "swipe"): Case {
    if (!usesShiftKey(this.#getLayout())) return "plain"; // caps lock may remain from another layout
    return this.#override ?? this.#getAutomaticCase(composer, next);
  }

  tap(composer: Composer, time: number): void {
    if (!usesShiftKey(this.#getLayout())) return;
    const automatic = this.#getAutomaticCase(composer, "tap");
    const currentCase = this.#override ?? automatic;
    if (currentCase !== "upper" && time - this.#lastTapTime < doubleTapWindowMs) this.lock();
    else this.#override = currentCase === "plain" ? "title" : "plain";
    this.#lastTapTime = currentCase === "upper" ? Number.NEGATIVE_INFINITY : time;
    if (currentCase === "upper" && automatic !== "upper") this.#override = undefined;
  }

  lock(): void {
    if (usesShiftKey(this.#getLayout())) this.#override = "upper";
  }

  /** Clears a one-time shift, after a letter or a word has been typed. */
  consume(): void {
    if (this.#override !== "upper") this.#override = undefined;
    this.#lastTapTime = Number.NEGATIVE_INFINITY;
  }

  #getAutomaticCase(composer: Composer | undefined, next: "tap" | "swipe"): Case {
    return composer && hasCapitals(this.#getLayout())
      ? composer.caret.getAutomaticCase(next)
      : "plain";
  }
}
