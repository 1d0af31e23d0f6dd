// The screens of a study of layouts: the briefing before each block, and the trial of each phrase.
import { html, nothing } from "lit-html";
import { keyed } from "lit-html/directives/keyed.js";
import { when } from "lit-html/directives/when.js";
import { isTapTask } from "../capture/stroke-validation.ts";
import type { PageContext } from "../page-context.ts";
import { fitsViewport } from "../study/board-size.ts";
import { DonationTrial } from "../study/donation-trial.ts";
import type { ScheduledTrial } from "../study/schedule.ts";
import type { ActiveCondition, StudyController } from "../study/study-controller.ts";
import { TranscriptionKeyboard, transcriptionFieldId } from "../study/transcription-keyboard.ts";
import { maxTranscriptionLength } from "../study/transcription-trial.ts";
import type { Trial } from "../study/trial.ts";
import { getText } from "../texts.ts";
import type { ViewState } from "../view-state.ts";
import { renderPrompt } from "./capture.ts";
import { renderButton, renderError, renderHeading } from "./components.ts";
import { renderQuestions } from "./setup.ts";

function describeBlock({ block, blockCount }: ScheduledTrial): string {
  if (block === 0) return getText("practice_label");
  return getText("study_block", { number: block, count: blockCount });
}

function renderBriefing(
  controller: StudyController,
  { title, board, keyboard }: ActiveCondition,
  view: ViewState,
) {
  const { design, nextTrial } = controller.participation;
  if (!nextTrial) return renderButton("home_title", () => view.show("home"));
  const isTranscription = keyboard instanceof TranscriptionKeyboard;
  const isReady = !isTranscription || keyboard.isReady;
  const hasFailed = isTranscription && keyboard.hasFailed;
  const startButton = hasFailed
    ? renderButton("load_retry", () => location.reload(), { variant: "primary" })
    : renderButton(isReady ? "study_start" : "study_loading", () => controller.startTrial(), {
        variant: "primary",
        disabled: !isReady,
      });
  const rank = { number: nextTrial.conditionRank + 1, count: design.conditions.length };
  const phraseCount = { count: nextTrial.trialCount - nextTrial.trial };
  const isPractice = nextTrial.block === 0;
  return html`
    <div class="content-column form briefing">
      <div>
        <p class="eyebrow">${getText("study_condition", rank)} · <bdi>${title}</bdi></p>
        <h2 tabindex="-1">${describeBlock(nextTrial)}</h2>
      </div>
      ${when(hasFailed, () => renderError(getText("study_keyboard_failed")))}
      <p>${getText(isTranscription ? "transcription_instructions" : "study_instructions")}</p>
      <p class="lead">${getText(isPractice ? "study_practice" : "study_measured", phraseCount)}</p>
      ${when(!fitsViewport(board), () => html`<p class="notice">${getText("study_small_screen")}</p>`)}
      ${renderQuestions(controller.answers, (answers) => controller.updateAnswers(answers))}
    </div>
    <div class="controls">
      ${renderButton("study_break", () => view.show("home"))}
      ${startButton}
    </div>`;
}

function renderDonationTask({ task, config, hint, canFinish }: DonationTrial) {
  const instructionKey = isTapTask(task) ? "capture_tap" : "capture_swipe";
  return html`
    ${renderPrompt(task, config.language)}
    <p class="guidance" role="status" ?data-emphasized=${hint}>
      ${hint || getText(canFinish ? "study_phrase_done" : instructionKey)}
    </p>`;
}

function renderTranscriptionTask(trial: Trial, finishTrial: () => void) {
  const { language } = trial.config;
  // The keyboard's events are synthetic. A trusted one is a hardware key, a paste or dictation.
  const blockOtherInput = (event: Event) => event.isTrusted && event.preventDefault();
  const handleKeyDown = (event: KeyboardEvent) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    finishTrial();
  };
  // A new field for each trial resets the keyboard's context and the browser's undo history.
  const field = html`<textarea id=${transcriptionFieldId} rows="2" lang=${language} dir="auto"
    aria-label=${getText("transcription_field")} placeholder=${getText("transcription_field")}
    maxlength=${maxTranscriptionLength} inputmode="none" autocapitalize="off" spellcheck="false"
    translate="no" @beforeinput=${blockOtherInput} @keydown=${handleKeyDown}></textarea>`;
  return html`
    <p class="words presented" lang=${language} dir="auto" translate="no" tabindex="0">${trial.position.phrase.text}</p>
    ${keyed(trial, field)}`;
}

function renderTrial(controller: StudyController, trial: Trial, view: ViewState) {
  const { position } = trial;
  const finishTrial = () => controller.finishTrial();
  const donationTrial = trial instanceof DonationTrial ? trial : undefined;
  const count = { number: position.trial + 1, count: position.trialCount };
  return html`
    <div class="task">
      <div class="visually-hidden">${renderHeading("study_trial_title")}</div>
      <div class="status-bar">
        <span class="recording" data-on>${describeBlock(position)}</span>
        <span class="count">${getText("study_phrase", count)}</span>
      </div>
      <div class="prompt card">
        ${donationTrial ? renderDonationTask(donationTrial) : renderTranscriptionTask(trial, finishTrial)}
      </div>
    </div>
    <div class="controls">
      ${renderButton("study_break", () => view.show("home"))}
      ${when(donationTrial, (trial) =>
        renderButton("capture_undo", () => trial.undo(), {
          disabled: !trial.canUndo,
          isRepeatable: true,
        }),
      )}
      ${renderButton("study_next", finishTrial, { variant: "primary", disabled: !trial.canFinish })}
    </div>`;
}

/** One template serves both screens, because detaching the keyboard would close its decoder. */
export function renderStudyScreen(props: Pick<PageContext, "studyController" | "view">) {
  const { studyController: controller, view } = props;
  if (!controller?.activeCondition) return nothing;
  const { activeCondition, trial } = controller;
  return html`<section class="keyboard-screen capture study">
    ${trial ? renderTrial(controller, trial, view) : renderBriefing(controller, activeCondition, view)}
    <div class="study-keyboard" ?inert=${!trial}>${activeCondition.keyboard.element}</div>
  </section>`;
}
