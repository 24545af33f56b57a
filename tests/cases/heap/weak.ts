// Weak collections keep what is reachable and nothing else. Node runs this with --expose-gc.

const collect: () => void = (globalThis as any).gc;
const table = new WeakMap<object, any>();
const members = new WeakSet<object>();
const kept: object[] = [];
for (let i = 0; i < 30000; i++) {
  const key = { i };
  table.set(key, { key, label: "value " + i });
  if (i % 3 === 0) members.add(key);
  if (i % 100 === 0) kept.push(key);
  if (i % 700 === 0) table.delete(key);
}

// Each link is reachable only as the value of the one before, which was inserted after it.
let head = {};
for (let i = 0; i < 5000; i++) {
  const link = {};
  table.set(link, head);
  head = link;
}

const cleaned: string[] = [];
const registry = new FinalizationRegistry<string>((held) => cleaned.push(held));
function watch(name: string, token?: object): WeakRef<object> {
  const target = { name };
  table.set(target, { target });
  registry.register(target, name, token);
  return new WeakRef(target);
}
const token = {};
const references = [watch("dropped"), watch("unregistered", token), new WeakRef(kept[1])];
const names = () => references.map((reference) => JSON.stringify(reference.deref()));
console.log(registry.unregister(token), registry.unregister(token));
collect();
console.log(names(), table, members);

setTimeout(() => {
  collect();
  let links = 0;
  for (let link = table.get(head); link !== undefined; link = table.get(link)) links++;
  const intact = kept.filter((key) => table.get(key)?.key === key).length;
  console.log(links, intact, kept.filter((key) => members.has(key)).length, names());
  setTimeout(() => console.log(cleaned, typeof registry), 20);
}, 1);
