import { html, nothing, render } from "lit-html";
import { requireElement } from "../common/dom/elements.ts";

/** Shows a dismissible notification above the tabs. An empty `headline` clears it. */
export function showNotification(
  headline: string,
  notes: readonly string[] = [],
  undo?: () => void,
): void {
  const notification = html`
    <div class="notification">
      <div>
        <p>${headline}</p>
        <ul class="notes">${notes.map((note) => html`<li>${note}</li>`)}</ul>
      </div>
      ${undo ? html`<button type="button" @click=${undo}>Bring it back</button>` : nothing}
      <button type="button" class="quiet" aria-label="Dismiss" @click=${() => showNotification("")}>✕</button>
    </div>`;
  render(headline ? notification : nothing, requireElement("news", HTMLElement));
}
