//! `Math.random`, by SplitMix64: a counter with a period of 2⁶⁴, and a function that scrambles it.

use super::bits::power_of_two;
use crate::memory::Global;

/// Zero until the first use.
static COUNTER: Global<u64> = Global::new(0);

pub fn next() -> f64 {
    let counter = match COUNTER.get() {
        0 => medlar_imports::guest::random_seed(),
        counter => counter,
    };
    let counter = counter.wrapping_add(0x9E37_79B9_7F4A_7C15);
    COUNTER.set(counter);
    let mixed = (counter ^ (counter >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
    // A signed conversion is the cheaper one.
    ((mixed ^ (mixed >> 31)) >> 11) as i64 as f64 * power_of_two(-53)
}
