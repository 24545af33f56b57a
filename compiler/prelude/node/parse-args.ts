// `util.parseArgs`.

import { enumerableNames, stringifyPlain } from "../builtins/json-stringify.ts";
import { toString } from "../core/conversions.ts";
import { getOwn, hasOwn } from "../core/properties.ts";
import type { Properties } from "../core/types.ts";
import { argumentClassError, argumentTypeError, codedTypeError, requireOptions, wrongTypeError } from "./errors.ts";
import { quote } from "./inspect/quote.ts";
import { processObject } from "./process.ts";
import { head, startsWith, tail } from "./text.ts";

interface Option {
  readonly $name: string;
  readonly $takesValue: boolean;
  readonly $short: string | undefined;
  readonly $isMultiple: boolean;
  readonly $default: unknown;
}

interface Parser {
  readonly $options: Option[];
  readonly $args: string[];
  readonly $isStrict: boolean;
  readonly $allowsPositionals: boolean;
  readonly $allowsNegative: boolean;
  /** Of the argument that is being read. */
  $index: number;
  readonly $values: object;
  readonly $positionals: string[];
  readonly $tokens: object[];
}

const NEGATION = "no-";

export function parseArgs(given?: unknown): object {
  const config = (given === undefined ? {} : given) as Properties;
  const isStrict = switchIn(config.strict, true, "strict");
  const parser: Parser = {
    $args: config.args === undefined || config.args === null ? textsOf(processObject.argv, 2) : textsOf(config.args, 0),
    $isStrict: isStrict,
    $allowsPositionals: switchIn(config.allowPositionals, !isStrict, "allowPositionals"),
    $allowsNegative: switchIn(config.allowNegative, false, "allowNegative"),
    $options: declaredOptions(requireOptions(config.options ?? undefined) ?? {}),
    $index: 0,
    $values: intrinsic.createObject(null),
    $positionals: [],
    $tokens: [],
  };
  const wantsTokens = switchIn(config.tokens, false, "tokens");
  readArguments(parser);
  const { $options: options, $values: values, $positionals: positionals, $tokens: tokens } = parser;
  for (let i = 0; i < options.length; i++) {
    const { $name: name, $default: value } = intrinsic.getInRange(options, i) as Option;
    if (value !== undefined && !hasOwn(values, name)) intrinsic.define(values, name, value);
  }
  return wantsTokens ? { values, positionals, tokens } : { values, positionals };
}

function switchIn(value: unknown, usual: boolean, name: string): boolean {
  const chosen = value ?? usual;
  if (typeof chosen !== "boolean") throw argumentTypeError(name, "boolean", value);
  return chosen;
}

function textsOf(args: unknown, from: number): string[] {
  if (!intrinsic.isArray(args)) throw argumentClassError("args", "Array", args);
  const texts: string[] = [];
  for (let i = from; i < args.length; i++) intrinsic.push(texts, toString(args[i]));
  return texts;
}

function declaredOptions(declarations: object): Option[] {
  const names = enumerableNames(declarations);
  const options: Option[] = [];
  for (let i = 0; i < names.length; i++) {
    const name = intrinsic.trustString(intrinsic.getInRange(names, i));
    intrinsic.push(options, declaredOption(name, getOwn(declarations, name)));
  }
  return options;
}

function declaredOption(name: string, declaration: unknown): Option {
  const wrong = (part: string, kind: string, value: unknown): object =>
    wrongTypeError(`"options.${name}${part}" property must be ${kind}`, value);
  if (!intrinsic.isObject(declaration)) throw wrong("", "of type object", declaration);
  const { type, short, multiple, default: usual } = declaration as Properties;
  if (type !== "string" && type !== "boolean") throw wrong(".type", "('string|boolean')", type);
  if (short !== undefined && typeof short !== "string") throw wrong(".short", "of type string", short);
  if (short !== undefined && short.length !== 1) {
    const message = `The property 'options.${name}.short' must be a single character. Received ${quote(short)}`;
    throw codedTypeError(message, "ERR_INVALID_ARG_VALUE");
  }
  if (multiple !== undefined && typeof multiple !== "boolean") throw wrong(".multiple", "of type boolean", multiple);
  if (usual !== undefined && !multiple && typeof usual !== type) throw wrong(".default", `of type ${type}`, usual);
  if (usual !== undefined && multiple) {
    if (!intrinsic.isArray(usual)) throw wrong(".default", "an instance of Array", usual);
    for (let i = 0; i < usual.length; i++) {
      if (typeof usual[i] !== type) throw wrong(`.default[${i}]`, `of type ${type}`, usual[i]);
    }
  }
  return { $name: name, $takesValue: type === "string", $short: short, $isMultiple: !!multiple, $default: usual };
}

function findOption(parser: Parser, name: string, isShort: boolean): Option | undefined {
  for (let i = 0; i < parser.$options.length; i++) {
    const option = intrinsic.getInRange(parser.$options, i) as Option;
    if ((isShort ? option.$short : option.$name) === name) return option;
  }
  return undefined;
}

