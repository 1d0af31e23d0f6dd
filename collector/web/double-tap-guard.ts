/** The default double-click interval of Windows and macOS. Those of Android and iOS are shorter. */
const doubleTapIntervalMs = 500;
/** The distance outside the button within which the second tap is also blocked. */
const marginPx = 8;

/**
 * Covers a tapped button's rectangle with a transparent element for `doubleTapIntervalMs`, so that
 * the second tap of a double tap cannot activate whichever control has moved there.
 */
class DoubleTapGuard {
  readonly #overlay = document.createElement("div");
  #button: HTMLElement | undefined;
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor() {
    this.#overlay.className = "double-tap-guard";
    // The overlay must outlast a press that starts on it, or the click would reach the page.
    this.#overlay.addEventListener("pointerdown", () => this.#restartTimer());
    // Browsers redirect a tap to a nearby control unless the tapped element handles clicks.
    this.#overlay.addEventListener("click", (event) => event.preventDefault());
    document.addEventListener("click", (event) => this.#coverButton(event), { capture: true });
  }

  /** `x` and `y` are viewport coordinates. */
  coversPoint(x: number, y: number): boolean {
    if (!this.#overlay.isConnected) return false;
    const { left, right, top, bottom } = this.#overlay.getBoundingClientRect();
    return left <= x && x <= right && top <= y && y <= bottom;
  }

  /** Call after each render. */
  update(): void {
    if (!this.#button) return;
    // A modal dialog makes everything outside it inert, and an inert element blocks no tap.
    const parent = document.querySelector("dialog[open]") ?? document.body;
    if (this.#button.isConnected && this.#button.hasAttribute("data-repeatable")) {
      this.#overlay.remove();
    } else if (this.#overlay.parentNode !== parent) {
      parent.append(this.#overlay);
    }
  }

  #coverButton({ target, detail }: MouseEvent): void {
    const button = target instanceof Element && target.closest("button");
    // `detail` is 0 for activation by keyboard.
    if (!button || detail === 0) return;
    const { left, top, width, height } = button.getBoundingClientRect();
    Object.assign(this.#overlay.style, {
      left: `${left - marginPx}px`,
      top: `${top - marginPx}px`,
      width: `${width + 2 * marginPx}px`,
      height: `${height + 2 * marginPx}px`,
    });
    this.#button = button;
    this.#restartTimer();
    this.update();
  }

  #restartTimer(): void {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => {
      this.#button = undefined;
      this.#overlay.remove();
    }, doubleTapIntervalMs);
  }
}

export const doubleTapGuard = new DoubleTapGuard();
