// The methods of strings skip reading a pattern's flags only while nothing could tell.

const use = (make) => {
  const text = "a-b-c";
  const all = make().flags.includes("g") ? [...text.matchAll(make())].length : "none";
  console.log(text.replace(make(), "+"), text.match(make())?.length, text.split(make()), all);
};
const dash = () => /-/g;

use(dash);
use(() => Object.defineProperty(dash(), "global", { value: false }));
use(() => Object.defineProperty(dash(), "flags", { value: "" }));
use(() => Object.assign(dash(), { note: 1 }));
use(() => Object.setPrototypeOf(dash(), Object.create(RegExp.prototype, { global: { value: false } })));

const original = Object.getOwnPropertyDescriptor(RegExp.prototype, "global");
Object.defineProperty(RegExp.prototype, "global", { get: () => false });
use(dash);
delete RegExp.prototype.global;
use(dash);
Object.defineProperty(RegExp.prototype, "global", original);
use(dash);

// A replacer sees `lastIndex` at zero, and cannot change what is matched.
const digits = /\d/g;
console.log(
  "1a2b3".replace(digits, (digit) => {
    const before = digits.lastIndex;
    digits.compile("[a-z]", "g");
    digits.lastIndex = 4;
    return `${digit}@${before}`;
  }),
  digits.lastIndex,
);
console.log(Object.getOwnPropertyDescriptors(dash()));
