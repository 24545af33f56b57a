//! What a quick pass over a pattern's source can tell, which regress does not.

use crate::string::Units;

pub struct Outline {
    /// Whether every alternative starts with `^`.
    pub is_anchored: bool,
    pub has_backreferences: bool,
    /// Whether a group such as `(?i:…)` may turn a flag on.
    pub has_modifiers: bool,
    /// Whether a `)` closes nothing.
    pub has_stray_parenthesis: bool,
}

/// ASCII, or zero for anything else and at the end.
fn symbol_at(source: Units, index: usize) -> u8 {
    source.get(index).and_then(|unit| u8::try_from(unit).ok()).unwrap_or(0)
}

impl Outline {
    pub fn of(source: Units) -> Self {
        let symbol = |index| symbol_at(source, index);
        let mut outline = Self {
            is_anchored: symbol(0) == b'^',
            has_backreferences: false,
            has_modifiers: false,
            has_stray_parenthesis: false,
        };
        let (mut index, mut depth, mut is_in_class) = (0, 0, false);
        while index < source.len() {
            match symbol(index) {
                b'\\' => {
                    index += 1;
                    outline.has_backreferences |= matches!(symbol(index), b'1'..=b'9' | b'k');
                }
                b'[' => is_in_class = true,
                b']' => is_in_class = false,
                _ if is_in_class => {}
                b'(' => {
                    depth += 1;
                    outline.has_modifiers |= symbol(index + 1) == b'?' && symbol(index + 2).is_ascii_lowercase();
                }
                b')' if depth == 0 => outline.has_stray_parenthesis = true,
                b')' => depth -= 1,
                b'|' if depth == 0 => outline.is_anchored &= symbol(index + 1) == b'^',
                _ => {}
            }
            index += 1;
        }
        outline
    }
}

/// Whether the source has a backslash followed by this number. Without such a group, that is an octal escape.
pub fn mentions_group(source: Units, group: usize) -> bool {
    (0..source.len()).filter(|&index| symbol_at(source, index) == b'\\').any(|backslash| {
        let digits = (backslash + 1..).map(|index| symbol_at(source, index)).take_while(u8::is_ascii_digit);
        digits.fold(0usize, |value, digit| value.saturating_mul(10).saturating_add((digit - b'0').into())) == group
    })
}
