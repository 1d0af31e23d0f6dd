// The receipt screen, which the donor must confirm before the first swipes are submitted.
import { html } from "lit-html";
import { when } from "lit-html/directives/when.js";
import { copyToClipboard } from "../../../web/site/common/dom/clipboard.ts";
import { downloadTextFile } from "../../../web/site/common/dom/download.ts";
import { requireElement } from "../../../web/site/common/dom/elements.ts";
import { siteRoot } from "../api.ts";
import type { PageContext } from "../page-context.ts";
import type { Consent } from "../protocol.ts";
import { formatReceipt } from "../receipt.ts";
import { getText } from "../texts.ts";
import { renderButton, renderHeading, renderResumeButton } from "./components.ts";

type Props = Pick<PageContext, "study" | "donation" | "view" | "deliveryController">;

export const renderReceipt = (receipt: string) =>
  html`<div class="receipt" dir="ltr" translate="no">${formatReceipt(receipt)}</div>`;

/** The receipt with the operator's details and this page's URL. */
export function createReceiptFileText(receipt: string, { operator, contact }: Consent): string {
  const address = new URL("donate/", siteRoot).href;
  return getText("receipt_text", { operator, contact, address, receipt: formatReceipt(receipt) });
}

export function renderReceiptScreen({ deliveryController, donation, study, view }: Props) {
  const receipt = donation.donor?.receipt ?? "";
  const fileText = createReceiptFileText(receipt, donation.receiptConsent);
  const copyReceipt = async () => {
    const isCopied = await copyToClipboard(
      formatReceipt(receipt),
      requireElement("receipt", HTMLElement),
    );
    view.showStatus(getText(isCopied ? "receipt_copied" : "receipt_copy_failed"));
  };
  const downloadReceipt = () => downloadTextFile(fileText, "anyswipe receipt", ".txt");
  const confirmReceipt = () => deliveryController.confirmReceipt();
  return html`<section class="content-column">
    ${renderHeading("receipt_title")}
    <p class="lead">${getText(study.collects ? "receipt_intro" : "receipt_intro_file")}</p>
    <div class="card receipt-card">
      <div id="receipt">${renderReceipt(receipt)}</div>
      <div class="controls equal-width">
        ${renderButton("receipt_copy", copyReceipt)}
        ${renderButton("receipt_download", downloadReceipt)}
      </div>
      <p class="guidance" role="status">${view.statusMessage}</p>
    </div>
    ${renderButton("receipt_continue", confirmReceipt, { variant: "primary" })}
    ${when(study.design && !donation.donor?.hasReceipt, () => html`<div class="links">${renderResumeButton({ study, view })}</div>`)}
  </section>`;
}
