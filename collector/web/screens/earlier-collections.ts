// Renders the swipes and receipts that this device has from earlier collections at the same URL.
import { html } from "lit-html";
import { when } from "lit-html/directives/when.js";
import type { PageContext } from "../page-context.ts";
import type { Consent } from "../protocol.ts";
import { hasSameOperator, type StudyDocumentCache } from "../storage/study-document-cache.ts";
import { getText } from "../texts.ts";
import { renderButton } from "./components.ts";
import { createReceiptFileText } from "./receipt.ts";

/** The last consent of each operator among `consentIds`. */
function listOperators(documents: StudyDocumentCache, consentIds: string[]): Consent[] {
  const consents = consentIds.flatMap((id) => documents.findConsent(id) ?? []);
  return consents.filter(
    (consent, index) => !consents.slice(index + 1).some((other) => hasSameOperator(consent, other)),
  );
}

/** Swipes that the current study must not receive, offered as one file for each operator. */
export function renderSwipesForOtherOperators(
  props: Pick<PageContext, "documents" | "donation" | "deliveryController">,
) {
  const { deliveryController, documents, donation } = props;
  const allSwipes = donation.listRecordsForOtherOperators();
  const consentIds = [...new Set(allSwipes.map(({ session }) => session.consent))];
  const renderCount = (key: "home_waiting" | "home_saved", count: number) =>
    when(count, () => html`<p>${getText(key, { count })}</p>`);
  return listOperators(documents, consentIds).map((consent) => {
    const { operator, contact } = consent;
    const swipes = allSwipes.filter(({ session }) =>
      hasSameOperator(documents.findConsent(session.consent) ?? documents.consent, consent),
    );
    const savedCount = swipes.filter(({ stage }) => stage === "saved").length;
    return html`<div class="card summary">
      <div>
        <h3>${operator}</h3>
        ${renderCount("home_waiting", swipes.length - savedCount)}
        ${renderCount("home_saved", savedCount)}
      </div>
      <p class="lead">${getText("home_file_hint", { contact })}</p>
      ${renderButton("home_save_file", () => deliveryController.saveFile(swipes))}
    </div>`;
  });
}

/** A deletion does not affect earlier collections, so the donor must copy the receipt for them. */
export function renderEarlierReceipts(props: Pick<PageContext, "documents" | "donation">) {
  const { documents, donation } = props;
  const { receipt = "", absentConsents = [] } = donation.donor ?? {};
  const consentIds = absentConsents.filter((id) => id !== documents.study.consent);
  return listOperators(documents, consentIds).map((consent) => {
    const receiptText = createReceiptFileText(receipt, consent).trim();
    return html`<p class="notice earlier-receipt">${receiptText}</p>`;
  });
}
