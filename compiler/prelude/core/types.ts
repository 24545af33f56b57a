/** Any object, seen through `object[key]`. */
export type Properties = Record<Key, unknown>;

/** The bits of a property's flags, as the intrinsics take and give them. */
export const WRITABLE = 1;
export const ENUMERABLE = 2;
export const CONFIGURABLE = 4;
export const ACCESSOR = 8;
/** What assignment makes. */
export const PLAIN = 7;
/** What the library's own methods, and an error's message, have. */
export const HIDDEN = 5;

/** The bits for `intrinsic.hasFlags`. */
export const CONSTRUCTOR = 1;
export const CLASS = 2;
export const NOT_EXTENSIBLE = 4;
export const NAMESPACE = 8;
export const NATIVE = 16;
export const PROXY = 32;

export const MAX_ARRAY_LENGTH = 4294967295;
export const MAX_SAFE_INTEGER = 9007199254740991;
