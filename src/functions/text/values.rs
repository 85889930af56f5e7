//! From numbers and other values to text, and back.

use encoding_rs::{Encoding, MACINTOSH, WINDOWS_1252};

use super::strings::Joined;
use crate::functions::prelude::*;
use crate::value::format::{Format, Lack};
use crate::value::{Conventions, Lang, Locale, Region, number, text::length, typed};

const LONGEST_FORMATTED: usize = 255;

/// The character set of the Excel which saved the workbook.
fn character_set(cx: &Cx) -> &'static Encoding {
    if cx.book.mac { MACINTOSH } else { WINDOWS_1252 }
}

functions!(
    /// A value as a number format shows it.
    #[name("TEXT", "TESTO")]
    #[example("TEXT(1234.5,\"#,##0.00\")", "\"1,234.50\"")]
    fn text(cx: &Cx, value: Scalar, format: Scalar) -> Res<String> {
        require(!matches!(format, Scalar::Bool(_)), ErrorValue::Value)?;
        let code = cx.string(&format)?;
        let format =
            cx.remembered(code.clone(), |cx, code| Format::parse(code, cx.locale.region()));
        let format = format.as_ref().as_ref().ok_or(ErrorValue::Value)?;
        if let Some(lack) = format.lack() {
            return Err(cannot_show(cx, &code, lack));
        }
        let value = match value {
            Scalar::Text(_) | Scalar::Blank => {
                value.to_number(cx.locale).map_or(value, Scalar::Number)
            }
            other => other,
        };
        format
            .apply(&value, cx.locale)
            .filter(|text| length(text) <= LONGEST_FORMATTED)
            .ok_or(ErrorValue::Value)
    }

    /// A number as text, rounded to some decimals, with or without thousands marks.
    #[name("FIXED", "FISSO")]
    #[example("FIXED(1234.567,1)", "\"1,234.6\"")]
    fn fixed(cx: &Cx, number: f64, decimals: OrBlank<i64>, no_commas: Option<bool>) -> Res<String> {
        let code = if no_commas == Some(true) { "0." } else { "#,##0." };
        rounded(cx.locale, number, decimals, code)
    }

    /// A number as an amount in the region's currency.
    #[name("DOLLAR", "VALUTA")]
    #[example("DOLLAR(-1234.567)", "\"($1,234.57)\"")]
    fn dollar(cx: &Cx, number: f64, decimals: OrBlank<i64>) -> Res<String> {
        money(cx, cx.locale.region(), number, decimals)
    }

    /// A number as an amount in US dollars.
    #[name("USDOLLAR", "USDOLLAR")]
    #[example("USDOLLAR(1234.567,-2)", "\"$1,200\"")]
    fn usdollar(cx: &Cx, number: f64, decimals: OrBlank<i64>) -> Res<String> {
        money(cx, Locale::EnUs.into(), number, decimals)
    }

    /// The number, date or time that a text spells.
    #[name("VALUE", "VALORE")]
    #[example("VALUE(\"$1,000\")", "1000")]
    fn value(cx: &Cx, text: Scalar) -> Res<f64> {
        if let Scalar::Bool(_) = text { Err(ErrorValue::Value) } else { text.to_number(cx.locale) }
    }

    /// The number that a text spells with the given decimal and thousands marks.
    #[name("NUMBERVALUE", "NUMERO.VALORE")]
    #[example("NUMBERVALUE(\"2.500,27\",\",\",\".\")", "2500.27")]
    fn numbervalue(
        cx: &Cx,
        text: Text,
        decimal_mark: Option<Text>,
        thousands_mark: Option<Text>,
    ) -> Res<f64> {
        let own = [cx.locale.region().decimal_mark, cx.locale.region().thousands_mark];
        let first = |mark: Option<Text>| mark.map(|mark| first_char(&mark)).transpose();
        let (decimal, thousands) = (first(decimal_mark)?, first(thousands_mark)?);
        require(decimal.is_none() || decimal != thousands, ErrorValue::Value)?;
        // A mark that is given takes over from the region's other one.
        let decimal = decimal.or(Some(own[0]).filter(|mark| Some(*mark) != thousands));
        let (mut plain, mut in_decimals) = (String::new(), false);
        for c in text.chars() {
            match c {
                _ if Some(c) == decimal => {
                    in_decimals = true;
                    plain.push(own[0]);
                }
                ' ' | '\t' | '\n' | '\r' => {}
                _ if c == thousands.unwrap_or(own[1]) && !in_decimals => {}
                _ if own.contains(&c) => return Err(ErrorValue::Value),
                _ => plain.push(c),
            }
        }
        let amount = plain.trim_end_matches('%');
        let number = if plain.is_empty() { Some(0.0) } else { typed::number(amount, cx.locale) };
        Ok((amount.len()..plain.len()).fold(number.ok_or(ErrorValue::Value)?, |n, _| n / 100.0))
    }

    /// Any value as text. With format 1, a text is put in quotes, as in a formula.
    #[name("VALUETOTEXT", "VALUETOTEXT")]
    #[example("VALUETOTEXT(1/0)", "\"#DIV/0!\"")]
    fn valuetotext(cx: &Cx, value: Res<Scalar>, format: Option<i64>) -> Res<Scalar> {
        cx.text(&spelled(&value.into(), switch(format)?, cx.locale))
    }

    /// The values of a range as a list. With format 1, as an array constant.
    #[name("ARRAYTOTEXT", "ARRAYTOTEXT")]
    #[example("ARRAYTOTEXT({1,2;3,4})", "\"1, 2, 3, 4\"")]
    fn arraytotext(cx: &Cx, array: Whole, format: Option<i64>) -> Res<String> {
        let (strict, lang) = (switch(format)?, cx.locale.lang);
        let grid = cx.grid(array.0)?;
        // An error is spelt out only among other values.
        if grid.size() == (1, 1) {
            grid.get(0, 0).ok()?;
        }
        let list = lang.pick(", ", "; ");
        let [open, next_col, next_row, close] =
            if strict { ["{", lang.pick(",", "\\"), ";", "}"] } else { ["", list, list, ""] };
        let mut joined = Joined::new(cx);
        for (place, value) in grid.values().enumerate() {
            let gap = if place % grid.cols() == 0 { next_row } else { next_col };
            joined.push_str(if place == 0 { open } else { gap })?;
            joined.push_str(&spelled(value, strict, cx.locale))?;
        }
        joined.push_str(close).map(|()| joined.text)
    }

    /// The character with a code from 1 to 255 in Windows-1252.
    #[name("CHAR", "CODICE.CARATT")]
    #[example("CHAR(65)", "\"A\"")]
    fn character(cx: &Cx, code: i64) -> Res<Text> {
        let Ok(byte @ 1..) = u8::try_from(code) else { return Err(ErrorValue::Value) };
        Ok(character_set(cx).decode_without_bom_handling(&[byte]).0.as_ref().into())
    }

    /// The Windows-1252 code of a text's first character, or that of `?` if it has none.
    #[name("CODE", "CODICE")]
    #[example("CODE(\"€\")", "128")]
    fn code(cx: &Cx, text: Text) -> Res<i64> {
        let (bytes, _, missing) = character_set(cx).encode(&text[..first_char(&text)?.len_utf8()]);
        Ok(if missing { b'?' } else { bytes[0] }.into())
    }

    /// The character with a Unicode code point.
    #[name("UNICHAR", "CARATT.UNI")]
    #[example("UNICHAR(8364)", "\"€\"")]
    fn unichar(_: &Cx, code: i64) -> Res<String> {
        match code {
            0xfffe | 0xffff => Err(ErrorValue::NA),
            1..=0x10_ffff => char::from_u32(code as u32).map(String::from).ok_or(ErrorValue::NA),
            _ => Err(ErrorValue::Value),
        }
    }

    /// The Unicode code point of a text's first character.
    #[name("UNICODE", "UNICODE")]
    #[example("UNICODE(\"€\")", "8364")]
    fn unicode(_: &Cx, text: Text) -> Res<i64> {
        first_char(&text).map(|c| u32::from(c).into())
    }
);

