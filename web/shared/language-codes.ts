// The package's aliases of language codes, for pages that match a browser's or a layout's language.
export * from "../../wasm/decoder/language-codes.ts";
