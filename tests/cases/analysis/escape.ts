// What is done to a value that the compiler has lost track of must show in every object that it may be.
const opaque = (value: unknown): any => { const box = JSON.parse("{}"); box.held = value; return box.held; };
const key = (text: string): string => JSON.parse(`"${text}"`);
class Point { x = 1; y = 2; sum() { return this.x + this.y; } }
const p = new Point(), untouched = new Point();
opaque(p).x = "one";
console.log(p.sum(), untouched.sum());
delete opaque(p).y;
console.log(p.y, p.sum(), p, untouched);

const ints = [1, 2, 3], floats = [0.5], flags = [true];
opaque(ints)[1] = "two";
opaque(floats).push({ deep: [1] });
opaque(flags).length = 3;
console.log(ints, floats, flags, ints[1] + 1, [...flags]);

const outer = { inner: { count: 1 } };
opaque(outer).inner.count = null;
console.log(outer.inner.count, outer.inner.count + 1);

function double(n: number) { return n + n; }
console.log(double(2), opaque(double)("ab"), opaque({ double }).double([1]));

const settings = { width: 1, height: 2 };
(settings as any)[key("width")] = "wide";
(settings as any)[key("depth")] = 3;
console.log(settings.width, settings.height, (settings as any).depth, settings);

const list = [1, 2, 3];
(list as any)[key("length")] = 1;
(list as any)[key("2")] = 0.5;
console.log(list, list.length);
for (const item of list) console.log(item);

class Secret { #value = 1; static read(o: Secret) { return o.#value; } static write(o: Secret, v: any) { o.#value = v; } own() { return this.#value; } }
const secret = new Secret();
Secret.write(opaque(secret), { nested: 1 });
console.log(Secret.read(opaque(secret)), secret.own(), new Secret().own());
try { Secret.read(opaque({})); } catch (e) { console.log((e as Error).name); }
try { Secret.read(opaque(null)); } catch (e) { console.log((e as Error).name); }

const table = new Map<unknown, unknown>([[1, { n: 1 }]]);
opaque(table).set("k", 2.5).get(1).n = "changed";
console.log(table, table.get("k"), opaque((function* () { yield table.size; })()).next());

Object.defineProperty(opaque(untouched), "x", { get: () => 40 });
console.log(untouched.sum());
Object.setPrototypeOf(opaque(untouched), { sum: () => "swapped" });
console.log(untouched.sum(), untouched instanceof Point, new Point().sum());

const dictionary: Record<string, any> = {};
dictionary[key("__proto__")] = { inherited: 1 };
console.log(dictionary.inherited, Object.keys(dictionary));
opaque([]).__proto__[7] = "from the prototype";
console.log([1, 2][7], 7 in [0.5]);
