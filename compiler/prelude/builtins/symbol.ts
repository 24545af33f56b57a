import { toString } from "../core/conversions.ts";
import { describe, typeError } from "../core/errors.ts";
import {
  SymbolAsyncDispose,
  SymbolAsyncIterator,
  SymbolDispose,
  SymbolHasInstance,
  SymbolInspect,
  SymbolIsConcatSpreadable,
  SymbolIterator,
  SymbolMatch,
  SymbolMatchAll,
  SymbolReplace,
  SymbolSearch,
  SymbolSpecies,
  SymbolSplit,
  SymbolToPrimitive,
  SymbolToStringTag,
  SymbolUnscopables,
  symbolToString,
} from "../core/symbols.ts";
import type { Properties } from "../core/types.ts";
import { revealInspectSymbol } from "../node/inspect/custom.ts";
import { type Table, createTable, lookUp, putValue } from "./hash-table.ts";

export const SYMBOL_DATA = intrinsic.privateSymbol("SymbolData");

const INSPECT_KEY = "nodejs.util.inspect.custom";

/** The symbols of `Symbol.for`, by key. */
let registry: Table | undefined = undefined;

export function wrapSymbol(symbol: symbol): object {
  const wrapper = intrinsic.createThis(SymbolPrototype) as Properties;
  wrapper[SYMBOL_DATA] = symbol;
  return wrapper;
}

function thisSymbol(receiver: unknown, method: string): symbol {
  if (typeof receiver === "symbol") return receiver;
  const wrapped = intrinsic.isObject(receiver) ? (receiver as Properties)[SYMBOL_DATA] : undefined;
  if (typeof wrapped === "symbol") return wrapped;
  throw typeError(`Symbol.prototype${method} requires that 'this' be a Symbol`);
}

function registered(key: string): unknown {
  return registry === undefined ? undefined : lookUp(registry, key);
}

export function isRegistered(symbol: symbol): boolean {
  const key = pure.symbol_description(symbol);
  return symbol === SymbolInspect || (key !== undefined && registered(key) === symbol);
}

export function registeredSymbol(text: string): symbol {
  if (text === INSPECT_KEY) return revealInspectSymbol();
  const known = registered(text);
  if (typeof known === "symbol") return known;
  const symbol = acts.symbol_new(text, false);
  putValue((registry ??= createTable(true)), text, symbol);
  return symbol;
}

function Symbol(description?: unknown): symbol {
  if (new.target !== undefined) throw typeError("Symbol is not a constructor");
  return acts.symbol_new(description === undefined ? undefined : toString(description), false);
}

const toPrimitive = intrinsic.functionWith(symbolValue, { name: intrinsic.readOnly("[Symbol.toPrimitive]") });

function symbolValue(this: unknown, _hint: unknown): symbol {
  return thisSymbol(this, " [ @@toPrimitive ]");
}

export const SymbolPrototype: object = {
  toString(this: unknown): string {
    return symbolToString(thisSymbol(this, ".toString"));
  },
  valueOf(this: unknown): symbol {
    return thisSymbol(this, ".valueOf");
  },
  get description(): string | undefined {
    return pure.symbol_description(thisSymbol(this, ".description"));
  },
  [SymbolToStringTag]: intrinsic.readOnly("Symbol"),
  [SymbolToPrimitive]: intrinsic.readOnly(toPrimitive),
};

export const SymbolConstructor = intrinsic.constructorOf(Symbol, SymbolPrototype, {
  for(key: unknown): symbol {
    return registeredSymbol(toString(key));
  },
  keyFor(symbol: unknown): string | undefined {
    if (typeof symbol !== "symbol") throw typeError(`${describe(symbol)} is not a symbol`);
    return isRegistered(symbol) ? pure.symbol_description(symbol) : undefined;
  },
  asyncIterator: intrinsic.frozen(SymbolAsyncIterator),
  hasInstance: intrinsic.frozen(SymbolHasInstance),
  isConcatSpreadable: intrinsic.frozen(SymbolIsConcatSpreadable),
  iterator: intrinsic.frozen(SymbolIterator),
  match: intrinsic.frozen(SymbolMatch),
  matchAll: intrinsic.frozen(SymbolMatchAll),
  replace: intrinsic.frozen(SymbolReplace),
  search: intrinsic.frozen(SymbolSearch),
  species: intrinsic.frozen(SymbolSpecies),
  split: intrinsic.frozen(SymbolSplit),
  toPrimitive: intrinsic.frozen(SymbolToPrimitive),
  toStringTag: intrinsic.frozen(SymbolToStringTag),
  unscopables: intrinsic.frozen(SymbolUnscopables),
  dispose: intrinsic.frozen(SymbolDispose),
  asyncDispose: intrinsic.frozen(SymbolAsyncDispose),
});
