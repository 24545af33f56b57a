// What the compiler gives the prelude. Each call in `intrinsic` is one IR operation, which the analysis models
// exactly. Arguments marked constant must be literals, or names of constants of the prelude.

/** A heap cell of the runtime that programs never see. */
declare interface Cell {
  readonly cell: unique symbol;
}
/** The marker for no value. It must never reach a program. */
declare interface Hole {
  readonly hole: unique symbol;
}
/** A string, a symbol or a number. A number and its canonical string are the same key. */
declare type Key = string | symbol | number;
declare type Callable = (this: unknown, ...args: unknown[]) => unknown;

declare namespace intrinsic {
  const hole: Hole;

  // Static data. These are evaluated when the prelude is lowered, and only in a top-level `const`.

  function symbol(description: string): symbol;
  /** A key for internal state. It is never inherited or listed, and assigning it defines it. */
  function privateSymbol(description: string): symbol;
  /** Around a property's value: by default a property is writable and configurable, and not enumerable. */
  function frozen<T>(value: T): T;
  function readOnly<T>(value: T): T;
  function enumerable<T>(value: T): T;
  /**
   * Makes a function declaration of the same file a constructor, whose body sees `new.target` and returns the
   * object. It gets `prototype`, unless that is `null`, and the properties of the literal `statics`, whose `__proto__`, if any, becomes its
   * own. The object `prototype` gets `constructor`. A `name` among the statics replaces the declared one.
   */
  function constructorOf<F>(body: F, prototype: object | null, statics: object): F;
  /** Gives the properties of an object literal to a function declaration, which stays no constructor. */
  function functionWith<F>(body: F, properties: object): F;

  // Kinds. These narrow types in the analysis, as `typeof` and `===` do.

  function isObject(value: unknown): value is object;
  function isArray(value: unknown): value is unknown[];
  function isTypedArray(value: unknown): boolean;
  function isHole(value: unknown): value is Hole;
  /** Flags are a constant `ShapeFlags`: 1 constructor, 2 class, 4 not extensible, 8 namespace, 16 native, 32 proxy. */
  function hasFlags(object: object, flags: number): boolean;
  /** Unchecked promises about a value of which the analysis knows less. */
  function trustNumber(value: unknown): number;
  function trustString(value: unknown): string;
  function trustBoolean(value: unknown): boolean;
  function trustObject(value: unknown): object;
  function trustCell(value: unknown): Cell;

  // Calls.

  /** Throws what was caught again, and keeps its stack trace. */
  function rethrow(error: unknown): never;
  function argumentCount(): number;
  /** A new array of the arguments from a constant index on. It costs nothing on paths that do not reach it. */
  function rest(from: number): unknown[];
  function call(callee: unknown, receiver: unknown, ...args: unknown[]): unknown;
  /** The array has no holes. If it is `rest(n)` itself, the arguments are passed on without one. */
  function apply(callee: unknown, receiver: unknown, args: unknown[]): unknown;
  function construct(callee: unknown, newTarget: unknown, args: unknown[]): object;

  // Objects. None of these runs user code or checks anything. Property flags: 1 writable, 2 enumerable,
  // 4 configurable, 8 accessor. Constant flags and keys give the analysis more to work with.

  /** A new object. Properties assigned to it straight away, before any other use, become fixed fields. */
  function createThis(prototype: object): object;
  /** Around a value in an object literal inside a function: the property is not enumerable. */
  function hidden<T>(value: T): T;
  function hiddenAccessor(getter: Callable, setter: Callable): unknown;
  /** Around one of those two: the property is not configurable either. */
  function permanent<T>(value: T): T;
  function createObject(prototype: object | null): object;
  function getPrototype(object: object): object | null;
  function setPrototype(object: object, prototype: object | null): void;
  function preventExtensions(object: object): void;
  function ownKeys(object: object): (string | symbol)[];
  /** -1 if there is no such own property. */
  function ownFlags(object: object, key: Key): number;
  function ownValue(object: object, key: Key): unknown;
  function ownGetter(object: object, key: Key): Callable | undefined;
  function ownSetter(object: object, key: Key): Callable | undefined;
  function defineValue(object: object, key: Key, value: unknown, flags: number): void;
  function defineAccessor(object: object, key: Key, getter: unknown, setter: unknown, flags: number): void;
  function setFlags(object: object, key: Key, flags: number): void;
  function deleteOwn(object: object, key: Key): void;

  // Generic operations, with all their checks and user code. So are `object[key]` and the operators.

