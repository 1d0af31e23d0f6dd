import type { SwipeKeyboard } from "anyswipe/keyboard";
import { isRightToLeft } from "../common/languages.ts";
import { loadSettings, saveSettings } from "../common/storage/settings.ts";

const greetings: Record<string, string> = {
  ar: "مرحبا",
  bg: "здравей",
  bn: "আমরা",
  ca: "hola",
  cs: "ahoj",
  da: "hej",
  de: "danke",
  el: "καλημέρα",
  en: "hello",
  es: "hola",
  fa: "سلام",
  fi: "kiitos",
  fil: "salamat",
  fr: "bonjour",
  he: "שלום",
  hi: "भारत",
  hu: "szia",
  id: "halo",
  is: "takk",
  it: "ciao",
  ko: "사랑",
  lt: "labas",
  lv: "sveiki",
  mk: "здраво",
  ms: "selamat",
  nb: "hei",
  nl: "hallo",
  pl: "witaj",
  pt: "obrigado",
  ro: "salut",
  ru: "привет",
  sh: "hvala",
  sk: "ahoj",
  sl: "hvala",
  sv: "hej",
  ta: "நன்றி",
  tr: "merhaba",
  uk: "привіт",
  ur: "سلام",
  vi: "chào",
};

function formatInstruction(word: string | undefined): string {
  const action = matchMedia("(pointer: coarse)").matches ? "Slide a finger" : "Drag the mouse";
  return `${action} over the letters of ${word ? `“${word}”` : "a word"}, then let go.`;
}

/**
 * Shows swiping instructions as the placeholder, and a demonstration until the user's first swipe.
 * Returns a function that updates both. Call it when the language may have changed.
 */
export function setUpOnboarding(
  keyboard: SwipeKeyboard,
  textArea: HTMLTextAreaElement,
): () => void {
  let hasInteracted = loadSettings().hasSwiped === "yes";
  keyboard.addEventListener("pointerdown", () => {
    hasInteracted = true;
  });
  keyboard.addEventListener("swipe", () => saveSettings({ hasSwiped: "yes" }), { once: true });

  return () => {
    const language = keyboard.currentLanguage;
    const word = greetings[language];
    // With "auto", the first letter sets the direction, which also works for user word lists.
    textArea.dir = isRightToLeft(language) ? "rtl" : "auto";
    textArea.lang = word ? language : "";
    textArea.placeholder = formatInstruction(word);
    if (word && !hasInteracted) keyboard.demonstrate(word);
    else keyboard.stopDemonstration();
  };
}
