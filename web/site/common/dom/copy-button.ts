import { copyToClipboard } from "./clipboard.ts";

const messageDurationMs = 2500;

export function setUpCopyButton(
  button: HTMLButtonElement,
  textField: HTMLInputElement | HTMLTextAreaElement,
): void {
  const label = button.textContent;
  button.onclick = async () => {
    button.textContent = (await copyToClipboard(textField.value, textField))
      ? "Copied"
      : "Selected: copy it yourself";
    setTimeout(() => button.replaceChildren(label), messageDurationMs);
  };
}