  /** `key in object`. */
  function has(object: object, key: Key): boolean;
  /** `object[key]` just after `has` said true, so its type has no `undefined` for absence. */
  function getPresent(object: object, key: Key): unknown;
  /** `array[index]`, with the index below its length. */
  function getInRange(array: object, index: number): unknown;
  /** `object[index] = value`, for an element that exists. Unlike an assignment by index, it makes no holes. */
  function replace(object: object, index: number, value: unknown): void;
  /** CreateDataPropertyOrThrow. */
  function define(object: object, key: Key, value: unknown): void;

  // Arrays.

  function newArray(prototype: object): unknown[];
  /** Appends to an extensible array with a writable length. Unlike an assignment by index, it makes no holes. */
  function push<T>(array: T[], value: T): void;
  /** Takes one from the length of a plain array that is not empty, without a call to the runtime. */
  function dropLast(array: unknown[]): void;
  function setLength(array: unknown[], length: number): void;
  /** Like `setLength`, for a length that is no greater than before. */
  function truncate(array: unknown[], length: number): void;
  /** Extensible, with a writable length, only plain data for elements, and no inherited one in sight. Mostly folds. */
  function isPlainArray(array: unknown[]): boolean;
  /** A constant: false for arrays that are proved to have no holes, and true for all else. */
  function mayHaveHoles(array: object): boolean;
  /** A constant: false for arrays that are proved never to get shorter, and true for all else. */
  function mayShrink(array: object): boolean;

  // Typed arrays. `storage` is a constant `Storage`.

  function newTypedArray(
    storage: number,
    prototype: object,
    store: Cell,
    buffer: object | undefined,
    byteOffset: number,
    length: number,
  ): object;
  function typedStore(array: object): Cell;
  function typedBuffer(array: object): object | undefined;
  function typedLength(array: object): number;
  function typedByteOffset(array: object): number;
  function setTypedBuffer(array: object, buffer: object): void;

  // Numbers and strings. The operands must be of the declared types.

  function min(a: number, b: number): number;
  function max(a: number, b: number): number;
  function abs(x: number): number;
  function sqrt(x: number): number;
  function floor(x: number): number;
  function ceil(x: number): number;
  function trunc(x: number): number;
  function fround(x: number): number;
  function imul(a: number, b: number): number;
  function clz32(x: number): number;
  /** With the index in range. */
  function charCode(text: string, index: number): number;

  // The runtime's functions are not modelled: passing an object to one tells the analysis nothing. Before an object
  // goes to one that reads its properties, writes them or hands it back, it must pass through one of these.

  /** The analysis gives up on the value: anything may happen to it. */
  function escape(value: unknown): unknown;
  /**
   * Tracks a tree of JSON values that the runtime has made. Its shapes derive from those of a new `{}` and a new
   * `[]`, which then stand for all its objects and all its arrays.
   */
  function adopt(value: unknown, object: object, array: unknown[]): unknown;
  /**
   * For code that only reads, such as printing. The result, and all that it reaches by elements, enumerable own
   * properties and `keys` (own or inherited), may be read by the runtime's functions and `getProperty`, and by
   * nothing else: not by `object[key]`, nor by the intrinsics above, other than the tests of kind and `hasFlags`.
   * Methods under `hooks`, and getters under `keys` and `hooks`, may be called; own getters too if `getters` is
   * true. A hook named by a string gets at most a string; an object with a hook under a symbol escapes. The two arrays are
   * literals of constants. A primitive keeps its type, so printing numbers links no code for objects.
   */
  function observe(value: unknown, keys: Key[], hooks: Key[], getters: boolean): unknown;
}

// Runtime functions are declared in `*.runtime.d.ts` files, in the namespace of their effect: `pure`, `reads`, `acts`
// or `writes` (see `Effect` in the IR). The name is that of the Wasm export. Parameter and result types are unions
// of the names below, `Cell`, `Hole`, `boolean`, `string`, `symbol`, `bigint`, `object`, `undefined` and `null`, or
// `unknown`, or `void`. A lone number type or `boolean` is passed as such, a union without numbers as a 32-bit
// reference, and all else boxed. An argument must be of the declared type, and is converted without a check.

/** Passed as an `i32`. */
declare type i32 = number;
/** From 0 to 2³¹ - 1, passed as an `i32`. */
declare type nat = number;
/** Passed as an `f64`, as `number` is, and seldom an integer. */
declare type float = number;
