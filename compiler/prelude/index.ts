// What the compiler refers to by name.

export { ArrayPrototype } from "./builtins/array.ts";
export { BigIntPrototype } from "./builtins/bigint.ts";
export { BooleanPrototype } from "./builtins/boolean.ts";
export { FunctionPrototype } from "./builtins/function.ts";
export { NumberPrototype } from "./builtins/number.ts";
export { ObjectPrototype } from "./builtins/object.ts";
export { createRegExp } from "./builtins/regexp-exec.ts";
export { StringPrototype } from "./builtins/string.ts";
export { SymbolPrototype } from "./builtins/symbol.ts";
export { parseBigIntLiteral } from "./core/bigints.ts";
export { toKey, toNumber, toNumeric, toString } from "./core/conversions.ts";
export { looseEquals } from "./core/equality.ts";
export { caught, throwNotCallable, throwNotConstructor, throwNullishRead, throwNullishWrite } from "./core/errors.ts";
export * from "./core/operators.ts";
export * from "./core/slow-access.ts";
export { globalObject } from "./global.ts";
export * from "./language/index.ts";
export * from "./library/index.ts";
export * from "./node/medlar.ts";
export * from "./node/modules.ts";
export { setEntryPath } from "./node/process.ts";
export { start } from "./start.ts";
export * from "./core/specialized.ts";
export { SymbolHasInstance, SymbolToPrimitive } from "./core/symbols.ts";
export { ERROR_DATA } from "./builtins/error.ts";
export { isArray } from "./core/properties.ts";
