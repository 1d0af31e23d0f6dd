export { createDecoder } from "./decoder.ts";
export { languages, usualLayout } from "./languages.ts";
export { layouts, readLayout } from "./layouts.ts";
export type * from "./types.ts";
