import type { Confusion, Score } from "anyswipe/tools";
import { html, nothing, svg } from "lit-html";
import { repeat } from "lit-html/directives/repeat.js";
import {
  formatPolylinePoints,
  type LayoutDiagram,
} from "../../../common/layouts/layout-diagram.ts";
import { formatPercent } from "../format.ts";

const maxListedConfusionCount = 12;

const getConfusionKey = ({ meant, read }: Confusion) => `${meant} ${read}`;

/** Lists the most frequent confusions, and draws `selected`, or else the first, on the diagram. */
export function renderConfusions(
  diagram: LayoutDiagram,
  { confusions }: Score,
  selected: Confusion | undefined,
  onSelect: (confusion: Confusion) => void,
) {
  const displayed = selected ?? confusions[0];
  if (!displayed) return nothing;
  const renderItem = (confusion: Confusion) => html`<li>
    <button type="button" aria-pressed=${getConfusionKey(confusion) === getConfusionKey(displayed)}
      @click=${() => onSelect(confusion)}>
      <span><bdi>${confusion.meant}</bdi>
        <span role="img" aria-label="read as">→</span>
        <bdi>${confusion.read}</bdi></span>
      <small>${formatPercent(confusion.share, 2)}</small>
    </button>
  </li>`;
  return html`<section>
    <h2>Most confusable words</h2>
    <figure>
      ${diagram.render(`The paths of “${displayed.meant}” and “${displayed.read}”`, [
        diagram.renderKeyCaps(),
        renderWordPath(diagram, displayed.meant_keys, "expected", 0.24),
        renderWordPath(diagram, displayed.read_keys, "predicted", 0.06),
        diagram.renderCornerLabels(),
      ])}
      <figcaption>
        <span><i class="swatch expected"></i>meant <b>${displayed.meant}</b></span>
        <span><i class="swatch predicted"></i>read <b>${displayed.read}</b></span>
        <span>a ring marks the start</span>
      </figcaption>
    </figure>
    <ol class="confusions" aria-label="Confusions, with their share of all swipes">
      ${repeat(confusions.slice(0, maxListedConfusionCount), getConfusionKey, renderItem)}
    </ol>
  </section>`;
}

/** Renders a word's path. A different `strokeWidth` per word keeps overlapping paths visible. */
function renderWordPath(
  diagram: LayoutDiagram,
  indices: number[],
  className: string,
  strokeWidth: number,
) {
  const path = indices.flatMap((index) => {
    const key = diagram.layout.keys[index];
    return key ? [diagram.getKeyCenter(key)] : [];
  });
  const [start] = path;
  if (!start) return nothing;
  return svg`<g class="word-path ${className}">
    <polyline points=${formatPolylinePoints(path)} stroke-width=${strokeWidth * diagram.keySize} />
    ${path.map(({ x, y }) => svg`<circle cx=${x} cy=${y} r=${(0.05 + strokeWidth * 0.8) * diagram.keySize} />`)}
    <circle class="start" cx=${start.x} cy=${start.y} r=${0.3 * diagram.keySize}
      stroke-width=${0.05 * diagram.keySize} />
  </g>`;
}

export function renderKeyErrorHeatMap(diagram: LayoutDiagram, { key_blame }: Score) {
  const maxContribution = Math.max(...key_blame);
  if (!(maxContribution > 0)) return nothing;
  const keyContributions = diagram.layout.keys.map((key, index) => ({
    key,
    contribution: key_blame[index] ?? 0,
  }));
  const topKeyLabels = keyContributions
    .filter(({ contribution }) => contribution > 0)
    .sort((a, b) => b.contribution - a.contribution)
    .slice(0, 5)
    .map(({ key, contribution }) => `${key.letter} ${formatPercent(contribution, 0)}`);
  return html`<section>
    <h2>Keys at fault</h2>
    <figure>
      ${diagram.render(`Heat map of the keys at fault. Worst: ${topKeyLabels.join(", ")}`, [
        diagram.renderKeyCaps(),
        keyContributions.map(({ key, contribution }) =>
          diagram.renderKeyCap(key, "heat", contribution / maxContribution),
        ),
        diagram.renderLabels(),
      ])}
      <figcaption>
        <span>Share of the blame for confusions</span>
        <span>0% <i class="swatch ramp"></i> ${formatPercent(maxContribution, 0)}</span>
      </figcaption>
    </figure>
  </section>`;
}
