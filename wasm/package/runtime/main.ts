// Usage: node main.ts OUTPUT MODEL...
// Writes a copy of ONNX Runtime's WebAssembly that has only the code that the models execute.
import { readFileSync, writeFileSync } from "node:fs";
import { stockRuntimePath } from "../paths.ts";
import { encodeSized } from "./binary.ts";
import { measureCoverage } from "./coverage.ts";
import { Section, WasmModule } from "./module.ts";
import { runWorkload } from "./profile.ts";
import { trimBody, trimElements } from "./trim-code.ts";
import { trimData } from "./trim-data.ts";

// Node would print the source line of an error, which in ONNX Runtime is the whole minified script.
process.on("uncaughtException", (error) => {
  console.error(error);
  process.exit(1);
});

const [outputPath, ...modelPaths] = process.argv.slice(2);
if (!outputPath || modelPaths.length === 0) throw new Error("usage: node main.ts OUTPUT MODEL...");
const models = modelPaths.map((path) => readFileSync(path));
const stock = new WasmModule(readFileSync(stockRuntimePath));
const coverage = await measureCoverage(stock, models);
const bodies = stock.bodies.map((body) => trimBody(body, coverage));
const trimmed = stock.encode({
  [Section.element]: trimElements(stock, bodies),
  [Section.code]: bodies.map(encodeSized),
  [Section.data]: trimData(stock, bodies),
});
if ((await runWorkload(trimmed, models)) !== coverage.outputHash)
  throw new Error("the trimmed runtime's outputs differ from those of the stock runtime");
writeFileSync(outputPath, trimmed);
