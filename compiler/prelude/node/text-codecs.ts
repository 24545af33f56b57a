// `TextEncoder`, and `TextDecoder` for UTF-8, UTF-16LE and Windows-1252.

import { Uint8ArrayPrototype } from "../builtins/typed-array-kinds.ts";
import { toString } from "../core/conversions.ts";
import { requiresNew, typeError } from "../core/errors.ts";
import { prototypeFrom } from "../core/properties.ts";
import { SymbolInspect, SymbolToStringTag } from "../core/symbols.ts";
import type { Properties } from "../core/types.ts";
import { LATIN1, UTF16, UTF8 } from "./buffer/encodings.ts";
import {
  type Span,
  arrayOf,
  byteAt,
  copyBytes,
  decodeText,
  encodeText,
  newSpan,
  partOf,
  requireBytes,
  spanOf,
  writeText,
} from "./buffer/span.ts";
import { codedError, codedRangeError, codedTypeError, invalidThisError, requireString } from "./errors.ts";
import { revealInspectSymbol, writeInstance } from "./inspect/custom.ts";
import { lowerCase, startsWith, tail, wellFormed } from "./text.ts";

interface Decoder {
  readonly encoding: number;
  readonly isFatal: boolean;
  readonly keepsMark: boolean;
  /** Whether this stream has given any text, after which a byte order mark is a character like any other. */
  hasBegun: boolean;
  /** The start of a character that the last chunk left unfinished. */
  pending: Span;
}

const UTF8_LABELS = " utf-8 utf8 unicode-1-1-utf-8 unicode11utf8 unicode20utf8 x-unicode20utf8 ";
const UTF16_LABELS = " utf-16le utf-16 ucs-2 unicode unicodefeff csunicode iso-10646-ucs-2 ";
const WINDOWS_LABELS =
  " windows-1252 latin1 l1 ascii us-ascii iso-8859-1 iso8859-1 iso88591 iso_8859-1 cp1252 x-cp1252 ";

/** What Windows-1252 has from 0x80 on, in place of Latin-1's control characters. */
const WINDOWS_CHARACTERS = "€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8dŽ\x8f\x90‘’“”•–—˜™š›œ\x9džŸ";
const BYTE_ORDER_MARK = "\ufeff";
const REPLACEMENT = "\ufffd";

const TextEncoderPrototype = {
  get encoding(): string {
    return "utf-8";
  },
  encode(input: unknown = ""): object {
    return arrayOf(encodeText(toString(input), UTF8), Uint8ArrayPrototype);
  },
  encodeInto(source: unknown, destination: unknown): object {
    const target = requireBytes(destination, "dest");
    const written = writeText(target, requireString(source, "src"), UTF8);
    return { read: decodeText(partOf(target, 0, written), UTF8).length, written };
  },
  [SymbolInspect](): object {
    return { encoding: "utf-8" };
  },
  [SymbolToStringTag]: intrinsic.readOnly("TextEncoder"),
};

export const TextEncoderConstructor = intrinsic.constructorOf(TextEncoder, TextEncoderPrototype, {});

function TextEncoder(): object {
  if (new.target === undefined) throw requiresNew("TextEncoder");
  revealInspectSymbol();
  return intrinsic.createThis(prototypeFrom(new.target, TextEncoderPrototype));
}

const TextDecoderPrototype = {
  get encoding(): string {
    return nameOf(decoderOf(this));
  },
  get fatal(): boolean {
    return decoderOf(this).isFatal;
  },
  get ignoreBOM(): boolean {
    return decoderOf(this).keepsMark;
  },
  decode(this: unknown, input?: unknown, options?: unknown): string {
    const chunk = input === undefined ? newSpan(0) : spanOf(input);
    if (chunk === undefined) {
      const message = 'The "list" argument must be an instance of SharedArrayBuffer, ArrayBuffer or ArrayBufferView.';
      throw codedTypeError(message, "ERR_INVALID_ARG_TYPE");
    }
    return decodeChunk(decoderOf(this), chunk, intrinsic.isObject(options) && !!(options as Properties).stream);
  },
  [SymbolInspect](this: unknown, depth: unknown, options: unknown): string {
    const decoder = decoderOf(this);
    const fields = { encoding: nameOf(decoder), fatal: decoder.isFatal, ignoreBOM: decoder.keepsMark };
    return writeInstance("TextDecoder", fields, depth, options);
  },
  [SymbolToStringTag]: intrinsic.readOnly("TextDecoder"),
};

export const TextDecoderConstructor = intrinsic.constructorOf(TextDecoder, TextDecoderPrototype, {});

