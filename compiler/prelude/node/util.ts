// `node:util`.

import { ErrorPrototype, createError } from "../builtins/error.ts";
import { execute, newPromise } from "../builtins/promise-state.ts";
import { registeredSymbol } from "../builtins/symbol.ts";
import { isArray, setPrototypeOrThrow } from "../core/properties.ts";
import { CONFIGURABLE, HIDDEN, type Properties } from "../core/types.ts";
import { enqueueTick } from "../language/jobs.ts";
import { copyProperties } from "../language/objects.ts";
import { isDeepEqual } from "./assert/deep-equal.ts";
import { argumentTypeError, codedError, requireFunction, requireOptions, requireString } from "./errors.ts";
import { formatValues } from "./format.ts";
import { revealInspectSymbol } from "./inspect/custom.ts";
import { inspectWith } from "./inspect/index.ts";
import { publicDefaults, readOptions } from "./inspect/options.ts";
import { parseArgs } from "./parse-args.ts";
import { styleText } from "./style-text.ts";
import { TextDecoderConstructor, TextEncoderConstructor } from "./text-codecs.ts";
import { split, tail } from "./text.ts";
import { utilTypesModule } from "./util-types.ts";

const PROMISIFIED_KEY = "nodejs.util.promisify.custom";

const inspectFunction = intrinsic.functionWith(inspect, {
  get custom(): symbol {
    return revealInspectSymbol();
  },
  get defaultOptions(): object {
    return publicDefaults();
  },
  set defaultOptions(options: unknown) {
    copyProperties(publicDefaults(), requireOptions(options));
  },
});

const promisifyFunction = intrinsic.functionWith(promisify, {
  get custom(): symbol {
    return registeredSymbol(PROMISIFIED_KEY);
  },
});

export const utilModule = {
  callbackify: intrinsic.enumerable(callbackify),
  debuglog: intrinsic.enumerable(debuglog),
  deprecate: intrinsic.enumerable(deprecate),
  format: intrinsic.enumerable(format),
  inherits: intrinsic.enumerable(inherits),
  inspect: intrinsic.enumerable(inspectFunction),
  isArray: intrinsic.enumerable(isArray),
  isDeepStrictEqual: intrinsic.enumerable(isDeepStrictEqual),
  parseArgs: intrinsic.enumerable(parseArgs),
  promisify: intrinsic.enumerable(promisifyFunction),
  styleText: intrinsic.enumerable(styleText),
  stripVTControlCharacters: intrinsic.enumerable(stripVTControlCharacters),
  TextDecoder: intrinsic.enumerable(TextDecoderConstructor),
  TextEncoder: intrinsic.enumerable(TextEncoderConstructor),
  types: intrinsic.enumerable(utilTypesModule),
};

function format(first?: unknown): string {
  return formatValues(first, intrinsic.rest(0));
}

/** The options may also be given the old way, as `showHidden`, `depth` and `colors`. */
function inspect(value: unknown, options: unknown, depth?: unknown, colors?: unknown): string {
  return inspectWith(
    value,
    readOptions(intrinsic.isObject(options) ? options : { showHidden: options, depth, colors }, true),
  );
}

function isDeepStrictEqual(a: unknown, b: unknown): boolean {
  return isDeepEqual(a, b, true);
}

function inherits(child: unknown, parent: unknown): void {
  const inherited = (requireFunction(parent, "superCtor") as unknown as Properties).prototype;
  if (!intrinsic.isObject(inherited)) throw argumentTypeError("superCtor.prototype", "object", inherited);
  const maker = requireFunction(child, "ctor");
  intrinsic.defineValue(maker, "super_", parent, HIDDEN);
  setPrototypeOrThrow(maker.prototype as object, inherited);
}

function promisify(original: unknown): unknown {
  const start = requireFunction(original, "original");
  const custom = (start as unknown as Properties)[registeredSymbol(PROMISIFIED_KEY)];
  if (custom) return requireFunction(custom, "util.promisify.custom");
  function promisified(this: unknown): object {
    const values = intrinsic.rest(0);
    const promise = newPromise();
    const executor = (resolve: Callable, reject: Callable): void => {
      intrinsic.push(values, (error: unknown, value: unknown) => (error ? reject(error) : resolve(value)));
      intrinsic.apply(start, this, values);
    };
    execute(promise, executor, undefined);
    return promise;
  }
  intrinsic.defineValue(promisified, "name", start.name, CONFIGURABLE);
  return promisified;
}

function callbackify(original: unknown): unknown {
  const start = requireFunction(original, "original");
  return function callbackified(this: unknown): void {
    const values = intrinsic.rest(0);
    const callback = requireFunction(values.length > 0 ? values[values.length - 1] : undefined, "last");
    intrinsic.truncate(values, values.length - 1);
    (intrinsic.apply(start, this, values) as PromiseLike<unknown>).then(
      (value) => enqueueTick(() => intrinsic.call(callback, this, null, value)),
      (reason: unknown) => enqueueTick(() => intrinsic.call(callback, this, reason || falsyRejection(reason))),
    );
  };
}

function falsyRejection(reason: unknown): object {
  const error = createError(ErrorPrototype, "Promise was rejected with falsy value");
  (codedError(error, "ERR_FALSY_VALUE_REJECTION") as Properties).reason = reason;
  return error;
}

/** Node's warning names its process, so no program's output can depend on it. */
function deprecate(original: unknown): unknown {
  return requireFunction(original, "fn");
}

/** `NODE_DEBUG` is never set. */
function debuglog(): unknown {
  const log = (): void => {};
  log.enabled = false;
  return log;
}

/** Takes out control sequences: an escape and `[`, parameters, and a final letter. */
function stripVTControlCharacters(value: unknown): string {
  const parts = split(requireString(value, "str"), "\x1b[");
  let text = parts[0];
  for (let i = 1; i < parts.length; i++) {
    let end = 0;
    while (end < parts[i].length && intrinsic.charCode(parts[i], end) < 0x40) end++;
    text = `${text}${tail(parts[i], intrinsic.min(end + 1, parts[i].length))}`;
  }
  return text;
}
