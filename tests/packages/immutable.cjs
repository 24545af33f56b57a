// Keeps the history of a warehouse in persistent collections.
const { List, Map, OrderedMap, OrderedSet, Range, Record, Seq, Set, Stack, fromJS, hash, is } = require("immutable");
const { WORDS, below, checksum, pick, refused } = require("./support.ts");

class Crate extends Record({ fruit: "", kg: 0, tags: Set() }, "Crate") {
  get isHeavy() { return this.kg > 40; }
}
let history = Stack.of(Map({ crates: Map(), log: List() }));
for (let step = 0; step < 20000; step++) {
  const id = `crate${below(3000)}`;
  const now = history.peek();
  const next = below(10) === 0 ? now.deleteIn(["crates", id])
    : now.updateIn(["crates", id], new Crate({ fruit: pick(WORDS) }), (it) => it.update("kg", (kg) => kg + below(20)).update("tags", (tags) => tags.add(below(5))));
  history = below(25) === 0 && history.size > 1 ? history.pop() : history.push(next.update("log", (log) => log.push(id)));
}
const crates = history.peek().get("crates");
console.log(history.size, crates.size, crates.count((it) => it.isHeavy), crates.hashCode(), checksum(JSON.stringify(history.peek())));
console.log(crates.groupBy((it) => it.fruit).map((group) => group.reduce((sum, it) => sum + it.kg, 0)).sort().reverse().take(4).toString());
console.log(String(crates.maxBy((it) => it.kg)), crates.toSet().size, history.get(5000).get("log").takeLast(3).toArray());

const list = Range(0, 50000).toList().withMutations((it) => { for (let i = 0; i < 5000; i++) it.set(below(50000), -i).unshift(i).pop(); });
console.log(list.slice(100, -100).splice(7, 3, 1, 2).filter((it) => it % 3 === 0).sortBy(Math.abs).hashCode(), list.zip(list.reverse()).get(9));
console.log(Range(1, Infinity).map((n) => n * n).filter((n) => n % 7 === 1).skip(10).take(5).toJS(), Seq({ a: 1, b: 2 }).flip().toObject());
const keyed = OrderedMap([[List([1, 2]), "pair"], [Map({ a: NaN }), "map"], [WORDS, "array"]]);
console.log(keyed.get(List([1, 2])), keyed.get(Map({ a: NaN })), keyed.get(WORDS), keyed.get([...WORDS]), [...keyed.values()]);
const settings = fromJS({ a: { b: [1, { c: 2 }] } }).mergeDeep({ a: { b: [3], d: 4 } });
console.dir(settings.toJS(), { depth: 5 });
console.log(is(settings, fromJS(settings.toJS())), hash("medlar"), hash(1.5), OrderedSet(WORDS).subtract(["fig"]).intersect(["plum", "fig", "pear"]).join());
refused(() => { new Crate().kg = 1; });
refused(() => settings.setIn(["a", "d", "e"], 1));
