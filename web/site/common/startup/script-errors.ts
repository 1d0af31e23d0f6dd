const errorMessage = "Part of this page could not be loaded. Check your connection, and reload it.";

/** Shows an error message if one of the site's scripts fails to load or to parse. */
export function reportScriptLoadErrors(): void {
  let hasFailed = false;
  const onError = ({ target, error, filename }: ErrorEvent) => {
    const isLoadError = target instanceof HTMLScriptElement;
    const url = isLoadError ? target.src : filename;
    hasFailed ||= (isLoadError || error instanceof SyntaxError) && url.includes("/assets/");
  };
  addEventListener("error", onError, { capture: true });
  // Module scripts are deferred, so each has run or failed before this event.
  addEventListener("DOMContentLoaded", () => {
    if (!hasFailed) return;
    const paragraph = document.createElement("p");
    Object.assign(paragraph, {
      className: "error-text",
      role: "alert",
      lang: "en",
      textContent: errorMessage,
    });
    document.querySelector("main")?.prepend(paragraph);
  });
}
