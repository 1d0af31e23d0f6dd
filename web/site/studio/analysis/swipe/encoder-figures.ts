import type { Inspection } from "anyswipe/tools";
import { html, svg } from "lit-html";
import {
  formatPolylinePoints,
  type LayoutDiagram,
} from "../../../common/layouts/layout-diagram.ts";

export type InspectedCandidate = Inspection["candidates"][number];

/** Field cells below this value are invisible. They are the majority, so they are not rendered. */
const minVisibleFieldValue = 0.02;

/** Renders the field over the layout, and the path with a dot sized by the gate at each step. */
export function renderFieldFigure(diagram: LayoutDiagram, { field, steps }: Inspection) {
  const cell = diagram.toSvgCoordinates({ x: 1 / field.columns, y: 1 / field.rows });
  const cells = field.values.flatMap((value, index) => {
    if (value < minVisibleFieldValue) return [];
    const [column, row] = [index % field.columns, Math.floor(index / field.columns)];
    return svg`<rect x=${column * cell.x} y=${row * cell.y} width=${cell.x} height=${cell.y}
      fill-opacity=${value} />`;
  });
  const path = steps.map((step) => ({ ...diagram.toSvgCoordinates(step), gate: step.gate }));
  const dots = path.map(
    ({ x, y, gate }) => svg`<circle cx=${x} cy=${y} r=${diagram.keySize * (0.02 + 0.11 * gate)} />`,
  );
  return html`<figure>
    ${diagram.render("The encoder’s field over the board, under the swipe’s path", [
      diagram.renderKeyCaps(),
      svg`<filter id="field-blur" filterUnits="userSpaceOnUse" x="0" y="0"
          width=${diagram.width} height=${diagram.height}>
          <feGaussianBlur stdDeviation="${cell.x / 2} ${cell.y / 2}" />
        </filter>
        <g class="field-cells" filter="url(#field-blur)">${cells}</g>
        <g class="swipe-path"><polyline points=${formatPolylinePoints(path)} />${dots}</g>`,
      diagram.renderCornerLabels(),
    ])}
    <figcaption>
      <span><i class="swatch ramp"></i> the field: where a letter was meant</span>
      <span><i class="swatch dot"></i> the gate: larger where it opened</span>
    </figcaption>
  </figure>`;
}

const chart = { width: 400, top: 22, bottom: 78 };

/** Renders a bar chart of the gate, with the letters of `candidate` above their aligned steps. */
export function renderGateFigure({ steps }: Inspection, candidate: InspectedCandidate | undefined) {
  const stepWidth = chart.width / steps.length;
  const letters = candidate?.letters ?? [];
  const getBarHeight = (gate: number) => Math.max(gate * (chart.bottom - chart.top), 1.5);
  const bars = steps.map(({ gate }, index) => {
    const className = letters.some(({ step }) => step === index) ? "aligned" : "";
    return svg`<rect class=${className} x=${(index + 0.1) * stepWidth} y=${chart.bottom - getBarHeight(gate)}
      width=${0.8 * stepWidth} height=${getBarHeight(gate)} rx="1.5" />`;
  });
  const labels = letters.map(({ letter, step }) => {
    const y = chart.bottom - getBarHeight(steps[step]?.gate ?? 0) - 11;
    return svg`<text class="letter" x=${(step + 0.5) * stepWidth} y=${y} font-size="15">${letter}</text>`;
  });
  const alignmentDescription = letters
    .map(({ letter, step }) => `${letter} at step ${step + 1}`)
    .join(", ");
  return html`<figure>
    <svg class="gate-chart" viewBox="0 0 ${chart.width} ${chart.bottom}" role="img"
      aria-label="The gate over ${steps.length} steps. ${alignmentDescription}">${bars}${labels}</svg>
    <figcaption><span>finger down</span><span>the gate, from 0 to 1</span><span>finger up</span></figcaption>
  </figure>`;
}
