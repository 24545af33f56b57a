// Each site sees many shapes, and prototypes that change under it.

const pass = (value) => [value][Number(process.argv.length > 99)];
const base = { shared: 1 };
const middle = Object.create(base);
const objects = [{ x: 1 }, { y: 0, x: 2 }, Object.create(middle), [1, 2], "text", 5, Object.create(null), () => 0];
const grown = {};
for (let n = 0; n < 150; n++) grown[`p${n}`] = n;
objects.push(grown, new Proxy({}, { get: () => 3, has: () => true, set: () => true }), new Map([[1, 2]]));

function survey() {
  let text = "";
  for (let round = 0; round < 3; round++) {
    text = "";
    for (const item of objects) {
      const object = pass(item);
      const isObject = object === Object(object);
      text += `${object.x},${object.shared},${object.length},${object.size},${isObject && "shared" in object} `;
    }
  }
  return text;
}

function assignAll(value) {
  for (const item of objects) if (item === Object(item)) pass(item).x = value;
}

const changes = [
  () => (base.shared = 2),
  () => (middle.shared = 3),
  () => delete middle.shared,
  () => (grown.shared = 4),
  () => delete grown.shared,
  () => Object.defineProperty(base, "shared", { get: () => 5, configurable: true }),
  () => Object.defineProperty(base, "shared", { get: () => 6, configurable: true }),
  () => Object.defineProperty(middle, "x", { set: (value) => console.log("set", `${value}`), configurable: true }),
  () => assignAll(7),
  () => delete middle.x,
  () => assignAll([8]),
  () => Object.setPrototypeOf(middle, { length: 9 }),
  () => (Object.prototype.shared = 10),
  () => delete Object.prototype.shared,
];
console.log(survey());
for (const change of changes) {
  change();
  console.log(survey());
}
