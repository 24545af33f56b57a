// `node:path`, for POSIX. A module has no working directory, so what would depend on one throws.

import { toString } from "../core/conversions.ts";
import type { Properties } from "../core/types.ts";
import { throwUnsupported } from "../language/failures.ts";
import { argumentTypeError, requireString } from "./errors.ts";
import { endsWith, head, join as joinText, split, startsWith, tail } from "./text.ts";

export const pathModule: object = {
  resolve: intrinsic.enumerable(resolve),
  normalize: intrinsic.enumerable(normalize),
  isAbsolute: intrinsic.enumerable(isAbsolute),
  join: intrinsic.enumerable(join),
  relative: intrinsic.enumerable(relative),
  toNamespacedPath: intrinsic.enumerable(toNamespacedPath),
  dirname: intrinsic.enumerable(dirname),
  basename: intrinsic.enumerable(basename),
  extname: intrinsic.enumerable(extname),
  format: intrinsic.enumerable(format),
  parse: intrinsic.enumerable(parse),
  sep: intrinsic.enumerable("/"),
  delimiter: intrinsic.enumerable(":"),
  // @ts-expect-error: static objects exist from the start, so one can hold itself.
  posix: intrinsic.enumerable(pathModule),
};

/** The names in a path, once `.` and `..` have been applied. Only a relative path can keep `..` at its start. */
function segmentsOf(path: string, isRooted: boolean): string[] {
  "use shared";
  const parts = split(path, "/");
  const segments: string[] = [];
  for (let i = 0; i < parts.length; i++) {
    const part = parts[i];
    if (part === "" || part === ".") continue;
    if (part !== "..") intrinsic.push(segments, part);
    else if (segments.length > 0 && segments[segments.length - 1] !== "..")
      intrinsic.truncate(segments, segments.length - 1);
    else if (!isRooted) intrinsic.push(segments, part);
  }
  return segments;
}

function throwNeedsDirectory(): never {
  return throwUnsupported("Resolving a path against the working directory");
}

export function resolvePath(path: string): string {
  if (!startsWith(path, "/")) throwNeedsDirectory();
  return `/${joinText(segmentsOf(path, true), "/")}`;
}

function resolve(): string {
  const paths = intrinsic.rest(0);
  let whole = "";
  for (let i = paths.length - 1; i >= 0 && !startsWith(whole, "/"); i--) {
    const path = requireString(paths[i], `paths[${i}]`);
    if (path !== "") whole = `${path}/${whole}`;
  }
  return resolvePath(whole);
}

function normalize(value: unknown): string {
  const path = requireString(value, "path");
  const isRooted = startsWith(path, "/");
  const body = joinText(segmentsOf(path, isRooted), "/");
  if (body === "" && isRooted) return "/";
  return `${isRooted ? "/" : ""}${body === "" ? "." : body}${endsWith(path, "/") ? "/" : ""}`;
}

function isAbsolute(path: unknown): boolean {
  return startsWith(requireString(path, "path"), "/");
}

function join(): string {
  const paths = intrinsic.rest(0);
  let whole = "";
  for (let i = 0; i < paths.length; i++) {
    const path = requireString(paths[i], "path");
    if (path !== "") whole = whole === "" ? path : `${whole}/${path}`;
  }
  return normalize(whole);
}

function leadsUp(segments: string[]): boolean {
  return segments.length > 0 && segments[0] === "..";
}

function relative(from: unknown, to: unknown): string {
  const start = requireString(from, "from");
  const end = requireString(to, "to");
  const isRooted = startsWith(start, "/");
  if (startsWith(end, "/") !== isRooted) throwNeedsDirectory();
  const source = segmentsOf(start, isRooted);
  const target = segmentsOf(end, isRooted);
  // Between two paths inside the working directory, the way is the same wherever that is.
  if (leadsUp(source) || leadsUp(target)) throwNeedsDirectory();
  let shared = 0;
  while (shared < source.length && shared < target.length && source[shared] === target[shared]) shared++;
  const steps: string[] = [];
  for (let i = shared; i < source.length; i++) intrinsic.push(steps, "..");
  for (let i = shared; i < target.length; i++) intrinsic.push(steps, target[i]);
  return joinText(steps, "/");
}

function toNamespacedPath(path: unknown): unknown {
  return path;
}

function withoutTrailingSlashes(path: string): string {
  let end = path.length;
  while (end > 0 && pure.string_matches_at(path, "/", end - 1)) end--;
  return head(path, end);
}

/** The position of the slash before the last name, or -1. */
function lastSlash(path: string): number {
  const trimmed = withoutTrailingSlashes(path);
  return pure.string_last_index_of(trimmed, "/", trimmed.length);
}

function lastName(path: string): string {
  return tail(withoutTrailingSlashes(path), lastSlash(path) + 1);
}

function extensionOf(name: string): string {
  const dot = pure.string_last_index_of(name, ".", name.length);
  return dot <= 0 || name === ".." ? "" : tail(name, dot);
}

function dirname(value: unknown): string {
  const path = requireString(value, "path");
  const slash = lastSlash(path);
  if (slash <= 0) return startsWith(path, "/") ? "/" : ".";
  return slash === 1 && startsWith(path, "/") ? "//" : head(path, slash);
}

function basename(value: unknown, suffix: unknown): string {
  const ending = suffix === undefined ? "" : requireString(suffix, "suffix");
  const path = requireString(value, "path");
  const name = lastName(path);
  if (path === ending) return "";
  return name !== ending && endsWith(name, ending) ? head(name, name.length - ending.length) : name;
}

function extname(path: unknown): string {
  return extensionOf(lastName(requireString(path, "path")));
}

function parse(value: unknown): object {
  const path = requireString(value, "path");
  const root = startsWith(path, "/") ? "/" : "";
  const slash = lastSlash(path);
  const base = lastName(path);
  const ext = extensionOf(base);
  return { root, dir: slash > 0 ? head(path, slash) : root, base, ext, name: head(base, base.length - ext.length) };
}

function format(parts: unknown): string {
  if (typeof parts !== "object" || parts === null) throw argumentTypeError("pathObject", "object", parts);
  const { root, dir, base, name, ext } = parts as Properties;
  const extension = toString(ext || "");
  const file = base || `${name || ""}${extension === "" || startsWith(extension, ".") ? "" : "."}${extension}`;
  const folder = dir || root || "";
  return `${folder}${folder === "" || folder === root ? "" : "/"}${file}`;
}
