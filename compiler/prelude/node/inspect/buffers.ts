// `ArrayBuffer` and `DataView`.

import { BUFFER_LENGTH, BUFFER_STORE } from "../../builtins/array-buffer.ts";
import { VIEW_BUFFER, VIEW_LENGTH, VIEW_OFFSET } from "../../builtins/data-view.ts";
import { ownData } from "../../core/observed.ts";
import { type Identity, title } from "./names.ts";
import { type Inspection, type Outline, remark } from "./state.ts";
import { counted, hexadecimal } from "../text.ts";
import { writeMember } from "./value.ts";

/** False if the object is neither. */
export function outlineBuffer(object: object, identity: Identity, outline: Outline): boolean {
  if (reads.own_flags(object, BUFFER_STORE) >= 0) {
    outline.kind = "ArrayBuffer";
    outline.contents = writeBuffer;
  } else if (reads.own_flags(object, VIEW_BUFFER) >= 0) {
    outline.kind = "DataView";
    outline.contents = writeView;
  } else {
    return false;
  }
  outline.open = `${title(identity, outline.kind, "")} {`;
  return true;
}

function writeBuffer(state: Inspection, buffer: object, level: number, entries: string[]): void {
  const store = reads.own_store(buffer, BUFFER_STORE);
  const length = intrinsic.trustNumber(ownData(buffer, BUFFER_LENGTH));
  let bytes = "";
  let shown = 0;
  for (; shown < length && shown < state.options.maxArrayLength; shown++) {
    bytes = `${bytes}${shown === 0 ? "" : " "}${hexadecimal(reads.bytes_read(store, shown | 0, 1, true), 2, false)}`;
  }
  if (shown < length) bytes = `${bytes} ... ${counted(length - shown, "more byte")}`;
  intrinsic.push(entries, `${remark(state, "[Uint8Contents]")}: <${bytes}>`);
  intrinsic.push(entries, `[byteLength]: ${writeMember(state, length, level)}`);
}

function writeView(state: Inspection, view: object, level: number, entries: string[]): void {
  intrinsic.push(entries, `[byteLength]: ${writeMember(state, ownData(view, VIEW_LENGTH), level)}`);
  intrinsic.push(entries, `[byteOffset]: ${writeMember(state, ownData(view, VIEW_OFFSET), level)}`);
  intrinsic.push(entries, `[buffer]: ${writeMember(state, ownData(view, VIEW_BUFFER), level)}`);
}
