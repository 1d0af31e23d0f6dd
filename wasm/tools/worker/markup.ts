// Parses YAML and XML into trees for js_markup.cpp. The results match those of native/markup.cpp.
import { SaxesParser } from "saxes";
import {
  Composer,
  type CST,
  isAlias,
  isMap,
  isScalar,
  isSeq,
  Lexer,
  LineCounter,
  Parser,
} from "yaml";

interface Branch {
  line: number;
  children: Tree[];
  /** A map's keys, one for each child. */
  names?: string[];
}
type Tree = Branch | { line: number; text: string };

class ParseError {
  readonly kind: "syntax" | "depth" | "size";
  readonly line: number;
  readonly cause: string;

  constructor(kind: ParseError["kind"], line: number, cause = "") {
    this.kind = kind;
    this.line = line;
    this.cause = cause.toWellFormed();
  }
}

type ParsedDocument = { name: string; root: Tree };

// The core enforces the exact limits. These looser ones bound the parser's time and memory.
const maxStackDepth = 80;
const maxLexemeCount = 400_000;

function tokenizeYaml(text: string, lines: LineCounter): CST.Token[] {
  const parser = new Parser(lines.addNewLine);
  const tokens: CST.Token[] = [];
  let lexemeCount = 0;
  lines.addNewLine(0);
  for (const lexeme of new Lexer().lex(text)) {
    tokens.push(...parser.next(lexeme));
    const line = lines.lineStarts.length;
    if (parser.stack.length > maxStackDepth) throw new ParseError("depth", line);
    if (++lexemeCount > maxLexemeCount) throw new ParseError("size", line);
    if (tokens.at(-1)?.type === "error") break;
  }
  return [...tokens, ...parser.end()];
}

function readYaml(text: string): ParsedDocument {
  const lines = new LineCounter();
  const composer = new Composer({ schema: "failsafe", uniqueKeys: false });
  const [document] = composer.compose(tokenizeYaml(text, lines), true, text.length);
  const [error] = document?.errors ?? [];
  if (error) throw new ParseError("syntax", lines.linePos(error.pos[0]).line, error.message);

  const anchors = new Map<string, Tree>();
  const getLineNumber = (node: unknown) =>
    lines.linePos((node as { range?: number[] })?.range?.[0] ?? 0).line;

  function toTree(node: unknown, parentLine: number): Tree {
    const line = getLineNumber(node);
    if (isAlias(node)) {
      const target = anchors.get(node.source);
      if (!target) throw new ParseError("syntax", line, "the referenced anchor is not defined");
      return target;
    }
    if (isScalar(node)) {
      const text = String(node.value ?? "");
      if (!text.isWellFormed())
        throw new ParseError("syntax", line, "an escape stands for no character");
      const isNull = node.type === "PLAIN" && /^(|~|null|Null|NULL)$/.test(text);
      const leaf = isNull ? { line: parentLine, text: "" } : { line, text };
      if (node.anchor) anchors.set(node.anchor, leaf);
      return leaf;
    }
    if (!isMap(node) && !isSeq(node)) return { line: parentLine, text: "" };
    const branch: Branch = { line, children: [] };
    if (node.anchor) anchors.set(node.anchor, branch);
    if (isSeq(node)) {
      branch.children = node.items.map((item) => toTree(item, line));
      return branch;
    }
    branch.names = [];
    for (const { key, value } of node.items) {
      const name = toTree(key, line);
      branch.names.push("text" in name ? name.text : "");
      branch.children.push(toTree(value, name.line));
    }
    return branch;
  }
  return { name: "", root: toTree(document?.contents, 1) };
}

function readXml(text: string): ParsedDocument {
  // A declaration must come first, but pasted text often starts with a blank line.
  const body = text.trimStart();
  const skippedLineCount = text.slice(0, text.length - body.length).split("\n").length - 1;
  const parser = new SaxesParser({ position: false });
  const documentNode: Required<Branch> = { line: 1, names: [], children: [] };
  const openElements = [documentNode];
  let line = 1;

  parser.on("error", ({ message }) => {
    throw new ParseError("syntax", skippedLineCount + parser.line, message.replace(/\.$/, ""));
  });
  parser.on("doctype", (doctype) => {
    if (!doctype.includes("<!ENTITY")) return;
    const firstLine = skippedLineCount + parser.line - doctype.split("\n").length + 1;
    throw new ParseError("syntax", firstLine, "entities of its own are not read");
  });
  parser.on("opentagstart", () => {
    // The parser has read one character past the name, which may have ended the line.
    line = skippedLineCount + parser.line - (parser.column === 0 ? 1 : 0);
  });
  parser.on("opentag", ({ name, attributes }) => {
    const children: Tree[] = Object.values(attributes).map((text) => ({ line, text }));
    const element = { line, names: Object.keys(attributes), children };
    openElements.at(-1)?.names.push(name);
    openElements.at(-1)?.children.push(element);
    if (openElements.push(element) > maxStackDepth) throw new ParseError("depth", line);
  });
  parser.on("closetag", () => openElements.pop());
  parser.write(body).close();
  return { name: documentNode.names[0] ?? "", root: documentNode.children[0] ?? documentNode };
}

/** Returns errors as values, since a JavaScript exception would not unwind the C++ stack. */
function catchParseErrors(read: (text: string) => ParsedDocument) {
  return (text: string): ParsedDocument | ParseError => {
    try {
      return read(text);
    } catch (error) {
      return error instanceof ParseError ? error : new ParseError("syntax", 1, String(error));
    }
  };
}

export const parsers = {
  readYaml: catchParseErrors(readYaml),
  readXml: catchParseErrors(readXml),
};
