//! What a field spells. That can depend on a convention of its file, which the field alone may not
//! show.

use unicode_normalization::UnicodeNormalization;

use crate::value::{Conventions, Lang, typed};

/// What a field is under the English convention, which is a decimal point or the month first, and
/// under the Italian one, which is a decimal comma or the day first.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Reading {
    Neither,
    /// It is the same under both.
    Same(f64),
    /// It makes sense only under that one.
    Only(Lang, f64),
    /// The English value and the Italian.
    Either(f64, f64),
}

impl Reading {
    fn of(read: impl Fn(Lang) -> Option<f64>) -> Self {
        match (read(Lang::En), read(Lang::It)) {
            (None, None) => Self::Neither,
            (Some(n), None) => Self::Only(Lang::En, n),
            (None, Some(n)) => Self::Only(Lang::It, n),
            (Some(english), Some(italian)) if english == italian => Self::Same(english),
            (Some(english), Some(italian)) => Self::Either(english, italian),
        }
    }
}

const GROUP_SPACES: [char; 5] = [' ', '\u{a0}', '\u{202f}', '\'', '’'];

/// A number with any sign, brackets, currency, percent and thousands marks.
pub fn number(field: &str) -> Reading {
    let field = field.trim();
    if !field.is_ascii() && field.contains(is_wide) {
        return number(&field.nfkc().collect::<String>());
    }
    let Some(first) = field.find(|c: char| c.is_ascii_digit() || c == '.' || c == ',') else {
        return Reading::Neither;
    };
    let last = field.rfind(|c: char| c.is_ascii_digit()).map_or(first, |last| last + 1).max(first);
    let (before, digits, after) = (&field[..first], &field[first..last], &field[last..]);
    let is_whole = digits.bytes().all(|b| b.is_ascii_digit());
    let after = match after.strip_prefix('.') {
        // Fortran and NumPy write a whole number as `5.`, and Excel reads it. `5.-` is a Swiss price.
        Some(rest @ ("" | ")" | "%")) if is_whole => rest,
        _ => after,
    };
    let scale = match (before, after) {
        ("", "") => 1.0,
        // Accounting programs put the sign last.
        ("-", "") | ("", "-") => -1.0,
        _ if before.contains(char::is_alphabetic) || after.contains(['.', ',', 'e', 'E']) => {
            return Reading::Neither;
        }
        _ => {
            // What stands around the digits does to them what it does to a 1.
            let one = format!("{before}1{after}").replace(['$', '£'], "€").replace('−', "-");
            let Some(scale) = typed::amount(&one.replace(['\u{a0}', '\u{202f}'], " "), Lang::En)
            else {
                return Reading::Neither;
            };
            scale
        }
    };
    // Dividing gives the number nearest to 7%, which multiplying does not.
    let scaled = |n: f64| if scale.abs() < 1.0 { n / 100.0 * scale.signum() } else { n * scale };
    if is_whole {
        // More digits than a number can hold make an identifier, which stays text.
        let is_exact = |n: &f64| digits.len() <= 15 || n.to_string() == digits;
        return fast_float2::parse(digits)
            .ok()
            .filter(is_exact)
            .map_or(Reading::Neither, |n| Reading::Same(scaled(n)));
    }
    Reading::of(|lang| unsigned(digits, lang).map(scaled))
}

/// The digits of East Asian keyboards.
fn is_wide(c: char) -> bool {
    ('０'..='９').contains(&c)
}

