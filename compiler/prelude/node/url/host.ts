// The host of a URL, in its canonical form. Each parser gives `undefined` for text that is not valid.

import { codePointAt } from "../../builtins/string-support.ts";
import { endsWith, findAny, join, lowerCase, split, startsWith, tail } from "../text.ts";
import { KEPT_IN_OPAQUE, parseDigits, percentDecode, percentEncode } from "./percent.ts";

const FORBIDDEN = "\0\t\n\r #/:<>?@[\\]^|";
const IPV6_PIECES = 8;

// The parameters of Punycode (RFC 3492).
const BASE = 36;
const HIGHEST_THRESHOLD = 26;
const SKEW = 38;
const DAMP = 700;
const INITIAL_BIAS = 72;
const PUNYCODE_DIGITS = "abcdefghijklmnopqrstuvwxyz0123456789";

/** Of the mapping that international names go through, this has only the change to lower case. */
export function parseHost(text: string, isSpecial: boolean): string | undefined {
  "use shared";
  if (startsWith(text, "["))
    return endsWith(text, "]") ? parseIpv6(pure.string_slice(text, 1, text.length - 1)) : undefined;
  if (!isSpecial) return findAny(text, FORBIDDEN) < text.length ? undefined : percentEncode(text, KEPT_IN_OPAQUE);
  const domain = lowerCase(percentDecode(text));
  if (domain === "" || findAny(domain, `${FORBIDDEN}%\x7f\ufffd`) < domain.length) return undefined;
  for (let i = 0; i < domain.length; i++) if (intrinsic.charCode(domain, i) < 0x20) return undefined;

  const labels = split(domain, ".");
  for (let i = 0; i < labels.length; i++) labels[i] = toAscii(labels[i]);
  const ascii = join(labels, ".");
  if (labels.length > 1 && labels[labels.length - 1] === "") intrinsic.truncate(labels, labels.length - 1);
  const last = labels[labels.length - 1];
  return parseDigits(last, 10) >= 0 || parseAddressPart(last) >= 0 ? parseIpv4(labels) : ascii;
}

function parseAddressPart(text: string): number {
  if (startsWith(text, "0x")) return text === "0x" ? 0 : parseDigits(tail(text, 2), 16);
  return parseDigits(text, startsWith(text, "0") ? 8 : 10);
}

/** The last part fills all the bytes that are left. */
function parseIpv4(parts: string[]): string | undefined {
  if (parts.length > 4) return undefined;
  let address = 0;
  let room = 4294967296;
  for (let i = 0; i < parts.length; i++, room /= 256) {
    const value = parseAddressPart(parts[i]);
    const limit = i === parts.length - 1 ? room : 256;
    if (value < 0 || value >= limit) return undefined;
    address += (value * room) / limit;
  }
  return `${address >>> 24}.${(address >>> 16) & 255}.${(address >>> 8) & 255}.${address & 255}`;
}

function parseIpv6(text: string): string | undefined {
  const halves = split(text, "::");
  const pieces = parsePieces(halves[0], halves.length === 1);
  const ending = parsePieces(halves.length > 1 ? halves[1] : "", true);
  if (halves.length > 2 || pieces === undefined || ending === undefined) return undefined;
  const missing = IPV6_PIECES - pieces.length - ending.length;
  if (halves.length === 1 ? missing !== 0 : missing < 1) return undefined;
  for (let i = 0; i < missing; i++) intrinsic.push(pieces, 0);
  for (let i = 0; i < ending.length; i++) intrinsic.push(pieces, ending[i]);
  return `[${writeIpv6(pieces)}]`;
}

/** The last two pieces of an address may be written as four bytes. */
function parsePieces(text: string, isLast: boolean): number[] | undefined {
  const parts = text === "" ? [] : split(text, ":");
  const pieces: number[] = [];
  for (let i = 0; i < parts.length; i++) {
    const bytes = split(parts[i], ".");
    if (bytes.length === 4 && isLast && i === parts.length - 1) {
      for (let j = 0; j < 4; j++) {
        const byte = parseDigits(bytes[j], 10);
        if (byte < 0 || byte > 255 || `${byte}` !== bytes[j]) return undefined;
        if (j % 2 === 0) intrinsic.push(pieces, 256 * byte);
        else pieces[pieces.length - 1] += byte;
      }
    } else {
      const piece = parseDigits(parts[i], 16);
      if (piece < 0 || parts[i].length > 4) return undefined;
      intrinsic.push(pieces, piece);
    }
  }
  return pieces;
}

/** The first of the longest runs of two or more zeros is left out. */
function writeIpv6(pieces: number[]): string {
  let gapEnd = 0;
  let gapLength = 1;
  for (let i = 0, run = 0; i < IPV6_PIECES; i++) {
    run = pieces[i] === 0 ? run + 1 : 0;
    if (run <= gapLength) continue;
    gapEnd = i + 1;
    gapLength = run;
  }
  let text = "";
  for (let i = 0; i < IPV6_PIECES; i++) {
    if (i === gapEnd - gapLength) text = `${text}::`;
    else if (i < gapEnd - gapLength || i >= gapEnd)
      text = `${text}${i === 0 || i === gapEnd ? "" : ":"}${pure.number_to_radix(pieces[i], 16)}`;
  }
  return text;
}

/** A label with other characters than ASCII's goes as Punycode. */
function toAscii(label: string): string {
  const points: number[] = [];
  let text = "";
  for (let i = 0; i < label.length; i++) {
    const point = codePointAt(label, i);
    intrinsic.push(points, point);
    if (point < 0x80) text = `${text}${pure.string_slice(label, i, i + 1)}`;
    if (point > 0xffff) i++;
  }
  const basicCount = text.length;
  if (basicCount === points.length) return label;
  text = `xn--${text}${basicCount > 0 ? "-" : ""}`;
  let bias = INITIAL_BIAS;
  for (let done = basicCount, point = 0x80, delta = 0; done < points.length; point++, delta++) {
    let next = Infinity;
    for (let i = 0; i < points.length; i++) if (points[i] >= point) next = intrinsic.min(next, points[i]);
    delta += (next - point) * (done + 1);
    point = next;
    for (let i = 0; i < points.length; i++) {
      if (points[i] < point) delta++;
      if (points[i] !== point) continue;
      text = `${text}${writeDelta(delta, bias)}`;
      bias = adaptBias(intrinsic.floor(delta / (done === basicCount ? DAMP : 2)), done + 1);
      delta = 0;
      done++;
    }
  }
  return text;
}

function writeDelta(delta: number, bias: number): string {
  let text = "";
  for (let rest = delta, weight = BASE; ; weight += BASE) {
    const threshold = intrinsic.min(intrinsic.max(weight - bias, 1), HIGHEST_THRESHOLD);
    const digit = (rest < threshold ? rest : threshold + ((rest - threshold) % (BASE - threshold))) | 0;
    text = `${text}${pure.string_slice(PUNYCODE_DIGITS, digit, digit + 1)}`;
    if (rest < threshold) return text;
    rest = intrinsic.floor((rest - threshold) / (BASE - threshold));
  }
}

function adaptBias(dampened: number, count: number): number {
  let delta = dampened + intrinsic.floor(dampened / count);
  let bias = 0;
  for (; delta > ((BASE - 1) * HIGHEST_THRESHOLD) / 2; bias += BASE) delta = intrinsic.floor(delta / (BASE - 1));
  return bias + intrinsic.floor((BASE * delta) / (delta + SKEW));
}
