import assert from "node:assert/strict";
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { glob, mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import type { TestContext } from "node:test";
import { promisify } from "node:util";
import type { Point } from "anyswipe";
import { rootDirectory } from "../../wasm/package/paths.ts";

const cliPath = join(rootDirectory, "build/bin/anyswipe");
const execFileAsync = promisify(execFile);

export interface CorpusRow {
  session: string;
  word: string;
  sentence: string;
  word_idx: number;
  layout: string;
  orientation: string;
  canvas_width: number;
  distance: number;
  data: Point[];
}

/** Runs the `anyswipe` CLI and returns its standard output. Rejects on a nonzero exit status. */
export async function runCli(...args: string[]): Promise<string> {
  return (await execFileAsync(cliPath, args)).stdout;
}

/** A collector server with its study file and data in a temporary directory. */
export class Collector {
  readonly directory: string;
  readonly dataDirectory: string;
  readonly studyFile: string;
  url = "";
  #server: ReturnType<typeof spawn> | undefined;
  #hasStudy = false;

  private constructor(directory: string) {
    this.directory = directory;
    this.dataDirectory = join(directory, "data");
    this.studyFile = join(directory, "study.yml");
  }

  /** Does not start the server. Until writeStudy is called, it serves the trial study. */
  static async create(test: TestContext): Promise<Collector> {
    const collector = new Collector(await mkdtemp(join(tmpdir(), "anyswipe-collector-")));
    test.after(async () => {
      await collector.stopServer();
      await rm(collector.directory, { recursive: true });
    });
    return collector;
  }

  /** Starts a server for a study with the English `prompts`. `fields` overrides study file keys. */
  static async start(test: TestContext, prompts: string[], fields: object = {}) {
    const collector = await Collector.create(test);
    await collector.writeStudy(prompts, fields);
    await collector.startServer();
    return collector;
  }

  async writeStudy(prompts: string[], fields: object = {}): Promise<void> {
    await writeFile(join(this.directory, "prompts.txt"), prompts.join("\n"));
    const study = {
      version: 1,
      operator: "The Test Institute",
      contact: "study@example.org",
      purpose: "Testing the page",
      minimum_age: 16,
      licence: "CC0-1.0",
      retention_days: 730,
      prompts: [{ file: "prompts.txt", language: "en", source: "The tests", licence: "CC0-1.0" }],
      ...fields,
    };
    await writeFile(this.studyFile, JSON.stringify(study));
    this.#hasStudy = true;
  }

  /** Starts the server, or restarts it on the same port. */
  async startServer(): Promise<void> {
    await this.stopServer();
    const port = this.url ? new URL(this.url).port : "0";
    const study = this.#hasStudy ? ["--study", this.studyFile] : [];
    const server = spawn(cliPath, [
      "serve",
      "--port",
      port,
      "--data",
      this.dataDirectory,
      ...study,
    ]);
    this.#server = server;
    let stderrText = "";
    server.stderr.on("data", (text) => {
      stderrText += text;
    });
    for await (const line of createInterface(server.stdout)) {
      this.url = line.match(/http:\/\/127\.0\.0\.1:\d+\//)?.[0] ?? "";
      if (this.url) return;
    }
    assert.fail(`the server did not start: ${stderrText}`);
  }

  async stopServer(): Promise<void> {
    if (this.#server?.kill()) await once(this.#server, "exit");
    this.#server = undefined;
  }

  /** Simulates a full disk by setting the server's file size limit to 0. */
  async setDiskFull(isFull: boolean): Promise<void> {
    await execFileAsync("prlimit", [
      `--pid=${this.#server?.pid}`,
      `--fsize=${isFull ? 0 : "unlimited"}:`,
    ]);
  }

  async getReviewUrl(): Promise<string> {
    const secret = await readFile(join(this.dataDirectory, "review-secret"), "utf8");
    return `${this.url}donate/review/#secret=${secret.trim()}`;
  }

  async countSwipes(): Promise<number> {
    return (await (await fetch(`${this.url}api/progress`)).json()).swipes;
  }

  /** Exports to a new directory. `files` are the paths of the nonempty split files. */
  async exportCorpus(): Promise<{ directory: string; files: string[]; rows: CorpusRow[] }> {
    const directory = join(await mkdtemp(join(this.directory, "export-")), "corpus");
    await runCli("corpus", "export", "--data", this.dataDirectory, "--out", directory);
    const files: string[] = [];
    const rows: CorpusRow[] = [];
    for await (const name of glob("{train,validation,dev,test}.jsonl", { cwd: directory })) {
      const lines = (await readFile(join(directory, name), "utf8")).split("\n").filter(Boolean);
      if (lines.length > 0) files.push(join(directory, name));
      rows.push(...lines.map((line) => JSON.parse(line)));
    }
    return { directory, files, rows };
  }
}
