import type { Position } from "../../shared/board/keys.ts";

const directions: ReadonlyMap<string, readonly [number, number]> = new Map([
  ["ArrowLeft", [-1, 0]],
  ["ArrowRight", [1, 0]],
  ["ArrowUp", [0, -1]],
  ["ArrowDown", [0, 1]],
]);

function getCenter(element: Element): Position {
  const { x, y, width, height } = element.getBoundingClientRect();
  return { x: x + width / 2, y: y + height / 2 };
}

/** Returns the distance from a point to an element's rectangle along each axis. */
function getDistanceToElement(element: Element, { x, y }: Position): Position {
  const { left, right, top, bottom } = element.getBoundingClientRect();
  return { x: Math.max(left - x, x - right, 0), y: Math.max(top - y, y - bottom, 0) };
}

/** False for an emoji that is scrolled out of view. */
function isInScrollport(button: HTMLElement): boolean {
  if (!button.matches(".emoji") || !button.parentElement) return true;
  const { x, y } = getDistanceToElement(button.parentElement, getCenter(button));
  return x + y === 0;
}

function findMinCostButton(buttons: HTMLElement[], getCost: (button: HTMLElement) => number) {
  const costs = buttons.map(getCost);
  const minCost = Math.min(...costs);
  return Number.isFinite(minCost) ? buttons[costs.indexOf(minCost)] : undefined;
}

/** A roving tabindex: keys and suggestions are one tab stop, and arrow keys move spatially. */
export class KeyFocus {
  readonly #panel: HTMLElement;
  #tabStop: HTMLElement | undefined;

  constructor(panel: HTMLElement) {
    this.#panel = panel;
    panel.addEventListener("keydown", (event) => this.#handleArrowKey(event));
    panel.addEventListener("focusin", ({ target }) => {
      if (target instanceof HTMLElement && target.matches("button:not(.variant)"))
        this.#setTabStop(target);
    });
  }

  get focused(): HTMLElement | undefined {
    const { activeElement } = this.#panel.getRootNode() as ShadowRoot;
    return activeElement instanceof HTMLElement ? activeElement : undefined;
  }

  /** Runs `redraw`. If that removes the focused button, focuses the nearest button instead. */
  preserveFocus(redraw: () => void): void {
    const { focused } = this;
    const focusCenter = focused && getCenter(focused);
    redraw();
    if (focusCenter && !focused.isConnected) {
      findMinCostButton(this.#buttons, (button) =>
        Math.hypot(...Object.values(getDistanceToElement(button, focusCenter))),
      )?.focus();
    }
    if (!this.#tabStop?.isConnected)
      this.#setTabStop(this.#panel.querySelector<HTMLElement>(".key:enabled"));
  }

  /** The focusable buttons, excluding suggestions that have wrapped into the hidden overflow. */
  get #buttons(): HTMLElement[] {
    const words = [...this.#panel.querySelectorAll<HTMLElement>(".suggestion")];
    const visible = words.filter(({ offsetTop }) => offsetTop === words[0]?.offsetTop);
    const others = this.#panel.querySelectorAll<HTMLElement>(
      "button:enabled:not(.suggestion, .variant)",
    );
    return [...visible, ...[...others].filter(isInScrollport)];
  }

  #setTabStop(button: HTMLElement | null): void {
    if (this.#tabStop) this.#tabStop.tabIndex = -1;
    this.#tabStop = button ?? undefined;
    if (button) button.tabIndex = 0;
  }

  #handleArrowKey(event: KeyboardEvent): void {
    const direction = directions.get(event.key);
    if (!direction || !this.focused || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    const [[dx, dy], from] = [direction, getCenter(this.focused)];
    const getCost = (button: HTMLElement) => {
      const gap = getDistanceToElement(button, from);
      const to = getCenter(button);
      const [forwardDistance, lateralDistance] = dx ? [gap.x, gap.y] : [gap.y, gap.x];
      const isAhead = forwardDistance > 1 && (to.x - from.x) * dx + (to.y - from.y) * dy > 0;
      return isAhead ? forwardDistance + 4 * lateralDistance : Number.POSITIVE_INFINITY;
    };
    // The focus scrolls through a list of emoji before it leaves that list.
    const list = this.focused.matches(".emoji") ? this.focused.parentElement?.children : undefined;
    const sibling = findMinCostButton([...(list ?? [])] as HTMLElement[], getCost);
    (sibling ?? findMinCostButton(this.#buttons, getCost))?.focus();
  }
}
