// Questions to the compiler and the formatter, about the sources as they are now.

import type { Build, CompilerCalls, Cursor, Form, FormatterCalls, Sources } from "../protocol.ts";
import { Service } from "./service.ts";

/** An outdated call may go on for this long, because a new worker costs more than a short wait. */
const PATIENCE_MS = 2000;

/** Files are ES modules, unless the project has a manifest of its own. */
const MANIFEST = { name: "package.json", text: '{ "type": "module" }' };

export const compiler = new Service<CompilerCalls>("compiler", ASSETS.compiler);
const formatter = new Service<FormatterCalls>("formatter", ASSETS.formatter);

let sources: Sources = [];

export function setSources(files: Sources): void {
  sources = files.some(({ name }) => name === MANIFEST.name) ? files : [...files, MANIFEST];
}

export function currentSources(): Sources {
  return sources;
}

/** For a call that is pointless once the user has typed on. */
function unchanged(): () => boolean {
  const asked = sources;
  return () => asked === sources;
}

export function build(): Promise<Build> {
  let isQueued = true;
  const timer = setInterval(() => isQueued && compiler.interruptAfter(PATIENCE_MS), PATIENCE_MS / 4);
  const isCurrent = unchanged();
  const onTurn = () => {
    isQueued = false;
    return isCurrent();
  };
  return compiler.call("build", [sources], onTurn).finally(() => clearInterval(timer));
}

export const hover = (cursor: Cursor) => compiler.call("hover", [sources, cursor], unchanged());

export const actions = (file: string) => compiler.call("actions", [sources, file], unchanged());

export const explain = () => compiler.call("explain", [sources], unchanged());

let listings = 0;

export function listing(form: Form, cursor: Cursor | undefined): Promise<string | undefined> {
  const [ticket, isCurrent] = [++listings, unchanged()];
  return compiler.call("listing", [sources, form, cursor], () => ticket === listings && isCurrent());
}

/** The first call downloads the formatter. */
export async function format(name: string, text: string): Promise<string> {
  if (!(await compiler.call("parses", [sources, name]))) throw new Error(`${name} has a syntax error.`);
  const answer = await formatter.call("format", [{ name, text }]);
  if ("refusal" in answer) throw new Error(`${name} was not formatted: ${answer.refusal}`);
  return answer.text;
}
