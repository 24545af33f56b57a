// The methods of Uint8Array that convert to and from Base64 and hexadecimal. Unlike Buffer's, they reject bad text.

import { describe, incompatibleReceiver, syntaxError, typeError } from "../core/errors.ts";
import type { Properties } from "../core/types.ts";
import { BASE64, BASE64_URL, HEX } from "../node/buffer/encodings.ts";
import { requireInBounds } from "./buffer-views.ts";
import { checkLength } from "./string-support.ts";
import { Uint8ArrayPrototype, Uint8Kind, kindOf } from "./typed-array-kinds.ts";
import { allocate, copyElements } from "./typed-array.ts";

const PADDING = 0x3d;
const NOT_A_DIGIT = -1;

/** How much of the text was used, and how many bytes it gave. */
interface Progress {
  read: number;
  written: number;
}

interface Base64Options {
  readonly isUrl: boolean;
  readonly lastChunk: unknown;
}

export function toBase64(this: unknown, options?: unknown): string {
  const bytes = requireBytes(this, "Uint8Array.prototype.toBase64");
  const isUrl = usesUrlAlphabet(options);
  const isPadded = !optionsOf(options)?.omitPadding;
  let text = encode(bytes, isUrl ? BASE64_URL : BASE64, "Uint8Array.prototype.toBase64");
  const digits = intrinsic.ceil((intrinsic.typedLength(bytes) * 4) / 3);
  if (!isPadded) return pure.string_slice(text, 0, digits | 0);
  while (text.length % 4 !== 0) text += "=";
  return text;
}

export function toHex(this: unknown): string {
  return encode(requireBytes(this, "Uint8Array.prototype.toHex"), HEX, "Uint8Array.prototype.toHex");
}

export function fromBase64(input: unknown, options?: unknown): object {
  const text = requireText(input);
  const bytes = newBytes(text.length);
  const length = decodeBase64(text, base64Options(options), bytes).written;
  const exact = newBytes(length);
  copyElements(bytes, 0, exact, 0, length);
  return exact;
}

export function fromHex(input: unknown): object {
  const text = requireText(input);
  const bytes = newBytes(text.length >> 1);
  decodeHex(text, bytes);
  return bytes;
}

export function setFromBase64(this: unknown, input: unknown, options?: unknown): Progress {
  const bytes = requireBytes(this, "Uint8Array.prototype.setFromBase64");
  const text = requireText(input);
  const settings = base64Options(options);
  requireInBounds(bytes, "Uint8Array.prototype.setFromBase64");
  return decodeBase64(text, settings, bytes);
}

export function setFromHex(this: unknown, input: unknown): Progress {
  const bytes = requireBytes(this, "Uint8Array.prototype.setFromHex");
  const text = requireText(input);
  requireInBounds(bytes, "Uint8Array.prototype.setFromHex");
  return decodeHex(text, bytes);
}

function encode(bytes: object, encoding: number, method: string): string {
  requireInBounds(bytes, method);
  const start = intrinsic.typedByteOffset(bytes) | 0;
  return checkLength(
    reads.bytes_to_text(intrinsic.typedStore(bytes), start, intrinsic.typedLength(bytes) | 0, encoding),
  );
}

function decodeHex(text: string, bytes: object): Progress {
  const count = intrinsic.min(text.length >> 1, intrinsic.typedLength(bytes));
  if (text.length % 2 !== 0) throw notHex();
  for (let i = 0; i < count; i++) {
    const byte = (hexDigit(intrinsic.charCode(text, 2 * i)) << 4) | hexDigit(intrinsic.charCode(text, 2 * i + 1));
    if (byte < 0) throw notHex();
    (bytes as Properties)[i] = byte;
  }
  return { read: 2 * count, written: count };
}

function hexDigit(code: number): number {
  if (code >= 0x30 && code <= 0x39) return code - 0x30;
  const letter = (code | 0x20) - 0x61;
  return letter >= 0 && letter < 6 ? letter + 10 : NOT_A_DIGIT;
}

function notHex(): object {
  return syntaxError("Input string must contain hex characters in even length");
}

