//! Unicode normalization.

use unicode_normalization::UnicodeNormalization;

use super::{Builder, Str, or_hole};
use crate::cell::Ref;

#[unsafe(no_mangle)]
extern "C" fn string_normalize(text: Str, composes: bool, is_compatible: bool) -> Ref {
    if text.units().is_ascii() {
        return text.0;
    }
    let mut builder = Builder::with_capacity(text.len());
    let mut rest = text.units().code_points().peekable();
    while rest.peek().is_some() {
        // A lone surrogate combines with nothing, so it ends a run that can be normalized by itself.
        let run =
            &mut core::iter::from_fn(|| rest.next_if_map(|code_point| char::from_u32(code_point).ok_or(code_point)));
        let push = |character: char| builder.push_code_point(character.into());
        match (composes, is_compatible) {
            (true, true) => run.nfkc().for_each(push),
            (true, false) => run.nfc().for_each(push),
            (false, true) => run.nfkd().for_each(push),
            (false, false) => run.nfd().for_each(push),
        }
        if let Some(surrogate) = rest.next() {
            builder.push_code_point(surrogate);
        }
    }
    or_hole(builder.finish())
}
