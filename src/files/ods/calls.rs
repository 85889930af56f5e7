//! OpenFormula's functions, where their names or their arguments are not Excel's.

use super::open_formula::Dialect;
use crate::syntax::Unreadable;
use crate::value::{Message, message};

/// The functions that match text by a workbook's own rules.
const MATCHERS: &str = "AVERAGEIF AVERAGEIFS COUNTIF COUNTIFS HLOOKUP LOOKUP MATCH MAXIFS MINIFS \
    SEARCH SEARCHB SUMIF SUMIFS VLOOKUP DAVERAGE DCOUNT DCOUNTA DGET DMAX DMIN DPRODUCT DSTDEV \
    DSTDEVP DSUM DVAR DVARP";

/// The functions whose last arguments Excel requires and OpenFormula does not: the place of the
/// first of them, and the values that they have when they are left out.
const DEFAULTS: [(&str, usize, &[&str]); 17] = [
    ("ROUND", 1, &["0"]),
    ("ROUNDUP", 1, &["0"]),
    ("ROUNDDOWN", 1, &["0"]),
    ("INDEX", 1, &["0"]),
    ("NORMDIST", 3, &["TRUE"]),
    ("NORM.DIST", 3, &["TRUE"]),
    ("NORM.S.DIST", 1, &["TRUE"]),
    ("POISSON", 2, &["TRUE"]),
    ("POISSON.DIST", 2, &["TRUE"]),
    ("GAMMADIST", 3, &["TRUE"]),
    ("GAMMA.DIST", 3, &["TRUE"]),
    ("F.DIST", 3, &["TRUE"]),
    ("CHISQ.DIST", 2, &["TRUE"]),
    ("LOGNORMDIST", 1, &["0", "1"]),
    ("LOGNORM.DIST", 1, &["0", "1", "TRUE"]),
    ("LOGINV", 1, &["0", "1"]),
    ("LOGNORM.INV", 1, &["0", "1"]),
];

impl Dialect {
    /// A call in Excel's syntax, from arguments that are in it already. Brackets that only group
    /// have an empty `name`. With `is_old` it is in the syntax of OpenOffice.org before OpenFormula.
    pub(super) fn call(
        &self,
        name: &str,
        mut arguments: Vec<String>,
        is_old: bool,
    ) -> Result<String, Unreadable> {
        let upper = name.to_uppercase();
        let name = match (&*upper, arguments.len()) {
            ("FDIST", _) if !is_old => "F.DIST",
            ("FINV", _) if !is_old => "F.INV",
            ("CHISQDIST", _) => "CHISQ.DIST",
            ("CHISQINV", _) => "CHISQ.INV",
            ("CEILING", _) => "CEILING.MATH",
            ("FLOOR", _) => "FLOOR.MATH",
            ("FORMULA", _) => "FORMULATEXT",
            ("SKEWP", _) => "SKEW.P",
            ("B", _) => "BINOM.DIST.RANGE",
            ("LOGNORMDIST", 4) => "LOGNORM.DIST",
            ("HYPGEOMDIST", 5) => "HYPGEOM.DIST",
            ("BETADIST", 6) => {
                arguments[3..].rotate_right(1);
                "BETA.DIST"
            }
            ("IF", 1) => {
                arguments.extend(["TRUE".into(), "FALSE".into()]);
                "IF"
            }
            ("NETWORKDAYS" | "WORKDAY", 4) => return with_weekend(&upper, &arguments),
            ("ORG.LIBREOFFICE.REGEX" | "REGEX", _) => return regex(&arguments),
            (name, _) => name.trim_start_matches("COM.MICROSOFT.").trim_start_matches("LEGACY."),
        };
        if let Some((_, place, values)) = DEFAULTS.iter().find(|known| known.0 == name) {
            let given = arguments.len().checked_sub(*place);
            let left_out = given.and_then(|given| values.get(given..)).unwrap_or_default();
            arguments.extend(left_out.iter().map(|value| value.to_string()));
        }
        let text = format!("{name}({})", arguments.join(","));
        let Some(rule) = self.other_rule(name, &text, arguments.len()) else { return Ok(text) };
        Err(message!(
            "{name} may differ from Excel's, because of how this workbook {}",
            "{name} può differire da Excel, per come questa cartella di lavoro {}",
            rule
        )
        .into())
    }

