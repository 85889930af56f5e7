use proptest::prelude::*;

use super::*;
use crate::value::{Lang, Locale};

fn check(lang: Lang, numbers: &[(&str, f64)], words: &[&str]) {
    let locale = Conventions { year: 2011, ..Conventions::of(lang) };
    for (text, expected) in numbers {
        assert_eq!(number(text, locale), Some(*expected), "{text}");
    }
    for text in words {
        assert_eq!(number(text, locale), None, "{text}");
    }
}

#[test]
#[rustfmt::skip]
fn english_amounts() {
    let numbers = [
        ("007", 7.0), (" - 5 ", -5.0), ("+.5", 0.5), ("5.", 5.0), ("1,234.56", 1234.56),
        ("1.5E-3", 0.0015), ("1e100", 1e100), ("12.5 %", 0.125), ("$1,000", 1000.0), ("-$5", -5.0),
        ("$-5", -5.0), ("($5)", -5.0), ("(5%)", -0.05), ("23€", 23.0), ("-1 1/2", -1.5),
        ("1234567890123456789", 1234567890123450000.0), ("0.1234567890123459", 0.123456789012345),
    ];
    let words = [
        "", " ", ".", "inf", "nan", "1e", "e1", "1e999", "12,34", ",123", "1.2.3", "--1", "(1", "1)",
        "$5%", "5$", "1 2", "0x10", "1 1/0", "1  1/2", "5\u{a0}", "TRUE", "A1",
    ];
    check(Lang::En, &numbers, &words);
}

#[test]
#[rustfmt::skip]
fn english_dates_and_times() {
    let numbers = [
        ("8/22/2011", 40777.0), ("8-22-11", 40777.0), ("22-MAY-2011", 40685.0),
        ("2011/02/23", 40597.0), ("5-JUL", 40729.0), ("July 5, 2011", 40729.0),
        ("5jul2011", 40729.0), ("Jul 5", 40729.0), ("7/5", 40729.0), ("Sept 2011", 40787.0),
        ("2011-09", 40787.0), ("9/2011", 40787.0), ("1/1/30", 10959.0), ("2/29/1900", 60.0),
        ("6:00", 0.25), ("6 pm", 0.75), ("12:00 AM", 0.0), ("36:00:00", 1.5), ("0:90", 0.0625),
        ("1:30.5", 90.5 / 86400.0), ("2011-07-05 18:00", 40729.75), ("6:00 AM 7/5/2011", 40729.25),
        ("Jul 5 6:00", 40729.25), (" 6:00 ", 0.25), ("7/5/2011 ", 40729.0),
    ];
    let words = [
        "2/30/2011", "22/8/2011", "1/1/1899", "1/0/1900", "13/99", "May", "Ma 5", "13:00 PM", "25:90",
        "-1:00", "0::0", "1:001", "10000:00", "1:2:3:4", "1/2/3/4", " 2024-01-10 ",
    ];
    check(Lang::En, &numbers, &words);
}

#[test]
#[rustfmt::skip]
fn italian() {
    let numbers = [
        ("2,5", 2.5), ("1.234,5", 1234.5), ("€ 3,50", 3.5), ("22/8/2011", 40777.0), ("5/7", 40729.0),
        ("5 luglio 2011", 40729.0), ("set-11", 40787.0), ("2011-07-05 06:00", 40729.25),
    ];
    check(Lang::It, &numbers, &["2.5", "8/22/2011", "5 July 2011", "$5"]);
}

#[test]
fn the_1904_system() {
    let locale = Conventions { date1904: true, ..Conventions::of(Lang::En) };
    assert_eq!(number("1/2/1904", locale), Some(1.0));
    assert_eq!(number("12/31/1903", locale), None);
    assert_eq!(number("-6:00", locale), Some(-0.25));
}

proptest! {
    #[test]
    fn whatever_is_read_is_finite(text in "([0-9]{1,22}|[-+/:., ()%$€e]|jan|mär| pm){0,8}") {
        for &locale in Locale::ALL {
            let locale = Conventions { locale: Some(locale), ..Conventions::of(Lang::En) };
            prop_assert!(number(&text, locale).is_none_or(f64::is_finite));
        }
    }
}
