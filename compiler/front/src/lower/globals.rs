//! Names that no declaration binds: the properties of the global object.

use medlar_ir::{Const, JsOp, Presence, Value};
use swc_ecma_ast::Ident;

use super::Lowerer;
use crate::source::Fault;

/// Node's globals. A use of one that the prelude lacks throws an error that says so.
pub const NODE_GLOBALS: &str = "\
    AbortController AbortSignal AggregateError Array ArrayBuffer AsyncDisposableStack Atomics BigInt BigInt64Array \
    BigUint64Array Blob Boolean BroadcastChannel Buffer ByteLengthQueuingStrategy CloseEvent CompressionStream \
    CountQueuingStrategy Crypto CryptoKey CustomEvent DOMException DataView Date DecompressionStream DisposableStack \
    Error ErrorEvent EvalError Event EventTarget File FinalizationRegistry Float16Array Float32Array Float64Array \
    FormData Function Headers Int16Array Int32Array Int8Array Intl Iterator JSON Map Math MessageChannel MessageEvent \
    MessagePort Navigator Number Object Performance PerformanceEntry PerformanceMark PerformanceMeasure \
    PerformanceObserver Promise Proxy RangeError ReadableStream ReferenceError Reflect RegExp Request Response Set \
    SharedArrayBuffer String SubtleCrypto SuppressedError Symbol SyntaxError Temporal TextDecoder TextDecoderStream \
    TextEncoder TextEncoderStream TransformStream TypeError URIError URL URLPattern URLSearchParams Uint16Array \
    Uint32Array Uint8Array Uint8ClampedArray WeakMap WeakRef WeakSet WebAssembly WebSocket WritableStream atob btoa \
    clearImmediate clearInterval clearTimeout console crypto decodeURI decodeURIComponent encodeURI \
    encodeURIComponent escape eval fetch global globalThis isFinite isNaN navigator parseFloat parseInt performance \
    process queueMicrotask setImmediate setInterval setTimeout structuredClone unescape \
    PerformanceObserverEntryList PerformanceResourceTiming QuotaExceededError ReadableByteStreamController \
    ReadableStreamBYOBReader ReadableStreamBYOBRequest ReadableStreamDefaultController ReadableStreamDefaultReader \
    Storage TransformStreamDefaultController WritableStreamDefaultController WritableStreamDefaultWriter \
    localStorage sessionStorage";

impl Lowerer<'_, '_> {
    /// The value of `undefined`, `NaN`, `Infinity` or a host function, where nothing hides them.
    pub fn global_constant(&self, name: &Ident) -> Option<Const> {
        let constant = match &*name.sym {
            "undefined" => Const::Undefined,
            "NaN" => Const::number(f64::NAN),
            "Infinity" => Const::number(f64::INFINITY),
            other => *self.unit.host_functions.get(other)?,
        };
        self.reference(&name.span).is_none().then_some(constant)
    }

    pub(super) fn load_global(&mut self, name: &Ident) -> Value {
        if let Some(constant) = self.global_constant(name) {
            return self.constant(constant);
        }
        let [object, key] = self.global_property(name);
        self.require_global(object, name);
        self.js(JsOp::Get(Presence::Present), &[object, key])
    }

    /// As the operand of `typeof`.
    pub(super) fn load_global_or_undefined(&mut self, name: &Ident) -> Value {
        let [object, key] = self.global_property(name);
        self.get(object, key)
    }

    pub(super) fn store_global(&mut self, name: &Ident, value: Value) {
        let [object, key] = self.global_property(name);
        if self.is_strict {
            self.require_global(object, name);
        }
        self.set(object, key, value);
    }

    pub(super) fn global_property(&mut self, name: &Ident) -> [Value; 2] {
        if self.unit.in_prelude {
            self.fail(Fault::new(name.span, format!("`{}` is not declared, and the prelude has no globals", name.sym)));
        }
        [self.helper("globalObject"), self.string(&name.sym)]
    }

    fn require_global(&mut self, object: Value, name: &Ident) {
        let key = self.string(&name.sym);
        let exists = self.js(JsOp::Has, &[object, key]);
        let is_standard = NODE_GLOBALS.split(' ').any(|standard| name.sym == standard);
        let is_lacking =
            is_standard && self.as_const(object).and_then(|it| self.unit.static_property(it, &name.sym)).is_none();
        if is_lacking || name.sym == "eval" {
            self.unit.warn_unsupported(name.span, &name.sym);
        }
        self.require(exists, true, if is_lacking { "throwUnsupported" } else { "throwUndeclared" }, &[key]);
    }
}
