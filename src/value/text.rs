//! Text compares without case, in every script.
//!
//! Equality, order and hash all see a text as its [`letters`], so they cannot disagree. Each has
//! a short way for ASCII, where the letters are the small ones.

use std::cmp::Ordering;
use std::hash::Hasher;

use smallvec::SmallVec;
use unicode_normalization::char::{decompose_canonical, decompose_compatible};

pub use super::pattern::Pattern;

/// The one character that stands for all cases of `c`.
#[inline]
pub fn fold(c: char) -> char {
    match c {
        'ς' => 'σ',
        _ if c.is_ascii() => c.to_ascii_lowercase(),
        _ => c.to_lowercase().next().unwrap_or(c),
    }
}

pub fn folded(text: &str) -> String {
    text.chars().map(fold).collect()
}

/// Whether two texts differ in letter case at most. This is how the names of sheets, tables and
/// columns compare: `m²` and `m2` are two names, though they are [`equal`] as values.
pub fn same_name(a: &str, b: &str) -> bool {
    a.chars().map(fold).eq(b.chars().map(fold))
}

/// What `c` is another way to write, without case: `ss` for `ß`, `2` for `²`, and for `é` an `e`
/// and its accent. A no-break space is no space, and a full-width letter is a letter of its own.
fn spelling(c: char) -> SmallVec<[char; 4]> {
    let mut parts = SmallVec::<[char; 4]>::new();
    match c {
        'ß' | 'ẞ' => parts.extend(['s', 's']),
        '\0'..='\x7f' | '\u{ff00}'..='\u{ffef}' => parts.push(fold(c)),
        _ => {
            decompose_compatible(c, |part| parts.push(fold(part)));
            if !parts.iter().any(|part| part.is_alphanumeric()) {
                parts.clear();
                decompose_canonical(c, |part| parts.push(fold(part)));
            }
        }
    }
    parts
}

fn letters(text: &str) -> impl Iterator<Item = char> {
    text.chars().flat_map(spelling)
}

/// Both texts from the first character in which they differ by more than ASCII case.
#[inline]
fn after_common_start<'a>(a: &'a str, b: &'a str) -> (&'a str, &'a str) {
    let common = a.bytes().zip(b.bytes()).take_while(|(a, b)| a.eq_ignore_ascii_case(b)).count();
    let start = a.floor_char_boundary(common);
    (&a[start..], &b[start..])
}

/// Whether `=` holds.
#[inline]
pub fn equal(a: &str, b: &str) -> bool {
    std::ptr::eq(a, b)
        || a.eq_ignore_ascii_case(b)
        || !(a.is_ascii() && b.is_ascii()) && have_equal_letters(a, b)
}

fn have_equal_letters(a: &str, b: &str) -> bool {
    let (a, b) = after_common_start(a, b);
    letters(a).eq(letters(b))
}

/// Feeds a hasher so that [`equal`] texts hash alike.
#[inline]
pub fn hash(text: &str, state: &mut impl Hasher) {
    let add = |hash: u64, letter: u64| hash.wrapping_mul(131).wrapping_add(letter);
    state.write_u64(if text.is_ascii() {
        text.bytes().map(|byte| byte.to_ascii_lowercase().into()).fold(0, add)
    } else {
        letters(text).map(u64::from).fold(0, add)
    });
}

/// Dictionary order: signs, digits, letters. Accents, hyphens and apostrophes only break ties.
pub fn compare(a: &str, b: &str) -> Ordering {
    let (a, b) = after_common_start(a, b);
    let ascii_weight =
        |text: &str| text.bytes().next().filter(u8::is_ascii).map(char::from).and_then(weight);
    if let (Some(first), Some(second)) = (ascii_weight(a), ascii_weight(b)) {
        return first.cmp(&second);
    }
    let weights = |text| letters(text).flat_map(filed_under).filter_map(weight);
    let ties = |text| letters(text).map(|c| (matches!(c, '-' | '\''), c));
    weights(a).cmp(weights(b)).then_with(|| ties(a).cmp(ties(b)))
}

/// Where a dictionary puts the Latin letters that Unicode does not take apart.
fn filed_under(c: char) -> impl Iterator<Item = char> {
    let (first, second) = match c {
        'æ' => ('a', Some('e')),
        'œ' => ('o', Some('e')),
        'þ' => ('t', Some('h')),
        'ð' | 'đ' => ('d', None),
        'ı' => ('i', None),
        'ł' => ('l', None),
        'ø' => ('o', None),
        _ => (c, None),
    };
    std::iter::once(first).chain(second)
}

/// The place of a letter in the order; `None` for one that only breaks ties.
#[inline]
fn weight(c: char) -> Option<u32> {
    const SIGNS: &str = " !\"#$%&()*,./:;?@[\\]^_`{|}~+<=>";
    let c = c.to_ascii_lowercase();
    match c {
        '-' | '\'' | '\u{300}'..='\u{36f}' | '\u{3099}' | '\u{309a}' => None,
        _ if c.is_alphanumeric() => Some(0x20_0000 + c as u32),
        _ => Some(SIGNS.find(c).map_or(0x100 + c as u32, |place| place as u32)),
    }
}

/// The length that Excel counts: UTF-16 units.
pub fn length(text: &str) -> usize {
    if text.is_ascii() { text.len() } else { text.encode_utf16().count() }
}

#[cfg(test)]
mod tests {
    use std::hash::DefaultHasher;

    use proptest::prelude::*;

    use super::*;

    const TEXT: &str = "([aAeEsS2 '!-]|ß|²|é|É|e\u{301}|æ|\u{a0}|ﬆ|t){0,3}";

    fn hashed(text: &str) -> u64 {
        let mut state = DefaultHasher::new();
        hash(text, &mut state);
        state.finish()
    }

    proptest! {
        #![proptest_config(ProptestConfig::with_cases(2000))]
        #[test]
        fn equality_order_and_hash_agree(a in TEXT, b in TEXT, c in TEXT) {
            prop_assert_eq!(equal(&a, &b), compare(&a, &b).is_eq());
            prop_assert_eq!(compare(&a, &b), compare(&b, &a).reverse());
            let spelt: String = letters(&a).collect();
            prop_assert!(equal(&a, &spelt) && hashed(&a) == hashed(&spelt));
            if compare(&a, &b).is_le() && compare(&b, &c).is_le() {
                prop_assert!(compare(&a, &c).is_le());
            }
        }
    }
}
