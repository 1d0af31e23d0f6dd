import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { type Layout, layouts } from "anyswipe";
import { assetDirectory } from "../../wasm/package/paths.ts";

export function getBuiltInLayout(name: string): Layout {
  const layout = layouts[name];
  assert.ok(layout, `${name} is built in`);
  return layout;
}

export const qwerty = getBuiltInLayout("qwerty");

/** The path of each model that the project ships. */
export const modelPaths = readdirSync(join(assetDirectory, "models"))
  .filter((name) => name.endsWith(".onnx"))
  .map((name) => join(assetDirectory, "models", name));

/** The core rejects a model beyond its own tolerance; this also asserts a fixed limit of 0.01. */
export function assertGoldensMatch(differences: readonly number[]): void {
  assert.ok(differences.length > 0, "the model has golden swipes");
  assert.ok(Math.max(...differences) < 0.01, `differences from PyTorch: ${differences}`);
}
