// Dates and regular expressions, which are written as the text that they stand for.

import { isoString } from "../../builtins/date-format.ts";
import { DATE_DATA, datesExist } from "../../builtins/date.ts";
import { REGEXP_FLAGS, REGEXP_SOURCE, regExpsExist } from "../../builtins/regexp-exec.ts";
import { regExpText } from "../../builtins/regexp.ts";
import { ownData } from "../../core/observed.ts";
import { type Identity, title } from "./names.ts";
import { type Inspection, MAGENTA, type Outline, RED, colored } from "./state.ts";

/** False if the object is neither. */
export function outlineScalar(
  state: Inspection,
  object: object,
  identity: Identity,
  outline: Outline,
  level: number,
): boolean {
  const time = datesExist ? ownData(object, DATE_DATA) : undefined;
  if (typeof time === "number") {
    outline.label = labelled(identity, "Date", time === time ? isoString(time) : "Invalid Date");
    if (outline.keys.length === 0) outline.label = colored(state, outline.label, MAGENTA);
    return true;
  }
  const source = regExpsExist ? ownData(object, REGEXP_SOURCE) : undefined;
  if (typeof source !== "string") return false;
  const text = regExpText(source, intrinsic.trustNumber(ownData(object, REGEXP_FLAGS)));
  outline.label = colored(state, labelled(identity, "RegExp", text), RED);
  if (level > state.options.depth) outline.keys = [];
  return true;
}

function labelled(identity: Identity, kind: string, text: string): string {
  const name = title(identity, kind, "");
  return name === kind ? text : `${name} ${text}`;
}