    /// The rule by which a call may not mean what it would in Excel.
    fn other_rule(&self, name: &str, call: &str, arguments: usize) -> Option<Message> {
        let texts = || call.split('"').skip(1).step_by(2);
        let has = |marks: &str| texts().any(|text| text.contains(|c| marks.contains(c)));
        // A `!` after a sheet's name shows that a reference is written as in Excel.
        let may_name_a_sheet = match name {
            "INDIRECT" => has(".") && !has("!") || texts().next().is_none(),
            "ADDRESS" => arguments == 5,
            _ => false,
        };
        // Tables are not read from this format.
        let may_name_a_table = name == "INDIRECT" && arguments == 1 && has("[");
        if may_name_a_table || may_name_a_sheet && !self.has_excels_references {
            Some(message!(
                "writes a sheet's name in references",
                "scrive il nome di un foglio nei riferimenti"
            ))
        } else if name.is_empty() || !MATCHERS.split(' ').any(|known| known == name) {
            None
        } else if self.matches_part && !name.starts_with("SEARCH") {
            Some(message!("matches parts of cells", "confronta parti di celle"))
        } else if self.wildcards {
            None
        } else if !self.no_regex && has(".*?+[^$|(\\") {
            Some(message!("matches regular expressions", "usa le espressioni regolari"))
        } else if has("*?~") {
            Some(message!("has no wildcards", "non usa i caratteri jolly"))
        } else {
            None
        }
    }
}

fn no_counterpart(name: &str) -> Unreadable {
    message!(
        "Excel has nothing like {name} with these arguments",
        "Excel non ha un equivalente di {name} con questi argomenti"
    )
    .into()
}

/// The fourth argument marks the days off, from Sunday on. Excel has them as a text, from Monday.
fn with_weekend(name: &str, arguments: &[String]) -> Result<String, Unreadable> {
    let [first, second, holidays, days] = arguments else { return Err(no_counterpart(name)) };
    let mark = |day: &str| Some(if day.parse::<f64>().ok()? == 0.0 { '0' } else { '1' });
    let marks = days.trim_matches(['{', '}']).split([',', ';']).map(mark);
    let marks = marks.collect::<Option<String>>().filter(|marks| marks.len() == 7);
    let marks = marks.ok_or_else(|| no_counterpart(name))?;
    let (sunday, others) = marks.split_at(1);
    let comma = if holidays.is_empty() { "" } else { "," };
    Ok(format!("{name}.INTL({first},{second},\"{others}{sunday}\"{comma}{holidays})"))
}

/// `REGEX(text; pattern; replacement; which)` extracts a match, or replaces it if it is given a
/// replacement. `which` is the number of the match, or flags: `g` for all, `i` to ignore case.
fn regex(arguments: &[String]) -> Result<String, Unreadable> {
    let [text, pattern, others @ ..] = arguments else { return Err(no_counterpart("REGEX")) };
    let other = |place: usize| others.get(place).map_or("", String::as_str);
    let (pattern, replacement, which) = (with_unicode_classes(pattern), other(0), other(1));
    let (number, all, ignores_case) = match which {
        "" | "\"\"" => (1, false, 0),
        "\"g\"" => (1, true, 0),
        "\"i\"" => (1, false, 1),
        "\"gi\"" | "\"ig\"" => (1, true, 1),
        _ => (which.parse::<u32>().map_err(|_| no_counterpart("REGEX"))?, false, 0),
    };
    Ok(if number == 0 {
        format!("({text}&\"\")")
    } else if !replacement.is_empty() {
        let number = if all { 0 } else { number };
        format!("REGEXREPLACE({text},{pattern},{replacement},{number},{ignores_case})")
    } else if number == 1 {
        format!("REGEXEXTRACT({text},{pattern},0,{ignores_case})")
    } else {
        // The padding stands for the #N/A of too few matches.
        let matches = format!("TOCOL(REGEXEXTRACT({text},{pattern},1))");
        format!("INDEX(VSTACK({matches},EXPAND(NA(),{number})),{number})")
    })
}

/// LibreOffice reads `[:digit:]` as a class even outside square brackets.
fn with_unicode_classes(pattern: &str) -> String {
    const CLASSES: [(&str, &str); 6] = [
        ("[:digit:]", r"\p{Nd}"),
        ("[:alpha:]", r"\p{L}"),
        ("[:upper:]", r"\p{Lu}"),
        ("[:lower:]", r"\p{Ll}"),
        ("[:punct:]", r"\p{P}"),
        ("[:space:]", r"\s"),
    ];
    let pattern =
        pattern.replace("[[:alnum:]]", "[:alnum:]").replace("[:alnum:]", r"[\p{L}\p{Nd}]");
    CLASSES.iter().fold(pattern, |pattern, (class, same)| pattern.replace(class, same))
}
