import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

export function findExecutable(executableName: string): string | undefined {
  const directories = (process.env.PATH ?? "").split(delimiter);
  return directories.map((directory) => join(directory, executableName)).find(existsSync);
}
