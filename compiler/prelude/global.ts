import { ArrayConstructor } from "./builtins/array.ts";
import { BigIntConstructor } from "./builtins/bigint.ts";
import { BooleanConstructor } from "./builtins/boolean.ts";
import { AsyncDisposableStackConstructor, DisposableStackConstructor } from "./builtins/disposable-stack.ts";
import {
  AggregateErrorConstructor,
  ErrorConstructor,
  EvalErrorConstructor,
  RangeErrorConstructor,
  ReferenceErrorConstructor,
  SuppressedErrorConstructor,
  SyntaxErrorConstructor,
  TypeErrorConstructor,
  URIErrorConstructor,
} from "./builtins/error.ts";
import { DateConstructor } from "./builtins/date.ts";
import { FunctionConstructor, noCodeGeneration } from "./builtins/function.ts";
import { IteratorConstructor } from "./builtins/iterator.ts";
import { JsonObject } from "./builtins/json.ts";
import { MapConstructor } from "./builtins/map.ts";
import { MathObject } from "./builtins/math.ts";
import { ArrayBufferConstructor } from "./builtins/array-buffer.ts";
import { DataViewConstructor } from "./builtins/data-view.ts";
import {
  BigInt64ArrayConstructor,
  BigUint64ArrayConstructor,
  Float16ArrayConstructor,
  Float32ArrayConstructor,
  Float64ArrayConstructor,
  Int16ArrayConstructor,
  Int32ArrayConstructor,
  Int8ArrayConstructor,
  Uint16ArrayConstructor,
  Uint32ArrayConstructor,
  Uint8ArrayConstructor,
  Uint8ClampedArrayConstructor,
} from "./builtins/typed-array-kinds.ts";
import { NumberConstructor } from "./builtins/number.ts";
import { isFinite, isNaN, parseFloat, parseInt } from "./builtins/number-globals.ts";
import { ObjectConstructor } from "./builtins/object.ts";
import { PromiseConstructor, queueMicrotask } from "./builtins/promise.ts";
import { ProxyConstructor } from "./builtins/proxy.ts";
import { ReflectObject } from "./builtins/reflect.ts";
import { RegExpConstructor } from "./builtins/regexp.ts";
import { SetConstructor } from "./builtins/set.ts";
import { StringConstructor } from "./builtins/string.ts";
import {
  decodeURI,
  decodeURIComponent,
  encodeURI,
  encodeURIComponent,
  escape,
  unescape,
} from "./builtins/string-uri.ts";
import { SymbolConstructor } from "./builtins/symbol.ts";
import { WeakMapConstructor, WeakSetConstructor } from "./builtins/weak-collections.ts";
import { FinalizationRegistryConstructor, WeakRefConstructor, gc } from "./builtins/weak-references.ts";
import { SymbolToStringTag } from "./core/symbols.ts";
import { AbortControllerConstructor, AbortSignalConstructor } from "./node/abort.ts";
import { atob, btoa } from "./node/buffer/base64.ts";
import { BufferConstructor } from "./node/buffer/index.ts";
import { consoleObject } from "./node/console.ts";
import { DOMExceptionConstructor } from "./node/dom-exception.ts";
import { EventTargetConstructor } from "./node/event-target.ts";
import { CustomEventConstructor, EventConstructor } from "./node/event.ts";
import { performanceObject } from "./node/performance.ts";
import { processObject } from "./node/process.ts";
import { clearImmediate, clearInterval, clearTimeout, setImmediate, setInterval, setTimeout } from "./node/timers.ts";
import { TextDecoderConstructor, TextEncoderConstructor } from "./node/text-codecs.ts";
import { URLConstructor } from "./node/url/index.ts";
import { URLSearchParamsConstructor } from "./node/url/search-params.ts";
import { structuredClone } from "./node/structured-clone.ts";

