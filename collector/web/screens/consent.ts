// The consent screen: a summary of the study's terms, and the agreement form.
import { html } from "lit-html";
import { when } from "lit-html/directives/when.js";
import { estimateDurationMinutes } from "../duration-estimate.ts";
import type { PageContext } from "../page-context.ts";
import type { Consent, Study } from "../protocol.ts";
import { getText, isTranslated, type TextKey } from "../texts.ts";
import {
  renderButton,
  renderFooterLinks,
  renderHeading,
  renderResumeButton,
} from "./components.ts";

type Props = Pick<
  PageContext,
  "documents" | "study" | "donation" | "view" | "donorController" | "studyController"
>;

const summaryKeys = ["consent_short_data", "consent_short_withdraw"] as const;

const introKeys = {
  donation: "study_consent_intro",
  transcription: "transcription_consent_intro",
} as const;

/** Uses the wording stored in `consent`, which may be older than the page's. */
export function renderTerms(study: Study, consent: Consent) {
  const { operator, contact, purpose, licence, retention_days: days } = consent;
  const values = { operator, contact, purpose, licence, days: days ?? "" };
  const getConsentText = (key: TextKey) => getText(key, values, consent.texts);
  const renderTerm = (titleKey: TextKey, bodyKey: TextKey) =>
    html`<dt>${getConsentText(titleKey)}</dt><dd>${getConsentText(bodyKey)}</dd>`;
  const renderLinkingTerm = () => html`
    ${renderTerm("study_consent_title", "study_consent_linked")}
    <dd>${getConsentText("study_consent_details")}</dd>
    ${when(!study.collects, () => html`<dd>${getConsentText("study_static")}</dd>`)}`;
  const retentionKey = days ? "consent_retention" : "consent_retention_none";
  const withdrawalKey = study.collects ? "consent_withdraw" : "consent_withdraw_file";
  return html`
    ${when(consent.trial, () => html`<p class="notice">${getConsentText("consent_trial")}</p>`)}
    <dl class="terms card" lang=${getConsentText("lang")} dir=${getConsentText("dir")}>
      ${renderTerm("consent_who_title", "consent_who")}
      ${renderTerm("consent_purpose_title", "consent_purpose")}
      ${renderTerm("consent_kept_title", "consent_kept")}
      ${when(consent.design?.task === "transcription", () => html`<dd>${getConsentText("transcription_consent_kept")}</dd>`)}
      ${when(consent.linked, renderLinkingTerm)}
      ${renderTerm("consent_licence_title", "consent_licence")}
      ${renderTerm("consent_retention_title", retentionKey)}
      ${renderTerm("consent_withdraw_title", withdrawalKey)}
      <dd><strong>${getConsentText("consent_recall")}</strong></dd>
    </dl>`;
}

/** The essentials of the terms, which fit on a small phone together with the agreement form. */
function renderSummary({ documents: { consent }, study }: Props) {
  const { operator, contact, licence } = consent;
  const timeKey = study.quota || study.design ? "consent_time" : "consent_time_open";
  return html`
  ${when(consent.trial, () => html`<p class="notice">${getText("consent_trial")}</p>`)}
  <ul class="consent-summary card">
    <li><strong>${getText(timeKey, { minutes: estimateDurationMinutes(study) })}</strong></li>
    <li>${getText("consent_who", { operator, contact })}</li>
    <li>${getText("consent_short_data", { licence })}</li>
    ${when(study.design?.task === "transcription", () => html`<li>${getText("transcription_consent_kept")}</li>`)}
    ${when(consent.linked, () => html`<li>${getText("study_consent_linked")}</li>`)}
    <li>${getText("consent_short_withdraw")}</li>
  </ul>`;
}

function renderAgreement(props: Props) {
  const { documents, donation, donorController, study, view } = props;
  const handleSubmit = (event: Event) => {
    event.preventDefault();
    donorController.acceptConsent();
  };
  // The browser's validation message for an unchecked box would not be in the study's language.
  const updateSubmitButton = ({ target }: Event) => {
    const checkbox = target as HTMLInputElement;
    checkbox.form?.querySelector(".primary")?.toggleAttribute("disabled", !checkbox.checked);
  };
  const lastConsentId = donation.agreedConsents.at(-1);
  // An older translation has the terms but no summary, which the donor might not read in English.
  const lacksSummary = isTranslated("consent_kept") && !summaryKeys.every(isTranslated);
  const hasConsentChanged = lastConsentId && lastConsentId !== study.consent;
  return html`
    <p class="lead">${getText(study.design ? introKeys[study.design.task] : "consent_intro")}</p>
    ${when(hasConsentChanged, () => html`<p class="notice">${getText("consent_changed")}</p>`)}
    ${lacksSummary ? renderTerms(study, documents.consent) : renderSummary(props)}
    <form class="agreement" @submit=${handleSubmit}>
      <label>
        <input type="checkbox" required autocomplete="off" @change=${updateSubmitButton}>
        ${getText("consent_check", { age: documents.consent.minimum_age })}
      </label>
      <div class="controls">
        ${renderButton("consent_full", () => view.openDialog("terms"))}
        <button class="primary" disabled>${getText("consent_agree")}</button>
      </div>
    </form>`;
}

export function renderConsentScreen(props: Props) {
  const { donation, study, studyController, view } = props;
  const isClosed = study.closed && !studyController?.canContinue;
  return html`<section class="content-column consent">
    ${renderHeading("consent_title")}
    ${isClosed ? html`<p class="notice">${getText("home_closed")}</p>` : renderAgreement(props)}
    <div class="links">
      ${when(donation.donor, () => renderButton("home_title", () => view.show("home")))}
      ${renderResumeButton(props)}
      ${renderFooterLinks(study)}
    </div>
  </section>`;
}
