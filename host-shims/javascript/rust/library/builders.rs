//! A `Build` of `reader.ts` for each list of keys that an annotation suggests a result will have.

use std::collections::BTreeSet;

use medlar_front::library::{Interface, Slot, Type};
use medlar_imports::library::entry;

use crate::quoted;

/// The elements of an array of pairs.
pub fn builders(interface: &Interface) -> String {
    let results = interface.exports.iter().flat_map(|export| &export.as_function).map(|signature| &signature.result);
    let arguments = interface.host_functions.iter().flat_map(|function| &function.signature.params);
    let mut pending: Vec<_> = results.chain(arguments.map(|param| &param.ty)).collect();
    // A result without an annotation often has one of the named types.
    pending.extend(interface.definitions.iter().map(|definition| &definition.ty));
    let mut lists = BTreeSet::new();
    while let Some(ty) = pending.pop() {
        match ty {
            Type::Array(part) | Type::Dictionary(part) | Type::Promise(part) => pending.push(part),
            Type::Tuple(parts) | Type::Union(parts) => pending.extend(parts),
            Type::Object(slots) => {
                let names = |keeps: fn(&&Slot) -> bool| slots.iter().filter(keeps).map(|slot| &*slot.name).collect();
                lists.extend::<[Vec<_>; 2]>([names(|_| true), names(|slot| !slot.is_optional)]);
                pending.extend(slots.iter().map(|slot| &slot.ty));
            }
            _ => {}
        }
    }
    // In a literal, this key would set the prototype.
    lists.iter().filter(|keys| !keys.contains(&"__proto__")).map(|keys| builder(keys)).collect()
}

fn builder(keys: &[&str]) -> String {
    let keys: Vec<_> = keys.iter().map(|key| quoted(key)).collect();
    let property = |(key, index): (&String, u32)| format!("{key}: r.value(at + {})", index * 2 * entry::SIZE);
    let properties: Vec<_> = keys.iter().zip(0..).map(property).collect();
    format!("    [{}, (r, at) => ({{ {} }})],\n", quoted(&format!("[{}]", keys.join(","))), properties.join(", "))
}
