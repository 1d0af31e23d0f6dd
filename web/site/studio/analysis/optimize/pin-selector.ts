import { nothing, svg } from "lit-html";
import { LayoutDiagram } from "../../../common/layouts/layout-diagram.ts";
import type { StudioContext } from "../../studio-context.ts";

const directions: Record<string, [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/** The keys as checkboxes with a roving tabindex: one tab stop, which the arrow keys move. */
export class PinSelector {
  readonly #context: StudioContext;
  readonly #onChange: () => void;
  #tabStopIndex = 0;

  constructor(context: StudioContext, onChange: () => void) {
    this.#context = context;
    this.#onChange = onChange;
  }

  render() {
    const { layout, pinnedIndices } = this.#context;
    const diagram = new LayoutDiagram(layout);
    const tabStopIndex = Math.min(this.#tabStopIndex, layout.keys.length - 1);
    const keys = layout.keys.map((key, index) => {
      const isPinned = pinnedIndices.has(index);
      const corner = diagram.toSvgCoordinates({ x: key.cx + key.rx, y: key.cy - key.ry });
      const inset = diagram.keySize * 0.22;
      const pin = svg`<circle cx=${corner.x - inset} cy=${corner.y + inset} r=${inset * 0.4} />`;
      return svg`<g role="checkbox" aria-checked=${isPinned} aria-label="Pin ${key.letter}"
        tabindex=${index === tabStopIndex ? 0 : -1} @click=${() => this.#togglePin(index)}
        @keydown=${(event: KeyboardEvent) => this.#handleKeyDown(event, diagram, index)}>
        ${diagram.renderKeyCap(key, isPinned ? "marked" : "")}${diagram.renderLabel(key)}${isPinned ? pin : nothing}
      </g>`;
    });
    return diagram.render("Pinned keys", keys, "group");
  }

  #togglePin(index: number): void {
    const pinnedIndices = new Set(this.#context.pinnedIndices);
    if (!pinnedIndices.delete(index)) pinnedIndices.add(index);
    this.#tabStopIndex = index;
    this.#context.setPinnedIndices(pinnedIndices);
  }

  #handleKeyDown(event: KeyboardEvent, diagram: LayoutDiagram, index: number): void {
    const direction = directions[event.key];
    if (direction) {
      const siblings = (event.currentTarget as SVGElement).parentElement?.querySelectorAll("g");
      this.#tabStopIndex = findNeighborIndex(diagram, index, direction);
      this.#onChange();
      siblings?.[this.#tabStopIndex]?.focus();
    } else if (event.key === " " || event.key === "Enter") {
      this.#togglePin(index);
    } else {
      return;
    }
    event.preventDefault();
  }
}

/** The index of the nearest key in a direction, favoring aligned keys, or `index` if none. */
function findNeighborIndex(
  diagram: LayoutDiagram,
  index: number,
  [dx, dy]: [number, number],
): number {
  const centers = diagram.layout.keys.map((key) => diagram.getKeyCenter(key));
  const from = centers[index] ?? { x: 0, y: 0 };
  let best = { index, cost: Number.POSITIVE_INFINITY };
  for (const [otherIndex, { x, y }] of centers.entries()) {
    const forwardDistance = (x - from.x) * dx + (y - from.y) * dy;
    const cost = forwardDistance + 3 * Math.abs((x - from.x) * dy + (y - from.y) * dx);
    if (forwardDistance > 1 && cost < best.cost) best = { index: otherIndex, cost };
  }
  return best.index;
}
