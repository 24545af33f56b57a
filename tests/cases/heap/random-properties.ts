// Random changes to a pool of objects and arrays that inherit from each other, read back through constant and
// computed keys. It crosses every border between shared shapes, dictionaries, and dense and sparse elements.

let seed = 12345;
function random(bound: number): number {
  seed = (seed * 48271) % 2147483647;
  return seed % bound;
}

const symbols = [Symbol("s"), Symbol("t")];
const oddKeys = [-1, 1.5, NaN, -0, 2 ** 31, 1e21, "-1", "7", "07"];
function randomKey(): any {
  const kind = random(10);
  if (kind < 3) return ["a", "b", "c", "d"][random(4)];
  if (kind < 5) return "k" + random(150);
  if (kind < 8) return random(random(4) === 0 ? 3000 : 20);
  return kind === 8 ? symbols[random(2)] : oddKeys[random(oddKeys.length)];
}

const pool: any[] = [];
function renew(index: number): void {
  pool[index] = [{}, { a: 1, b: "two" }, [], [1, 2, 3], Object.create(null)][random(5)];
}
for (let i = 0; i < 8; i++) renew(i);

let digest = 0;
function note(value: unknown): void {
  const text = typeof value === "object" ? "#" + pool.indexOf(value) : String(value);
  for (let i = 0; i < text.length; i++) digest = (digest * 31 + text.charCodeAt(i)) | 0;
}

function assign(object: any, key: any, value: unknown): void {
  try {
    if (key === "a") object.a = value;
    else if (key === "c") object.c = value;
    else object[key] = value;
  } catch {
    note("refused");
  }
}

for (let step = 1; step <= 40000; step++) {
  const index = random(pool.length);
  const object = pool[index];
  const key = randomKey();
  const value = [step, "v" + step, pool[random(pool.length)]][random(3)];
  const action = random(1000);
  if (action < 400) assign(object, key, value);
  else if (action < 800) [object[key], key in object, object.a, object.c, object.length].forEach(note);
  else if (action < 930) note(Reflect.deleteProperty(object, key));
  else if (action < 950) note(Reflect.defineProperty(object, key, { value, writable: step % 2 === 0, configurable: true }));
  else if (action < 960) note(Reflect.defineProperty(object, key, { get: () => step, configurable: true }));
  else if (action < 975) note(Reflect.setPrototypeOf(object, pool[random(pool.length)]));
  else if (action < 985) Reflect.ownKeys(object).forEach(note);
  else if (action < 992) assign(object, "length", random(40));
  else if (action < 993) Object.preventExtensions(object);
  else renew(index);
  if (step % 5000 === 0) console.log(step, digest);
}
