import type { Plugin } from "vite";
import { getRelativeRoot, pages } from "./pages.ts";

function renderHeader(page: string, tagline: string): string {
  const root = getRelativeRoot(page);
  const links = pages.map(({ title, path }) => {
    const current = page === `/${path}index.html` ? ' aria-current="page"' : "";
    return `<a href="${root}${path}"${current}>${title}</a>`;
  });
  return `<header>
      <img src="${root}common/icon.svg" alt="" width="36" height="36">
      <div class="name">
        <h1>Anyswipe</h1>
        <p id="tagline">${tagline}</p>
      </div>
      <nav id="pages" aria-label="Pages">${links.join("")}</nav>
    </header>`;
}

/** Expands each page's `<header>`, which contains only a tagline, with the logo and navigation. */
export function createSharedHeaderPlugin(): Plugin {
  return {
    name: "shared-header",
    transformIndexHtml: {
      order: "pre",
      handler: (html, { path }) =>
        html.replace(/<header>(.*)<\/header>/, (_, tagline) => renderHeader(path, tagline)),
    },
  };
}
