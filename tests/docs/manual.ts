// Parses the manual into pages and code blocks.
import assert from "node:assert/strict";
import { globSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { marked, type Token } from "marked";
import { rootDirectory } from "../../wasm/package/paths.ts";

export interface Page {
  path: string;
  text: string;
  /** Every Markdown token, including those nested in lists and tables. */
  tokens: Token[];
}

export interface CodeBlock {
  page: string;
  /** Empty for an indented block. */
  language: string;
  code: string;
}

export const pages: Page[] = globSync(["*.md", "{docs,models}/**/*.md"], { cwd: rootDirectory })
  .sort()
  .map((path) => {
    const text = readFileSync(join(rootDirectory, path), "utf8");
    const tokens: Token[] = [];
    marked.walkTokens(marked.lexer(text), (token) => void tokens.push(token));
    return { path, text, tokens };
  });

export const codeBlocks: CodeBlock[] = pages.flatMap(({ path, tokens }) =>
  tokens.flatMap((token) =>
    token.type === "code" ? [{ page: path, language: token.lang ?? "", code: token.text }] : [],
  ),
);

/** Returns the code of the first block on `page` that contains `substring`. */
export function findExample(page: string, substring: string): string {
  const block = codeBlocks.find((block) => block.page === page && block.code.includes(substring));
  assert.ok(block, `${page} has no code block that contains ${substring}`);
  return `${block.code}\n`;
}

export const formatTestTitle = ({ page, code }: CodeBlock) =>
  `${page}: ${code.replace(/\s+/g, " ").slice(0, 70)}`;
