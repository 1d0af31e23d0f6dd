// The package's size-limited decompression, for pages that read share links and word lists.
export { inflateBytes } from "../../wasm/assets/streams.ts";