/** It stops before a chunk of four digits that does not fit. */
function decodeBase64(text: string, options: Base64Options, bytes: object): Progress {
  const progress = { read: 0, written: 0 };
  const room = intrinsic.typedLength(bytes);
  let bits = 0;
  let digits = 0;
  let index = skipSpace(text, 0);
  if (room === 0) return progress;
  for (; index < text.length && intrinsic.charCode(text, index) !== PADDING; index = skipSpace(text, index + 1)) {
    const digit = base64Digit(intrinsic.charCode(text, index), options.isUrl);
    if (digit < 0) throw notBase64();
    if (digits > room - progress.written) return progress;
    bits = (bits << 6) | digit;
    if (++digits < 4) continue;
    writeChunk(bytes, progress, bits, 3);
    progress.read = index + 1;
    digits = 0;
    if (progress.written === room) return progress;
  }

  if (digits > 0 || index < text.length) {
    if (!hasWholeLastChunk(text, index, digits, options.lastChunk)) return progress;
    const spareBits = 8 - 2 * digits;
    if (options.lastChunk === "strict" && (bits & ((1 << spareBits) - 1)) !== 0) throw notBase64();
    writeChunk(bytes, progress, bits >> spareBits, digits - 1);
  }
  progress.read = text.length;
  return progress;
}

/** Checks what follows the last digits. False means that they are to be left for a later call. */
function hasWholeLastChunk(text: string, start: number, digits: number, handling: unknown): boolean {
  let padding = 0;
  for (let index = start; index < text.length; index = skipSpace(text, index + 1)) {
    if (intrinsic.charCode(text, index) !== PADDING || digits < 2 || digits + ++padding > 4) throw notBase64();
  }
  if (digits + padding === 4) return true;
  if (handling === "stop-before-partial") return false;
  if (handling === "strict" || padding > 0 || digits === 1) throw notBase64();
  return true;
}

function writeChunk(bytes: object, progress: Progress, bits: number, count: number): void {
  for (let i = count - 1; i >= 0; i--) (bytes as Properties)[progress.written++] = bits >> (8 * i);
}

function base64Digit(code: number, isUrl: boolean): number {
  if (code >= 0x41 && code <= 0x5a) return code - 0x41;
  if (code >= 0x61 && code <= 0x7a) return code - 0x61 + 26;
  if (code >= 0x30 && code <= 0x39) return code - 0x30 + 52;
  if (code === (isUrl ? 0x2d : 0x2b)) return 62;
  return code === (isUrl ? 0x5f : 0x2f) ? 63 : NOT_A_DIGIT;
}

function skipSpace(text: string, start: number): number {
  let index = start;
  for (; index < text.length; index++) {
    const code = intrinsic.charCode(text, index);
    if (code !== 0x20 && code !== 0x09 && code !== 0x0a && code !== 0x0c && code !== 0x0d) break;
  }
  return index;
}

function notBase64(): object {
  return syntaxError("Found a character that cannot be part of a valid base64 string.");
}

function base64Options(options: unknown): Base64Options {
  const isUrl = usesUrlAlphabet(options);
  const lastChunk = optionsOf(options)?.lastChunkHandling;
  if (
    lastChunk === undefined ||
    lastChunk === "loose" ||
    lastChunk === "strict" ||
    lastChunk === "stop-before-partial"
  ) {
    return { isUrl, lastChunk };
  }
  throw invalidOption(lastChunk);
}

function usesUrlAlphabet(options: unknown): boolean {
  const alphabet = optionsOf(options)?.alphabet;
  if (alphabet !== undefined && alphabet !== "base64" && alphabet !== "base64url") throw invalidOption(alphabet);
  return alphabet === "base64url";
}

function optionsOf(options: unknown): Properties | undefined {
  if (options === undefined || intrinsic.isObject(options)) return options as Properties | undefined;
  throw typeError("invalid_argument");
}

function invalidOption(value: unknown): object {
  return typeError(`invalid option ${describe(value)}`);
}

function requireBytes(value: unknown, method: string): object {
  if (intrinsic.isObject(value) && intrinsic.isTypedArray(value) && kindOf(value) === Uint8Kind) return value;
  throw incompatibleReceiver(method, value);
}

function requireText(value: unknown): string {
  if (typeof value !== "string") throw typeError("input argument must be a string");
  return value;
}

function newBytes(length: number): object {
  return allocate(Uint8Kind, Uint8ArrayPrototype, length);
}
