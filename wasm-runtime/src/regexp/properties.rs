//! The sets that `\p{…}` names. Their data is several times the size of the engine, so it is linked on request.

use alloc::boxed::Box;
use alloc::string::String;
use core::ops::RangeInclusive;

use icu_properties::props::{GeneralCategory, GeneralCategoryGroup, Script};
use icu_properties::script::ScriptWithExtensions;
use icu_properties::{CodePointMapData, CodePointSetData, PropertyParser};

use super::set::{END, Set};
use crate::heap::allocator;
use crate::memory::Global;

type Lookup = fn(Option<&str>, &str) -> Option<Set>;

static LOOKUP: Global<Option<Lookup>> = Global::new(None);

/// A set that has been looked up, which takes a walk over all code points.
struct Known {
    name: Option<String>,
    value: String,
    set: Set,
    earlier: Option<&'static Known>,
}

/// The latest, and the generation of the allocator in which they are valid.
static KNOWN: Global<Option<(&Known, u32)>> = Global::new(None);

#[unsafe(no_mangle)]
extern "C" fn regexp_link_properties() {
    // Otherwise the optimiser sees the only value that is ever stored, and calls it directly.
    LOOKUP.set(Some(core::hint::black_box(recall)));
}

/// For `\p{name=value}` or `\p{value}`.
pub fn find(name: Option<&str>, value: &str) -> Option<Set> {
    LOOKUP.get()?(name, value)
}

/// Whether it names a set with sequences in it. icu_properties has no data for most of those.
pub fn is_of_strings(value: &str) -> bool {
    value.starts_with("RGI_") || value == "Basic_Emoji" || value == "Emoji_Keycap_Sequence"
}

fn collect(ranges: &mut dyn Iterator<Item = RangeInclusive<u32>>) -> Set {
    let mut set = Set::default();
    ranges.for_each(|range| set.add(*range.start(), *range.end()));
    set
}

fn category(value: &str) -> Option<Set> {
    let group = PropertyParser::<GeneralCategoryGroup>::new().get_strict(value)?;
    Some(collect(&mut CodePointMapData::<GeneralCategory>::new().iter_ranges_for_group(group)))
}

fn script(value: &str, has_extensions: bool) -> Option<Set> {
    let script = PropertyParser::<Script>::new().get_strict(value)?;
    let set = if has_extensions {
        collect(&mut ScriptWithExtensions::new().get_script_extensions_ranges(script))
    } else {
        collect(&mut CodePointMapData::<Script>::new().iter_ranges_for_value(script))
    };
    // ISO 15924 has more scripts than Unicode has characters for.
    (!set.ranges().is_empty()).then_some(set)
}

fn recall(name: Option<&str>, value: &str) -> Option<Set> {
    let earlier = KNOWN.get().filter(|it| it.1 == allocator::generation()).map(|it| it.0);
    let mut all = core::iter::successors(earlier, |known| known.earlier);
    if let Some(known) = all.find(|known| known.name.as_deref() == name && known.value == value) {
        return Some(known.set.clone());
    }
    let known = Known { name: name.map(String::from), value: value.into(), set: look_up(name, value)?, earlier };
    let known = &*Box::leak(Box::new(known));
    KNOWN.set(Some((known, allocator::generation())));
    Some(known.set.clone())
}

fn look_up(name: Option<&str>, value: &str) -> Option<Set> {
    match (name, value) {
        (Some("General_Category" | "gc"), _) => category(value),
        (Some("Script" | "sc"), _) => script(value, false),
        (Some("Script_Extensions" | "scx"), _) => script(value, true),
        (Some(_), _) => None,
        (None, "Any") => Some(Set::from_edges(&[0, END])),
        (None, "ASCII") => Some(Set::from_edges(&[0, 0x80])),
        (None, "Assigned") => category("Unassigned").map(Set::complement),
        (None, _) => category(value).or_else(|| {
            let value = if value == "space" { "White_Space" } else { value };
            Some(collect(&mut CodePointSetData::new_for_ecma262(value.as_bytes())?.iter_ranges()))
        }),
    }
}
