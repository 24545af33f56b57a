// What proxies check of their traps, and the built-ins that must look through them.
function show(action: () => unknown): void {
  try {
    console.log(action());
  } catch (error) {
    console.log(String(error));
  }
}
const fixed = () => Object.defineProperties({}, { a: { value: 1 }, b: { set() {} } });
const closed = () => Object.preventExtensions({ a: 1 });
const lying = (target: object, trap: string, answer: unknown): any => new Proxy(target, { [trap]: () => answer });

show(() => lying(fixed(), "get", 2).a);
show(() => lying(fixed(), "get", 2).b);
show(() => (lying(fixed(), "set", true).a = 2));
show(() => (lying({}, "set", false).a = 2));
show(() => "a" in lying(fixed(), "has", false));
show(() => "a" in lying(closed(), "has", false));
show(() => delete lying(fixed(), "deleteProperty", true).a);
show(() => delete lying({}, "deleteProperty", false).a);
for (const keys of [["a"], ["a", "a"], [1], ["a", "b", "c"]]) show(() => Reflect.ownKeys(lying(fixed(), "ownKeys", keys)));
show(() => Reflect.ownKeys(lying(closed(), "ownKeys", ["a", "b"])));
for (const answer of [1, undefined, { value: 2 }, { value: 1 }]) {
  show(() => Object.getOwnPropertyDescriptor(lying(fixed(), "getOwnPropertyDescriptor", answer), "a"));
}
show(() => Object.getOwnPropertyDescriptor(lying({}, "getOwnPropertyDescriptor", {}), "a"));
show(() => Object.defineProperty(lying(closed(), "defineProperty", true), "z", {}));
show(() => Object.defineProperty(lying({}, "defineProperty", true), "z", { configurable: false }));
show(() => Object.defineProperty(lying({}, "defineProperty", false), "z", {}));
show(() => Object.getPrototypeOf(lying(closed(), "getPrototypeOf", null)));
show(() => Object.setPrototypeOf(lying({}, "setPrototypeOf", false), null));
show(() => Object.isExtensible(lying({}, "isExtensible", false)));
show(() => Object.preventExtensions(lying({}, "preventExtensions", true)));
show(() => Object.freeze(lying({}, "preventExtensions", false)));
show(() => new (lying(class {}, "construct", 1))());

const list = new Proxy([1, [2]], {});
show(() => [[0].concat(list as any), [list].flat(), Object.prototype.toString.call(list), JSON.stringify({ list }), [...list]]);
show(() => [Object.isFrozen(Object.freeze(new Proxy({ a: 1 }, {}))), lying({}, "getPrototypeOf", Map.prototype) instanceof Map]);
show(() => {
  const heir = Object.create(new Proxy({}, { has: (_, key) => key === "7", set: (_, key, value) => (console.log(key, value), true) }));
  heir[3] = "three";
  return [7 in heir, 8 in heir, Object.keys(heir)];
});
show(() => {
  const { proxy, revoke } = Proxy.revocable(() => 1, {});
  revoke();
  return [typeof proxy, proxy()];
});
