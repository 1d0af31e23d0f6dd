import { openTools, type Tools } from "anyswipe/tools";

let tools: Tools | undefined;

/** The page's one tools worker, which starts on first use. */
export function getTools(): Tools {
  tools ??= openTools();
  return tools;
}
