// The package's size limits, for pages that check a file or a layout before they pass it on.
export * from "../../wasm/decoder/limits.ts";
