import type { Score } from "anyswipe/tools";
import { html, nothing, svg } from "lit-html";
import { formatErrorInterval, formatPercent } from "./format.ts";

export interface ComparedRow {
  title: string;
  score: Score | undefined;
  isHighlighted?: boolean;
  errorMessage?: string;
  remove?(): void;
}

/** Renders a comparison table. Error rates and their intervals are bars on a common scale. */
export function renderScoreTable(name: string, rows: readonly ComparedRow[]) {
  const maxErrorRate = Math.max(0.01, ...rows.map(({ score }) => score?.error_high ?? 0));
  const canRemove = rows.some(({ remove }) => remove);
  const renderRow = ({ title, score, isHighlighted, errorMessage, remove }: ComparedRow) => html`
    <tr class=${isHighlighted ? "highlighted" : ""}>
      <th scope="row"><bdi>${title}</bdi>${score ? renderErrorBar(score, maxErrorRate) : nothing}</th>
      ${score ? renderScoreCells(score) : html`<td colspan="3" class="secondary-text">${errorMessage || "Not yet scored"}</td>`}
      ${canRemove ? html`<td class="end">${remove ? renderRemoveButton(title, remove) : nothing}</td>` : nothing}
    </tr>`;
  return html`<table aria-label=${name}>
    <thead>
      <tr>
        <th scope="col">Layout</th>
        <th scope="col">Errors</th>
        <th scope="col">Travel</th>
        <th scope="col"><abbr title="Estimated words a minute">WPM</abbr></th>
        ${canRemove ? html`<td></td>` : nothing}
      </tr>
    </thead>
    <tbody>${rows.map(renderRow)}</tbody>
  </table>`;
}

function renderScoreCells(score: Score) {
  return html`<td><b>${formatPercent(score.error_rate)}</b><small>${formatErrorInterval(score)}</small></td>
    <td>${score.travel_mm.toFixed(0)}&nbsp;mm</td>
    <td>${score.words_per_minute.toFixed(0)}</td>`;
}

function renderErrorBar({ error_rate, error_low, error_high }: Score, maxErrorRate: number) {
  const toBarPosition = (errorRate: number) => formatPercent(errorRate / maxErrorRate);
  return html`<svg class="error-bar" aria-hidden="true">
    ${svg`<rect width=${toBarPosition(error_rate)} height="8" rx="2" />
      <line x1=${toBarPosition(error_low)} x2=${toBarPosition(error_high)} y1="4" y2="4" />`}
  </svg>`;
}

function renderRemoveButton(title: string, remove: () => void) {
  return html`<button type="button" class="quiet dismiss" aria-label="Stop comparing ${title}"
    @click=${remove}>×</button>`;
}
