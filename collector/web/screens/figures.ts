// The tables of the donor's own figures.
import { html, nothing } from "lit-html";
import type { LayoutTotals } from "../storage/layout-history.ts";
import { getText, type TextKey } from "../texts.ts";

export interface FigureRow {
  title: string;
  /** One for each column. */
  cells: string[];
}

const formatNumber = (value: number | null, options: Intl.NumberFormatOptions) =>
  value !== null && Number.isFinite(value) ? value.toLocaleString(getText("lang"), options) : "–";

export const formatInteger = (value: number | null) =>
  formatNumber(value, { maximumFractionDigits: 0 });

export const formatPercent = (fraction: number | null) =>
  formatNumber(fraction, { style: "percent", maximumSignificantDigits: 2 });

export function renderFigures(columnKeys: TextKey[], rows: FigureRow[]) {
  if (rows.length === 0) return nothing;
  const renderRow = ({ title, cells }: FigureRow) => html`<tr>
    <th scope="row"><bdi>${title}</bdi></th>${cells.map((cell) => html`<td>${cell}</td>`)}
  </tr>`;
  return html`<div class="card figures"><table>
    <caption>${getText("figures_title")}</caption>
    <thead><tr>
      ${["figures_layout" as const, ...columnKeys].map((key) => html`<th scope="col">${getText(key)}</th>`)}
    </tr></thead>
    <tbody>${rows.map(renderRow)}</tbody>
  </table></div>`;
}

export function renderLayoutTotals(allTotals: LayoutTotals[]) {
  const rows = allTotals.map(({ title, wordCount, outlierCount, promptCount, speedSum }) => ({
    title,
    cells: [
      formatInteger(wordCount),
      formatInteger(speedSum / promptCount),
      formatPercent(1 - outlierCount / wordCount),
    ],
  }));
  return renderFigures(["figures_words", "figures_speed", "figures_close"], rows);
}
