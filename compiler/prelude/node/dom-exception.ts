import { ErrorPrototype, createError } from "../builtins/error.ts";
import { toString } from "../core/conversions.ts";
import { requiresNew } from "../core/errors.ts";
import { prototypeFrom } from "../core/properties.ts";
import { SymbolToStringTag } from "../core/symbols.ts";
import { HIDDEN, type Properties } from "../core/types.ts";
import { invalidThisError } from "./errors.ts";
import { split } from "./text.ts";

/** The names that have a legacy code, which is their position here. */
const CODED_NAMES =
  ",IndexSize,DOMStringSize,HierarchyRequest,WrongDocument,InvalidCharacter,NoDataAllowed,NoModificationAllowed,\
NotFound,NotSupported,InUseAttribute,InvalidState,Syntax,InvalidModification,Namespace,InvalidAccess,Validation,\
TypeMismatch,Security,Network,Abort,URLMismatch,QuotaExceeded,Timeout,InvalidNodeType,DataClone";

const DOMExceptionPrototype = {
  __proto__: ErrorPrototype,
  get name(): string {
    return textIn((this as Properties).$exceptionName);
  },
  get message(): string {
    return textIn((this as Properties).$exceptionMessage);
  },
  get code(): number {
    const name = textIn((this as Properties).$exceptionName);
    const names = split(CODED_NAMES, ",");
    for (let code = 1; code < names.length; code++) if (name === `${names[code]}Error`) return code;
    return 0;
  },
  [SymbolToStringTag]: intrinsic.readOnly("DOMException"),
};

export const DOMExceptionConstructor = intrinsic.constructorOf(DOMException, DOMExceptionPrototype, {});

function DOMException(message: unknown = "", options: unknown = "Error"): object {
  if (new.target === undefined) throw requiresNew("DOMException");
  const name = intrinsic.isObject(options) ? ((options as Properties).name ?? "Error") : options;
  const exception = domException(toString(message), toString(name), prototypeFrom(new.target, DOMExceptionPrototype));
  if (intrinsic.isObject(options) && intrinsic.has(options, "cause")) {
    intrinsic.defineValue(exception, "cause", (options as Properties).cause, HIDDEN);
  }
  return exception;
}

export function domException(message: string, name: string, prototype: object = DOMExceptionPrototype): object {
  const exception = createError(prototype, undefined) as Properties;
  exception.$exceptionName = name;
  exception.$exceptionMessage = message;
  return exception;
}

function textIn(field: unknown): string {
  if (typeof field !== "string") throw invalidThisError("DOMException");
  return field;
}
