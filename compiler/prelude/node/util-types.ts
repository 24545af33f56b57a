// `util.types`.

import { BUFFER_STORE } from "../builtins/array-buffer.ts";
import { BIGINT_DATA } from "../builtins/bigint.ts";
import { BOOLEAN_DATA } from "../builtins/boolean.ts";
import { ITERATED_MAP, ITERATED_SET, MAP_DATA, SET_DATA } from "../builtins/collection.ts";
import { VIEW_BUFFER } from "../builtins/data-view.ts";
import { DATE_DATA } from "../builtins/date.ts";
import { ERROR_DATA } from "../builtins/error.ts";
import { NUMBER_DATA } from "../builtins/number.ts";
import { PROMISE_STATE } from "../builtins/promise-state.ts";
import { REGEXP_SOURCE } from "../builtins/regexp-exec.ts";
import { STRING_DATA } from "../builtins/string.ts";
import { SYMBOL_DATA } from "../builtins/symbol.ts";
import { typedArrayName } from "../builtins/typed-array.ts";
import { WEAK_MAP_DATA, WEAK_SET_DATA } from "../builtins/weak-collections.ts";
import { isProxy } from "../core/proxies.ts";
import { SymbolToStringTag } from "../core/symbols.ts";
import { NAMESPACE, type Properties } from "../core/types.ts";
import { ARGUMENTS_DATA } from "../language/functions.ts";
import { GENERATOR_STATE } from "../language/generator.ts";

export const utilTypesModule = {
  isArgumentsObject: (value: unknown): boolean => hasBrand(value, ARGUMENTS_DATA),
  isArrayBuffer: (value: unknown): boolean => hasBrand(value, BUFFER_STORE),
  isBigIntObject: (value: unknown): boolean => hasBrand(value, BIGINT_DATA),
  isBooleanObject: (value: unknown): boolean => hasBrand(value, BOOLEAN_DATA),
  isDataView: (value: unknown): boolean => hasBrand(value, VIEW_BUFFER),
  isDate: (value: unknown): boolean => hasBrand(value, DATE_DATA),
  isGeneratorObject: (value: unknown): boolean => hasBrand(value, GENERATOR_STATE),
  isMap: (value: unknown): boolean => hasBrand(value, MAP_DATA),
  isMapIterator: (value: unknown): boolean => hasBrand(value, ITERATED_MAP),
  isNativeError: (value: unknown): boolean => hasBrand(value, ERROR_DATA),
  isNumberObject: (value: unknown): boolean => hasBrand(value, NUMBER_DATA),
  isPromise: (value: unknown): boolean => hasBrand(value, PROMISE_STATE),
  isSet: (value: unknown): boolean => hasBrand(value, SET_DATA),
  isSetIterator: (value: unknown): boolean => hasBrand(value, ITERATED_SET),
  isStringObject: (value: unknown): boolean => hasBrand(value, STRING_DATA),
  isSymbolObject: (value: unknown): boolean => hasBrand(value, SYMBOL_DATA),
  isWeakMap: (value: unknown): boolean => hasBrand(value, WEAK_MAP_DATA),
  isWeakSet: (value: unknown): boolean => hasBrand(value, WEAK_SET_DATA),
  isAnyArrayBuffer: (value: unknown): boolean => hasBrand(value, BUFFER_STORE),
  isRegExp,
  isBoxedPrimitive,
  isInt8Array: (value: unknown): boolean => isTypedArrayOf(value, "Int8Array"),
  isUint8Array: (value: unknown): boolean => isTypedArrayOf(value, "Uint8Array"),
  isUint8ClampedArray: (value: unknown): boolean => isTypedArrayOf(value, "Uint8ClampedArray"),
  isInt16Array: (value: unknown): boolean => isTypedArrayOf(value, "Int16Array"),
  isUint16Array: (value: unknown): boolean => isTypedArrayOf(value, "Uint16Array"),
  isInt32Array: (value: unknown): boolean => isTypedArrayOf(value, "Int32Array"),
  isUint32Array: (value: unknown): boolean => isTypedArrayOf(value, "Uint32Array"),
  isFloat16Array: (value: unknown): boolean => isTypedArrayOf(value, "Float16Array"),
  isFloat32Array: (value: unknown): boolean => isTypedArrayOf(value, "Float32Array"),
  isFloat64Array: (value: unknown): boolean => isTypedArrayOf(value, "Float64Array"),
  isBigInt64Array: (value: unknown): boolean => isTypedArrayOf(value, "BigInt64Array"),
  isBigUint64Array: (value: unknown): boolean => isTypedArrayOf(value, "BigUint64Array"),
  isTypedArray: (value: unknown): boolean => intrinsic.isTypedArray(value),
  isArrayBufferView: (value: unknown): boolean => intrinsic.isTypedArray(value) || hasBrand(value, VIEW_BUFFER),
  isAsyncFunction: (value: unknown): boolean => isFunctionOf(value, "AsyncFunction"),
  isGeneratorFunction: (value: unknown): boolean => isFunctionOf(value, "GeneratorFunction"),
  isModuleNamespaceObject: (value: unknown): boolean =>
    intrinsic.isObject(value) && intrinsic.hasFlags(value, NAMESPACE),
  isProxy: (value: unknown): boolean => intrinsic.isObject(value) && isProxy(value),
  isSharedArrayBuffer: isNever,
  isExternal: isNever,
  isKeyObject: isNever,
  isCryptoKey: isNever,
};

function hasBrand(value: unknown, brand: symbol): boolean {
  return intrinsic.isObject(value) && intrinsic.has(value, brand);
}

export function isRegExp(value: unknown): boolean {
  return hasBrand(value, REGEXP_SOURCE);
}

function isBoxedPrimitive(value: unknown): boolean {
  return (
    hasBrand(value, NUMBER_DATA) ||
    hasBrand(value, STRING_DATA) ||
    hasBrand(value, BOOLEAN_DATA) ||
    hasBrand(value, BIGINT_DATA) ||
    hasBrand(value, SYMBOL_DATA)
  );
}

function isTypedArrayOf(value: unknown, name: string): boolean {
  return intrinsic.isObject(value) && intrinsic.isTypedArray(value) && typedArrayName(value) === name;
}

/** An async generator function is of both kinds. */
function isFunctionOf(value: unknown, kind: string): boolean {
  const tag = typeof value === "function" ? (value as unknown as Properties)[SymbolToStringTag] : undefined;
  return tag === kind || tag === "AsyncGeneratorFunction";
}

/** For kinds of object that no module can have. */
function isNever(_value: unknown): boolean {
  return false;
}
