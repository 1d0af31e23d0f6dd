// A line for each condition through its blocks' means, with their 95% intervals.
import { html, nothing, svg } from "lit-html";
import { formatValue, type Metric, type StudyResults } from "./results.ts";
import { createScale, formatTick } from "./scale.ts";

const maxBlockLabelCount = 10;
/** In block widths. It keeps the conditions' intervals from hiding each other. */
const maxSeriesSpread = 0.24;

export function renderLearningCurves(study: StudyResults, metric: Metric) {
  const { summary, blocks: blockCount, conditions } = study;
  const allIntervals = summary.flatMap(({ blocks }) => blocks.map((block) => block[metric.name]));
  // Neither metric can be negative, so an interval is drawn only down to 0.
  const scale = createScale(allIntervals.flatMap(({ mean, high }) => [mean, high]));
  const toY = (value: number) => `${100 * (1 - scale.toFraction(Math.max(value, 0)))}%`;
  const toX = (block: number) => `${(100 * (block - 0.5)) / blockCount}%`;

  const renderSeries = ({ condition, blocks }: StudyResults["summary"][number]) => {
    const offset = maxSeriesSpread * ((condition + 0.5) / conditions.length - 0.5);
    const points = blocks.flatMap(({ block, [metric.name]: { mean, low, high } }) =>
      mean === null ? [] : [{ x: toX(block + offset), mean, low, high }],
    );
    const marks = points.map(({ x, mean, low, high }, index) => {
      const previous = points[index - 1];
      return svg`
        ${low === null || high === null ? nothing : svg`<line class="interval" x1=${x} x2=${x} y1=${toY(low)} y2=${toY(high)} />`}
        ${previous ? svg`<line class="curve" x1=${previous.x} y1=${toY(previous.mean)} x2=${x} y2=${toY(mean)} />` : nothing}
        <circle class="mean" cx=${x} cy=${toY(mean)} r="5" />`;
    });
    return svg`<g data-series=${condition}>${marks}</g>`;
  };
  const renderTick = (tick: number) => svg`
    <line class=${tick === 0 ? "zero" : "grid"} x2="100%" y1=${toY(tick)} y2=${toY(tick)} />
    <text class="value" x="-8" y=${toY(tick)}>${formatTick(tick * metric.displayScale)}${metric.unit}</text>`;
  const labelStep = Math.ceil(blockCount / maxBlockLabelCount);
  const blockLabels = Array.from({ length: blockCount }, (_, index) => index + 1)
    .filter((block) => block % labelStep === 0)
    .map(
      (block) =>
        svg`<text x=${toX(block)} y="100%" dy="18">${blockCount <= 4 ? "Block " : ""}${block}</text>`,
    );
  const description = summary
    .map(({ condition, blocks }) => {
      const means = blocks.map((block) => formatValue(block[metric.name].mean, metric));
      return `${conditions[condition]}: ${means.join(", ")}`;
    })
    .join("; ");
  return html`
    <div class="learning-curves">
      <svg role="img" aria-label="${metric.title} by block. ${description}" height="200">
        ${scale.ticks.map(renderTick)}${blockLabels}${summary.map(renderSeries)}
      </svg>
    </div>
    <ul class="legend">
      ${conditions.map((name, condition) => html`<li data-series=${condition}><bdi>${name}</bdi></li>`)}
    </ul>`;
}
