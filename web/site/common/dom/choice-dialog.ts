export interface Choice<Value> {
  label: string;
  /** Undefined for the button that cancels. */
  value?: Value;
  style?: "primary" | "quiet" | "erase";
}

/**
 * Shows a modal question. Resolves to the value of the pressed button, and rejects with an
 * AbortError if the user cancels. The primary button, or else the first, has the focus.
 */
export function askChoice<Value>(
  title: string,
  question: string,
  choices: readonly Choice<Value>[],
): Promise<Value> {
  const createElement = <Tag extends keyof HTMLElementTagNameMap>(tag: Tag, properties: object) =>
    Object.assign(document.createElement(tag), properties);
  const dialog = createElement("dialog", { ariaLabel: title, closedBy: "any" });
  const form = createElement("form", { method: "dialog" });
  const actions = createElement("div", { className: "actions" });
  for (const [index, { label, style = "" }] of choices.entries()) {
    const autofocus = style === "primary";
    actions.append(
      createElement("button", { textContent: label, className: style, value: index, autofocus }),
    );
  }
  form.append(
    createElement("h2", { textContent: title }),
    createElement("p", { textContent: question }),
    actions,
  );
  document.body.appendChild(dialog).append(form);
  dialog.showModal();
  return new Promise((resolve, reject) => {
    dialog.onclose = () => {
      dialog.remove();
      const value = dialog.returnValue ? choices[Number(dialog.returnValue)]?.value : undefined;
      if (value !== undefined) resolve(value);
      else reject(new DOMException(`the user canceled the dialog "${title}"`, "AbortError"));
    };
  });
}

export const isCancellation = (error: unknown) =>
  error instanceof DOMException && error.name === "AbortError";
