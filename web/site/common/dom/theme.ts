/** Applies `theme` if it is "light" or "dark", and the system theme otherwise. */
export function applyTheme(theme: unknown): void {
  const explicitTheme = theme === "light" || theme === "dark" ? theme : "";
  document.documentElement.dataset.theme = explicitTheme;
  // The browser colors its toolbars from the theme-color element whose media query matches.
  for (const meta of document.querySelectorAll<HTMLMetaElement>("meta[name=theme-color]")) {
    meta.dataset.media ??= meta.media;
    const { media } = meta.dataset;
    meta.media = explicitTheme === "" ? media : media.includes(explicitTheme) ? "all" : "not all";
  }
}

/** Applies the stored theme, now and whenever another page changes it. */
export function syncThemeWithStorage(): void {
  const applyStoredTheme = () => {
    try {
      applyTheme(JSON.parse(localStorage.getItem("anyswipe.settings") ?? "{}").theme);
    } catch {
      // The page reports storage errors when it loads its settings.
    }
  };
  applyStoredTheme();
  addEventListener("storage", applyStoredTheme);
  addEventListener("pageshow", applyStoredTheme);
}