export const globalObject: object = {
  // @ts-expect-error: static objects exist from the start, so one can hold itself.
  globalThis: globalObject,
  // @ts-expect-error: likewise.
  global: intrinsic.enumerable(globalObject),
  undefined: intrinsic.frozen(undefined),
  Object: ObjectConstructor,
  Function: FunctionConstructor,
  Array: ArrayConstructor,
  Number: NumberConstructor,
  Boolean: BooleanConstructor,
  String: StringConstructor,
  Symbol: SymbolConstructor,
  BigInt: BigIntConstructor,
  Date: DateConstructor,
  RegExp: RegExpConstructor,
  Error: ErrorConstructor,
  AggregateError: AggregateErrorConstructor,
  EvalError: EvalErrorConstructor,
  RangeError: RangeErrorConstructor,
  ReferenceError: ReferenceErrorConstructor,
  SuppressedError: SuppressedErrorConstructor,
  SyntaxError: SyntaxErrorConstructor,
  TypeError: TypeErrorConstructor,
  URIError: URIErrorConstructor,
  Map: MapConstructor,
  Set: SetConstructor,
  WeakMap: WeakMapConstructor,
  WeakSet: WeakSetConstructor,
  WeakRef: WeakRefConstructor,
  FinalizationRegistry: FinalizationRegistryConstructor,
  gc,
  Iterator: IteratorConstructor,
  JSON: JsonObject,
  Math: MathObject,
  ArrayBuffer: ArrayBufferConstructor,
  Int8Array: Int8ArrayConstructor,
  Uint8Array: Uint8ArrayConstructor,
  Uint8ClampedArray: Uint8ClampedArrayConstructor,
  Int16Array: Int16ArrayConstructor,
  Uint16Array: Uint16ArrayConstructor,
  Int32Array: Int32ArrayConstructor,
  Uint32Array: Uint32ArrayConstructor,
  Float32Array: Float32ArrayConstructor,
  Float64Array: Float64ArrayConstructor,
  Float16Array: Float16ArrayConstructor,
  BigInt64Array: BigInt64ArrayConstructor,
  BigUint64Array: BigUint64ArrayConstructor,
  DataView: DataViewConstructor,
  Reflect: ReflectObject,
  DisposableStack: DisposableStackConstructor,
  AsyncDisposableStack: AsyncDisposableStackConstructor,
  Proxy: ProxyConstructor,
  Promise: PromiseConstructor,
  queueMicrotask: intrinsic.enumerable(queueMicrotask),
  clearImmediate: intrinsic.enumerable(clearImmediate),
  setImmediate: intrinsic.enumerable(setImmediate),
  clearInterval: intrinsic.enumerable(clearInterval),
  clearTimeout: intrinsic.enumerable(clearTimeout),
  setInterval: intrinsic.enumerable(setInterval),
  setTimeout: intrinsic.enumerable(setTimeout),
  performance: intrinsic.enumerable(performanceObject),
  structuredClone: intrinsic.enumerable(structuredClone),
  console: consoleObject,
  Buffer: BufferConstructor,
  TextEncoder: TextEncoderConstructor,
  TextDecoder: TextDecoderConstructor,
  URL: URLConstructor,
  URLSearchParams: URLSearchParamsConstructor,
  atob: intrinsic.enumerable(atob),
  btoa: intrinsic.enumerable(btoa),
  DOMException: DOMExceptionConstructor,
  AbortController: AbortControllerConstructor,
  AbortSignal: AbortSignalConstructor,
  Event: EventConstructor,
  CustomEvent: CustomEventConstructor,
  EventTarget: EventTargetConstructor,
  process: processObject,
  isFinite,
  isNaN,
  parseFloat,
  parseInt,
  decodeURI,
  decodeURIComponent,
  encodeURI,
  encodeURIComponent,
  escape,
  unescape,
  eval(source: unknown): unknown {
    if (typeof source === "string") throw noCodeGeneration();
    return source;
  },
  [SymbolToStringTag]: intrinsic.readOnly("global"),
};
