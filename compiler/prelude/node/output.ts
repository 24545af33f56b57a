// The standard streams, and the exit code.

import { throwUnsupported } from "../language/failures.ts";
import { enqueueTick } from "../language/jobs.ts";
import { UTF8, findEncoding } from "./buffer/encodings.ts";
import { argumentTypeError, codedTypeError } from "./errors.ts";

export const STDOUT = 1;
export const STDERR = 2;

let exitCode: number | undefined = undefined;
let defaultExitCode = 0;

export const stdoutObject = {
  fd: intrinsic.enumerable(STDOUT),
  write: writeStdout,
};

export const stderrObject = {
  fd: intrinsic.enumerable(STDERR),
  write: writeStderr,
};

function writeStdout(chunk: unknown, encoding?: unknown, callback?: unknown): boolean {
  return writeChunk(STDOUT, chunk, encoding, callback ?? encoding);
}

function writeStderr(chunk: unknown, encoding?: unknown, callback?: unknown): boolean {
  return writeChunk(STDERR, chunk, encoding, callback ?? encoding);
}

function writeChunk(stream: number, chunk: unknown, encoding: unknown, callback: unknown): boolean {
  if (typeof chunk === "string") {
    if (typeof encoding === "string" && encoding !== "" && findEncoding(encoding) !== UTF8) {
      throwUnsupported(`Writing to a stream in the encoding "${encoding}"`);
    }
    acts.write_text(stream, chunk);
  } else if (intrinsic.isObject(chunk) && intrinsic.isTypedArray(chunk)) {
    const length = intrinsic.trustNumber((chunk as { byteLength?: unknown }).byteLength);
    acts.write_bytes(stream, intrinsic.typedStore(chunk), intrinsic.typedByteOffset(chunk), length);
  } else if (chunk === null) {
    throw codedTypeError("May not write null values to stream", "ERR_STREAM_NULL_VALUES");
  } else {
    throw argumentTypeError("chunk", "string or an instance of Buffer, TypedArray, or DataView", chunk);
  }
  if (typeof callback === "function") enqueueTick(() => intrinsic.call(callback, undefined, null));
  return true;
}

/** Writes a line as the console does: through the stream's `write`, which a program may have replaced. */
export function printOut(line: string): void {
  if (stdoutObject.write === writeStdout) acts.write_line(STDOUT, line);
  else stdoutObject.write(`${line}\n`);
}

export function printErr(line: string): void {
  if (stderrObject.write === writeStderr) acts.write_line(STDERR, line);
  else stderrObject.write(`${line}\n`);
}

/** For what the program cannot intercept, such as the report of an uncaught error. */
export function writeErr(text: string): void {
  acts.write_text(STDERR, text);
}

export function getExitCode(): number | undefined {
  return exitCode;
}

export function setExitCode(code: number | undefined): void {
  exitCode = code;
}

export function setDefaultExitCode(code: number): void {
  defaultExitCode = code;
}

export function exitStatus(): number {
  return exitCode ?? defaultExitCode;
}
