import type { KeyRect, Layout } from "anyswipe";
import { html, svg } from "lit-html";
import { arrangeBoard } from "../../../shared/board/keys.ts";

export interface Position {
  x: number;
  y: number;
}

const width = 400;
const margin = 4;
const keyInset = 1.5;

export function formatPolylinePoints(path: readonly Position[]): string {
  return path.map(({ x, y }) => `${x.toFixed(1)},${y.toFixed(1)}`).join(" ");
}

/** Renders a layout's letter keys as SVG layers, which a figure combines with its own layers. */
export class LayoutDiagram {
  readonly layout: Layout;
  readonly width = width;
  readonly height: number;
  /** The shorter side of the key pitch, in SVG units. Markers and labels are scaled by it. */
  readonly keySize: number;

  constructor(layout: Layout) {
    this.layout = layout;
    this.height = width / arrangeBoard(layout).aspect;
    this.keySize = Math.min(layout.pitch.x * width, layout.pitch.y * this.height);
  }

  /** Converts from the layout's normalized coordinates to SVG coordinates. */
  toSvgCoordinates({ x, y }: Position): Position {
    return { x: x * width, y: y * this.height };
  }

  getKeyCenter({ cx, cy }: KeyRect): Position {
    return this.toSvgCoordinates({ x: cx, y: cy });
  }

  renderKeyCap(key: KeyRect, className = "", opacity = 1) {
    const { x, y } = this.toSvgCoordinates({ x: key.cx - key.rx, y: key.cy - key.ry });
    const size = this.toSvgCoordinates({ x: 2 * key.rx, y: 2 * key.ry });
    return svg`<rect class="cap ${className}" x=${x + keyInset} y=${y + keyInset} rx=${this.keySize / 6}
      width=${Math.max(size.x - 2 * keyInset, 1)} height=${Math.max(size.y - 2 * keyInset, 1)}
      fill-opacity=${opacity} />`;
  }

  renderLabel(key: KeyRect & { letter: string }) {
    const { x, y } = this.getKeyCenter(key);
    const size = Math.min(this.keySize * 0.45, key.rx * width * 1.2, key.ry * this.height * 1.2);
    return svg`<text class="letter" x=${x} y=${y} font-size=${size}>${key.letter}</text>`;
  }

  /** Small labels in each key's corner, which do not obscure paths through the key centers. */
  renderCornerLabels() {
    return this.layout.keys.map((key) => {
      const corner = this.toSvgCoordinates({ x: key.cx - key.rx, y: key.cy - key.ry });
      const size = Math.min(this.keySize * 0.36, key.rx * width, key.ry * this.height);
      return svg`<text class="letter" x=${corner.x + keyInset + 0.5 * size}
        y=${corner.y + keyInset + 0.55 * size} font-size=${size}>${key.letter}</text>`;
    });
  }

  renderKeyCaps(getClassName: (index: number) => string = () => "") {
    return this.layout.keys.map((key, index) => this.renderKeyCap(key, getClassName(index)));
  }

  renderLabels() {
    return this.layout.keys.map((key) => this.renderLabel(key));
  }

  /** Renders the `<svg>` element. `layers` is in bottom-to-top order. */
  render(description: string, layers: unknown[], role: "img" | "group" = "img") {
    const viewBox = `${-margin} ${-margin} ${width + 2 * margin} ${this.height + 2 * margin}`;
    return html`<svg class="layout-diagram" viewBox=${viewBox} role=${role} aria-label=${description}>
      ${layers}
    </svg>`;
  }
}
