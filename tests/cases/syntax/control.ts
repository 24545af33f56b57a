// Jumps through finally blocks and iterators, and the order in which operands are evaluated.
const log: unknown[] = [];
function flush(label: string): void { console.log(label, log.splice(0).join(" ")); }
function counter(name: string, limit = 3): Iterable<number> {
  let n = 0;
  const iterator = {
    next: () => ({ value: n, done: n++ >= limit }),
    return: () => (log.push(`close ${name}`), { value: 0, done: true }),
  };
  return { [Symbol.iterator]: () => iterator };
}
outer: for (const a of counter("a")) {
  for (const b of counter("b")) {
    try {
      if (b === 0) continue;
      if (a === 0) continue outer;
      break outer;
    } finally { log.push(`${a}${b}`); }
  }
}
flush("labels");

function nested(how: number): unknown {
  for (const _ of [0, 1]) {
    try { log.push("a"); } finally {
      try { log.push("b"); } finally {
        try {
          if (how === 0) return "returned";
          if (how === 1) throw "thrown";
          if (how === 2) break;
          if (how === 3) continue;
        } finally { log.push("c"); }
        log.push("d");
      }
    }
  }
  return "end";
}
for (let how = 0; how < 5; how++) {
  try { log.push(nested(how)); } catch (error) { log.push(error); }
  flush("nested");
}

{ const [a, , c] = counter("exact"); log.push(a, c); }
{ const [a, b, c, d = "default"] = counter("past"); log.push(a, b, c, d); }
{ const [a, ...rest] = counter("rest"); log.push(a, rest.length); }
try { const [[a]] = counter("fails") as any; } catch (error: any) { log.push(error.name); }
flush("patterns");

const key = { toString: () => (log.push("key"), "k") } as any;
const target: any = { k: 1, get n() { log.push("get"); return null; }, set n(v) { log.push(`set ${v}`); } };
target.n ??= 1;
target.n &&= 2;
({ [key]: target.n } = target);
log.push(delete target?.k, delete target.none?.k, "k" in target, target.none?.a!.b.c, target.f?.(log.push("no")));
const method = { name: "method", f() { return this.name; } };
log.push((method?.f)(), method.f?.());
flush("operands");

const tag = (parts: TemplateStringsArray, ...values: unknown[]) => parts;
const sites = [0, 1].map((n) => tag`a${n}\u{`);
console.log(sites[0] === sites[1], sites[0], sites[0].raw, Object.isFrozen(sites[0]));

const child = { __proto__: { inherited: 1, hidden: 1, greet() { return "hi " + this.own; } }, own: 1, 2: 1, gone: 1,
  greet() { return super.greet() + "!"; } } as any;
Object.defineProperty(child, "hidden", { value: 1 });
for (const name in child) { delete child.gone; log.push(name); }
flush(child.greet());
for (const value of [1, "s", null, undefined, flush]) {
  switch (typeof value) { case "number": case "string": log.push("plain"); break; case "object": log.push("object"); default: log.push("other"); }
}
flush("typeof");
