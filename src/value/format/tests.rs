use proptest::prelude::*;

use super::*;
use crate::value::Lang;

fn show(code: &str, value: impl Into<Scalar>, lang: Lang) -> Option<String> {
    Format::parse(code, lang)?.apply(&value.into(), Conventions::of(lang))
}

fn check(lang: Lang, cases: &[(&str, f64, &str)]) {
    for (code, n, expected) in cases {
        assert_eq!(show(code, *n, lang).as_deref(), Some(*expected), "{n} as {code}");
    }
}

#[test]
fn numbers() {
    check(
        Lang::En,
        &[
            ("0.00", 1.005, "1.01"),
            ("#.##", 0.5, ".5"),
            (".0", 12.34, "12.3"),
            ("0", -0.3, "0"),
            ("$#,##0.00", -1234.567, "-$1,234.57"),
            ("0.0,,\" M\"", 12_200_000.0, "12.2 M"),
            ("0.0%", 0.285, "28.5%"),
            ("(000) 000-0000", 5_551_234_567.0, "(555) 123-4567"),
            ("?,???.??", 12.5, "   12.5 "),
            ("0", 1.234_56e19, "12345600000000000000"),
            ("[$€-410] #,##0", 1500.0, "€ 1,500"),
            ("0.00E+00", 12_200_000.0, "1.22E+07"),
            ("0.0E+0", 9.99, "1.0E+1"),
            ("##0.0E+0", 0.012_34, "12.3E-3"),
            ("# ?/?", 4.34, "4 1/3"),
            ("# ???/???", 5.25, "5   1/4  "),
            ("# ?/?", 2.0, "2    "),
            ("?/8", 1.25, "10/8"),
            ("# ??/100", 0.3, " 30/100"),
        ],
    );
}

#[test]
fn general_has_eleven_characters() {
    check(
        Lang::En,
        &[
            ("General", 0.0, "0"),
            ("General", -1.0 / 3.0, "-0.333333333"),
            ("General", 25e9, "25000000000"),
            ("General", 123_456_789_012.0, "1.23457E+11"),
            ("General", 1e-9, "0.000000001"),
            ("General", 2.5e-9, "2.5E-09"),
            ("General\" kg\"", 2.5, "2.5 kg"),
            ("@", 2.5, "2.5"),
        ],
    );
}

#[test]
fn sections_and_conditions() {
    let thousands = "[>999999]#,,\"M\";[>999]#,\"K\";#";
    check(
        Lang::En,
        &[
            ("0_);[Red](0)", -0.3, "(0)"),
            ("0_);[Red](0)", 0.0, "0 "),
            ("0;-0;\"nil\"", 0.0, "nil"),
            (";;;", -1.0, ""),
            (thousands, 10_210.0, "10K"),
            (thousands, -5.0, "-5"),
            ("[<10]0\" low\"", 11.0, "11"),
            ("[=-10]0\" ten\"", -9.0, "-9"),
        ],
    );
    assert_eq!(show("0;0;0;<@>", "a", Lang::En).unwrap(), "<a>");
    assert_eq!(show("0.00", true, Lang::En).unwrap(), "TRUE");
}

#[test]
fn dates_and_times() {
    check(
        Lang::En,
        &[
            ("dddd, mmmm d, yyyy", 41_181.0, "Saturday, September 29, 2012"),
            ("dd.mm.yy hh:mm", 41_181.76, "29.09.12 18:14"),
            ("m/d/yyyy", 0.0, "1/0/1900"),
            ("h:mm AM/PM", 0.0, "12:00 AM"),
            ("mm:ss.00", 90.126 / 86_400.0, "01:30.13"),
            ("d hh:mm:ss", 1.999_999_9, "2 00:00:00"),
            ("[h]:mm", 1.25, "30:00"),
            ("[$-410]ddd d mmmm", 41_181.0, "sab 29 settembre"),
        ],
    );
    assert_eq!(show("d", -1.0, Lang::En), None);
    assert_eq!(show("d", 2_958_466.0, Lang::En), None);
}

#[test]
fn italian() {
    check(
        Lang::It,
        &[
            ("#.##0,00", 1234.5, "1.234,50"),
            ("gggg gg/mm/aaaa", 41_183.0, "lunedì 01/10/2012"),
            ("[Rosso]Standard", 2.5, "2,5"),
            ("mm:ss,0", 1.5 / 86_400.0, "00:01,5"),
        ],
    );
    let short_date = Format::parse(builtin(14).unwrap(), Lang::En).unwrap();
    assert_eq!(
        short_date.apply(&41_183.0.into(), Conventions::of(Lang::It)).unwrap(),
        "01/10/2012"
    );
}

#[test]
fn bad_codes_are_refused_and_built_in_ones_are_not() {
    for code in ["mm###", "0;0;0;0;0", "[Pink]0", "[>x]0", "0\\", "@0", "ss.0000"] {
        assert_eq!(Format::parse(code, Lang::En), None, "{code}");
    }
    for code in (0..60).filter_map(builtin) {
        assert!(Format::parse(code, Lang::En).is_some(), "{code}");
    }
}

#[test]
fn precision_as_displayed() {
    for (code, n, expected) in [
        ("0.00", 1.005, 1.01),
        ("0.0%", 0.123_45, 0.123),
        ("#,##0,", 12_345.0, 12_000.0),
        ("0.0E+0", -12_345.0, -12_000.0),
        ("0.0;(0)", -1.26, -1.0),
        ("h:mm", 0.123_456, 0.123_456),
    ] {
        assert_eq!(Format::parse(code, Lang::En).unwrap().round(n), expected, "{code}");
    }
}

proptest! {
    #[test]
    fn no_code_panics(
        code in r#"([0#?]{1,3}|[.,%/ ;@_*\\"é8ymdhs]|E\+|a/p|General|\[(h|<5|\$-409)\]){0,9}"#,
        n in prop_oneof![proptest::num::f64::NORMAL, -1e3..1e5, Just(0.0)],
    ) {
        if let Some(format) = Format::parse(&code, Lang::En) {
            let shown = format.apply(&n.into(), Conventions::of(Lang::En));
            prop_assert!(shown.is_none_or(|text| text.len() < 1000));
            prop_assert!(!format.round(n).is_nan());
        }
    }
}
