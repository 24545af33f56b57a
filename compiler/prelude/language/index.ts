// What lowered code calls.

export { suppressedError } from "../builtins/error.ts";
export { FUNCTION_SOURCE } from "../builtins/function.ts";
export { toObject } from "../core/conversions.ts";
export { SymbolToStringTag } from "../core/symbols.ts";
export { rejectedPromise } from "../builtins/promise-state.ts";
export { AsyncFunctionPrototype, startAsync } from "./async.ts";
export {
  AsyncGeneratorFunctionPrototype,
  AsyncGeneratorPrototype,
  announceDelegation,
  announceYield,
  startAsyncGenerator,
} from "./async-generator.ts";
export { getAsyncIterator } from "./async-iteration.ts";
export * from "./classes.ts";
export * from "./commonjs.ts";
export { coroutineState, isReturning, resultIn, setResult, throwIfThrown } from "./coroutine.ts";
export * from "./failures.ts";
export {
  argumentAt,
  argumentsFor,
  createArguments,
  functionName,
  prototypeFor,
  readAliased,
  sloppyThis,
  templateObject,
  writeAliased,
} from "./functions.ts";
export {
  GeneratorFunctionPrototype,
  GeneratorPrototype,
  startDelegation,
  startGenerator,
  stepDelegation,
} from "./generator.ts";
export {
  callNext,
  callReturn,
  closeIterator,
  closeIteratorQuietly,
  iteratorUnlessArray,
  requireResult,
  resultValue,
  spreadInto,
  spreadLastArgument,
  stepIterator,
} from "./iteration.ts";
export * from "./modules.ts";
export { defineNumericNames } from "./numeric-names.ts";
export * from "./objects.ts";
export { allowLegacyAccessors, allowSettingProto, throwPollution } from "./pollution.ts";
export * from "./using.ts";
