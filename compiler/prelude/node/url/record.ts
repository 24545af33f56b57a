// Parsing and writing URLs, as the WHATWG standard has it.

import { endsWith, findAny, head, join, lowerCase, replaceAll, split, startsWith, tail } from "../text.ts";
import { parseHost } from "./host.ts";
import {
  KEPT_IN_FRAGMENT,
  KEPT_IN_OPAQUE,
  KEPT_IN_PATH,
  KEPT_IN_QUERY,
  KEPT_IN_SPECIAL_QUERY,
  KEPT_IN_USER,
  digitValue,
  parseDigits,
  percentEncode,
} from "./percent.ts";

/** All parts are percent-encoded. */
export interface UrlRecord {
  scheme: string;
  username: string;
  password: string;
  host: string | undefined;
  /** Empty if it is the scheme's default. */
  port: string;
  path: string[];
  /** The path of a URL such as `mailto:a@b`, which has no segments. */
  opaquePath: string | undefined;
  query: string | undefined;
  fragment: string | undefined;
}

const HIGHEST_PORT = 65535;

function defaultPort(scheme: string): number {
  if (scheme === "http" || scheme === "ws") return 80;
  if (scheme === "https" || scheme === "wss") return 443;
  return scheme === "ftp" ? 21 : -1;
}

export function isSpecial(scheme: string): boolean {
  return scheme === "file" || defaultPort(scheme) >= 0;
}

export function withoutLineBreaks(text: string): string {
  return replaceAll(replaceAll(replaceAll(text, "\t", ""), "\n", ""), "\r", "");
}

function trimControls(text: string): string {
  let start = 0;
  let end = text.length;
  while (start < end && intrinsic.charCode(text, start) <= 0x20) start++;
  while (end > start && intrinsic.charCode(text, end - 1) <= 0x20) end--;
  return pure.string_slice(text, start, end);
}

function isLetterAt(text: string, index: number): boolean {
  const value = index < text.length ? digitValue(intrinsic.charCode(text, index)) : 0;
  return value >= 10 && value < 36;
}

/** The scheme before the text's first colon, in lower case, if that is one. */
export function schemeIn(text: string): string | undefined {
  const end = pure.string_index_of(text, ":", 0);
  if (end < 0 || !isLetterAt(text, 0)) return undefined;
  for (let i = 1; i < end; i++) {
    if (
      digitValue(intrinsic.charCode(text, i)) >= 36 &&
      !pure.string_contains("+-.", pure.string_slice(text, i, i + 1))
    )
      return undefined;
  }
  return lowerCase(head(text, end));
}

export function parseUrl(input: string, base: UrlRecord | undefined): UrlRecord | undefined {
  "use shared";
  const text = withoutLineBreaks(trimControls(input));
  const given = schemeIn(text);
  const scheme = given ?? base?.scheme;
  if (scheme === undefined) return undefined;
  const url: UrlRecord = {
    scheme,
    username: "",
    password: "",
    host: undefined,
    port: "",
    path: [],
    opaquePath: undefined,
    query: undefined,
    fragment: undefined,
  };
  const fragmentStart = findAny(text, "#");
  const queryStart = findAny(text, "?#");
  if (fragmentStart < text.length) setFragment(url, tail(text, fragmentStart + 1));
  if (queryStart < fragmentStart) setQuery(url, pure.string_slice(text, queryStart + 1, fragmentStart));
  const rest = withSlashes(url, pure.string_slice(text, given === undefined ? 0 : given.length + 1, queryStart));

  const isRelative = base !== undefined && (given === undefined || (given === base.scheme && isSpecial(given)));
  if (isRelative && base.opaquePath !== undefined && !startsWith(text, "#")) return undefined;
  if (isRelative && !startsWith(rest, "//")) {
    resolveAgainst(url, base, rest);
  } else if (startsWith(rest, "//") || (isSpecial(scheme) && scheme !== "file")) {
    if (!parseAuthorityAndPath(url, rest)) return undefined;
  } else if (startsWith(rest, "/") || scheme === "file") {
    if (scheme === "file") url.host = "";
    setPath(url, rest);
  } else {
    // A space at the end would be trimmed if what follows it were removed.
    url.opaquePath = percentEncode(endsWith(rest, " ") ? `${head(rest, rest.length - 1)}%20` : rest, KEPT_IN_OPAQUE);
  }
  return url;
}

/** In a special URL, a backslash is a slash. */
export function withSlashes(url: UrlRecord, text: string): string {
  return isSpecial(url.scheme) ? replaceAll(text, "\\", "/") : text;
}

function resolveAgainst(url: UrlRecord, base: UrlRecord, reference: string): void {
  url.username = base.username;
  url.password = base.password;
  url.host = base.host;
  url.port = base.port;
  url.opaquePath = base.opaquePath;
  const isRooted = startsWith(reference, "/");
  const relative = isRooted ? tail(reference, 1) : reference;
  if (!isDrive(url, head(relative, findAny(relative, "/")))) {
    const keepsDrive = base.path.length > 0 && isDrive(url, base.path[0]);
    const kept = isRooted ? (keepsDrive ? 1 : 0) : base.path.length;
    for (let i = 0; i < kept; i++) intrinsic.push(url.path, base.path[i]);
  }
  if (reference === "") {
    url.query ??= base.query;
    return;
  }
  shortenPath(url);
  appendPath(url, relative);
}

