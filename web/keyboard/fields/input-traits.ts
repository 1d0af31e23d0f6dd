export type Capitalization = "none" | "sentences" | "words" | "characters";

/** Selects the keys. "number" is for `type="number"`, which accepts a sign and one separator. */
export type InputMode = "text" | "numeric" | "decimal" | "number" | "tel" | "email" | "url";

/** Holds the page's `inputmode` while the keyboard overrides it. A clone of the field keeps it. */
export const originalInputModeAttribute = "data-anyswipe-inputmode";

/** The properties of a text field that determine which typing aids are enabled. */
export interface InputTraits {
  /** A password, PIN, one-time code or card number: its text is never read, shown or spoken. */
  isPassword: boolean;
  /** Nothing typed here is learned or corrected. */
  isPrivate: boolean;
  /** A URL, email address, number or password: no spaces or capitals are added. */
  isVerbatim: boolean;
  inputMode: InputMode;
  allowsCorrection: boolean;
  capitalization: Capitalization;
}

/** Remembered, since a "show password" button changes the `type` of such a field to text. */
const passwordFields = new WeakSet<HTMLElement>();

const capitalsByName: ReadonlyMap<string, Capitalization> = new Map([
  ["off", "none"],
  ["none", "none"],
  ["words", "words"],
  ["characters", "characters"],
]);

/** `pattern` values that allow only digits, such as `[0-9]*` and `\d{4}`. */
const digitPattern = /^\^?(\\d|\[0-9\])([*+]|\{[\d,]+\})?\$?$/;

function resolveInputMode(control: HTMLElement, type: string, autocomplete: string): InputMode {
  const declared = (
    control.getAttribute(originalInputModeAttribute) ?? control.inputMode
  ).toLowerCase();
  if (type === "number" && declared !== "numeric") return "number";
  if (/^(numeric|decimal|tel|email|url)$/.test(declared)) return declared as InputMode;
  if (declared === "text" || declared === "search") return "text";
  if (digitPattern.test(control.getAttribute("pattern") ?? "")) return "numeric";
  if (/\bcc-(number|csc)\b/.test(autocomplete)) return "numeric";
  return (/\b(tel|email|url)\b/.exec(`${type} ${autocomplete}`)?.[0] ?? "text") as InputMode;
}

/** Records a field whose text is masked, by its type or by CSS, before the page can reveal it. */
export function detectMaskedField(control: HTMLElement): void {
  const masking = getComputedStyle(control).getPropertyValue("-webkit-text-security");
  const isPassword = (control as HTMLInputElement).type === "password";
  if (isPassword || (masking && masking !== "none")) passwordFields.add(control);
}

export function classifyInput(control: HTMLElement): InputTraits {
  const getInheritedAttribute = (name: string) =>
    (control.getAttribute(name) || control.closest("form")?.getAttribute(name) || "").toLowerCase();
  const type = control instanceof HTMLInputElement ? control.type : "";
  const autocomplete = getInheritedAttribute("autocomplete");
  const hints = `${type} ${autocomplete}`;
  if (/password|one-time-code|cc-(number|csc)/.test(hints)) passwordFields.add(control);

  const isPassword = passwordFields.has(control);
  const inputMode = resolveInputMode(control, type, autocomplete);
  const isVerbatim =
    isPassword || inputMode !== "text" || /\b(tel|url|email|username)\b/.test(hints);
  const isPrivate = isVerbatim || /\b(off\b|cc-|transaction-)/.test(hints);
  const capitalization = capitalsByName.get(getInheritedAttribute("autocapitalize")) ?? "sentences";
  return {
    isPassword,
    isPrivate,
    isVerbatim,
    inputMode,
    allowsCorrection: !isPrivate && getInheritedAttribute("autocorrect") !== "off",
    capitalization: isVerbatim ? "none" : capitalization,
  };
}
