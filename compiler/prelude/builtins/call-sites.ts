// The frames of an error as the objects that `Error.prepareStackTrace` is given.

import { head, split, tail } from "../node/text.ts";

const ANONYMOUS = "<anonymous>";

interface CallSite {
  $text: string;
  $function: string | null;
  $file: string;
  $line: number;
  $column: number;
}

function none(): undefined {
  return undefined;
}

function nothing(): null {
  return null;
}

function no(): boolean {
  return false;
}

/** A frame does not know its receiver, nor how it was called. */
const CallSitePrototype = {
  getFunctionName(this: CallSite): string | null {
    return this.$function;
  },
  getFileName(this: CallSite): string {
    return this.$file;
  },
  getScriptNameOrSourceURL(this: CallSite): string {
    return this.$file;
  },
  getLineNumber(this: CallSite): number {
    return this.$line;
  },
  getColumnNumber(this: CallSite): number {
    return this.$column;
  },
  toString(this: CallSite): string {
    return this.$text;
  },
  getThis: none,
  getFunction: none,
  getEvalOrigin: none,
  getTypeName: nothing,
  getMethodName: nothing,
  isAsync: no,
  isConstructor: no,
  isEval: no,
  isNative: no,
  isToplevel: (): boolean => true,
};

export function callSitesOf(frames: string): object[] {
  "use shared";
  const lines = split(frames, "\n    at ");
  const sites: object[] = [];
  for (let i = 1; i < lines.length; i++) if (lines[i] !== ANONYMOUS) intrinsic.push(sites, callSiteOf(lines[i]));
  return sites;
}

/** From `name (file:line:column)`. */
function callSiteOf(text: string): object {
  const nameEnd = pure.string_index_of(text, " (", 0);
  const lineEnd = pure.string_last_index_of(text, ":", text.length);
  const fileEnd = pure.string_last_index_of(text, ":", lineEnd - 1);
  const name = head(text, nameEnd);
  const site = intrinsic.createThis(CallSitePrototype) as CallSite;
  site.$text = text;
  site.$function = name === ANONYMOUS ? null : name;
  // As `__filename` has it.
  site.$file = `/${pure.string_slice(text, nameEnd + 2, fileEnd)}`;
  site.$line = pure.parse_int(tail(text, fileEnd + 1), 10);
  site.$column = pure.parse_int(tail(text, lineEnd + 1), 10);
  return site;
}
