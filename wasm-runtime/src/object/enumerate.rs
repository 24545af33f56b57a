//! Work on all the enumerable properties of an object at once. Each function declines, with nothing done, where code
//! would have to run.

use medlar_abi::shape::Builtin;
use medlar_abi::{PropertyFlags, ShapeFlags};

use super::Object;
use crate::array::Array;
use crate::cache;
use crate::cell::Ref;
use crate::key::Key;
use crate::shape::{Place, Property, State};

const EXOTIC: ShapeFlags = ShapeFlags::PROXY.union(ShapeFlags::NAMESPACE);

#[inline(always)]
fn is_enumerable(property: &Property) -> bool {
    property.flags().contains(PropertyFlags::ENUMERABLE)
}

/// For a property with a name.
#[inline(always)]
fn is_listed(property: &Property) -> bool {
    is_enumerable(property) && !property.key().is_builtin(Builtin::Symbol)
}

#[inline(always)]
fn is_accessor(property: Property) -> bool {
    property.flags().contains(PropertyFlags::ACCESSOR)
}

/// Fills empty arrays with the enumerable string keys and with their values. Either may be `undefined`.
#[unsafe(no_mangle)]
extern "C" fn object_enumerate(object: Object, names: Ref, values: Ref) -> bool {
    let [names, values] = [names, values].map(|list| (list != Ref::UNDEFINED).then_some(Array(list)));
    let Some(properties) = object.named_properties() else { return enumerate_any(object, names, values) };
    let (mut count, mut has_accessor) = (0, false);
    for property in properties.clone().filter(is_listed) {
        (count, has_accessor) = (count + 1, has_accessor | is_accessor(property));
    }
    if let Some(values) = values {
        if has_accessor {
            return false;
        }
        values.fill(count, properties.clone().filter(is_listed).map(|property| object.read(property)));
    }
    if let Some(names) = names {
        names.fill(count, properties.filter(is_listed).map(|property| property.key().into()));
    }
    true
}

#[inline(never)]
fn enumerate_any(object: Object, names: Option<Array>, values: Option<Array>) -> bool {
    let has_accessor = || object.shape().properties().iter().any(|it| is_enumerable(it) && is_accessor(*it));
    if object.shape().flags().intersects(EXOTIC) || (values.is_some() && has_accessor()) {
        return false;
    }
    for key in object.keys().iter().map(|&key| Key::of(key)).filter(|key| !key.is_symbol()) {
        if let Some(own) = object.own(key).filter(|own| own.flags.contains(PropertyFlags::ENUMERABLE)) {
            names.inspect(|names| names.append(key.to_name().into()));
            values.inspect(|values| values.append(own.value));
        }
    }
    true
}

/// False only if `for … in` finds no key among its prototypes.
#[unsafe(no_mangle)]
extern "C" fn may_inherit_enumerable(object: Object) -> bool {
    object.is_proxy()
        || object.prototypes().any(|prototype| {
            let is_visited = |it: &Property| is_enumerable(it) && !Key::from_stored(it.key()).is_symbol();
            prototype.shape().flags().intersects(EXOTIC)
                || prototype.may_have_elements()
                || prototype.shape().properties().iter().any(is_visited)
        })
}

/// Spreads `source` into a literal, but for the keys in `taken`, which is an array or `undefined`.
#[unsafe(no_mangle)]
extern "C" fn object_spread(target: Object, source: Object, taken: Ref) -> bool {
    let is_whole = taken == Ref::UNDEFINED && source.dense_elements().is_none();
    let Some(shape) = cache::recall_spread(target.shape(), source.shape()).filter(|_| is_whole) else {
        return spread_one_by_one(target, source, taken);
    };
    target.0.set_shape(shape);
    // The last comes first, so that the slots grow only once.
    for (&to, &from) in shape.properties().iter().rev().zip(source.shape().properties().iter().rev()) {
        match to.place() {
            Place::Field { offset, .. } => target.0.store_value(offset, source.read(from)),
            Place::Slot(slot) => target.write_slot(slot, source.read(from)),
        }
    }
    true
}

#[inline(never)]
fn spread_one_by_one(target: Object, source: Object, taken: Ref) -> bool {
    let Some(properties) = source.named_properties().map(|all| all.filter(is_enumerable)) else { return false };
    let (before, from) = (target.shape(), source.shape());
    if properties.clone().any(is_accessor) {
        return false;
    }
    let is_taken = |key| taken != Ref::UNDEFINED && Array(taken).values().any(|other| Key::of(other) == key);
    for property in properties {
        let key = Key::name(property.key());
        if !key.is_private() && !is_taken(key) {
            target.define(key, source.read(property), PropertyFlags::PLAIN);
        }
    }
    // It can be repeated if it has added every property of the source, in order, and done nothing else.
    let after = target.shape();
    let is_shared = !from.is(State::Dictionary) && !after.is(State::Dictionary);
    if is_shared && after.properties().len() == before.properties().len() + from.properties().len() {
        cache::remember_spread(before, from, after);
    }
    true
}
