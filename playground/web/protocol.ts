// What passes between the page and its workers.

export interface SourceFile {
  name: string;
  text: string;
}

/** The first file is the entry. */
export type Sources = SourceFile[];

/** Both count from 1, and columns in UTF-16 units. */
export interface Position {
  line: number;
  column: number;
}

export interface Location {
  file: string;
  start: Position;
  end: Position;
}

export interface Action {
  title: string;
  edits: { location: Location; text: string }[];
}

export interface Problem {
  code: string;
  severity: "error" | "warning";
  message: string;
  hint?: string | null;
  location: Location;
  labels: { message: string; location: Location }[];
  fixes: Action[];
}

export interface Hover {
  location: Location;
  signature: string;
  doc?: string | null;
  facts: string[];
}

export interface Build {
  problems: Problem[];
  /** Missing if one of the problems is an error. */
  module: Uint8Array | undefined;
  milliseconds: number;
}

export type Form = "ir" | "wat";

export interface Cursor extends Position {
  file: string;
}

export type CompilerCalls = {
  build(sources: Sources): Build;
  hover(sources: Sources, cursor: Cursor): Hover | undefined;
  actions(sources: Sources, file: string): Action[];
  parses(sources: Sources, file: string): boolean;
  explain(sources: Sources): unknown;
  /** The code of the function at the cursor, or without one, of the whole module. */
  listing(sources: Sources, form: Form, cursor: Cursor | undefined): string | undefined;
};

export type FormatterCalls = {
  format(file: SourceFile): { text: string } | { refusal: string };
};

export type Calls = Record<string, (...args: never[]) => unknown>;

/** A service's worker is sent its compiled module, and then one request at a time. */
export type Request = { module: WebAssembly.Module } | { method: string; args: unknown[] };

export type Reply = { result: unknown } | { crash: string; overflowed: boolean };

export interface Invocation {
  argv: string[];
  stdin: string;
}

export type Stream = 1 | 2;

export type Ending =
  | { kind: "exited"; code: number; milliseconds: number; peakMemory?: number; uncaught?: boolean }
  | { kind: "failed"; message: string };

export type RunEvent = { kind: "output"; stream: Stream; bytes: Uint8Array } | Ending;
