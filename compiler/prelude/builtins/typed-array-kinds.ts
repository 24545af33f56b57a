// The kinds of typed array. They are spelled out one by one because the storage given to `newTypedArray` must be a
// constant, and so that a program links only the kinds that it names.

import { bigIntsExist, introduce } from "../core/bigints.ts";
import { fromBase64, fromHex, setFromBase64, setFromHex, toBase64, toHex } from "./byte-text.ts";
import { type Kind, TypedArrayConstructor, construct } from "./typed-array.ts";
import { TypedArrayPrototype } from "./typed-array-prototype.ts";

// The values of `Storage`.
const I32 = 4;
const I8 = 5;
const U8 = 6;
const U8_CLAMPED = 7;
const I16 = 8;
const U16 = 9;
const U32 = 10;
const F32 = 11;
const F64 = 12;
const F16 = 13;
const I64 = 14;
const U64 = 15;

export function holdsBigInts(array: object): boolean {
  return bigIntsExist && pure.typed_storage(array) >= I64;
}

/** This reads nothing but the array's shape, and folds where that is known. */
export function kindOf(array: object): Kind {
  return kindWithStorage(pure.typed_storage(array));
}

export function kindWithStorage(storage: number): Kind {
  if (storage === I8) return Int8Kind;
  if (storage === U8) return Uint8Kind;
  if (storage === U8_CLAMPED) return Uint8ClampedKind;
  if (storage === I16) return Int16Kind;
  if (storage === U16) return Uint16Kind;
  if (storage === I32) return Int32Kind;
  if (storage === U32) return Uint32Kind;
  if (storage === F32) return Float32Kind;
  if (storage === F16) return Float16Kind;
  if (bigIntsExist && storage >= I64) return storage === I64 ? BigInt64Kind : BigUint64Kind;
  return Float64Kind;
}

const Int8ArrayPrototype = { __proto__: TypedArrayPrototype, BYTES_PER_ELEMENT: intrinsic.frozen(1) };
export const Int8ArrayConstructor = intrinsic.constructorOf(Int8Array, Int8ArrayPrototype, {
  __proto__: TypedArrayConstructor,
  BYTES_PER_ELEMENT: intrinsic.frozen(1),
});
const Int8Kind: Kind = {
  name: "Int8Array",
  elementSize: 1,
  defaultPrototype: Int8ArrayPrototype,
  create: (prototype, store, buffer, offset, length) =>
    intrinsic.newTypedArray(I8, prototype, store, buffer, offset, length),
};

function Int8Array(source: unknown, byteOffset: unknown, length: unknown): object {
  return construct(Int8Kind, new.target, source, byteOffset, length);
}

export const Uint8ArrayPrototype: object = {
  __proto__: TypedArrayPrototype,
  BYTES_PER_ELEMENT: intrinsic.frozen(1),
  toBase64,
  setFromBase64,
  toHex,
  setFromHex,
};
export const Uint8ArrayConstructor = intrinsic.constructorOf(Uint8Array, Uint8ArrayPrototype, {
  __proto__: TypedArrayConstructor,
  BYTES_PER_ELEMENT: intrinsic.frozen(1),
  fromBase64,
  fromHex,
});
export const Uint8Kind: Kind = {
  name: "Uint8Array",
  elementSize: 1,
  defaultPrototype: Uint8ArrayPrototype,
  create: (prototype, store, buffer, offset, length) =>
    intrinsic.newTypedArray(U8, prototype, store, buffer, offset, length),
};

function Uint8Array(source: unknown, byteOffset: unknown, length: unknown): object {
  return construct(Uint8Kind, new.target, source, byteOffset, length);
}

const Uint8ClampedArrayPrototype = { __proto__: TypedArrayPrototype, BYTES_PER_ELEMENT: intrinsic.frozen(1) };
export const Uint8ClampedArrayConstructor = intrinsic.constructorOf(Uint8ClampedArray, Uint8ClampedArrayPrototype, {
  __proto__: TypedArrayConstructor,
  BYTES_PER_ELEMENT: intrinsic.frozen(1),
});
const Uint8ClampedKind: Kind = {
  name: "Uint8ClampedArray",
  elementSize: 1,
  defaultPrototype: Uint8ClampedArrayPrototype,
  create: (prototype, store, buffer, offset, length) =>
    intrinsic.newTypedArray(U8_CLAMPED, prototype, store, buffer, offset, length),
};