/// Stricter than typing: thousands come in threes, and no digit is dropped.
fn unsigned(text: &str, lang: Lang) -> Option<f64> {
    let end = text.find([lang.decimal_mark(), 'e', 'E']).unwrap_or(text.len());
    let (whole, rest) = text.split_at(end);
    let is_mark = |c| c == lang.thousands_mark() || GROUP_SPACES.contains(&c);
    let is_digits = |text: &str| text.bytes().all(|b| b.is_ascii_digit());
    let parse = |text: &str| fast_float2::parse(text).ok().filter(|n: &f64| n.is_finite());
    if is_digits(whole) {
        return if lang == Lang::En {
            parse(text)
        } else {
            parse(&text.replace('.', "?").replace(',', "."))
        };
    }
    let (first, others) = whole.split_once(is_mark)?;
    // In India the groups before the last have two digits.
    let is_indian = lang == Lang::En
        && first.len() < 3
        && !whole.contains(' ')
        && others.rsplit(is_mark).skip(1).all(|group| group.len() == 2);
    let is_group = |(place, group): (usize, &str)| {
        is_digits(group) && (group.len() == 3 || is_indian && place > 0)
    };
    let is_grouped = (1..=3).contains(&first.len())
        && is_digits(first)
        && !first.starts_with('0')
        && others.rsplit(is_mark).enumerate().all(is_group);
    let is_address_or_phone = rest.is_empty()
        && (whole.parse::<std::net::Ipv4Addr>().is_ok() || whole.matches(' ').count() > 1);
    if !is_grouped || is_address_or_phone {
        return None;
    }
    unsigned(&(whole.replace(is_mark, "") + rest), lang)
}

/// A date with its day, month and year, a time, or both. `1-2` and `MARCH1` stay text.
pub fn moment(field: &str, locale: Conventions) -> Reading {
    let field = field.trim();
    let parts = field.split(|c: char| !c.is_alphanumeric()).filter(|part| !part.is_empty());
    if field.len() > 48
        || !field.contains(|c: char| c.is_ascii_digit())
        || !field.contains(':') && parts.count() < 3
    {
        return Reading::Neither;
    }
    let (day, time) = field.split_once([' ', 'T']).unwrap_or((field, ""));
    let lengths = |mark| day.split(mark).map(str::len);
    let is_dotted = lengths('.').eq([2, 2, 2])
        || lengths('.').count() == 3 && lengths('.').any(|length| length == 4);
    let is_iso = lengths('-').eq([4, 2, 2]);
    let plain;
    let text = if is_dotted || is_iso && !time.is_empty() {
        plain = format!(
            "{} {}",
            day.replace('.', "/"),
            time.trim_end_matches('Z').trim_end_matches("+00:00")
        );
        &plain
    } else {
        field
    };
    let read = |lang| typed::moment(text, Conventions { lang, locale: None, ..locale });
    match Reading::of(read) {
        // The months may have the names of the user's region.
        Reading::Neither if locale.locale.is_some() && field.contains(char::is_alphabetic) => {
            typed::moment(field, locale).map_or(Reading::Neither, Reading::Same)
        }
        // Those who write dates with dots put the day first.
        Reading::Either(_, n) if is_dotted => Reading::Same(n),
        // A month's name or the decimals of a second tell nothing of the order.
        Reading::Only(_, n)
            if is_iso || !day.contains(['/', '-']) || day.contains(char::is_alphabetic) =>
        {
            Reading::Same(n)
        }
        reading => reading,
    }
}

pub fn is_value(field: &str, locale: Conventions) -> bool {
    number(field) != Reading::Neither || moment(field, locale) != Reading::Neither
}

/// The number format that keeps a number looking as it did, if General does not.
pub fn number_format(field: &str) -> Option<&'static str> {
    let field = field.trim();
    if field.contains('%') {
        return Some(if field.contains(['.', ',']) { "0.00%" } else { "0%" });
    }
    let is_padded =
        field.len() > 1 && field.starts_with('0') && field.bytes().all(|b| b.is_ascii_digit());
    "000000000000000".get(..field.len()).filter(|_| is_padded)
}

/// The number format for a date or a time that was read as `n`.
pub fn moment_format(field: &str, n: f64) -> &'static str {
    let before_time = field.trim().split_once(':').map(|(before, _)| before);
    match before_time {
        None => "yyyy-mm-dd",
        Some(hours) if hours.bytes().all(|b| b.is_ascii_digit()) && n < 500.0 => "[h]:mm:ss",
        Some(_) => "yyyy-mm-dd hh:mm:ss",
    }
}
