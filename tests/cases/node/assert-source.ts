// What a failed assertion says of its call, and the frames of errors. Node's own frames and paths are left out.
import assert, { ok as check, strict } from "node:assert";

function attempt(action: () => unknown): void {
  try {
    action();
  } catch (error) {
    const { message, generatedMessage } = error as assert.AssertionError;
    console.log(JSON.stringify(message), generatedMessage, places(error)[0]);
  }
}

/** Each frame in this file, as its line and column. */
function places(error: unknown): string[] {
  return [...(error as Error).stack!.matchAll(/assert-source\.ts:(\d+:\d+)/g)].map((match) => match[1]);
}

const count: number = [1, 2].length;
const tools = { assert };
const loose: any = assert;
attempt(() => assert(count > 2));
attempt(() => assert.ok(count === (3 as number), undefined));
attempt(() => check([count].some((n) => `${n};` === ")")));
attempt(() => strict.ok(null));
attempt(() => tools.assert.ok(0));
attempt(() =>
  assert(
    count < 0,
  ),
);
attempt(() => assert(false, "given"));
attempt(() => loose.ok(0, "%s of %d", "one", 2));
attempt(() => loose.equal(1, 2, (a: number, b: number) => `${a} is not ${b}`));
attempt(() => assert.deepStrictEqual([count], [3], "lists"));
attempt(() => assert.throws(() => count));

class Failure extends Error {
  constructor(message: string) {
    super(message);
    this.name = "Failure";
  }
}
class Timeout extends Failure {}

function make(kind: number): unknown {
  if (kind === 0) return new Error("never thrown");
  return kind === 1 ? new Timeout("late") : traced();
}

function traced(): object {
  const holder = {};
  Error.captureStackTrace(holder, traced);
  return holder;
}

function descend(depth: number): unknown {
  return depth === 0 ? make(0) : [depth].map((n) => descend(n - 1))[0];
}

for (const kind of [0, 1, 2]) console.log(places(make(kind)), (make(kind) as Error).stack!.split("\n")[0]);
console.log(places(descend(2)));

function missing(record: any): number {
  return record.absent.length;
}
try {
  missing({});
} catch (error) {
  console.log(places(error));
}

function deep(depth: number): Error {
  if (depth === 0) return new RangeError("deep");
  const error = deep(depth - 1);
  return error;
}
console.log(places(deep(50)).length);
Error.stackTraceLimit = 30;
console.log(places(deep(50)).length);
Error.stackTraceLimit = 0;
console.log(deep(3));
Error.stackTraceLimit = 10;

async function later(): Promise<Error> {
  await null;
  return new Error("later");
}
console.log(places(await later())[0]);

const usual = Error.prepareStackTrace;
Error.prepareStackTrace = (_, sites) => sites.slice(0, 1).map((it) => [it.getFunctionName(), it.getLineNumber()]);
console.log((make(0) as Error).stack);
Error.prepareStackTrace = usual;

for (const action of [() => Buffer.from("a", "x" as "hex"), () => new URL("x")]) {
  try {
    action();
  } catch (error) {
    console.log(`${error}`, "|", (error as Error).stack!.split("\n")[0]);
  }
}
