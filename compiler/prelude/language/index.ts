// What lowered code calls.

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
export { coroutineState, isReturning, throwIfThrown } from "./coroutine.ts";
export * from "./failures.ts";
export {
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
  stepIterator,
} from "./iteration.ts";
export { defineNumericNames } from "./numeric-names.ts";
export * from "./objects.ts";
