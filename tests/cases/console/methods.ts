// Format specifiers, and the console's other methods.
class Named { toString() { return "named"; } }
const cycle: any = {};
cycle.self = cycle;
console.log("%s %s %s %s %s %s", -0, null, { a: { b: 1 } }, [1, [2]], new Named(), Symbol("x"));
console.log("%d %d %d %d %i %i %f %f %c|%j %j %j %x %", "0x10", {}, Symbol(), [5], "12px", -0.5, "1.5x", null, "css", { a: 1 }, undefined, cycle, 7);
console.log("%o %O %o", [1, { a: 2 }], "s", { a: { b: { c: { d: { e: { f: 1 } } } } } });
console.log("%s%%%s%%", "a");
console.log(1, "%s", "a");
console.log("", "%s", "");
for (const format of ["%s!", "plain", "%d%"]) console.log(format, "7", [format]);

console.group("a", { b: 1 });
console.groupCollapsed();
console.log("two\nlines\n");
console.groupEnd();
console.dir("quoted");
console.groupEnd();
console.groupEnd();
console.dir({ a: { b: { c: { d: 1 } } } }, { depth: null });
console.dir({ b: [1, "s", null, undefined], a: () => {} }, { colors: true, sorted: true });
console.dir({ a: [1, 2, 3], b: "abcdef" }, { compact: false, maxArrayLength: 2, maxStringLength: 3 });
console.count();
console.count("x");
console.countReset();
console.count();
console.table([{ a: 1, b: "日本" }, { a: 2, c: { d: 1 }, 0: [1, 2, 3, 4] }, 5]);
console.table({ x: { a: 1, b: 2 } }, ["b", "q"]);
console.table(new Map([[1, { a: 1, b: 2, c: 3 }]]));
console.table(new Set(["a"]));
console.assert(true, "unseen");
console.assert(false, "seen %s", 1);
console.assert(false, { a: 1 });

for (const bad of ["x", 1.5, {}]) {
  try { process.exitCode = bad as any; } catch (error: any) { console.log(error.name, error.code, error.message); }
}
process.stdout.write(new Uint8Array([104, 105, 10]));
console.log("é€😀\ud800x\udc00".repeat(2), "😀".repeat(3000));
const write = process.stdout.write;
let captured = "";
process.stdout.write = (text: string) => { captured += text; return true; };
console.log("caught", 1);
process.stdout.write = write;
console.log([captured], process.argv.length);
process.exit(4);
