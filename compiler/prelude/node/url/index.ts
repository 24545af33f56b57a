// `URL` and `node:url`.

import { toString } from "../../core/conversions.ts";
import { requiresNew, typeError } from "../../core/errors.ts";
import { prototypeFrom } from "../../core/properties.ts";
import { SymbolInspect, SymbolToStringTag } from "../../core/symbols.ts";
import type { Properties } from "../../core/types.ts";
import {
  argumentTypeError,
  codedError,
  codedTypeError,
  invalidThisError,
  missingArgumentsError,
  requireString,
} from "../errors.ts";
import { revealInspectSymbol, writeInstance } from "../inspect/custom.ts";
import { resolvePath } from "../path.ts";
import { endsWith, findAny, head, lowerCase, startsWith, tail } from "../text.ts";
import { KEPT_IN_USER, digitValue, percentDecode, percentEncode } from "./percent.ts";
import {
  type UrlRecord,
  hostAndPort,
  hostLength,
  isSpecial,
  originOf,
  parseUrl,
  pathText,
  schemeIn,
  setFragment,
  setHost,
  setPath,
  setPort,
  setQuery,
  urlText,
  withSlashes,
  withoutLineBreaks,
} from "./record.ts";
import { URLSearchParamsConstructor, searchParamsOf } from "./search-params.ts";

/** What a file's path may keep of its punctuation. */
const KEPT_IN_FILE = "!$&'()*+,-./:;=@_";

const URLPrototype = {
  toString(this: unknown): string {
    return urlText(recordOf(this));
  },
  toJSON(this: unknown): string {
    return urlText(recordOf(this));
  },

  get href(): string {
    return urlText(recordOf(this));
  },
  set href(value: unknown) {
    recordOf(this);
    (this as Properties).$url = requireUrl(value, undefined);
  },

  get origin(): string {
    return originOf(recordOf(this));
  },

  get protocol(): string {
    return `${recordOf(this).scheme}:`;
  },
  set protocol(value: unknown) {
    const url = recordOf(this);
    const scheme = schemeIn(`${partText(value)}:`);
    if (scheme === undefined || isSpecial(scheme) !== isSpecial(url.scheme)) return;
    if (scheme === "file" ? needsHost(url) : url.scheme === "file" && url.host === "") return;
    url.scheme = scheme;
    setPort(url, url.port);
  },

  get username(): string {
    return recordOf(this).username;
  },
  set username(value: unknown) {
    const url = recordOf(this);
    if (hasServer(url)) url.username = percentEncode(toString(value), KEPT_IN_USER);
  },

  get password(): string {
    return recordOf(this).password;
  },
  set password(value: unknown) {
    const url = recordOf(this);
    if (hasServer(url)) url.password = percentEncode(toString(value), KEPT_IN_USER);
  },

  get host(): string {
    return hostAndPort(recordOf(this));
  },
  set host(value: unknown) {
    changeHost(recordOf(this), partText(value), true);
  },

  get hostname(): string {
    return recordOf(this).host ?? "";
  },
  set hostname(value: unknown) {
    changeHost(recordOf(this), partText(value), false);
  },

  get port(): string {
    return recordOf(this).port;
  },
  set port(value: unknown) {
    const url = recordOf(this);
    const text = toString(value);
    if (text === "") url.port = "";
    else if (hasServer(url)) setPort(url, leadingDigits(withoutLineBreaks(text)));
  },

  get pathname(): string {
    return pathText(recordOf(this));
  },
  set pathname(value: unknown) {
    const url = recordOf(this);
    const text = withSlashes(url, partText(value));
    if (url.opaquePath === undefined) setPath(url, text === "" && url.host === undefined ? "/" : text);
  },

  get search(): string {
    const query = recordOf(this).query;
    return query ? `?${query}` : "";
  },
  set search(value: unknown) {
    const url = recordOf(this);
    const text = toString(value);
    if (text === "") url.query = undefined;
    else setQuery(url, withoutLineBreaks(startsWith(text, "?") ? tail(text, 1) : text));
  },

  get searchParams(): unknown {
    recordOf(this);
    return ((this as Properties).$searchParams ??= searchParamsOf(() => recordOf(this)));
  },

  get hash(): string {
    const fragment = recordOf(this).fragment;
    return fragment ? `#${fragment}` : "";
  },
  set hash(value: unknown) {
    const url = recordOf(this);
    const text = toString(value);
    if (text === "") url.fragment = undefined;
    else setFragment(url, withoutLineBreaks(startsWith(text, "#") ? tail(text, 1) : text));
  },

  [SymbolInspect](this: Properties, depth: unknown, options: unknown): unknown {
    if (typeof depth === "number" && depth < 0) return this;
    const { href, origin, protocol, username, password, host, hostname, port, pathname, search, searchParams, hash } =
      this;
    const fields = {
      href,
      origin,
      protocol,
      username,
      password,
      host,
      hostname,
      port,
      pathname,
      search,
      searchParams,
      hash,
    };
    return writeInstance(this.constructor.name, fields, depth, options);
  },
  [SymbolToStringTag]: intrinsic.readOnly("URL"),
};

