// The review page's section on a study of layouts. The server computes every mean and interval.
import { html, nothing } from "lit-html";
import { formatCount } from "../../progress/report-page.ts";
import { renderIntervalChart } from "./interval-chart.ts";
import { renderLearningCurves } from "./learning-curves.ts";
import {
  formatDifference,
  formatValue,
  listMetrics,
  type Metric,
  type ParticipantResults,
  type StudyResults,
} from "./results.ts";
import "./results.css";

interface ResultsActions {
  selectMetric(name: Metric["name"]): void;
  downloadCsv(isByBlock: boolean): void;
}

function getValue({ conditions }: ParticipantResults, condition: number, { name }: Metric) {
  return conditions.find((figures) => figures.condition === condition)?.[name] ?? null;
}

function renderMeans({ summary, conditions, participants }: StudyResults, metric: Metric) {
  const rows = summary.map(({ condition, [metric.name]: interval }) => ({
    label: html`<bdi>${conditions[condition]}</bdi>`,
    condition,
    interval,
    meanText: formatValue(interval.mean, metric),
    participantValues: participants.flatMap(
      (results) => getValue(results, condition, metric) ?? [],
    ),
  }));
  return html`<section class="card" aria-label="Means">
    <h4>Means</h4>
    <p class="note">Each small dot is a participant. The bar is the mean’s 95% interval.</p>
    ${renderIntervalChart(rows, metric)}
  </section>`;
}

function renderComparisons(
  { comparisons, conditions, participants }: StudyResults,
  metric: Metric,
) {
  if (comparisons.length === 0) return nothing;
  const rows = comparisons.map(({ baseline, condition, [metric.name]: interval }) => ({
    label: html`<bdi>${conditions[condition]}</bdi> minus <bdi>${conditions[baseline]}</bdi>`,
    condition,
    interval,
    meanText: formatDifference(interval.mean, metric),
    participantValues: participants.flatMap((results) => {
      const value = getValue(results, condition, metric);
      const baselineValue = getValue(results, baseline, metric);
      return value === null || baselineValue === null ? [] : [value - baselineValue];
    }),
  }));
  return html`<section class="card" aria-label="Paired differences">
    <h4>Paired differences</h4>
    <p class="note">
      Within each participant. A 95% interval that includes 0 does not show a difference.
    </p>
    ${renderIntervalChart(rows, metric)}
  </section>`;
}

function renderParticipants(study: StudyResults, metric: Metric) {
  const renderRow = (results: ParticipantResults) => html`<tr>
    <th scope="row">${results.participant}</th>
    <td class="number">${results.order + 1}</td>
    <td class="number">${results.conditions.reduce((sum, { phrases }) => sum + phrases, 0)}</td>
    ${study.conditions.map((_, condition) => html`<td class="number">${formatValue(getValue(results, condition, metric), metric)}</td>`)}
  </tr>`;
  const renderOrder = ({ conditions, participants }: StudyResults["orders"][number]) => html`<li>
    ${conditions.map((condition, index) => html`${index > 0 ? ", " : ""}<bdi>${study.conditions[condition]}</bdi>`)}:
    ${formatCount(participants, "participant")}
  </li>`;
  return html`<details class="card participants">
    <summary>Participants and orders</summary>
    <ol class="note">${study.orders.map(renderOrder)}</ol>
    <div tabindex="0" role="group" aria-label="${metric.title} by participant"><table>
      <thead><tr>
        <th>Participant</th><th class="number">Order</th><th class="number">Phrases</th>
        ${study.conditions.map((name) => html`<th class="number"><bdi>${name}</bdi></th>`)}
      </tr></thead>
      <tbody>${study.participants.map(renderRow)}</tbody>
    </table></div>
  </details>`;
}

function describeStudy({ task, participants, blocks, phrases }: StudyResults): string {
  const flaggedCount = participants
    .flatMap(({ conditions }) => conditions)
    .reduce((sum, { flagged_phrases }) => sum + flagged_phrases, 0);
  const flagNote = ` Flagged sessions have ${formatCount(flaggedCount, "phrase")}, which count unless you exclude them.`;
  return `${formatCount(participants.length, "participant")} in the ${task} task, with ${formatCount(blocks, "block")} of ${formatCount(phrases, "phrase")} on each layout.${flaggedCount > 0 ? flagNote : ""}`;
}

function renderStudy(study: StudyResults, metricName: Metric["name"], actions: ResultsActions) {
  if (study.participants.length === 0)
    return html`<p class="card">No participant has finished a measured phrase yet.</p>`;
  const metrics = listMetrics(study);
  const metric = metrics.find(({ name }) => name === metricName) ?? metrics[0];
  const metricButtons = metrics.map(
    ({ name, title }) => html`<button type="button" aria-pressed=${name === metric.name}
      @click=${() => actions.selectMetric(name)}>${title}</button>`,
  );
  return html`
    <p class="note">${describeStudy(study)}</p>
    <div class="filters" role="group" aria-label="Metric">${metricButtons}</div>
    <div class="charts">
      ${renderMeans(study, metric)}
      ${renderComparisons(study, metric)}
      <section class="card curves" aria-label="Learning curves">
        <h4>Learning curves</h4>
        <p class="note">The mean of each block, with its 95% interval.</p>
        ${renderLearningCurves(study, metric)}
      </section>
    </div>
    ${renderParticipants(study, metric)}`;
}

/** `studies` has one entry for each design that the study file has had. */
export function renderResults(
  studies: StudyResults[],
  metricName: Metric["name"],
  actions: ResultsActions,
) {
  if (studies.length === 0) return nothing;
  const sections = studies.map(
    (study, index) => html`
      <h3>${index === 0 ? "Results" : `Results of an earlier design (${study.design.slice(0, 8)})`}</h3>
      ${renderStudy(study, metricName, actions)}`,
  );
  return html`<div class="results">
    ${sections}
    <div class="filters">
      <button type="button" @click=${() => actions.downloadCsv(false)}>Download CSV</button>
      <button type="button" @click=${() => actions.downloadCsv(true)}>Download CSV by block</button>
    </div>
    <h3>Sessions</h3>
  </div>`;
}