function Uint8ClampedArray(source: unknown, byteOffset: unknown, length: unknown): object {
  return construct(Uint8ClampedKind, new.target, source, byteOffset, length);
}

const Int16ArrayPrototype = { __proto__: TypedArrayPrototype, BYTES_PER_ELEMENT: intrinsic.frozen(2) };
export const Int16ArrayConstructor = intrinsic.constructorOf(Int16Array, Int16ArrayPrototype, {
  __proto__: TypedArrayConstructor,
  BYTES_PER_ELEMENT: intrinsic.frozen(2),
});
const Int16Kind: Kind = {
  name: "Int16Array",
  elementSize: 2,
  defaultPrototype: Int16ArrayPrototype,
  create: (prototype, store, buffer, offset, length) =>
    intrinsic.newTypedArray(I16, prototype, store, buffer, offset, length),
};

function Int16Array(source: unknown, byteOffset: unknown, length: unknown): object {
  return construct(Int16Kind, new.target, source, byteOffset, length);
}

const Uint16ArrayPrototype = { __proto__: TypedArrayPrototype, BYTES_PER_ELEMENT: intrinsic.frozen(2) };
export const Uint16ArrayConstructor = intrinsic.constructorOf(Uint16Array, Uint16ArrayPrototype, {
  __proto__: TypedArrayConstructor,
  BYTES_PER_ELEMENT: intrinsic.frozen(2),
});
const Uint16Kind: Kind = {
  name: "Uint16Array",
  elementSize: 2,
  defaultPrototype: Uint16ArrayPrototype,
  create: (prototype, store, buffer, offset, length) =>
    intrinsic.newTypedArray(U16, prototype, store, buffer, offset, length),
};

function Uint16Array(source: unknown, byteOffset: unknown, length: unknown): object {
  return construct(Uint16Kind, new.target, source, byteOffset, length);
}

const Int32ArrayPrototype = { __proto__: TypedArrayPrototype, BYTES_PER_ELEMENT: intrinsic.frozen(4) };
export const Int32ArrayConstructor = intrinsic.constructorOf(Int32Array, Int32ArrayPrototype, {
  __proto__: TypedArrayConstructor,
  BYTES_PER_ELEMENT: intrinsic.frozen(4),
});
const Int32Kind: Kind = {
  name: "Int32Array",
  elementSize: 4,
  defaultPrototype: Int32ArrayPrototype,
  create: (prototype, store, buffer, offset, length) =>
    intrinsic.newTypedArray(I32, prototype, store, buffer, offset, length),
};

function Int32Array(source: unknown, byteOffset: unknown, length: unknown): object {
  return construct(Int32Kind, new.target, source, byteOffset, length);
}

const Uint32ArrayPrototype = { __proto__: TypedArrayPrototype, BYTES_PER_ELEMENT: intrinsic.frozen(4) };
export const Uint32ArrayConstructor = intrinsic.constructorOf(Uint32Array, Uint32ArrayPrototype, {
  __proto__: TypedArrayConstructor,
  BYTES_PER_ELEMENT: intrinsic.frozen(4),
});
const Uint32Kind: Kind = {
  name: "Uint32Array",
  elementSize: 4,
  defaultPrototype: Uint32ArrayPrototype,
  create: (prototype, store, buffer, offset, length) =>
    intrinsic.newTypedArray(U32, prototype, store, buffer, offset, length),
};

function Uint32Array(source: unknown, byteOffset: unknown, length: unknown): object {
  return construct(Uint32Kind, new.target, source, byteOffset, length);
}

const Float32ArrayPrototype = { __proto__: TypedArrayPrototype, BYTES_PER_ELEMENT: intrinsic.frozen(4) };
export const Float32ArrayConstructor = intrinsic.constructorOf(Float32Array, Float32ArrayPrototype, {
  __proto__: TypedArrayConstructor,
  BYTES_PER_ELEMENT: intrinsic.frozen(4),
});
const Float32Kind: Kind = {
  name: "Float32Array",
  elementSize: 4,
  defaultPrototype: Float32ArrayPrototype,
  create: (prototype, store, buffer, offset, length) =>
    intrinsic.newTypedArray(F32, prototype, store, buffer, offset, length),
};

