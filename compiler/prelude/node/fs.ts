// `node:fs`, as far as it concerns the standard streams. A module has no access to files.

import type { Properties } from "../core/types.ts";
import { throwUnsupported } from "../language/failures.ts";
import { UTF8, findEncoding } from "./buffer/encodings.ts";
import { bufferOfSpan } from "./buffer/index.ts";
import { requirePosition } from "./buffer/prototype.ts";
import { type Span, copyBytes, decodeText, encodeText, newSpan, partOf, spanOf } from "./buffer/span.ts";
import { argumentClassError, argumentTypeError, codedTypeError } from "./errors.ts";
import { CHUNK_SIZE, FAILED, STDIN, readError, readInput } from "./input.ts";
import { STDERR, STDOUT } from "./output.ts";

const promises = {
  access: noFiles,
  appendFile: noFiles,
  copyFile: noFiles,
  cp: noFiles,
  lstat: noFiles,
  mkdir: noFiles,
  mkdtemp: noFiles,
  open: noFiles,
  readFile: noFiles,
  readdir: noFiles,
  realpath: noFiles,
  rename: noFiles,
  rm: noFiles,
  stat: noFiles,
  unlink: noFiles,
  writeFile: noFiles,
};

export const fsModule = {
  readFileSync: intrinsic.enumerable(readFileSync),
  readSync: intrinsic.enumerable(readSync),
  writeFileSync: intrinsic.enumerable(writeFileSync),
  appendFileSync: intrinsic.enumerable(writeFileSync),
  writeSync: intrinsic.enumerable(writeSync),
  promises: intrinsic.enumerable(promises),
  access: noFiles,
  accessSync: noFiles,
  appendFile: noFiles,
  chmod: noFiles,
  chmodSync: noFiles,
  close: noFiles,
  closeSync: noFiles,
  copyFile: noFiles,
  copyFileSync: noFiles,
  cp: noFiles,
  cpSync: noFiles,
  createReadStream: noFiles,
  createWriteStream: noFiles,
  exists: noFiles,
  existsSync: noFiles,
  fstat: noFiles,
  fstatSync: noFiles,
  link: noFiles,
  linkSync: noFiles,
  lstat: noFiles,
  lstatSync: noFiles,
  mkdir: noFiles,
  mkdirSync: noFiles,
  mkdtemp: noFiles,
  mkdtempSync: noFiles,
  open: noFiles,
  openSync: noFiles,
  opendir: noFiles,
  opendirSync: noFiles,
  read: noFiles,
  readFile: noFiles,
  readdir: noFiles,
  readdirSync: noFiles,
  readlink: noFiles,
  readlinkSync: noFiles,
  realpath: noFiles,
  realpathSync: noFiles,
  rename: noFiles,
  renameSync: noFiles,
  rm: noFiles,
  rmSync: noFiles,
  rmdir: noFiles,
  rmdirSync: noFiles,
  stat: noFiles,
  statSync: noFiles,
  symlink: noFiles,
  symlinkSync: noFiles,
  truncate: noFiles,
  truncateSync: noFiles,
  unlink: noFiles,
  unlinkSync: noFiles,
  utimes: noFiles,
  utimesSync: noFiles,
  watch: noFiles,
  write: noFiles,
  writeFile: noFiles,
};

function noFiles(): never {
  throwUnsupported("Access to files");
}

function readFileSync(file: unknown, options: unknown): string | object {
  if (file !== STDIN && file !== "/dev/stdin") noFiles();
  const name = encodingName(options);
  if (name === undefined) return bufferOfSpan(readAll());
  const encoding = requireEncoding(name);
  return decodeText(readAll(), encoding);
}

function readAll(): Span {
  let room = newSpan(CHUNK_SIZE);
  let used = 0;
  for (let count = readSome(room); count > 0; count = readSome(partOf(room, used, room.length))) {
    used += count;
    if (used < room.length) continue;
    const larger = newSpan(2 * used);
    copyBytes(room, larger);
    room = larger;
  }
  // The `ArrayBuffer` of the result should be no longer than it.
  const all = newSpan(used);
  copyBytes(room, all);
  return all;
}

function readSome(target: Span): number {
  const count = readInput(target, true);
  if (count === FAILED) throw readError();
  return count;
}

function readSync(file: unknown, buffer: unknown, offset: unknown, length: unknown, position: unknown): number {
  if (file !== STDIN) noFiles();
  const target = chosenPart(buffer, offset, length, position);
  return target.length === 0 ? 0 : readSome(target);
}

function writeFileSync(file: unknown, data: unknown, options: unknown): undefined {
  const stream = outputStream(file === "/dev/stdout" ? STDOUT : file === "/dev/stderr" ? STDERR : file);
  const bytes = typeof data === "string" ? encodeText(data, requireEncoding(encodingName(options))) : spanOf(data);
  if (bytes === undefined) {
    throw argumentTypeError("data", "string or an instance of Buffer, TypedArray, or DataView", data);
  }
  write(stream, bytes);
  return undefined;
}

/** A string is followed by a position and an encoding, and bytes by an offset, a length and a position. */
function writeSync(file: unknown, data: unknown, third: unknown, fourth: unknown, fifth: unknown): number {
  const stream = outputStream(file);
  if (typeof data !== "string") return write(stream, chosenPart(data, third, fourth, fifth));
  refusePosition(third);
  return write(stream, encodeText(data, requireEncoding(fourth ?? undefined)));
}

function outputStream(file: unknown): number {
  return file === STDOUT ? STDOUT : file === STDERR ? STDERR : noFiles();
}

function write(stream: number, bytes: Span): number {
  acts.write_bytes(stream, bytes.store, bytes.start | 0, bytes.length | 0);
  return bytes.length;
}

/** `offset` may be an object that holds all three numbers. */
function chosenPart(buffer: unknown, offset: unknown, length: unknown, position: unknown): Span {
  const whole = spanOf(buffer);
  if (whole === undefined) throw argumentClassError("buffer", "Buffer, TypedArray, or DataView", buffer);
  const given = intrinsic.isObject(offset) ? (offset as Properties) : { offset, length, position };
  refusePosition(given.position);
  const start = requirePosition(given.offset ?? undefined, "offset", whole.length, 0);
  const rest = whole.length - start;
  return partOf(whole, start, start + requirePosition(given.length ?? undefined, "length", rest, rest));
}

function refusePosition(position: unknown): void {
  if (typeof position === "number" && position >= 0) throwUnsupported("A position in a standard stream");
}

function encodingName(options: unknown): unknown {
  return (intrinsic.isObject(options) ? (options as Properties).encoding : options) || undefined;
}

function requireEncoding(name: unknown): number {
  const encoding = name === undefined ? UTF8 : typeof name === "string" ? findEncoding(name) : -1;
  if (encoding >= 0) return encoding;
  throw codedTypeError(`The argument 'encoding' is invalid encoding. Received '${name}'`, "ERR_INVALID_ARG_VALUE");
}
