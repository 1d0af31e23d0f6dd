// The home screen's account of a participant's progress and figures in a study of layouts.
import { html, nothing } from "lit-html";
import { when } from "lit-html/directives/when.js";
import type { Participation } from "../storage/participation.ts";
import type { StudyController } from "../study/study-controller.ts";
import { getText, type TextKey } from "../texts.ts";
import { formatInteger, formatPercent, renderFigures } from "./figures.ts";

export function renderStudyProgress(participation: Participation) {
  const { schedule, nextTrial } = participation;
  const count = schedule.filter((position) => participation.isCompleted(position)).length;
  const progressText = getText("study_progress", { count, total: schedule.length });
  return html`
    <div role="status">
      ${when(!nextTrial, () => html`<p class="thanks">${getText("study_finished")}</p>`)}
      <p class="donated-count">${progressText}</p>
    </div>
    ${nextTrial ? html`<progress max=${schedule.length} value=${count} aria-label=${progressText}></progress>` : nothing}`;
}

export function renderConditionFigures(controller: StudyController) {
  const { participation } = controller;
  const { task } = participation.design;
  const columnKeys: TextKey[] = ["figures_speed"];
  if (task === "transcription")
    columnKeys.push("transcription_corrected", "transcription_uncorrected");
  const rows = participation.listConditionFigures().map((figures) => ({
    title: controller.getConditionTitle(figures.condition),
    cells: [
      formatInteger(figures.words_per_minute),
      formatPercent(figures.corrected_error_rate),
      formatPercent(figures.uncorrected_error_rate),
    ].slice(0, columnKeys.length),
  }));
  return renderFigures(columnKeys, rows);
}
