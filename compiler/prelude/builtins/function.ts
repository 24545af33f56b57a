import { lengthOf, toInteger } from "../core/conversions.ts";
import { describe, evalError, rangeError, typeError } from "../core/errors.ts";
import { instanceOf } from "../core/operators.ts";
import { getPrototypeOf, hasOwn, inheritsFrom, isConstructor } from "../core/properties.ts";
import { isProxy } from "../core/proxies.ts";
import { SymbolHasInstance } from "../core/symbols.ts";
import { CONFIGURABLE, type Properties } from "../core/types.ts";
import { elementAt } from "./array-support.ts";
import { ObjectPrototype } from "./object.ts";

/** The text of a function of the program. */
export const FUNCTION_SOURCE = intrinsic.privateSymbol("FunctionSource");
const BOUND_TARGET = intrinsic.privateSymbol("BoundTargetFunction");

/** More than fit on any host's stack. */
const TOO_MANY_ARGUMENTS = 1 << 20;

export function nativeSource(name: string): string {
  return `function ${name}() { [native code] }`;
}

/** CreateListFromArrayLike. */
export function argumentList(source: unknown): unknown[] {
  if (intrinsic.isArray(source) && intrinsic.isPlainArray(source) && !intrinsic.mayHaveHoles(source)) return source;
  if (!intrinsic.isObject(source)) throw typeError("CreateListFromArrayLike called on non-object");
  const length = lengthOf(source);
  if (length >= TOO_MANY_ARGUMENTS) throw rangeError("Maximum call stack size exceeded");
  const list: unknown[] = [];
  for (let i = 0; i < length; i++) intrinsic.push(list, elementAt(source, i));
  return list;
}

export function apply(this: unknown, receiver: unknown, args: unknown): unknown {
  if (typeof this !== "function") throw notApplicable("apply", this);
  if (args === undefined || args === null) return intrinsic.call(this, receiver);
  return intrinsic.apply(this, receiver, argumentList(args));
}

export function notApplicable(method: string, target: unknown): object {
  const type = typeof target;
  const kind = target === undefined || target === null ? `${target}` : `${type === "object" ? "an" : "a"} ${type}`;
  return typeError(
    `Function.prototype.${method} was called on ${describe(target)}, which is ${kind} and not a function`,
  );
}

export function ordinaryHasInstance(target: unknown, value: unknown): boolean {
  if (typeof target !== "function") return false;
  if (intrinsic.has(target, BOUND_TARGET)) return instanceOf(value, intrinsic.getPresent(target, BOUND_TARGET));
  if (!intrinsic.isObject(value)) return false;
  const prototype: unknown = target.prototype;
  if (intrinsic.isObject(prototype)) return inheritsFrom(value, prototype);
  throw typeError(`Function has non-object prototype '${describe(prototype)}' in instanceof check`);
}

function hasInstance(this: unknown, value: unknown): boolean {
  return ordinaryHasInstance(this, value);
}

export const functionHasInstance = intrinsic.functionWith(hasInstance, {
  name: intrinsic.readOnly("[Symbol.hasInstance]"),
});

function concatenate(first: unknown[], second: unknown[]): unknown[] {
  const all: unknown[] = [];
  for (let i = 0; i < first.length; i++) intrinsic.push(all, intrinsic.getInRange(first, i));
  for (let i = 0; i < second.length; i++) intrinsic.push(all, intrinsic.getInRange(second, i));
  return all;
}

/** `leading` is `undefined` where no arguments are bound, so that a call can pass its own on. */
function createBound(target: object, receiver: unknown, leading: unknown[] | undefined): object {
  if (isConstructor(target)) {
    return function bound(): unknown {
      const all = leading === undefined ? intrinsic.rest(0) : concatenate(leading, intrinsic.rest(0));
      if (new.target === undefined) return intrinsic.apply(target, receiver, all);
      return intrinsic.construct(target, new.target === bound ? target : new.target, all);
    };
  }
  return function (): unknown {
    if (leading === undefined) return intrinsic.apply(target, receiver, intrinsic.rest(0));
    return intrinsic.apply(target, receiver, concatenate(leading, intrinsic.rest(0)));
  };
}

function bind(this: unknown, receiver: unknown): object {
  if (typeof this !== "function") throw typeError("Bind must be called on a function");
  const leading = intrinsic.argumentCount() > 1 ? intrinsic.rest(1) : undefined;
  const bound = createBound(this, receiver, leading);
  (bound as Properties)[BOUND_TARGET] = this;
  const prototype = getPrototypeOf(this);
  if (prototype !== FunctionPrototype) intrinsic.setPrototype(bound, prototype);

  const length: unknown = hasOwn(this, "length") ? this.length : 0;
  const unbound = typeof length === "number" ? toInteger(length) - (leading === undefined ? 0 : leading.length) : 0;
  intrinsic.defineValue(bound, "length", intrinsic.max(unbound, 0), CONFIGURABLE);
  const name = (this as object as Properties).name;
  intrinsic.defineValue(bound, "name", `bound ${typeof name === "string" ? name : ""}`, CONFIGURABLE);
  return bound;
}

export function refuseAccess(): never {
  const owners = "strict mode functions or the arguments objects for calls to them";
  throw typeError(`'caller', 'callee', and 'arguments' properties may not be accessed on ${owners}`);
}

export function noCodeGeneration(): object {
  return evalError("Code generation from strings disallowed for this context");
}

function Function(_source: unknown): never {
  throw noCodeGeneration();
}

function doNothing(): void {}

export const FunctionPrototype: object = intrinsic.functionWith(doNothing, {
  __proto__: ObjectPrototype,
  name: intrinsic.readOnly(""),
  apply,
  bind,
  call(this: unknown, receiver: unknown): unknown {
    if (typeof this !== "function") throw notApplicable("call", this);
    return intrinsic.apply(this, receiver, intrinsic.rest(1));
  },
  toString(this: unknown): string {
    if (typeof this !== "function") throw typeError("Function.prototype.toString requires that 'this' be a Function");
    if (intrinsic.has(this, FUNCTION_SOURCE)) return intrinsic.trustString(intrinsic.getPresent(this, FUNCTION_SOURCE));
    const isNamed =
      !intrinsic.has(this, BOUND_TARGET) && !isProxy(this) && intrinsic.ownFlags(this, "name") === CONFIGURABLE;
    const name = isNamed ? intrinsic.ownValue(this, "name") : "";
    return nativeSource(typeof name === "string" ? name : "");
  },
  get arguments(): never {
    return refuseAccess();
  },
  set arguments(_value: unknown) {
    refuseAccess();
  },
  get caller(): never {
    return refuseAccess();
  },
  set caller(_value: unknown) {
    refuseAccess();
  },
  [SymbolHasInstance]: intrinsic.frozen(functionHasInstance),
});

export const FunctionConstructor = intrinsic.constructorOf(Function, FunctionPrototype, {});
