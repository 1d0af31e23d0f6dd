// The home screen: the donor's swipe counts, and the actions on the donation.
import { html } from "lit-html";
import { when } from "lit-html/directives/when.js";
import type { PageContext } from "../page-context.ts";
import type { StudyController } from "../study/study-controller.ts";
import { getText, type TextKey } from "../texts.ts";
import {
  renderButton,
  renderFooterLinks,
  renderHeading,
  renderResumeButton,
} from "./components.ts";
import { renderSwipesForOtherOperators } from "./earlier-collections.ts";
import { renderLayoutTotals } from "./figures.ts";
import { renderConditionFigures, renderStudyProgress } from "./study-progress.ts";

type Props = Omit<PageContext, "store" | "preferences" | "outbox">;

function renderCountRow(key: TextKey, count: number, button: unknown) {
  return when(
    count,
    () => html`<div class="line"><p>${getText(key, { count })}</p>${button}</div>`,
  );
}

function renderQuotaProgress(count: number, quota: number) {
  return html`<progress max=${quota} value=${count}
    aria-label=${getText("capture_count_quota", { count, quota })}></progress>`;
}

function renderDonatedCount({ donation, study }: Props) {
  const savedCount = donation.listPendingRecords("saved").length;
  const donatedCount = study.collects ? donation.sentCount : savedCount;
  const donatedText = getText(study.collects ? "home_sent" : "home_saved", { count: donatedCount });
  return html`
    <div role="status">
      ${when(donatedCount, () => html`<p class="thanks">${getText("home_thanks")}</p>`)}
      <p class="donated-count">${donatedText}</p>
    </div>
    ${when(study.quota, (quota) => renderQuotaProgress(donation.swipeCount, quota))}`;
}

function renderSummary(props: Props) {
  const { deliveryController, donation, study, studyController, view } = props;
  const draftCount = donation.listDrafts().length;
  const readyCount = donation.listPendingRecords("ready").length;
  const sendNow = () =>
    donation.donor?.hasReceipt ? deliveryController.synchronize() : view.show("receipt");
  const sendButton = when(study.collects, () => renderButton("home_send_now", sendNow));
  const reviewButton = renderButton("capture_review", () => view.show("review"));
  return html`<div class="card summary">
    ${studyController ? renderStudyProgress(studyController.participation) : renderDonatedCount(props)}
    ${renderCountRow("home_waiting", readyCount, sendButton)}
    ${renderCountRow("home_unreviewed", draftCount, reviewButton)}
  </div>`;
}

function renderSaveFileSection(props: Props, isPrimary: boolean) {
  const { deliveryController, documents, donation, view } = props;
  const saveFile = () =>
    donation.donor?.hasReceipt ? deliveryController.saveFile() : view.show("receipt");
  return html`
    <p class="lead">${getText("home_file_hint", { contact: documents.consent.contact })}</p>
    ${renderButton("home_save_file", saveFile, { variant: isPrimary ? "primary" : undefined })}`;
}

function renderStudySection({ study, view }: Props, controller: StudyController) {
  const { participation } = controller;
  const figures = renderConditionFigures(controller);
  if (!participation.nextTrial) return figures;
  const key = view.isBusy ? "study_loading" : "study_continue";
  return html`
    ${figures}
    ${
      controller.canContinue
        ? renderButton(key, () => controller.continueStudy(), { variant: "primary" })
        : html`<p class="notice">${getText("home_closed")}</p>`
    }
    ${when(!study.collects, () => html`<p class="notice">${getText("study_static")}</p>`)}`;
}

function renderContinueButton(props: Props, isPrimary: boolean) {
  const { captureController, donation, study, view } = props;
  if (!donation.canDonateMore) {
    return html`<p class="notice">${getText(study.closed ? "home_closed" : "home_quota")}</p>`;
  }
  const key = view.isBusy ? "setup_choosing" : "home_continue";
  const variant = isPrimary ? "primary" : undefined;
  return renderButton(key, () => captureController.startCapture(), { variant });
}

export function renderHomeScreen(props: Props) {
  const { donation, donorController, layoutHistory, study, studyController, view } = props;
  const canSaveFile = !study.collects && donation.listPendingRecords("ready", "saved").length > 0;
  const mustSaveFile = canSaveFile && donation.listPendingRecords("ready").length > 0;
  return html`<section class="content-column">
    ${renderHeading("home_title")}
    ${renderSummary(props)}
    ${studyController ? renderStudySection(props, studyController) : renderLayoutTotals(layoutHistory.listTotals())}
    ${when(canSaveFile, () => renderSaveFileSection(props, mustSaveFile && !studyController?.canContinue))}
    ${when(!studyController, () => renderContinueButton(props, !mustSaveFile))}
    ${renderSwipesForOtherOperators(props)}
    <div class="card list">
      ${when(!studyController && donation.canDonateMore && donation.hasAgreed, () =>
        renderButton("capture_settings", () => view.show("setup")),
      )}
      ${renderButton("home_receipt", () => view.show("receipt"))}
      ${when(study.collects && donation.hasSwipesOnServer, () =>
        renderButton("home_download", () => donorController.downloadDonation()),
      )}
      ${renderButton("consent_terms", () => donorController.showTerms())}
      ${renderResumeButton(props)}
      ${renderButton("home_next", () => view.openDialog("nextParticipant"))}
      ${renderButton("home_delete", () => view.openDialog("delete"), { variant: "danger" })}
    </div>
    <div class="links">${renderFooterLinks(study)}</div>
  </section>`;
}
