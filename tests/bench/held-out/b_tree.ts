// A B+ tree with insertions, lookups and range scans.
const ORDER = 32;

class Leaf<K, V> {
  keys: K[] = [];
  values: V[] = [];
  next: Leaf<K, V> | null = null;
}

class Branch<K, V> {
  keys: K[] = [];
  children: (Branch<K, V> | Leaf<K, V>)[] = [];
}

class BTree<K, V> {
  private root: Branch<K, V> | Leaf<K, V> = new Leaf();
  private readonly compare: (a: K, b: K) => number;
  size = 0;

  constructor(compare: (a: K, b: K) => number) {
    this.compare = compare;
  }

  /** The number of keys that are not above this one. */
  private rank(keys: K[], key: K): number {
    let low = 0;
    for (let high = keys.length; low < high; ) {
      const middle = (low + high) >>> 1;
      if (this.compare(keys[middle], key) <= 0) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  private insert(node: Branch<K, V> | Leaf<K, V>, key: K, value: V): [K, Branch<K, V> | Leaf<K, V>] | undefined {
    const at = this.rank(node.keys, key);
    if (node instanceof Leaf) {
      if (at > 0 && this.compare(node.keys[at - 1], key) === 0) return void (node.values[at - 1] = value);
      node.keys.splice(at, 0, key);
      node.values.splice(at, 0, value);
      this.size++;
      if (node.keys.length <= ORDER) return undefined;
      const right = new Leaf<K, V>();
      right.keys = node.keys.splice(ORDER / 2);
      right.values = node.values.splice(ORDER / 2);
      [right.next, node.next] = [node.next, right];
      return [right.keys[0], right];
    }
    const split = this.insert(node.children[at], key, value);
    if (!split) return undefined;
    node.keys.splice(at, 0, split[0]);
    node.children.splice(at + 1, 0, split[1]);
    if (node.keys.length <= ORDER) return undefined;
    const right = new Branch<K, V>();
    right.keys = node.keys.splice(ORDER / 2 + 1);
    right.children = node.children.splice(ORDER / 2 + 1);
    return [node.keys.pop()!, right];
  }

  set(key: K, value: V): void {
    const split = this.insert(this.root, key, value);
    if (!split) return;
    const root = new Branch<K, V>();
    root.keys.push(split[0]);
    root.children.push(this.root, split[1]);
    this.root = root;
  }

  *range(from: K, to: K): Generator<V> {
    let node = this.root;
    while (node instanceof Branch) node = node.children[this.rank(node.keys, from)];
    for (let leaf: Leaf<K, V> | null = node, at = this.rank(node.keys, from); leaf; leaf = leaf.next, at = 0) {
      for (; at < leaf.keys.length; at++) {
        if (this.compare(leaf.keys[at], to) > 0) return;
        yield leaf.values[at];
      }
    }
  }
}

let seed = 29;
const random = (n: number): number => (seed = (seed * 48271) % 2147483647) % n;
const byTime = new BTree<number, { level: number }>((a, b) => a - b);
const byName = new BTree<string, number>((a, b) => (a < b ? -1 : a > b ? 1 : 0));
for (let i = 0; i < 400000; i++) byTime.set(random(1000000), { level: random(10) });
for (let i = 0; i < 100000; i++) byName.set(`user${random(60000)}`, i);
let total = 0;
for (let i = 0; i < 100000; i++) {
  const from = random(1000000);
  for (const { level } of byTime.range(from, from + 100)) total += level;
}
console.log(byTime.size, byName.size, total, [...byName.range("user2", "user3")].length);