function readArguments(parser: Parser): void {
  let areOptionsOver = false;
  for (; parser.$index < parser.$args.length; parser.$index++) {
    const arg = intrinsic.trustString(intrinsic.getInRange(parser.$args, parser.$index));
    if (areOptionsOver || arg.length < 2 || !startsWith(arg, "-")) {
      addPositional(parser, arg);
    } else if (arg === "--") {
      intrinsic.push(parser.$tokens, { kind: "option-terminator", index: parser.$index });
      areOptionsOver = true;
    } else if (startsWith(arg, "--")) {
      const hasValue = pure.string_index_of(arg, "=", 3) >= 0;
      const rawName = hasValue ? head(arg, pure.string_index_of(arg, "=", 0)) : arg;
      addOption(parser, tail(rawName, 2), rawName, hasValue ? tail(arg, rawName.length + 1) : undefined);
    } else {
      readShortOptions(parser, arg);
    }
  }
}

/** The first of them that takes a value takes the rest of the argument. */
function readShortOptions(parser: Parser, arg: string): void {
  for (let i = 1; i < arg.length; i++) {
    const letter = pure.string_slice(arg, i, i + 1);
    const name = findOption(parser, letter, true)?.$name ?? letter;
    const takesRest = i + 1 < arg.length && findOption(parser, name, false)?.$takesValue;
    addOption(parser, name, `-${letter}`, takesRest ? tail(arg, i + 1) : undefined);
    if (takesRest) return;
  }
}

function addPositional(parser: Parser, value: string): void {
  if (!parser.$allowsPositionals) {
    const message = `Unexpected argument '${value}'. This command does not take positional arguments`;
    throw codedTypeError(message, "ERR_PARSE_ARGS_UNEXPECTED_POSITIONAL");
  }
  intrinsic.push(parser.$tokens, { kind: "positional", index: parser.$index, value });
  intrinsic.push(parser.$positionals, value);
}

function addOption(parser: Parser, written: string, rawName: string, inline: string | undefined): void {
  const index = parser.$index;
  const takesNext = inline === undefined && findOption(parser, written, false)?.$takesValue;
  const value = takesNext ? parser.$args[++parser.$index] : inline;
  const mayNegate = parser.$allowsNegative && startsWith(written, NEGATION);
  if (parser.$isStrict) checkUse(parser, written, mayNegate, rawName, value, inline === undefined);
  const isNegated = mayNegate && value === undefined;
  const name = isNegated ? tail(written, NEGATION.length) : written;
  const inlineValue = value === undefined ? undefined : inline !== undefined;
  intrinsic.push(parser.$tokens, { kind: "option", name, rawName, index, value, inlineValue });
  if (name === "__proto__") return;

  const stored = value ?? !isNegated;
  if (!findOption(parser, name, false)?.$isMultiple) return intrinsic.define(parser.$values, name, stored);
  const earlier = hasOwn(parser.$values, name) ? getOwn(parser.$values, name) : undefined;
  if (intrinsic.isArray(earlier)) intrinsic.push(earlier, stored);
  else intrinsic.define(parser.$values, name, [stored]);
}

function checkUse(
  parser: Parser,
  name: string,
  mayNegate: boolean,
  rawName: string,
  value: string | undefined,
  isApart: boolean,
): void {
  const negated = mayNegate ? findOption(parser, tail(name, NEGATION.length), false) : undefined;
  const option = findOption(parser, name, false) ?? (negated?.$takesValue ? undefined : negated);
  if (option === undefined) throw unknownOption(rawName, parser.$allowsPositionals);
  const names = `${option.$short === undefined ? "" : `-${option.$short}, `}--${option.$name}`;
  if (value === undefined) {
    if (option.$takesValue) throw invalidValue(`Option '${names} <value>' argument missing`);
  } else if (!option.$takesValue) {
    throw invalidValue(`Option '${names}' does not take an argument`);
  } else if (isApart && value.length > 1 && startsWith(value, "-")) {
    const example = `'--${name}=-XYZ'${startsWith(rawName, "--") ? "" : ` or '${rawName}-XYZ'`}`;
    const question = `Did you forget to specify the option argument for '${rawName}'?`;
    const advice = `To specify an option argument starting with a dash use ${example}.`;
    throw invalidValue(`Option '${rawName}' argument is ambiguous.\n${question}\n${advice}`);
  }
}

function unknownOption(rawName: string, allowsPositionals: boolean): object {
  const advice =
    ". To specify a positional argument starting with a '-', place it at the end of the command after '--'";
  const ending = allowsPositionals ? `${advice}, as in '-- ${stringifyPlain(rawName, "")}` : "";
  return codedTypeError(`Unknown option '${rawName}'${ending}`, "ERR_PARSE_ARGS_UNKNOWN_OPTION");
}

function invalidValue(message: string): object {
  return codedTypeError(message, "ERR_PARSE_ARGS_INVALID_OPTION_VALUE");
}
