// Run by ./run test-git-install. It is not named *.test.ts, since npm's full rebuild is too slow.
import { after, before } from "node:test";
import { pathToFileURL } from "node:url";
import { rootDirectory } from "../../wasm/package/paths.ts";
import { ConsumerProject } from "./consumer-project.ts";
import { testUsageExamples } from "./usage-examples.ts";

const consumer = new ConsumerProject();
before(() => {
  const commit = consumer.run("git", ["-C", rootDirectory, "rev-parse", "HEAD"]).trim();
  consumer.install(`git+${pathToFileURL(rootDirectory).href}#${commit}`);
});
after(() => consumer.remove());

testUsageExamples(consumer);
