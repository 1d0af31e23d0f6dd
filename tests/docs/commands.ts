// Identifies the manual's shell commands, and those that the tests do not run.
import { type CodeBlock, codeBlocks } from "./manual.ts";

const skippedCommands: [command: RegExp, reason: string][] = [
  [/^\.\/run\b/, "it builds, benchmarks, trains or runs this test suite"],
  [/^\S*anyswipe .*[[…]/, "it is a usage synopsis"],
  [/^\S*anyswipe serve\b/, "it does not exit; tests/collector/server/test_serve.py runs it"],
  [/^export /, "it sets a machine-specific path"],
  [/^cmake (--install|-S examples|--build \/tmp)/, "tests/package/test_install.py runs it"],
  [/^(cmake --build --preset|build\/bin\/anyswipe_tests)/, "./run test runs it"],
  [/^PYTHONPATH=training python -m anyswipe_training\.lexicon /, "./run build runs it"],
  [/^PYTHONPATH=\S+ python -m anyswipe_training\.context/, "it needs the running text"],
  [/^(sqlite3|cp) DATA\//, "it needs the operator's data directory"],
];

export const findSkipReason = (command: string) =>
  skippedCommands.find(([pattern]) => pattern.test(command))?.[1];

const isCommand = (line: string) => /^(anyswipe|build\/bin\/anyswipe|printf|cp) /.test(line);

/** Splits `code` into commands. An indented line continues the previous command. */
const splitCommands = (code: string) => code.replace(/\\?\n +/g, " ").split(/\n+/);

export const isShellBlock = ({ language, code }: CodeBlock) =>
  ["", "sh"].includes(language) &&
  splitCommands(code).every((line) => isCommand(line) || findSkipReason(line));

/** Every shell command in the manual, each as a separate block. */
export const commands: CodeBlock[] = codeBlocks
  .filter(isShellBlock)
  .flatMap((block) => splitCommands(block.code).map((code) => ({ ...block, code })));
