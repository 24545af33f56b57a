// Validates generated orders, of which some are damaged.
import * as v from "valibot";
import { below, checksum, phrase, pick, refused } from "./support.ts";

const Category: v.GenericSchema = v.object({ name: v.string(), parent: v.nullish(v.lazy(() => Category)) });
const Order = v.pipe(
  v.strictObject({
    id: v.pipe(v.string(), v.uuid()),
    email: v.pipe(v.string(), v.trim(), v.toLowerCase(), v.email()),
    site: v.optional(v.pipe(v.string(), v.url()), "https://example.org"),
    placed: v.pipe(v.string(), v.isoTimestamp(), v.transform((it) => new Date(it)), v.minValue(new Date(0))),
    payment: v.variant("kind", [v.object({ kind: v.literal("card"), number: v.pipe(v.string(), v.creditCard()) }), v.object({ kind: v.literal("cash") })]),
    lines: v.pipe(v.array(v.tuple([v.pipe(v.string(), v.maxBytes(14)), v.pipe(v.number(), v.integer(), v.minValue(1))])), v.nonEmpty()),
    category: Category,
    extra: v.record(v.picklist(["gift", "note"]), v.union([v.boolean(), v.string()])),
  }),
  v.forward(v.check((it) => it.lines.length < 5, "Too many lines"), ["lines"]),
);
const order = (n: number): Record<string, unknown> => ({
  id: `550e8400-e29b-41d4-a716-${String(n).padStart(12, "0")}`, email: ` Buyer${n}@Example.org `, placed: new Date(n * 1e8).toISOString(),
  payment: pick([{ kind: "cash" }, { kind: "card", number: "4111111111111111" }]), lines: Array.from({ length: 1 + below(5) }, () => [phrase(2), below(30)]),
  category: { name: phrase(1), parent: { name: "fruit", parent: null } }, extra: { gift: true },
});
console.dir(v.safeParse(Order, order(1)).output, { depth: 4 });
const counts: Record<string, number> = {};
const results = Array.from({ length: 8000 }, (_, n) => {
  const input = order(n);
  if (below(2)) input[pick([...Object.keys(input), "site", "other"])] = pick([null, 5, "x", [], {}, 7n]);
  const result = v.safeParse(Order, input);
  for (const issue of result.issues ?? []) counts[issue.type] = (counts[issue.type] ?? 0) + 1;
  return result.success ? result.output : v.flatten(result.issues);
});
console.log(counts, checksum(JSON.stringify(results)));
console.log(v.summarize(v.safeParse(Order, { ...order(2), email: "no", payment: { kind: "gold" } }).issues!));
console.log(v.parse(v.map(v.string(), v.set(v.fallback(v.number(), 0))), new Map([["a", new Set([1, "b"])]])), v.is(v.pipe(v.string(), v.emoji()), "🌳"));
console.log((await v.safeParseAsync(v.pipeAsync(v.string(), v.checkAsync(async (it) => it !== "taken", "Name is taken")), "taken")).issues![0].message);
refused(() => v.parse(v.intersect([v.object({ a: v.number() }), v.object({ b: v.date() })]), { a: 1, b: "now" }));
