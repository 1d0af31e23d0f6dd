// A chart with one row for each mean: its 95% interval, and a dot for each participant.
import { html, nothing, svg } from "lit-html";
import { formatCount } from "../../progress/report-page.ts";
import { formatBounds, type Interval, type Metric } from "./results.ts";
import { createScale, formatTick } from "./scale.ts";

export interface IntervalRow {
  label: unknown;
  /** Selects the color. */
  condition: number;
  interval: Interval;
  meanText: string;
  participantValues: number[];
}

export function renderIntervalChart(rows: IntervalRow[], metric: Metric) {
  const scale = createScale(
    rows.flatMap(({ interval, participantValues }) => [
      interval.low,
      interval.high,
      ...participantValues,
    ]),
  );
  const toX = (value: number) => `${100 * scale.toFraction(value)}%`;
  const gridLines = scale.ticks.map(
    (tick) =>
      svg`<line class=${tick === 0 ? "zero" : "grid"} x1=${toX(tick)} x2=${toX(tick)} y2="100%" />`,
  );
  const renderRow = ({ label, condition, interval, meanText, participantValues }: IntervalRow) => {
    const { mean, low, high, participants } = interval;
    const details = [formatBounds(interval, metric), formatCount(participants, "participant")];
    return html`<li data-series=${condition}>
      <p><span>${label}</span> <b>${meanText}</b></p>
      <p class="note">${details.filter(Boolean).join(" · ")}</p>
      <svg aria-hidden="true" height="34">
        ${gridLines}
        ${participantValues.map((value) => svg`<circle class="participant" cx=${toX(value)} cy="8" r="3.5" />`)}
        ${low === null || high === null ? nothing : svg`<line class="interval" x1=${toX(low)} x2=${toX(high)} y1="22" y2="22" />`}
        ${mean === null ? nothing : svg`<circle class="mean" cx=${toX(mean)} cy="22" r="6" />`}
      </svg>
    </li>`;
  };
  return html`<div class="interval-chart">
    <ul>${rows.map(renderRow)}</ul>
    <svg aria-hidden="true" height="18">
      ${scale.ticks.map((tick) => svg`<text x=${toX(tick)} y="14">${formatTick(tick * metric.displayScale)}${metric.unit}</text>`)}
    </svg>
  </div>`;
}
