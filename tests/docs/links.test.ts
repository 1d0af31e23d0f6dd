import assert from "node:assert/strict";
import { existsSync, globSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import GithubSlugger from "github-slugger";
import { rootDirectory } from "../../wasm/package/paths.ts";
import { type Page, pages } from "./manual.ts";

function listAnchors({ tokens }: Page): string[] {
  const slugger = new GithubSlugger();
  return tokens.flatMap((token) => (token.type === "heading" ? [slugger.slug(token.text)] : []));
}

/** Returns the page's relative links, with each `path` relative to the repository root. */
function listRelativeLinks(page: Page) {
  const urls: string[] = page.tokens.flatMap((token) => {
    if (token.type === "link" || token.type === "image") return [token.href];
    return token.type === "html" ? (token.raw.match(/(?<=(?:src|href)=")[^"]+/g) ?? []) : [];
  });
  return urls
    .filter((url) => !URL.canParse(url))
    .map((url) => {
      const [file, anchor] = url.split("#");
      return { url, anchor, path: file ? join(dirname(page.path), file) : page.path };
    });
}

test("every relative link resolves to an existing file and heading", () => {
  const anchors = new Map(pages.map((page) => [page.path, listAnchors(page)]));
  const brokenLinks = pages.flatMap((page) =>
    listRelativeLinks(page)
      .filter(({ path, anchor }) =>
        anchor ? !anchors.get(path)?.includes(anchor) : !existsSync(join(rootDirectory, path)),
      )
      .map(({ url }) => `${page.path}: ${url}`),
  );
  assert.deepEqual(brokenLinks, []);
});

test("the README links to every page", () => {
  const [readme] = pages.filter(({ path }) => path === "README.md");
  assert.ok(readme);
  const linkedPaths = [readme, ...listRelativeLinks(readme)].map(({ path }) => path);
  const unlinkedPaths = pages.map(({ path }) => path).filter((path) => !linkedPaths.includes(path));
  assert.deepEqual(unlinkedPaths, []);
});

test("every source path in the manual exists", () => {
  const sourcePathPattern =
    /^(bench|cli|cmake|collector|core|examples|native|scripts|tests|training|wasm|web)\/[\w./-]*$/;
  const missingPaths = pages.flatMap((page) =>
    page.tokens
      .flatMap((token) => (token.type === "codespan" ? [token.text as string] : []))
      .filter((path) => sourcePathPattern.test(path))
      // An uppercase word is a placeholder for any name.
      .filter(
        (path) => globSync(path.replace(/[A-Z]{2,}/, "*"), { cwd: rootDirectory }).length === 0,
      )
      .map((path) => `${page.path}: ${path}`),
  );
  assert.deepEqual(missingPaths, []);
});
