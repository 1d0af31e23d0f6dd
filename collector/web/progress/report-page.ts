// Code shared by the progress and review pages. Both are two directories below the site's root.
import { html, nothing } from "lit-html";
import { getLanguageName } from "../../../web/shared/language-name.ts";
import "./report-page.css";

export const siteRoot = "../../";

/** Whether the site is served without a collector. False if the server is unreachable. */
export async function isStaticHost(): Promise<boolean> {
  try {
    const response = await fetch(`${siteRoot}donate/study.json`, {
      cache: "no-cache",
      signal: AbortSignal.timeout(10_000),
    });
    return response.status === 404 || (await response.json()).collects === false;
  } catch {
    return false;
  }
}

export function formatNumber(value: number): string {
  return value.toLocaleString("en");
}

/** For example "1 swipe" or "1,200 swipes". */
export function formatCount(value: number, noun: string): string {
  return `${formatNumber(value)} ${noun}${value === 1 ? "" : "s"}`;
}

export const formatLanguage = (tag: string) => getLanguageName(tag, "en", "Another language");

export function renderError(message: string) {
  return message ? html`<p class="error-text" role="alert">${message}</p>` : nothing;
}
