import type { EditDetail, SwipeDetail, SwipeKeyboard } from "anyswipe/keyboard";
import { classifyPointer, measureBoard } from "../capture/capture-keyboard.ts";
import type { Session, TrialEvent } from "../protocol.ts";

export const transcriptionFieldId = "transcription";
const maxCandidateCount = 16;

type Contact = Pick<TrialEvent, "start" | "t">;

const toEpochMs = (pageTimeMs: number) => performance.timeOrigin + pageTimeMs;

/**
 * A <swipe-keyboard> without learning, which logs each input with its times, the resulting text and
 * the suggestions that were then displayed.
 */
export class TranscriptionKeyboard {
  readonly element: SwipeKeyboard;
  pointer: Session["pointer"] = "touch";
  /** Called after each logged event, and when `isReady` or `hasFailed` changes. */
  onChange: () => void = () => {};
  #events: TrialEvent[] = [];
  /** The inputs that the element has accepted but not yet applied, oldest first. */
  readonly #pendingEvents: TrialEvent[] = [];
  readonly #idleCallbacks: (() => void)[] = [];
  /** The start time of each pointer that is down, by pointer id. */
  readonly #pointerStartTimes = new Map<number, number>();
  /** The last pointer that lifted, until the input that it caused takes its times. */
  #liftedContact: Contact | undefined;

  /** Only this task needs the decoder, so the element is downloaded here. */
  static async create(language: string): Promise<TranscriptionKeyboard> {
    const { SwipeKeyboard } = await import("anyswipe/keyboard");
    return new TranscriptionKeyboard(new SwipeKeyboard(), language);
  }

  private constructor(element: SwipeKeyboard, language: string) {
    this.element = element;
    element.setAttribute("for", transcriptionFieldId);
    element.setAttribute("language", language);
    for (const type of ["pointerdown", "pointerup", "pointercancel"] as const)
      element.addEventListener(type, (event) => this.#trackPointer(event), { capture: true });
    element.addEventListener("editstart", ({ detail }) => this.#handleEditStart(detail));
    element.addEventListener("swipe", ({ detail }) => this.#handleSwipe(detail));
    element.addEventListener("editend", () => this.#handleEditEnd());
    new MutationObserver(() => this.onChange()).observe(element, {
      attributeFilter: ["data-complete", "data-engine", "data-load-error"],
    });
    // Completions and next words appear some time after their edit.
    new MutationObserver(() => this.#recordCandidates()).observe(this.#getPart("suggestions"), {
      childList: true,
    });
  }

  /** Whether all of the decoder has loaded, so that every participant types with the same one. */
  get isReady(): boolean {
    return this.element.matches("[data-complete][data-engine=neural]");
  }

  /** A decoder that is complete but not ready has fallen back to the template engine. */
  get hasFailed(): boolean {
    return !this.isReady && this.element.matches("[data-load-error], [data-complete]");
  }

  /** Returns a new log, to which the following events are appended. */
  startLog(): TrialEvent[] {
    this.#events = [];
    return this.#events;
  }

  async waitUntilIdle(): Promise<void> {
    if (this.#pendingEvents.length > 0)
      await new Promise<void>((resolve) => this.#idleCallbacks.push(resolve));
  }

  measureBoard(): Session["board"] {
    return measureBoard(this.#getPart("frame"), this.#getPart("board"));
  }

  #getPart(name: string): Element {
    const part = this.element.shadowRoot?.querySelector(`[part~="${name}"]`);
    if (!part) throw new Error(`<swipe-keyboard> has no CSS part "${name}"`);
    return part;
  }

  #trackPointer({ type, pointerId, pointerType, timeStamp }: PointerEvent): void {
    const t = toEpochMs(timeStamp);
    const start = this.#pointerStartTimes.get(pointerId) ?? t;
    this.pointer = classifyPointer(pointerType);
    this.#liftedContact = type === "pointerup" ? { start, t } : undefined;
    if (type === "pointerdown") this.#pointerStartTimes.set(pointerId, t);
    else this.#pointerStartTimes.delete(pointerId);
  }

  #handleEditStart({ type }: EditDetail): void {
    // A repeating key, or one that a screen reader pressed, has no lifted pointer.
    const now = toEpochMs(performance.now());
    this.#pendingEvents.push({ type, start: now, t: now, ...this.#liftedContact, text: "" });
    this.#liftedContact = undefined;
  }

  #handleSwipe({ points }: SwipeDetail): void {
    const event = this.#pendingEvents.at(-1);
    if (event?.type !== "swipe") return;
    event.data = points.map(({ x, y, t }) => ({ t: toEpochMs(t), x, y }));
    event.start = event.data[0]?.t ?? event.start;
    event.t = event.data.at(-1)?.t ?? event.t;
  }

  #handleEditEnd(): void {
    const event = this.#pendingEvents.shift();
    const field = document.getElementById(transcriptionFieldId);
    if (event && field instanceof HTMLTextAreaElement) {
      // Inputs are applied in the order of touching down, so an earlier one may lift later.
      const t = Math.max(event.t, this.#events.at(-1)?.t ?? 0);
      this.#events.push({ ...event, t, text: field.value });
      this.#recordCandidates();
      this.onChange();
    }
    if (this.#pendingEvents.length === 0)
      for (const callback of this.#idleCallbacks.splice(0)) callback();
  }

  #recordCandidates(): void {
    const event = this.#events.at(-1);
    if (!event || this.#pendingEvents.length > 0) return;
    const bar = this.#getPart("suggestions");
    const { bottom } = bar.getBoundingClientRect();
    // A suggestion that does not fit wraps below the bar, where it is not visible.
    const candidates = [...bar.querySelectorAll('[part~="suggestion"]')]
      .filter((button) => button.getBoundingClientRect().top < bottom)
      .map(({ textContent }) => textContent);
    // The preview of the next swipe also empties the bar.
    if (candidates.length > 0 || this.#pointerStartTimes.size === 0)
      event.candidates = candidates.slice(0, maxCandidateCount);
  }
}
