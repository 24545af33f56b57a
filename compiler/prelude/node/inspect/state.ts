import type { Options } from "./options.ts";

/** The state of one call of the inspector. */
export interface Inspection {
  readonly options: Options;
  /** The objects that are being written, outermost first. */
  readonly path: object[];
  /** The objects found inside themselves. They are numbered from 1. */
  readonly cycles: object[];
  /** The column at which the lines of the current value start. */
  indent: number;
  /** The level of the object that was opened last, which tells how deep the finished contents of another went. */
  lastLevel: number;
}

/** What an object is written as, apart from its properties: `label open entries close`. */
export interface Outline {
  /** What a function, an error or a wrapped primitive is. With nothing to follow, it stands alone. */
  label: string;
  open: string;
  /** `]` marks a list, whose entries may be laid out in columns. */
  close: string;
  /** The kind of object, where it has no constructor to name it. */
  kind: string;
  /** The keys of the properties to show. */
  keys: (string | symbol)[];
  /** Writes what comes before the properties, if there is anything. */
  contents: Contents | undefined;
}

export type Contents = (state: Inspection, object: object, level: number, entries: string[]) => void;

export const INDENT = 2;

/** Parameters of the terminal's "select graphic rendition" sequence. */
export const BOLD = "1";
export const RED = "31";
export const GREEN = "32";
export const YELLOW = "33";
export const MAGENTA = "35";
export const CYAN = "36";
export const GREY = "90";

export function colored(state: Inspection, text: string, color: string): string {
  return state.options.colors ? `\x1b[${color}m${text}\x1b[${color === BOLD ? "22" : "39"}m` : text;
}

/** The inspector's own remarks, such as `[Getter]`. */
export function remark(state: Inspection, text: string): string {
  return colored(state, text, CYAN);
}
