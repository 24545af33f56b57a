//! The words for what the analysis found, and what a person can do about it.

use medlar_driver::{Described, Loss, Operation, Why};
use medlar_ir::{Kinds, Repr, Storage};

use super::{Cause, Context, Dynamic, Value};

pub fn value(name: &str, described: &Described) -> Value {
    let representation = match described.ty.repr() {
        _ if described.ty.is_never() || described.ty.is(Kinds::UNDEFINED) => "none",
        Repr::Bool | Repr::I32 => "i32",
        Repr::I64 => "i64",
        Repr::F64 => "f64",
        Repr::Ref => "reference",
        Repr::Boxed => "boxed",
    };
    Value { name: name.into(), ty: described.to_string(), representation }
}

pub fn field(name: &str, described: &Described, storage: Storage) -> Value {
    let representation = match storage {
        Storage::I32 => "i32",
        Storage::Ref => "reference",
        Storage::Oddball => "byte",
        Storage::Scalar if described.ty.is(Kinds::NUMBER) => "f64",
        _ => "boxed",
    };
    Value { representation, ..value(name, described) }
}

impl Context<'_> {
    pub(super) fn dynamic(self, found: &medlar_driver::Dynamic, repeats: bool) -> Dynamic {
        let (message, advice) = match &found.operation {
            Operation::UntrackedAccess(Some(name)) => {
                (format!("`{name}` is looked up on an object of unknown shape"), None)
            }
            Operation::UntrackedAccess(None) => ("a key is looked up on an object of unknown shape".into(), None),
            Operation::LooseProperty(name, receiver) => (
                format!("the receiver may be `{receiver}`, in which `{name}` has no fixed place, so it is looked up"),
                Some("Give the object all its properties in its literal or its constructor, and delete none."),
            ),
            Operation::ComputedKey => (
                "the key is not known until run time, so it is looked up".into(),
                Some("For a table, a `Map` or an array is faster than an object."),
            ),
            Operation::UntrackedCall => ("the callee is not known, so its arguments are boxed".into(), None),
            Operation::ManyTargets(count) => (
                format!("the call has {count} possible targets, so it is indirect and its arguments are boxed"),
                Some("A `switch` with a direct call in each case can be specialised and inlined."),
            ),
            Operation::MixedOperand(operand) => (
                format!("an operand is `{operand}`, so it is boxed and tested"),
                Some("Keep to one type in each variable, field and array, or test it with `typeof` first."),
            ),
        };
        Dynamic {
            message,
            location: Some(self.location(self.whole(found.expression))),
            source: self.source(self.whole(found.expression)),
            repeats,
            cause: found.cause.as_ref().map(|cause| self.cause(cause)),
            advice,
        }
    }

    pub(super) fn loss(self, loss: &Loss) -> Dynamic {
        let (message, advice, at, cause) = match loss {
            Loss::UnknownKey { at, cause } => (
                "a key that is not known is read from an object of unknown shape, which could be any built-in. \
                 So the whole library is linked, and little is specialised",
                "Use a `Map`, or an object made by `Object.create(null)`, for keys that come from data.",
                at.map(|at| self.whole(at)),
                cause.as_ref(),
            ),
            Loss::Budget => (
                "the program is too large for the precise analysis, so less of it is specialised",
                "Import only the parts of a package that are used.",
                None,
                None,
            ),
        };
        Dynamic {
            message: message.into(),
            location: at.map(|at| self.location(at)),
            source: at.map(|at| self.source(at)).unwrap_or_default(),
            repeats: false,
            cause: cause.map(|cause| self.cause(cause)),
            advice: Some(advice),
        }
    }

    fn cause(self, cause: &medlar_driver::Cause) -> Cause {
        let message = match &cause.why {
            Why::Gives(value) => format!("a value of type `{value}` comes from here"),
            Why::AddedLater => "this may add the property to an object that was made without it".into(),
            Why::Reshaped => "a property of such an object is deleted or redefined here".into(),
            Why::Escaped => "the object goes where the compiler cannot follow it".into(),
            Why::UnknownCallers => {
                "a function goes where the compiler cannot follow it, so anything may call it".into()
            }
            Why::Library => "the compiler does not know what this gives".into(),
            Why::TooManyKinds => "too many kinds of object meet here to keep them apart".into(),
        };
        Cause { message, location: self.location(self.whole(cause.at)), source: self.source(self.whole(cause.at)) }
    }
}
