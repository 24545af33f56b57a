//! V8's words for the faults that regress finds in a pattern.

use super::outline::Outline;
use crate::string::Units;

pub fn describe<'a>(error: &'a regress::Error, source: Units) -> &'a str {
    match error.text.as_str() {
        "Unbalanced parenthesis" if Outline::of(source).has_stray_parenthesis => "Unmatched ')'",
        "Unbalanced parenthesis" => "Unterminated group",
        "Unbalanced bracket" | "Unbalanced class set bracket" => "Unterminated character class",
        "Invalid atom character" | "Invalid braced quantifier" | "Quantifier not allowed here" => "Nothing to repeat",
        "Invalid quantifier" => "numbers out of order in {} quantifier",
        "Incomplete escape" | "Unterminated escape" => "\\ at end of pattern",
        "Invalid character escape" => "Invalid escape",
        "Invalid unicode escape" => "Invalid Unicode escape",
        "Invalid character range" => "Invalid character class",
        "Invalid group modifier" => "Invalid group",
        "Invalid token at named capture group identifier" => "Invalid capture group name",
        "Invalid named backreference syntax" => "Invalid named reference",
        "Invalid property escape" | "Invalid character at property escape start" => "Invalid property name",
        text if text.starts_with("Range values reversed") => "Range out of order in character class",
        text if text.starts_with("Backreference to invalid named") => "Invalid named capture referenced",
        text => text,
    }
}
