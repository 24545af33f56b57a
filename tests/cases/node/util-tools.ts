// `parseArgs`, `styleText`, and options of `inspect`.
import { format, inspect, parseArgs, styleText } from "node:util";

function show(action: () => unknown): void {
  try {
    console.log(action());
  } catch (error: any) {
    console.log(error.name, error.code, error.message);
  }
}

const options = {
  verbose: { type: "boolean", short: "v", multiple: true },
  out: { type: "string", short: "o", default: "a.out" },
  color: { type: "boolean" },
} as const;
const lines = ["", "-vvo x --color", "-vofile --out=a=b in -- --out", "--no-color -", "-x", "--out", "-o -v", "--color=1"];
for (const line of lines) {
  const args = line.split(" ").filter(Boolean);
  show(() => parseArgs({ args, options }));
  show(() => JSON.stringify(parseArgs({ args, options, allowPositionals: true, allowNegative: true, tokens: true })));
  show(() => JSON.stringify(parseArgs({ args, strict: false })));
}
show(() => parseArgs());
for (const a of [{ type: "x" }, { type: "string", short: "ab" }, { type: "string", multiple: true, default: [1] }]) {
  show(() => parseArgs({ options: { a } as any }));
}

const forced = { validateStream: false };
show(() => [styleText("red", "plain"), styleText(["bold", "bgGrey" as any], "both", forced)]);
show(() => [styleText("bold", `a${styleText("dim", "b", forced)}c`, forced), styleText("#0af" as any, "hex", forced)]);
show(() => [styleText("red", `a${styleText("blue", "b", forced)}c${styleText("green", "d", forced)}`, forced)]);
show(() => styleText("pink" as any, "x"));
show(() => styleText("red", 1 as any));

show(() => inspect({ a: 1, c: 3, b: 2 }, { sorted: (a, b) => (a < b ? 1 : -1) }));
show(() => format("%o", new Proxy({ a: 1 }, {})));
show(() => Array.from({ length: 12 }, (_, index) => BigInt(index) ** 3n));
inspect.defaultOptions.depth = 0;
console.log({ a: { b: 1 } });
inspect.defaultOptions = { depth: null, maxArrayLength: 1 };
console.log({ a: { b: { c: { d: [1, 2] } } } });
