import { createVitePlugin } from "anyswipe/bundlers";

export default { plugins: [createVitePlugin({ languages: ["en", "es"] })] };
