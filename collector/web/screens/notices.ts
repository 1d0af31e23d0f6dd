// The errors and status messages that appear above every screen.
import { html } from "lit-html";
import { when } from "lit-html/directives/when.js";
import { describeErrorCode, describeStorageError } from "../error-messages.ts";
import type { PageContext } from "../page-context.ts";
import { getText } from "../texts.ts";
import { renderButton } from "./components.ts";

type Props = Pick<PageContext, "store" | "donation" | "view" | "deliveryController">;

const renderNotice = (message: unknown) =>
  when(message, () => html`<p class="notice">${message}</p>`);

const renderWarning = (message: unknown) =>
  when(message, () => html`<p class="notice warning">${message}</p>`);

/** One warning for each error code. */
function renderRejectedSwipes({ deliveryController, donation }: Props) {
  const rejectedSwipes = donation.listPendingRecords("refused");
  return [...new Set(rejectedSwipes.map(({ error }) => error))].map((code = "") => {
    const swipes = rejectedSwipes.filter(({ error }) => error === code);
    return html`<div class="notice warning">
      <p>${getText("refused", { count: swipes.length, reason: describeErrorCode(code) })}</p>
      <div class="controls equal-width">
        ${renderButton("refused_dismiss", () => donation.removeRecords(swipes))}
        ${renderButton("refused_retry", () => deliveryController.retryRejectedSwipes(swipes))}
      </div>
    </div>`;
  });
}

/** Omits a message that the open dialog, or the setup or receipt screen, displays itself. */
export function renderNotices(props: Props) {
  const { deliveryController, donation, store, view } = props;
  // Nothing is written before consent, so only a corrupt earlier donation is then worth reporting.
  const isStorageRelevant = donation.donor || store.error === "corrupt";
  // A failed upload is retried, and must not distract from a timed phrase.
  const isInStudyBlock = view.screen === "briefing" || view.screen === "trial";
  return html`<div class="notices">
    <div role="alert">
      ${renderWarning(isStorageRelevant && store.error && describeStorageError(store.error))}
      ${renderWarning(!view.dialog && view.screen !== "setup" && view.errorMessage)}
      ${renderRejectedSwipes(props)}
    </div>
    <div role="status">
      ${renderNotice(!isInStudyBlock && deliveryController.uploadErrorMessage)}
      ${renderNotice(view.screen !== "receipt" && view.statusMessage)}
    </div>
  </div>`;
}
