import { html, nothing, render, type TemplateResult } from "lit-html";
import { describeScriptMismatch } from "../script-notice.ts";
import type { StudioContext } from "../studio-context.ts";
import type { TabContent } from "../tabs.ts";

/** The base class of the analysis tabs. Renders on each state change while it is visible. */
export abstract class AnalysisPanel implements TabContent {
  abstract readonly id: string;
  abstract readonly title: string;
  readonly element = document.createElement("div");
  protected readonly context: StudioContext;
  protected isShown = false;

  constructor(context: StudioContext) {
    this.context = context;
    this.element.className = "analysis";
    context.addEventListener("change", () => this.update());
  }

  onShow(): void {
    this.isShown = true;
    this.update();
  }

  onHide(): void {
    this.isShown = false;
  }

  protected update(): void {
    if (!this.isShown) return;
    const { scriptMismatch } = this;
    const notice = html`<section><p class="caution">${scriptMismatch}</p></section>`;
    render(scriptMismatch ? notice : this.renderContent(), this.element);
  }

  /** A message if the language and the layout have different scripts, and otherwise "". */
  protected get scriptMismatch(): string {
    return describeScriptMismatch(this.context.layout, this.context.language);
  }

  protected abstract renderContent(): TemplateResult;
}

export function renderError(message: string) {
  return message ? html`<p class="error-message" role="alert">${message}</p>` : nothing;
}

/** Renders one entry of a `<dl class="figures">`. */
export function renderMetric(name: string, value: unknown, detail: unknown) {
  return html`<div><dt>${name}</dt><dd class="value">${value}</dd><dd>${detail}</dd></div>`;
}
