//! What `CELL` tells of a number format.

pub struct FormatCode {
    /// Lotus 1-2-3's name for the format, such as `F2` or `D1`.
    pub code: String,
    pub colours_negatives: bool,
    pub brackets_positives: bool,
}

impl FormatCode {
    pub fn of(format: &str) -> Self {
        let sections = bare_sections(format);
        let first = sections[0].replace("general", "");
        let has = |part: &str| first.contains(part);
        let after_point = first.split_once('.').map_or("", |parts| parts.1);
        let decimals = after_point.chars().take_while(|c| "0#?".contains(*c)).count();
        let mut code: String = match (has("d"), has("y"), has("h")) {
            (true, true, _) if has("mmm") => "D1".into(),
            (true, true, _) => "D4".into(),
            (true, false, _) if has("mmm") => "D2".into(),
            (true, false, _) => "D5".into(),
            (false, true, _) => "D3".into(),
            (_, _, true) => format!("D{}", if has("/p") { 7 } else { 9 } - u8::from(has("s"))),
            _ if has("/") || has("s") || !first.contains(['0', '#']) => "G".into(),
            _ if has("%") => format!("P{decimals}"),
            _ if has("e+") || has("e-") => format!("S{decimals}"),
            _ if first.contains(['$', '€', '£', '¥']) => format!("C{decimals}"),
            _ if has(",") => format!(",{decimals}"),
            _ => format!("F{decimals}"),
        };
        let colours_negatives = sections.get(1).is_some_and(|section| section.contains('!'));
        if colours_negatives {
            code.push('-');
        }
        let brackets_positives = has("(");
        if brackets_positives {
            code.push_str("()");
        }
        Self { code, colours_negatives, brackets_positives }
    }
}

/// The sections of a number format, without what is quoted, escaped or only padding.
fn bare_sections(format: &str) -> Vec<String> {
    let (mut sections, mut chars) = (vec![String::new()], format.chars());
    while let Some(c) = chars.next() {
        let kept = match c {
            '"' => chars.by_ref().take_while(|&c| c != '"').filter(|c| "$€£¥(".contains(*c)).last(),
            '\\' => chars.next().filter(|c| "$€£¥(".contains(*c)),
            '_' | '*' => chars.next().and(None),
            // A currency counts as one, and a colour is marked with `!`.
            '[' => match chars.by_ref().take_while(|&c| c != ']').collect::<String>().as_bytes() {
                [b'$', b'-', ..] | [b'<' | b'>' | b'=', ..] => None,
                [b'$', ..] => Some('$'),
                [first, rest @ ..] if rest.iter().all(|b| b == first) => Some(char::from(*first)),
                _ => Some('!'),
            },
            ';' => {
                sections.push(String::new());
                None
            }
            c => Some(c),
        };
        if let Some(section) = sections.last_mut() {
            section.extend(kept.map(|c| c.to_ascii_lowercase()));
        }
    }
    sections
}

#[cfg(test)]
mod tests {
    use super::FormatCode;

    #[test]
    fn formats_have_the_codes_of_microsofts_table() {
        let table = [
            ("General", "G"),
            ("0", "F0"),
            ("#,##0.00", ",2"),
            ("$#,##0_);($#,##0)", "C0"),
            ("\"$\"#,##0.00_);[Red]\\(\"$\"#,##0.00\\)", "C2-"),
            ("0.00%", "P2"),
            ("0.00E+00", "S2"),
            ("# ??/??", "G"),
            ("m/d/yy h:mm", "D4"),
            ("d-mmm-yy", "D1"),
            ("dd-mmm", "D2"),
            ("mmm-yy", "D3"),
            ("mm/dd", "D5"),
            ("h:mm AM/PM", "D7"),
            ("h:mm:ss AM/PM", "D6"),
            ("h:mm", "D9"),
            ("h:mm:ss", "D8"),
            ("(0.0)", "F1()"),
        ];
        for (format, code) in table {
            assert_eq!(FormatCode::of(format).code, code, "{format}");
        }
    }
}
