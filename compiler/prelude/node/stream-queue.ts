// What a readable stream has received and not yet handed on: bytes, or text once it has an encoding.

import { BASE64, BASE64_URL, UTF16, UTF8 } from "./buffer/encodings.ts";
import { bufferOfSpan } from "./buffer/index.ts";
import { type Span, copyBytes, decodeText, newSpan, partOf } from "./buffer/span.ts";
import { unfinishedLength } from "./text-codecs.ts";
import { head, tail } from "./text.ts";

export interface Queue {
  $encoding: number | undefined;
  /** The bytes that wait are those from `$start` to `$end`. With an encoding, they begin a character. */
  $room: Span;
  $start: number;
  $end: number;
  $text: string;
  /** In bytes, or in UTF-16 units with an encoding. */
  $length: number;
}

export function newQueue(): Queue {
  return { $encoding: undefined, $room: newSpan(0), $start: 0, $end: 0, $text: "", $length: 0 };
}

export function append(queue: Queue, bytes: Span): void {
  if (queue.$end + bytes.length > queue.$room.length) {
    const kept = partOf(queue.$room, queue.$start, queue.$end);
    const needed = kept.length + bytes.length;
    if (2 * needed > queue.$room.length) queue.$room = newSpan(2 * needed);
    queue.$start = 0;
    queue.$end = copyBytes(kept, queue.$room);
  }
  queue.$end += copyBytes(bytes, partOf(queue.$room, queue.$end, queue.$room.length));
  decode(queue, false);
}

export function decodeAs(queue: Queue, encoding: number): void {
  queue.$encoding = encoding;
  decode(queue, false);
}

/** No more bytes will come, so an unfinished character is decoded as it is. */
export function finishText(queue: Queue): void {
  decode(queue, true);
}

/** A string or a `Buffer`. The queue holds at least this much. */
export function take(queue: Queue, count: number): string | object {
  queue.$length -= count;
  if (queue.$encoding !== undefined) {
    const text = queue.$text;
    queue.$text = tail(text, count);
    return head(text, count);
  }
  const bytes = newSpan(count);
  queue.$start += copyBytes(partOf(queue.$room, queue.$start, queue.$end), bytes);
  return bufferOfSpan(bytes);
}

function decode(queue: Queue, isLast: boolean): void {
  const encoding = queue.$encoding;
  const bytes = partOf(queue.$room, queue.$start, queue.$end);
  if (encoding === undefined) {
    queue.$length = bytes.length;
    return;
  }
  const whole = bytes.length - (isLast ? 0 : heldBack(bytes, encoding));
  queue.$text = `${queue.$text}${decodeText(partOf(bytes, 0, whole), encoding)}`;
  queue.$start += whole;
  queue.$length = queue.$text.length;
}

function heldBack(bytes: Span, encoding: number): number {
  if (encoding === UTF8 || encoding === UTF16) return unfinishedLength(bytes, encoding);
  return encoding === BASE64 || encoding === BASE64_URL ? bytes.length % 3 : 0;
}