/** A segment such as `C:`, in a file URL. */
function isDrive(url: UrlRecord, segment: string): boolean {
  return url.scheme === "file" && segment.length === 2 && isLetterAt(segment, 0) && findAny(segment, ":|") === 1;
}

function parseAuthorityAndPath(url: UrlRecord, text: string): boolean {
  const isFile = url.scheme === "file";
  let start = isFile || !isSpecial(url.scheme) ? 2 : 0;
  if (start === 0) while (pure.string_matches_at(text, "/", start)) start++;
  const rest = tail(text, start);
  const authority = head(rest, findAny(rest, "/"));
  if (isDrive(url, authority)) {
    url.host = "";
    setPath(url, rest);
    return true;
  }
  setPath(url, tail(rest, authority.length));
  if (isFile) return setHost(url, authority);

  const at = pure.string_last_index_of(authority, "@", authority.length);
  if (at >= 0) {
    const colon = findAny(head(authority, at), ":");
    url.username = percentEncode(head(authority, colon), KEPT_IN_USER);
    url.password = percentEncode(pure.string_slice(authority, intrinsic.min(colon + 1, at), at), KEPT_IN_USER);
  }
  const address = tail(authority, at + 1);
  const end = hostLength(address);
  if (end === 0 && authority !== "") return false;
  return setHost(url, head(address, end)) && (end + 1 >= address.length || setPort(url, tail(address, end + 1)));
}

/** The length of what comes before the port's colon. */
export function hostLength(address: string): number {
  const start = startsWith(address, "[") ? findAny(address, "]") : 0;
  return start + findAny(tail(address, start), ":");
}

/** False, with nothing changed, if the host is not valid. */
export function setHost(url: UrlRecord, text: string): boolean {
  const isFile = url.scheme === "file";
  const host = isFile && text === "" ? "" : parseHost(text, isSpecial(url.scheme));
  if (host !== undefined) url.host = isFile && host === "localhost" ? "" : host;
  return host !== undefined;
}

/** Likewise. */
export function setPort(url: UrlRecord, digits: string): boolean {
  const port = parseDigits(digits, 10);
  if (port < 0 || port > HIGHEST_PORT) return false;
  url.port = port === defaultPort(url.scheme) ? "" : `${port}`;
  return true;
}

export function setPath(url: UrlRecord, text: string): void {
  url.path = [];
  if (text !== "" || isSpecial(url.scheme)) appendPath(url, startsWith(text, "/") ? tail(text, 1) : text);
}

function appendPath(url: UrlRecord, text: string): void {
  const segments = split(text, "/");
  for (let i = 0; i < segments.length; i++) {
    const segment = segments[i];
    const dots = replaceAll(lowerCase(segment), "%2e", ".");
    if (dots === "..") shortenPath(url);
    if (url.path.length === 0 && isDrive(url, segment)) intrinsic.push(url.path, `${head(segment, 1)}:`);
    else if (dots !== "." && dots !== "..") intrinsic.push(url.path, percentEncode(segment, KEPT_IN_PATH));
    else if (i === segments.length - 1) intrinsic.push(url.path, "");
  }
}

function shortenPath(url: UrlRecord): void {
  const path = url.path;
  if (path.length > 1 || (path.length === 1 && !isDrive(url, path[0]))) intrinsic.truncate(path, path.length - 1);
}

export function setQuery(url: UrlRecord, text: string): void {
  url.query = percentEncode(text, isSpecial(url.scheme) ? KEPT_IN_SPECIAL_QUERY : KEPT_IN_QUERY);
}

export function setFragment(url: UrlRecord, text: string): void {
  url.fragment = percentEncode(text, KEPT_IN_FRAGMENT);
}

export function hostAndPort(url: UrlRecord): string {
  return `${url.host ?? ""}${url.port === "" ? "" : `:${url.port}`}`;
}

export function pathText(url: UrlRecord): string {
  return url.opaquePath ?? (url.path.length === 0 ? "" : `/${join(url.path, "/")}`);
}

export function urlText(url: UrlRecord): string {
  "use shared";
  const user = `${url.username}${url.password === "" ? "" : `:${url.password}`}`;
  const path = pathText(url);
  // Without a host, a path that starts with two slashes would be read as one.
  const guard = startsWith(path, "//") ? "/." : "";
  const authority = url.host === undefined ? guard : `//${user === "" ? "" : `${user}@`}${hostAndPort(url)}`;
  const query = url.query === undefined ? "" : `?${url.query}`;
  return `${url.scheme}:${authority}${path}${query}${url.fragment === undefined ? "" : `#${url.fragment}`}`;
}

export function originOf(url: UrlRecord): string {
  const subject = url.scheme === "blob" ? parseUrl(pathText(url), undefined) : url;
  if (subject === undefined || defaultPort(subject.scheme) < 0) return "null";
  return subject === url || startsWith(subject.scheme, "http") ? `${subject.scheme}://${hostAndPort(subject)}` : "null";
}
