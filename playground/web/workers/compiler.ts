import { Session, initSync } from "medlar-compiler";
import type { CompilerCalls, Problem, Sources } from "../protocol.ts";
import { serve } from "./serve.ts";

let latest: { key: string; session: Session } | undefined;

/** Questions about the same sources share one analysis. */
function sessionFor(sources: Sources): Session {
  const key = JSON.stringify(sources.map(({ name, text }) => [name, text.toWellFormed()]));
  if (latest?.key !== key) {
    latest?.session.free();
    latest = { key, session: new Session(key) };
  }
  return latest.session;
}

serve(initSync, {
  build(sources) {
    const start = performance.now();
    const session = sessionFor(sources);
    const problems: Problem[] = JSON.parse(session.problems());
    const module = problems.some(({ severity }) => severity === "error") ? undefined : session.module();
    return { problems, module, milliseconds: performance.now() - start };
  },
  hover: (sources, { file, line, column }) => JSON.parse(sessionFor(sources).hover(file, line, column)) ?? undefined,
  actions: (sources, file) => JSON.parse(sessionFor(sources).actions(file)),
  parses: (sources, file) => sessionFor(sources).parses(file),
  explain: (sources) => JSON.parse(sessionFor(sources).explain()),
  listing(sources, form, cursor) {
    const session = sessionFor(sources);
    return cursor ? session.listing_at(form, cursor.file, cursor.line, cursor.column) : session.listing(form);
  },
} satisfies CompilerCalls);
