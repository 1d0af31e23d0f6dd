// The contents of the page's modal dialog, for each value of ViewState.dialog.
import { html, nothing } from "lit-html";
import { when } from "lit-html/directives/when.js";
import { describeErrorCode } from "../error-messages.ts";
import type { PageContext } from "../page-context.ts";
import type { Consent } from "../protocol.ts";
import { getText, type TextKey } from "../texts.ts";
import type { Dialog, ViewState } from "../view-state.ts";
import { renderButton, renderError } from "./components.ts";
import { renderTerms } from "./consent.ts";
import { renderEarlierReceipts } from "./earlier-collections.ts";
import { renderReceipt } from "./receipt.ts";

type Props = Pick<
  PageContext,
  "documents" | "study" | "donation" | "view" | "deliveryController" | "donorController"
>;

const renderTitle = (key: TextKey) => html`<h2 id="dialog-title">${getText(key)}</h2>`;

const renderCloseButton = (view: ViewState, key: TextKey = "cancel") =>
  renderButton(key, () => view.closeDialog(), { variant: "quiet" });

/** Newest first. Consent versions whose displayed terms are identical are listed only once. */
function listAgreedTerms({ documents, donation }: Props): Consent[] {
  const consentsByContent = new Map<string, Consent>();
  for (const id of donation.agreedConsents.reverse()) {
    const consent = documents.findConsent(id);
    if (!consent) continue;
    const { operator, contact, purpose, licence, retention_days, trial, texts } = consent;
    const consentTexts = Object.entries(texts).filter(([key]) => key.startsWith("consent_"));
    const content = [operator, contact, purpose, licence, retention_days, trial, consentTexts];
    consentsByContent.set(JSON.stringify(content), consent);
  }
  return [...consentsByContent.values()];
}

function renderTermsDialog(props: Props) {
  const { documents, study, view } = props;
  // The consent screen asks for agreement to the current terms, whatever was agreed to before.
  const [latest = documents.consent, ...earlier] =
    view.screen === "consent" ? [] : listAgreedTerms(props);
  return html`<form>
    <h2 id="dialog-title" tabindex="-1" autofocus>${getText("consent_terms")}</h2>
    ${renderTerms(study, latest)}
    ${when(earlier.length, () => html`<p class="notice">${getText("consent_changed")}</p>`)}
    ${earlier.map((consent) => renderTerms(study, consent))}
    <div class="actions">${renderCloseButton(view, "close")}</div>
  </form>`;
}

function renderResumeDialog({ donation, donorController, view }: Props) {
  const handleSubmit = (event: Event) => {
    event.preventDefault();
    const input = new FormData(event.target as HTMLFormElement).get("receipt");
    donorController.resumeDonation(String(input));
  };
  // The entered receipt replaces the current one, so the donor gets a last chance to copy it.
  const currentReceipt = when(
    donation.isReceiptInUse && donation.donor?.receipt,
    (receipt) => html`<p>${getText("next_intro")}</p>${renderReceipt(receipt)}`,
  );
  return html`<form @submit=${handleSubmit}>
    ${renderTitle("receipt_enter_title")}
    <p>${getText("receipt_enter_intro")}</p>
    <input name="receipt" class="field" aria-label=${getText("receipt_field")} dir="ltr"
      autocomplete="off" autocapitalize="characters" autocorrect="off" spellcheck="false">
    ${currentReceipt}
    ${renderError(view.errorMessage)}
    <div class="actions">
      ${renderCloseButton(view)}<button class="primary">${getText("receipt_open")}</button>
    </div>
  </form>`;
}

function renderDeleteDialog(props: Props) {
  const { donation, donorController, study, view } = props;
  // On a static host, withdrawing a file requires the receipt, which the device is about to delete.
  const receipt = !study.collects && donation.isReceiptInUse && donation.donor?.receipt;
  const introKey = study.collects ? "delete_intro" : "delete_intro_file";
  const deleteButton = renderButton("delete_confirm", () => donorController.deleteDonation(), {
    variant: "danger",
    disabled: view.isBusy,
  });
  return html`<form>
    ${renderTitle("delete_title")}
    <p>${getText(introKey, { contact: donation.receiptConsent.contact })}</p>
    ${receipt ? renderReceipt(receipt) : nothing}
    ${renderEarlierReceipts(props)}
    ${renderError(view.errorMessage)}
    <div class="actions">${renderCloseButton(view)}${deleteButton}</div>
  </form>`;
}

function renderNextParticipantDialog(props: Props) {
  const { deliveryController, donation, donorController, view } = props;
  const count = donation.unsentCount;
  const rejectionCode = donation.listPendingRecords("refused")[0]?.error;
  const rejectionMessage = rejectionCode ? describeErrorCode(rejectionCode) : "";
  const clearDevice = () => donorController.clearDevice(getText("next_done"));
  const submitSwipes = () => deliveryController.submitUnsentSwipes();
  return html`<form>
    ${renderTitle("next_title")}
    <p>${getText("next_intro")}</p>
    ${when(count, () => html`<p class="error-text">${getText("next_unsent", { count })}</p>`)}
    ${renderError(view.errorMessage || deliveryController.uploadErrorMessage || rejectionMessage)}
    <div class="actions">
      ${renderCloseButton(view)}
      ${
        count > 0
          ? html`${renderButton("next_discard", clearDevice, { variant: "danger" })}
            ${renderButton("next_hand_in", submitSwipes, { variant: "primary" })}`
          : renderButton("next_confirm", clearDevice, { variant: "primary" })
      }
    </div>
  </form>`;
}

const dialogRenderers: Record<Dialog, (props: Props) => unknown> = {
  terms: renderTermsDialog,
  resume: renderResumeDialog,
  delete: renderDeleteDialog,
  nextParticipant: renderNextParticipantDialog,
};

export const renderDialog = (props: Props) =>
  props.view.dialog ? dialogRenderers[props.view.dialog](props) : nothing;
