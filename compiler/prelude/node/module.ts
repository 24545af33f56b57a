// `node:module`. What a `require` can find is settled at compile time, so each module that makes one offers it here.

import { toString } from "../core/conversions.ts";
import { throwUnsupported } from "../language/failures.ts";
import { codedTypeError } from "./errors.ts";
import { quote } from "./inspect/quote.ts";
import { resolvePath } from "./path.ts";
import { percentDecode } from "./url/percent.ts";

const FILE_SCHEME = "file://";

interface Offer {
  $path: string;
  $require: object;
  $earlier: Offer | undefined;
}

let latest: Offer | undefined = undefined;

export function offerRequire(filename: string, require: object): void {
  latest = { $path: resolvePath(filename), $require: require, $earlier: latest };
}

function createRequire(filename: unknown): object {
  const text = toString(filename);
  const isUrl = text.length > FILE_SCHEME.length && pure.string_slice(text, 0, FILE_SCHEME.length) === FILE_SCHEME;
  const path = isUrl ? percentDecode(pure.string_slice(text, FILE_SCHEME.length, text.length)) : text;
  if (path[0] !== "/") {
    const wanted = "a file URL object, file URL string, or absolute path string";
    const received = typeof filename === "string" ? quote(text) : text;
    throw codedTypeError(`The argument 'filename' must be ${wanted}. Received ${received}`, "ERR_INVALID_ARG_VALUE");
  }
  const resolved = resolvePath(path);
  for (let offer = latest; offer !== undefined; offer = offer.$earlier) {
    if (offer.$path === resolved) return offer.$require;
  }
  return (): never => throwUnsupported("createRequire of a path other than the calling module's");
}

export const moduleModule = { createRequire: intrinsic.enumerable(createRequire) };
