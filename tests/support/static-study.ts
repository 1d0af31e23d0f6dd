import { readFile } from "node:fs/promises";
import { join } from "node:path";
import type { TestContext } from "node:test";
import { serveDirectory } from "./site.ts";

/** Serves the site as a static host, with the study that was written to `studyDirectory`. */
export async function serveStaticStudy(t: TestContext, studyDirectory: string) {
  const site = await serveDirectory("build/site");
  t.after(() => site.close());
  site.intercept = async ({ url = "" }, response) => {
    const name = url.match(/donate\/(study\.json|documents\/\w+\.json)$/)?.[1];
    if (name) response.end(await readFile(join(studyDirectory, name)));
    return name !== undefined;
  };
  return site;
}