function Float32Array(source: unknown, byteOffset: unknown, length: unknown): object {
  return construct(Float32Kind, new.target, source, byteOffset, length);
}

const Float64ArrayPrototype = { __proto__: TypedArrayPrototype, BYTES_PER_ELEMENT: intrinsic.frozen(8) };
export const Float64ArrayConstructor = intrinsic.constructorOf(Float64Array, Float64ArrayPrototype, {
  __proto__: TypedArrayConstructor,
  BYTES_PER_ELEMENT: intrinsic.frozen(8),
});
const Float64Kind: Kind = {
  name: "Float64Array",
  elementSize: 8,
  defaultPrototype: Float64ArrayPrototype,
  create: (prototype, store, buffer, offset, length) =>
    intrinsic.newTypedArray(F64, prototype, store, buffer, offset, length),
};

function Float64Array(source: unknown, byteOffset: unknown, length: unknown): object {
  return construct(Float64Kind, new.target, source, byteOffset, length);
}

// Generated code has no instructions for the elements of these kinds. Escaping leaves every access to the runtime.

function untracked(array: object): object {
  return intrinsic.trustObject(intrinsic.escape(array));
}

function ofBigInts(array: object): object {
  introduce(pure.bigint_from_number(0));
  return untracked(array);
}

const Float16ArrayPrototype = { __proto__: TypedArrayPrototype, BYTES_PER_ELEMENT: intrinsic.frozen(2) };
export const Float16ArrayConstructor = intrinsic.constructorOf(Float16Array, Float16ArrayPrototype, {
  __proto__: TypedArrayConstructor,
  BYTES_PER_ELEMENT: intrinsic.frozen(2),
});
const Float16Kind: Kind = {
  name: "Float16Array",
  elementSize: 2,
  defaultPrototype: Float16ArrayPrototype,
  create: (prototype, store, buffer, offset, length) =>
    untracked(intrinsic.newTypedArray(F16, prototype, store, buffer, offset, length)),
};

function Float16Array(source: unknown, byteOffset: unknown, length: unknown): object {
  return construct(Float16Kind, new.target, source, byteOffset, length);
}

const BigInt64ArrayPrototype = { __proto__: TypedArrayPrototype, BYTES_PER_ELEMENT: intrinsic.frozen(8) };
export const BigInt64ArrayConstructor = intrinsic.constructorOf(BigInt64Array, BigInt64ArrayPrototype, {
  __proto__: TypedArrayConstructor,
  BYTES_PER_ELEMENT: intrinsic.frozen(8),
});
const BigInt64Kind: Kind = {
  name: "BigInt64Array",
  elementSize: 8,
  defaultPrototype: BigInt64ArrayPrototype,
  create: (prototype, store, buffer, offset, length) =>
    ofBigInts(intrinsic.newTypedArray(I64, prototype, store, buffer, offset, length)),
};

function BigInt64Array(source: unknown, byteOffset: unknown, length: unknown): object {
  return construct(BigInt64Kind, new.target, source, byteOffset, length);
}

const BigUint64ArrayPrototype = { __proto__: TypedArrayPrototype, BYTES_PER_ELEMENT: intrinsic.frozen(8) };
export const BigUint64ArrayConstructor = intrinsic.constructorOf(BigUint64Array, BigUint64ArrayPrototype, {
  __proto__: TypedArrayConstructor,
  BYTES_PER_ELEMENT: intrinsic.frozen(8),
});
const BigUint64Kind: Kind = {
  name: "BigUint64Array",
  elementSize: 8,
  defaultPrototype: BigUint64ArrayPrototype,
  create: (prototype, store, buffer, offset, length) =>
    ofBigInts(intrinsic.newTypedArray(U64, prototype, store, buffer, offset, length)),
};

function BigUint64Array(source: unknown, byteOffset: unknown, length: unknown): object {
  return construct(BigUint64Kind, new.target, source, byteOffset, length);
}
