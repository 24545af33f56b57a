// Reads the examples that `www/examples/index.json` lists.

import { readFileSync } from "node:fs";
import { join } from "node:path";

const FOLDER = join(import.meta.dirname, "../www/examples");

interface Entry {
  id: string;
  title: string;
  description: string;
  folder?: string;
  /** The entry comes first. */
  files: string[];
  arguments?: string;
  /** The name of a file. */
  stdin?: string;
  width?: boolean;
}

export function readExamples() {
  const entries: Entry[] = JSON.parse(readFileSync(join(FOLDER, "index.json"), "utf8"));
  return entries.map(({ id, description, folder = "", files, stdin, ...settings }) => {
    const read = (name: string) => readFileSync(join(FOLDER, folder, name), "utf8");
    const sources = files.map((name) => ({ name, text: read(name) }));
    return { id, description, project: { ...settings, files: sources, stdin: stdin ? read(stdin) : "" } };
  });
}
