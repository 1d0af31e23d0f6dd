import { html, nothing } from "lit-html";
import { ref } from "lit-html/directives/ref.js";

interface FieldOptions {
  onChange(text: string): void;
  /** If set, the input has type "number" and this step. */
  step?: number;
}

/** Sets the input's value, unless it has an uncommitted edit. */
function syncValue(element: Element | undefined, value: string): void {
  if (element instanceof HTMLInputElement && !element.dataset.typing) element.value = value;
}

/** Renders a labeled input that calls `onChange` on Enter or when it loses focus. */
export function renderField(label: string, value: string, { onChange, step }: FieldOptions) {
  const getInput = (event: Event) => event.target as HTMLInputElement;
  return html`
    <label>${label}
      <input class="field" type=${step ? "number" : "text"} step=${step ?? nothing} dir="auto"
        autocomplete="off" autocapitalize="off" spellcheck="false" maxlength="200"
        ${ref((element) => syncValue(element, value))}
        @focus=${(event: Event) => getInput(event).select()}
        @input=${(event: Event) => getInput(event).setAttribute("data-typing", "true")}
        @blur=${(event: Event) => getInput(event).removeAttribute("data-typing")}
        @change=${(event: Event) => {
          getInput(event).removeAttribute("data-typing");
          onChange(getInput(event).value);
        }}>
    </label>`;
}