function TextDecoder(label: unknown = "utf-8", options?: unknown): object {
  if (new.target === undefined) throw requiresNew("TextDecoder");
  revealInspectSymbol();
  const encoding = encodingFor(toString(label));
  const isFatal = intrinsic.isObject(options) && !!(options as Properties).fatal;
  const keepsMark = intrinsic.isObject(options) && !!(options as Properties).ignoreBOM;
  const decoder: Decoder = { encoding, isFatal, keepsMark, hasBegun: false, pending: newSpan(0) };
  const object = intrinsic.createThis(prototypeFrom(new.target, TextDecoderPrototype)) as Properties;
  object.$decoder = decoder;
  return object;
}

function encodingFor(label: string): number {
  const word = ` ${lowerCase(pure.string_trim(label, true, true))} `;
  if (pure.string_contains(UTF8_LABELS, word)) return UTF8;
  if (pure.string_contains(UTF16_LABELS, word)) return UTF16;
  if (pure.string_contains(WINDOWS_LABELS, word)) return LATIN1;
  throw codedRangeError(`The "${label}" encoding is not supported`, "ERR_ENCODING_NOT_SUPPORTED");
}

function decoderOf(receiver: unknown): Decoder {
  const decoder = intrinsic.isObject(receiver) ? (receiver as Properties).$decoder : undefined;
  if (decoder === undefined) throw invalidThisError("TextDecoder");
  return decoder as Decoder;
}

function nameOf(decoder: Decoder): string {
  if (decoder.encoding === UTF8) return "utf-8";
  return decoder.encoding === UTF16 ? "utf-16le" : "windows-1252";
}

function decodeChunk(decoder: Decoder, chunk: Span, isStreaming: boolean): string {
  if (decoder.encoding === LATIN1) return fromWindows(decodeText(chunk, LATIN1));
  const bytes = decoder.pending.length === 0 ? chunk : joined(decoder.pending, chunk);
  const end = bytes.length - (isStreaming ? unfinishedLength(bytes, decoder.encoding) : 0);
  const hadBegun = decoder.hasBegun;
  decoder.pending = joined(partOf(bytes, end, bytes.length), partOf(bytes, 0, 0));
  decoder.hasBegun = isStreaming && (hadBegun || end > 0);
  const text = decodeWhole(decoder, partOf(bytes, 0, end));
  return !hadBegun && !decoder.keepsMark && startsWith(text, BYTE_ORDER_MARK) ? tail(text, 1) : text;
}

function decodeWhole(decoder: Decoder, bytes: Span): string {
  const text = decodeText(bytes, decoder.encoding);
  const isWide = decoder.encoding === UTF16;
  const isOdd = isWide && bytes.length % 2 === 1;
  if (decoder.isFatal) {
    const isValid = isWide
      ? pure.string_is_well_formed(text)
      : reads.bytes_are_utf8(bytes.store, bytes.start | 0, bytes.length | 0);
    if (isOdd || !isValid) {
      throw codedError(
        typeError(`The encoded data was not valid for encoding ${nameOf(decoder)}`),
        "ERR_ENCODING_INVALID_ENCODED_DATA",
      );
    }
  }
  if (!isWide) return text;
  // An odd byte after a lead surrogate is part of that one's error.
  return `${wellFormed(text)}${isOdd && unfinishedLength(bytes, UTF16) === 1 ? REPLACEMENT : ""}`;
}

function joined(first: Span, second: Span): Span {
  const whole = newSpan(first.length + second.length);
  copyBytes(second, partOf(whole, copyBytes(first, whole), whole.length));
  return whole;
}

/** How many bytes at the end may begin a character that the next chunk finishes. */
export function unfinishedLength(bytes: Span, encoding: number): number {
  if (encoding === UTF16) {
    const odd = bytes.length % 2;
    return bytes.length >= 2 && byteAt(bytes, bytes.length - odd - 1) >> 2 === 0xd8 >> 2 ? odd + 2 : odd;
  }
  for (let count = 1; count <= 3 && count <= bytes.length; count++) {
    const byte = byteAt(bytes, bytes.length - count);
    if (byte >> 6 === 2) continue;
    // A lead byte starts with as many ones as its sequence has bytes.
    return byte >= 0xc2 && byte <= 0xf4 && intrinsic.clz32(~(byte << 24)) > count ? count : 0;
  }
  return 0;
}

function fromWindows(latin1: string): string {
  let text = "";
  let done = 0;
  for (let i = 0; i < latin1.length; i++) {
    const index = intrinsic.charCode(latin1, i) - 0x80;
    if (index < 0 || index >= WINDOWS_CHARACTERS.length) continue;
    text = `${text}${pure.string_slice(latin1, done, i)}${pure.string_slice(WINDOWS_CHARACTERS, index, index + 1)}`;
    done = i + 1;
  }
  return `${text}${tail(latin1, done)}`;
}