/// An option that is 0, the default, or 1.
pub fn switch(option: Option<i64>) -> Res<bool> {
    match option {
        None | Some(0) => Ok(false),
        Some(1) => Ok(true),
        _ => Err(ErrorValue::Value),
    }
}

fn first_char(text: &str) -> Res<char> {
    text.chars().next().ok_or(ErrorValue::Value)
}

/// `n` in the format `code`, in which the point stands for the decimals, two unless told.
pub fn rounded(locale: Conventions, n: f64, decimals: OrBlank<i64>, code: &str) -> Res<String> {
    let decimals = decimals.0.unwrap_or(2);
    let point = match decimals {
        ..=0 => String::new(),
        1..=127 => format!(".{}", "0".repeat(decimals as usize)),
        _ => return Err(ErrorValue::Value),
    };
    let value = Scalar::number(number::round(n, decimals));
    let format = Format::parse(&code.replace('.', &point), Lang::En).ok_or(ErrorValue::Value)?;
    let text = format.apply(value.ok()?, locale);
    text.filter(|text| text.len() <= LONGEST_FORMATTED).ok_or(ErrorValue::Value)
}

/// `n` as `region` writes an amount of its currency.
fn money(cx: &Cx, region: &Region, n: f64, decimals: OrBlank<i64>) -> Res<String> {
    let [plain, negative] = region.money;
    let amount = rounded(cx.locale, n, decimals, "#,##0.")?;
    let text = match amount.strip_prefix('-') {
        Some(size) => negative.replace('#', size),
        None => plain.replace('#', &amount),
    };
    require(length(&text) <= LONGEST_FORMATTED, ErrorValue::Value).map(|()| text)
}

fn cannot_show(cx: &Cx, code: &str, lack: Lack) -> ErrorValue {
    let what = match lack {
        Lack::Names => message!(
            "month or day names in a language that foglio does not have",
            "i nomi dei mesi o dei giorni in una lingua che foglio non ha",
        ),
        Lack::Calendar => {
            message!("a calendar other than the Gregorian", "un calendario diverso dal gregoriano")
        }
        Lack::Numerals => message!("digits other than 0 to 9", "cifre diverse da quelle da 0 a 9"),
    };
    cx.unsupported(message!("the format {code} needs {}", "il formato {code} richiede {}", what))
}

fn spelled(value: &Scalar, quoted: bool, locale: Conventions) -> String {
    match value {
        Scalar::Text(_) if quoted => value.literal(locale.lang),
        _ => {
            let mut out = String::new();
            value.write(&mut out, locale);
            out
        }
    }
}
