import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { rootDirectory } from "../../wasm/package/paths.ts";

/**
 * A temporary npm project that installs the package. It is outside the checkout, with a space in
 * its path.
 */
export class ConsumerProject {
  readonly directory = mkdtempSync(join(tmpdir(), "anyswipe consumer "));
  readonly packageDirectory = join(this.directory, "node_modules/anyswipe");

  constructor() {
    this.writeFile("package.json", JSON.stringify({ private: true, type: "module" }));
  }

  writeFile(path: string, text: string): void {
    const file = join(this.directory, path);
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, text);
  }

  /** Returns stdout. Asserts that the exit status is 0 and, if `quiet`, that stderr is empty. */
  run(command: string, args: string[], { quiet = false } = {}): string {
    // Removes the variables that `npm test` sets, which would point a nested npm at the checkout.
    const environment = Object.entries(process.env).filter(
      ([name]) => !/^(npm_(package|lifecycle)_|npm_config_local_prefix|NODE_TEST)/.test(name),
    );
    const { status, stdout, stderr, error } = spawnSync(command, args, {
      cwd: this.directory,
      env: Object.fromEntries(environment),
      encoding: "utf8",
      maxBuffer: Number.POSITIVE_INFINITY,
    });
    assert.ifError(error);
    assert.equal(status, 0, `${command} failed:\n${stdout}${stderr}`);
    if (quiet) assert.equal(stderr, "");
    return stdout;
  }

  /** Runs one of the checkout's tools, which then resolves packages only in this project. */
  runTool(name: "tsc" | "vite", args: string[]): string {
    return this.run(join(rootDirectory, "node_modules/.bin", name), args);
  }

  install(...args: string[]): void {
    this.run("npm", ["install", "--no-audit", "--no-fund", ...args]);
  }

  /** Links the checkout's copy of each package, which needs no registry. */
  linkPackages(...names: string[]): void {
    for (const name of names) this.linkPackage(name, join(rootDirectory, "node_modules", name));
  }

  protected linkPackage(name: string, target: string): void {
    const link = join(this.directory, "node_modules", name);
    mkdirSync(dirname(link), { recursive: true });
    symlinkSync(target, link);
  }

  remove(): void {
    rmSync(this.directory, { recursive: true, force: true });
  }
}
