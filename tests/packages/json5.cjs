// Writes and reads back generated settings, and reports faults.
const JSON5 = require("json5");
const { below, checksum, phrase, pick, refused } = require("./support.ts");

function value(depth) {
  if (depth === 0) return pick([() => phrase(2), () => below(1e6) / 64, () => NaN, () => -Infinity, () => null, () => true, () => `it's "${phrase(1)}"\n\u2028\0`])();
  const items = Array.from({ length: 1 + below(6) }, () => value(depth - 1));
  return below(2) ? items : Object.fromEntries(items.map((item, at) => [phrase(1 + below(2)) + at, item]));
}
const documents = Array.from({ length: 60 }, () => value(5));
for (const options of [{}, { space: 2 }, { space: "\t", quote: '"' }]) {
  const texts = documents.map((it) => JSON5.stringify(it, options));
  console.log(checksum(texts.join()), texts.every((text) => JSON5.stringify(JSON5.parse(text), options) === text));
}
console.log(JSON5.parse(`// settings
{ hex: 0xDECAF, half: .5, whole: +5., 'single': 'a\\
b', \\u0061b: [1e3, -0, Infinity,], /* note */ __proto__: { é: "\\x41" }, }`));
console.log(JSON5.parse("{at: '2020-01-02', drop: 1, list: [1, 2]}", (key, it) => (key === "at" ? new Date(it) : key === "drop" ? undefined : it)));
console.log(JSON5.stringify({ when: new Date(0), boxed: new Number(3), own: { toJSON5: () => "mine" }, skipped() {} }));
for (const text of ["{a:1,,}", "[1,\n 2", "{a:'\n'}", "01"]) refused(() => JSON5.parse(text));
const cycle = {};
cycle.self = cycle;
refused(() => JSON5.stringify(cycle));
