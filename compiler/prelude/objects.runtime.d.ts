// Properties of any object, as the runtime keeps them. The compiler calls these for the intrinsics of the same
// meaning, once it has accounted for their effects. A key is a string, a symbol or a number. An array's `length` is
// one of its own properties.

declare namespace reads {
  /** `receiver[key]`, for primitives too. The hole at a getter, a proxy, `null` or `undefined`. */
  function property_get(receiver: unknown, key: unknown): unknown | Hole;
  function property_get_at(receiver: unknown, key: number): unknown | Hole;
  /** `key in object`. The hole at a proxy. */
  function property_has(object: object, key: unknown): boolean | Hole;
  /** The getter that `receiver[key]` calls. `undefined` says nothing. */
  function getter_cached(receiver: unknown, key: unknown): object | undefined;
  /** False only if `for … in` finds no key among its prototypes. */
  function may_inherit_enumerable(object: object): boolean;
  /** Whether it has this prototype, and neither has gained, lost or redefined a property. Values may have changed. */
  function inherits_unaltered(object: object, prototype: object): boolean;
  function own_flags(object: object, key: unknown): i32;
  function own_value(object: object, key: unknown): unknown;
  function own_getter(object: object, key: unknown): object | undefined;
  function own_setter(object: object, key: unknown): object | undefined;
  /** Of a primitive too, other than `null` and `undefined`. */
  function prototype_of(value: unknown): object | null;
  function array_is_plain(array: object): boolean;
  /** The length that an array can take in place of `wanted`: it cannot lose an element that is not configurable. */
  function array_attainable_length(array: object, wanted: number): number;
}

declare namespace writes {
  /** `receiver[key] = value` where that just stores or adds plain data; otherwise false, with nothing done. */
  function property_set(receiver: unknown, key: unknown, value: unknown): boolean;
  function property_set_at(receiver: unknown, key: number, value: unknown): boolean;
  /** CreateDataProperty, where that is as simple; otherwise false, with nothing done. */
  function property_define(object: object, key: unknown, value: unknown): boolean;
  /** Fills an empty array with the object's own keys. */
  function own_keys(object: object, keys: object): void;
  function define_value(object: object, key: unknown, value: unknown, flags: i32): void;
  function define_accessor(object: object, key: unknown, getter: object | undefined, setter: object | undefined, flags: i32): void;
  function set_flags(object: object, key: unknown, flags: i32): void;
  function delete_own(object: object, key: unknown): void;
  function set_prototype(object: object, prototype: object | null): void;
  function prevent_extensions(object: object): void;
  /** Gives a new, escaped object the `PROXY` flag. */
  function become_proxy(object: object): void;
  function array_set_length(array: object, length: number): void;
  /** Appends as many of a range of another array's elements as can be copied in bulk, and says how many. */
  function array_extend(array: object, source: object, from: number, count: number, mayHaveHoles: boolean): nat;
  /** Takes elements off the front in constant time, or else gives false. */
  function array_drop_first(array: object, count: number): boolean;
  /** A hint that the array is about to grow to this length. */
  function array_reserve(array: object, capacity: number): void;
  /** Copies elements within a plain array, holes too. The ranges may overlap, and the array grows if need be. */
  function array_move(array: object, from: number, to: number, count: number): void;
}

// Shortcuts, which give false, with nothing done, where code would have to run. The analysis learns their effects
// from the general path that follows each call, which must list every property that they touch.
declare namespace writes {
  /** Fills empty arrays with the object's enumerable string keys, and with their values. */
  function object_enumerate(object: object, names: object | undefined, values: object | undefined): boolean;
  /** `Object.freeze`. */
  function object_freeze(object: object): boolean;
  /** Copies the enumerable properties to a literal, but for the keys in `taken`. */
  function object_spread(target: object, source: object, taken: object | undefined): boolean;
}
