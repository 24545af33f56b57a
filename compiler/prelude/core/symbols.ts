export const SymbolAsyncDispose = intrinsic.symbol("Symbol.asyncDispose");
export const SymbolAsyncIterator = intrinsic.symbol("Symbol.asyncIterator");
export const SymbolDispose = intrinsic.symbol("Symbol.dispose");
export const SymbolHasInstance = intrinsic.symbol("Symbol.hasInstance");
export const SymbolIsConcatSpreadable = intrinsic.symbol("Symbol.isConcatSpreadable");
export const SymbolIterator = intrinsic.symbol("Symbol.iterator");
export const SymbolMatch = intrinsic.symbol("Symbol.match");
export const SymbolMatchAll = intrinsic.symbol("Symbol.matchAll");
export const SymbolReplace = intrinsic.symbol("Symbol.replace");
export const SymbolSearch = intrinsic.symbol("Symbol.search");
export const SymbolSpecies = intrinsic.symbol("Symbol.species");
export const SymbolSplit = intrinsic.symbol("Symbol.split");
export const SymbolToPrimitive = intrinsic.symbol("Symbol.toPrimitive");
export const SymbolToStringTag = intrinsic.symbol("Symbol.toStringTag");
export const SymbolUnscopables = intrinsic.symbol("Symbol.unscopables");

/** In the registry from the start, so that the inspector can name it. */
export const SymbolInspect = intrinsic.symbol("nodejs.util.inspect.custom");

/** SymbolDescriptiveString. */
export function symbolToString(symbol: symbol): string {
  return `Symbol(${pure.symbol_description(symbol) ?? ""})`;
}
