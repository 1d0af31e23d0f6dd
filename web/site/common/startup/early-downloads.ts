// Preloads the WebAssembly module and a lexicon before the typing page's modules run. On a slow
// connection this shortens the time to the first decoded word by about 0.5 s.
import { findPreferredLanguage } from "../preferred-language.ts";

/**
 * URLs defined by the build: the WebAssembly module under "core", and lexicons by language code.
 */
declare const siteFiles: Record<string, string>;
/** The URLs of the trimmed ONNX Runtime and the model. */
declare const neuralEngineFiles: string[];

function preloadFile(href: string | undefined): HTMLLinkElement {
  const attributes = { rel: "preload", as: "fetch", crossOrigin: "anonymous", href };
  return document.head.appendChild(Object.assign(document.createElement("link"), attributes));
}

function isFirstVisit(): boolean {
  try {
    return localStorage.getItem("anyswipe.settings") === null;
  } catch {
    return true;
  }
}

// On later visits the files are cached, and the language depends on settings that the page reads.
if (isFirstVisit() && !navigator.serviceWorker?.controller) {
  const language = findPreferredLanguage(Object.keys(siteFiles).filter((key) => key !== "core"));
  preloadFile(siteFiles.core);
  // Any earlier, they would delay the first word. Otherwise they would wait for the lexicon's parsing.
  preloadFile(siteFiles[language]).onload = () => neuralEngineFiles.map(preloadFile);
}
