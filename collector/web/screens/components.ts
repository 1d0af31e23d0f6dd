// Template fragments that several screens share.
import { html, nothing } from "lit-html";
import { when } from "lit-html/directives/when.js";
import type { PageContext } from "../page-context.ts";
import type { Study } from "../protocol.ts";
import { getText, type TextKey } from "../texts.ts";

interface ButtonOptions {
  variant?: "primary" | "quiet" | "danger";
  disabled?: boolean;
  /** The values of the placeholders in the button's text. */
  values?: Record<string, string | number>;
  /** Distinguishes buttons that have the same visible text. */
  ariaLabel?: string;
  /** Whether rapid taps are deliberate, as on Undo, and so exempt from the double-tap guard. */
  isRepeatable?: boolean;
}

export function renderButton(key: TextKey, onClick: () => unknown, options: ButtonOptions = {}) {
  const { variant, disabled, values, ariaLabel, isRepeatable } = options;
  return html`<button type="button" class=${variant ?? nothing} ?disabled=${disabled}
    ?data-repeatable=${isRepeatable} aria-label=${ariaLabel ?? nothing}
    @click=${() => onClick()}>${getText(key, values)}</button>`;
}

/** The heading receives the focus when its screen opens. */
export const renderHeading = (key: TextKey) => html`<h2 tabindex="-1">${getText(key)}</h2>`;

export const renderError = (message: string) =>
  html`<p class="error-text" role="alert">${message}</p>`;

/**
 * Opens the dialog for entering a receipt. It is omitted on a static host, which has no donations.
 */
export const renderResumeButton = ({ study, view }: Pick<PageContext, "study" | "view">) =>
  when(study.collects, () => renderButton("receipt_have", () => view.openDialog("resume")));

export const renderFooterLinks = (study: Study) => html`
  ${when(study.collects, () => html`<a href="progress/">${getText("page_progress")}</a>`)}
  <a href="../notices.txt" target="_blank" rel="license">${getText("page_licences")}</a>`;
