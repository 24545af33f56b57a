// What `require` does at run time. Which module a specifier means is known at compile time.

import { parseText } from "../builtins/json-parse.ts";
import { describe } from "../core/errors.ts";
import { hasOwn } from "../core/properties.ts";
import { createProxy } from "../core/proxies.ts";
import type { Properties } from "../core/types.ts";
import { codedError } from "../node/errors.ts";
import { plainError, throwUnsupported } from "./failures.ts";

const UNSTARTED = 0;
const STARTED = 1;
const FAILED = 2;

interface ModuleObject {
  id: string;
  path: string;
  exports: unknown;
  filename: string;
  loaded: boolean;
  $status: number;
  $error: unknown;
}

export function createModuleObject(filename: string, path: string, isMain: boolean): ModuleObject {
  const id = isMain ? "." : filename;
  return { id, path, exports: {}, filename, loaded: false, $status: UNSTARTED, $error: undefined };
}

type ModuleBody = (module: object, exports: unknown) => void;

/** Gives the module's exports. If code that `runsOnce` throws, each `require` throws the same. */
export function runCommonJs(module: ModuleObject, body: ModuleBody, runsOnce: boolean): unknown {
  if (module.$status === FAILED) throw module.$error;
  if (module.$status === UNSTARTED) {
    module.$status = STARTED;
    try {
      body(module, module.exports);
    } catch (error) {
      if (!runsOnce) module.exports = {};
      module.$status = runsOnce ? FAILED : UNSTARTED;
      module.$error = error;
      intrinsic.rethrow(error);
    }
    module.loaded = true;
  }
  return module.exports;
}

export function createRequire(load: (specifier: unknown) => unknown, main: object | undefined): object {
  const require = (specifier: unknown): unknown => load(specifier);
  intrinsic.define(require, "main", main);
  return require;
}

export function throwModuleNotFound(specifier: unknown): never {
  "use shared";
  throw codedError(plainError(`Cannot find module '${describe(specifier)}'`), "MODULE_NOT_FOUND");
}

export function parseJsonFile(text: string): unknown {
  return parseText(text);
}

/** What an ES module gets when it imports a name. */
export function commonJsExport(exports: unknown, name: string): unknown {
  return intrinsic.isObject(exports) && hasOwn(exports, name) ? (exports as Properties)[name] : undefined;
}

export function builtinExport(exports: object, name: string, module: string): unknown {
  return intrinsic.has(exports, name) ? intrinsic.getPresent(exports, name) : unsupportedMember(module, name);
}

/** One of Node's modules that the prelude lacks. It can be loaded and taken apart, but nothing in it can be called. */
export function unsupportedBuiltin(module: string): object {
  const get = (_target: object, key: Key): unknown =>
    typeof key === "string" && key !== "then" && key !== "__esModule" ? unsupportedMember(module, key) : undefined;
  return createProxy({}, { get });
}

function unsupportedMember(module: string, name: string): unknown {
  return function (): never {
    throwUnsupported(`${new.target === undefined ? "" : "new "}${name} of node:${module}`);
  };
}
