// Node's `util.inspect`.
//
// A value is observed once, here. Everything after that reads it through the runtime's functions and `getProperty`
// alone, so printing an object costs the rest of the program none of what the analysis knows about it.

import { BUFFER_LENGTH, BUFFER_STORE } from "../../builtins/array-buffer.ts";
import { BIGINT_DATA } from "../../builtins/bigint.ts";
import { BOOLEAN_DATA } from "../../builtins/boolean.ts";
import { CURSOR, ITERATED_MAP, ITERATED_SET, ITERATION_KIND, MAP_DATA, SET_DATA } from "../../builtins/collection.ts";
import { VIEW_BUFFER, VIEW_LENGTH, VIEW_OFFSET } from "../../builtins/data-view.ts";
import { DATE_DATA } from "../../builtins/date.ts";
import { ERROR_DATA } from "../../builtins/error.ts";
import { NUMBER_DATA } from "../../builtins/number.ts";
import { PROMISE_RESULT, PROMISE_STATE } from "../../builtins/promise-state.ts";
import { REGEXP_FLAGS, REGEXP_SOURCE } from "../../builtins/regexp-exec.ts";
import { STRING_DATA } from "../../builtins/string.ts";
import { SYMBOL_DATA } from "../../builtins/symbol.ts";
import { WEAK_MAP_DATA, WEAK_SET_DATA } from "../../builtins/weak-collections.ts";
import { PROXY_HANDLER, PROXY_TARGET } from "../../core/proxies.ts";
import { SymbolInspect, SymbolToStringTag } from "../../core/symbols.ts";
import { ARGUMENTS_DATA } from "../../language/functions.ts";
import { type Options, defaultOptions, hasChosenDefaults } from "./options.ts";
import { writeValue } from "./value.ts";

export function inspect(value: unknown): string {
  return hasChosenDefaults() ? inspectWith(value, defaultOptions()) : inspectByDefault(observeForInspection(value));
}

export function inspectWith(value: unknown, options: Options): string {
  if (options.showHidden) intrinsic.observe(value, ["length"], [], false);
  if (options.showProxy) intrinsic.observe(value, [PROXY_HANDLER], [], false);
  return inspectObserved(observeForInspection(value), options);
}

export function observeForInspection(value: unknown): unknown {
  return intrinsic.observe(
    value,
    [
      "constructor",
      "prototype",
      "name",
      "message",
      "stack",
      "cause",
      "errors",
      SymbolToStringTag,
      BOOLEAN_DATA,
      ERROR_DATA,
      NUMBER_DATA,
      STRING_DATA,
      SYMBOL_DATA,
      BIGINT_DATA,
      MAP_DATA,
      SET_DATA,
      WEAK_MAP_DATA,
      WEAK_SET_DATA,
      ITERATED_MAP,
      ITERATED_SET,
      CURSOR,
      ITERATION_KIND,
      "$keys",
      "$values",
      "$index",
      "$capacity",
      "$size",
      "$position",
      "$era",
      "$next",
      BUFFER_STORE,
      BUFFER_LENGTH,
      VIEW_BUFFER,
      VIEW_OFFSET,
      VIEW_LENGTH,
      PROMISE_STATE,
      PROMISE_RESULT,
      ARGUMENTS_DATA,
      DATE_DATA,
      REGEXP_SOURCE,
      REGEXP_FLAGS,
      PROXY_TARGET,
    ],
    [SymbolInspect],
    false,
  );
}

function inspectByDefault(observed: unknown): string {
  "use shared";
  return inspectObserved(observed, defaultOptions());
}

export function inspectObserved(observed: unknown, options: Options): string {
  "use shared";
  return writeValue({ options, path: [], cycles: [], indent: 0, lastLevel: 0 }, observed, 0);
}
