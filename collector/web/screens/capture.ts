// The capture screen: the prompt, its controls and the keyboard.
import { html, nothing } from "lit-html";
import { when } from "lit-html/directives/when.js";
import type { CaptureSession } from "../capture/capture-session.ts";
import { isTapTask } from "../capture/stroke-validation.ts";
import type { PageContext } from "../page-context.ts";
import { getTaskWord, type Task } from "../storage/donation.ts";
import { getText } from "../texts.ts";
import { renderButton, renderHeading } from "./components.ts";

type Props = Pick<PageContext, "study" | "donation" | "view" | "captureController">;

export function renderPrompt({ words, index }: Task, language: string) {
  const renderedWords = words.map((word, i) =>
    i === index
      ? html`<mark>${word}</mark> `
      : html`<span class=${i < index ? "done" : nothing}>${word}</span> `,
  );
  return html`<p class="words" lang=${language} dir="auto" tabindex="0">${renderedWords}</p>`;
}

function getGuidanceText(session: CaptureSession): string {
  const { task, outlierSwipe, hint, errorMessage } = session;
  if (!task) return errorMessage || getText("setup_choosing");
  if (outlierSwipe) return getText("capture_far", { word: getTaskWord(task) });
  if (session.isPracticing) return hint || getText("practice_swipe");
  return hint || getText(isTapTask(task) ? "capture_tap" : "capture_swipe");
}

function renderControls({ donation, view }: Props, session: CaptureSession) {
  if (session.isPracticing) {
    return html`<div class="controls equal-width">
      ${renderButton("practice_skip", () => session.endPractice())}
    </div>`;
  }
  if (session.outlierSwipe) {
    return html`<div class="controls equal-width">
      ${renderButton("capture_keep", () => session.acceptOutlier())}
      ${renderButton("capture_retry", () => session.undo(), { variant: "primary" })}
    </div>`;
  }
  const hasDrafts = donation.listDrafts().length > 0;
  const undoOptions = { disabled: !session.canUndo, isRepeatable: true };
  const skipOptions = { disabled: !session.task, isRepeatable: true };
  return html`<div class="controls">
    ${renderButton("capture_undo", () => session.undo(), undoOptions)}
    ${renderButton("capture_skip", () => session.skipWord(), skipOptions)}
    ${renderButton("capture_skip_prompt", () => session.skipPrompt(), skipOptions)}
    ${renderButton("capture_review", () => view.show("review"), {
      variant: "primary",
      disabled: !hasDrafts,
    })}
  </div>`;
}

export function renderCaptureScreen(props: Props) {
  const { captureController, donation, study, view } = props;
  const { session, keyboard } = captureController;
  if (!session) return nothing;
  const { task, isPracticing, isRecording } = session;
  const idleKey = isPracticing ? "practice_label" : "capture_paused";
  const countText = getText(study.quota ? "capture_count_quota" : "capture_count", {
    count: donation.swipeCount,
    quota: study.quota ?? "",
  });
  const retryButton = when(!task && session.errorMessage, () =>
    renderButton("load_retry", () => session.refillQueue()),
  );
  return html`<section class="keyboard-screen capture" ?data-practice=${isPracticing}>
    <div class="task">
      <div class="visually-hidden">${renderHeading("capture_title")}</div>
      <div class="status-bar">
        <span class="recording" ?data-on=${isRecording}>
          ${getText(isRecording ? "capture_recording" : idleKey)}
        </span>
        <span class="count">${countText}</span>
        ${renderButton("capture_settings", () => view.show("setup"), { variant: "quiet" })}
      </div>
      <div class="prompt card">
        ${task ? renderPrompt(task, session.config.language) : nothing}
        <p class="guidance" role="status"
          ?data-emphasized=${session.outlierSwipe || session.hint}>${getGuidanceText(session)}</p>
        ${retryButton}
      </div>
    </div>
    ${renderControls(props, session)}
    ${keyboard.element}
  </section>`;
}
