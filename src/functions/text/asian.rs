//! Text functions made for East Asian and Thai editions of Excel.
//!
//! In English and Italian every character is one byte, so the `...B` functions are the plain ones.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::compose;

use super::positions::Unit;
use super::strings::{self, Joined};
use super::values::rounded;
use crate::functions::prelude::*;
use crate::value::{Conventions, Lang};

/// From a printable ASCII character to its full-width form.
const TO_FULL_WIDTH: u32 = 0xfee0;
const HALF_WIDTH_KANA: std::ops::RangeInclusive<char> = '\u{ff61}'..='\u{ff9f}';

functions!(
    /// The length of a text in bytes: in English and Italian, the same as LEN.
    #[name("LENB", "LENB")]
    #[example("LENB(\"città\")", "5")]
    fn lenb(_: &Cx, text: Text) -> Res<usize> {
        Ok(Unit::Utf16.length(&text))
    }

    /// The first bytes of a text: in English and Italian, the same as LEFT.
    #[name("LEFTB", "LEFTB")]
    #[example("LEFTB(\"foglio\",3)", "\"fog\"")]
    fn leftb(cx: &Cx, text: Text, count: OrBlank<f64>) -> Res<Text> {
        strings::left(cx, text, count)
    }

    /// The last bytes of a text: in English and Italian, the same as RIGHT.
    #[name("RIGHTB", "RIGHTB")]
    #[example("RIGHTB(\"foglio\",3)", "\"lio\"")]
    fn rightb(cx: &Cx, text: Text, count: OrBlank<f64>) -> Res<Text> {
        strings::right(cx, text, count)
    }

    /// Some bytes of a text: in English and Italian, the same as MID.
    #[name("MIDB", "MIDB")]
    #[example("MIDB(\"foglio\",3,2)", "\"gl\"")]
    fn midb(_: &Cx, text: Text, start: f64, count: f64) -> Res<Text> {
        Unit::Utf16.mid(&text, start, count)
    }

    /// A text with some bytes replaced: in English and Italian, the same as REPLACE.
    #[name("REPLACEB", "REPLACEB")]
    #[example("REPLACEB(\"2009\",3,2,\"10\")", "\"2010\"")]
    fn replaceb(cx: &Cx, text: Text, start: f64, count: f64, new: Text) -> Res<Scalar> {
        cx.text(&Unit::Utf16.replace(&text, start, count, &new)?)
    }

    /// The byte at which one text is in another: in English and Italian, the same as FIND.
    #[name("FINDB", "FINDB")]
    #[example("FINDB(\"g\",\"foglio\")", "3")]
    fn findb(_: &Cx, wanted: Text, text: Text, start: OrBlank<f64>) -> Res<usize> {
        Unit::Utf16.find(&wanted, &text, start)
    }

    /// The byte at which a pattern is in a text: in English and Italian, the same as SEARCH.
    #[name("SEARCHB", "SEARCHB")]
    #[example("SEARCHB(\"G\",\"foglio\")", "3")]
    fn searchb(cx: &Cx, wanted: Text, text: Text, start: OrBlank<f64>) -> Res<usize> {
        Unit::Utf16.search(cx, &wanted, &text, start)
    }

    /// A text with its full-width letters, digits, signs and katakana made half-width.
    #[name("ASC", "ASC")]
    #[example("ASC(\"ＡＢＣ\")", "\"ABC\"")]
    fn asc(cx: &Cx, text: Text) -> Res<Scalar> {
        let kana: Vec<_> =
            HALF_WIDTH_KANA.flat_map(|half| half.nfkc().map(move |full| (full, half))).collect();
        let half = |c: char| match c {
            '\u{3000}' => Some(' '),
            '！'..='～' => char::from_u32(u32::from(c) - TO_FULL_WIDTH),
            '゛' => Some('ﾞ'),
            '゜' => Some('ﾟ'),
            _ => kana.iter().find(|(full, _)| *full == c).map(|(_, half)| *half),
        };
        // A voiced kana is two half-width characters.
        let parts =
            |c: char| c.nfd().map(half).collect::<Option<String>>().unwrap_or_else(|| c.into());
        cx.text(&text.chars().map(parts).collect::<String>())
    }

    /// A text with its half-width letters, digits, signs and katakana made full-width.
    #[name("DBCS", "DBCS")]
    #[example("DBCS(\"ABC\")", "\"ＡＢＣ\"")]
    fn dbcs(_: &Cx, text: Text) -> Res<String> {
        let mut out = String::new();
        for c in text.chars() {
            let full = match c {
                ' ' => Some('\u{3000}'),
                '!'..='~' => char::from_u32(u32::from(c) + TO_FULL_WIDTH),
                'ﾞ' | 'ﾟ' => {
                    let (mark, alone) =
                        if c == 'ﾞ' { ('\u{3099}', '゛') } else { ('\u{309a}', '゜') };
                    let voiced = out.chars().next_back().and_then(|kana| compose(kana, mark));
                    if voiced.is_some() {
                        out.pop();
                    }
                    voiced.or(Some(alone))
                }
                _ if HALF_WIDTH_KANA.contains(&c) => c.nfkc().next(),
                _ => None,
            };
            out.push(full.unwrap_or(c));
        }
        Ok(out)
    }

    /// The Japanese edition's name for DBCS.
    #[name("JIS", "JIS")]
    #[example("JIS(\"ABC\")", "\"ＡＢＣ\"")]
    fn jis(cx: &Cx, text: Text) -> Res<String> {
        dbcs(cx, text)
    }

    /// The reading of the texts in a range. A text without kanji is its own reading.
    #[name("PHONETIC", "FURIGANA")]
    #[example("PHONETIC(A2)", "\"apple\"")]
    fn phonetic(cx: &Cx, range: Area) -> Res<String> {
        let mut joined = Joined::new(cx);
        cx.read(range)?.each(|_, _, value| match value {
            Scalar::Text(text) if text.contains(|c| ('\u{3400}'..='\u{9fff}').contains(&c)) => {
                Err(cx.unsupported(message!(
                    "PHONETIC needs the furigana of kanji, which foglio does not read",
                    "FURIGANA richiede la lettura dei kanji, che foglio non ricava dal file",
                )))
            }
            Scalar::Text(text) => joined.push_str(text),
            _ => Ok(()),
        })?;
        Ok(joined.text)
    }

    /// An amount of baht in Thai words.
    #[name("BAHTTEXT", "BAHTTEXT")]
    #[example("BAHTTEXT(1234)", "\"หนึ่งพันสองร้อยสามสิบสี่บาทถ้วน\"")]
    fn bahttext(_: &Cx, amount: f64) -> Res<String> {
        let digits = rounded(Conventions::of(Lang::En), amount, OrBlank(None), "0.")?;
        let sign = if digits.starts_with('-') { "ลบ" } else { "" };
        let (baht, satang) = digits.trim_start_matches('-').split_once('.').unwrap_or_default();
        Ok(match (thai(baht).as_str(), thai(satang).as_str()) {
            ("", "") => "ศูนย์บาทถ้วน".into(),
            (baht, "") => format!("{sign}{baht}บาทถ้วน"),
            ("", satang) => format!("{sign}{satang}สตางค์"),
            (baht, satang) => format!("{sign}{baht}บาท{satang}สตางค์"),
        })
    }
);

/// A run of digits in Thai words, or nothing for zero. Places repeat with each million.
fn thai(digits: &str) -> String {
    const DIGITS: [&str; 10] = ["", "หนึ่ง", "สอง", "สาม", "สี่", "ห้า", "หก", "เจ็ด", "แปด", "เก้า"];
    const PLACES: [&str; 6] = ["", "สิบ", "ร้อย", "พัน", "หมื่น", "แสน"];
    let mut out = String::new();
    for (place, digit) in (0..digits.len()).rev().zip(digits.bytes()) {
        out.extend(match (digit - b'0', place % 6) {
            (0, _) => ["", ""],
            (1, 0) if !out.is_empty() => ["เอ็ด", ""],
            (1, 1) => ["", PLACES[1]],
            (2, 1) => ["ยี่", PLACES[1]],
            (digit, place) => [DIGITS[usize::from(digit)], PLACES[place]],
        });
        if place > 0 && place % 6 == 0 {
            out.push_str("ล้าน");
        }
    }
    out
}