export const URLConstructor = intrinsic.constructorOf(URL, URLPrototype, {
  parse(input: unknown, base?: unknown): object | null {
    const url = parseWithBase(toString(input), base);
    return url === undefined ? null : createUrl(URLPrototype, url);
  },
  canParse(input: unknown, base?: unknown): boolean {
    return parseWithBase(toString(input), base) !== undefined;
  },
});

export const urlModule = {
  URL: intrinsic.enumerable(URLConstructor),
  URLSearchParams: intrinsic.enumerable(URLSearchParamsConstructor),
  pathToFileURL: intrinsic.enumerable(pathToFileURL),
  fileURLToPath: intrinsic.enumerable(fileURLToPath),
};

function URL(input: unknown, base?: unknown): object {
  if (new.target === undefined) throw requiresNew("URL");
  if (intrinsic.argumentCount() === 0) throw missingArgumentsError('"url" argument');
  return createUrl(prototypeFrom(new.target, URLPrototype), requireUrl(input, base));
}

function createUrl(prototype: object, url: UrlRecord): object {
  revealInspectSymbol();
  const object = intrinsic.createThis(prototype) as Properties;
  object.$url = url;
  object.$searchParams = undefined;
  return object;
}

function parseWithBase(text: string, base: unknown): UrlRecord | undefined {
  if (base === undefined) return parseUrl(text, undefined);
  const parsed = parseUrl(toString(base), undefined);
  return parsed === undefined ? undefined : parseUrl(text, parsed);
}

function requireUrl(input: unknown, base: unknown): UrlRecord {
  const text = toString(input);
  const baseText = base === undefined ? undefined : toString(base);
  const url = parseWithBase(text, baseText);
  if (url !== undefined) return url;
  const error = codedError(typeError("Invalid URL"), "ERR_INVALID_URL") as Properties;
  error.input = text;
  if (baseText !== undefined) error.base = baseText;
  throw error;
}

function recordOf(receiver: unknown): UrlRecord {
  const url = intrinsic.isObject(receiver) ? (receiver as Properties).$url : undefined;
  if (url === undefined) throw invalidThisError("URL");
  return url as UrlRecord;
}

function partText(value: unknown): string {
  return withoutLineBreaks(toString(value));
}

/** Whether it can have credentials and a port. */
function hasServer(url: UrlRecord): boolean {
  return !!url.host && url.scheme !== "file";
}

function needsHost(url: UrlRecord): boolean {
  return url.username !== "" || url.password !== "" || url.port !== "";
}

function leadingDigits(text: string): string {
  let end = 0;
  while (end < text.length && digitValue(intrinsic.charCode(text, end)) < 10) end++;
  return head(text, end);
}

function changeHost(url: UrlRecord, text: string, takesPort: boolean): void {
  const address = head(text, findAny(withSlashes(url, text), "/?#"));
  const end = url.scheme === "file" ? address.length : hostLength(address);
  const hasPort = end < address.length;
  if (url.opaquePath !== undefined || (hasPort && !takesPort) || (end === 0 && (hasPort || needsHost(url)))) return;
  if (setHost(url, head(address, end)) && hasPort) setPort(url, leadingDigits(tail(address, end + 1)));
}

function pathToFileURL(value: unknown): object {
  const path = requireString(value, "path");
  const resolved = resolvePath(path);
  const ending = endsWith(path, "/") && resolved !== "/" ? "/" : "";
  return createUrl(URLPrototype, requireUrl(`file://${percentEncode(resolved, KEPT_IN_FILE)}${ending}`, undefined));
}

function fileURLToPath(value: unknown): string {
  if (typeof value !== "string" && !(intrinsic.isObject(value) && (value as Properties).$url !== undefined)) {
    throw argumentTypeError("path", "string or an instance of URL", value);
  }
  const url = typeof value === "string" ? requireUrl(value, undefined) : recordOf(value);
  if (url.scheme !== "file") throw codedTypeError("The URL must be of scheme file", "ERR_INVALID_URL_SCHEME");
  if (url.host)
    throw codedTypeError('File URL host must be "localhost" or empty on linux', "ERR_INVALID_FILE_URL_HOST");
  if (pure.string_contains(lowerCase(pathText(url)), "%2f")) {
    throw codedTypeError("File URL path must not include encoded / characters", "ERR_INVALID_FILE_URL_PATH");
  }
  return percentDecode(pathText(url));
}
