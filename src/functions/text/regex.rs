//! Regular expressions.

use std::sync::Arc;

use fancy_regex::{Captures, Error, Regex};

use super::strings::Joined;
use super::values::switch;
use crate::functions::prelude::*;

functions!(
    /// Whether a regular expression matches some part of a text.
    #[name("REGEXTEST", "REGEXTEST")]
    #[example("REGEXTEST(\"room 12\",\"[0-9]+\")", "TRUE")]
    fn regextest(cx: &Cx, text: Text, pattern: Text, ignore_case: Option<i64>) -> Res<bool> {
        is_match(cx, &*compile(cx, &pattern, ignore_case)?, &text)
    }

    /// The first match of a regular expression; with mode 1 all matches, with 2 the first's groups.
    #[name("REGEXEXTRACT", "REGEXEXTRACT")]
    #[example("REGEXEXTRACT(\"a1 b22\",\"[0-9]+\",1)", "{\"1\",\"22\"}")]
    fn regexextract(
        cx: &Cx,
        text: Text,
        pattern: Text,
        mode: Option<i64>,
        ignore_case: Option<i64>,
    ) -> Res<Array> {
        let regex = compile(cx, &pattern, ignore_case)?;
        let (most, groups) = match mode.unwrap_or(0) {
            0 => (1, 0..1),
            1 => (usize::MAX, 0..1),
            2 if regex.captures_len() > 1 => (1, 1..regex.captures_len()),
            _ => return Err(ErrorValue::Value),
        };
        let mut parts = Vec::new();
        for found in matches(cx, &regex, &text).take(most) {
            let found = found?;
            parts.extend(
                groups.clone().map(|group| found.get(group).map_or("", |part| part.as_str())),
            );
        }
        if parts.is_empty() {
            Err(ErrorValue::NA)
        } else {
            cx.array(1, parts.len(), |_, col| parts[col])
        }
    }

    /// A text with every match of a regular expression replaced, or only the nth; a negative
    /// instance counts from the end. `$1` in the replacement is the first group.
    #[name("REGEXREPLACE", "REGEXREPLACE")]
    #[example("REGEXREPLACE(\"Ada Byron\",\"(\\w+) (\\w+)\",\"$2, $1\")", "\"Byron, Ada\"")]
    fn regexreplace(
        cx: &Cx,
        text: Text,
        pattern: Text,
        replacement: Text,
        instance: Option<i64>,
        ignore_case: Option<i64>,
    ) -> Res<String> {
        let regex = compile(cx, &pattern, ignore_case)?;
        let only = match instance.unwrap_or(0) {
            0 => None,
            nth @ 1.. => Some(nth - 1),
            from_end => {
                let all =
                    matches(cx, &regex, &text).try_fold(0, |all, found| found.map(|_| all + 1))?;
                Some(all + from_end)
            }
        };
        let (mut joined, mut done) = (Joined::new(cx), 0);
        for (place, found) in (0..).zip(matches(cx, &regex, &text)) {
            let found = found?;
            if let Some(whole) = found.get(0).filter(|_| only.is_none_or(|only| only == place)) {
                cx.charge_work(replacement.len() as u64)?;
                joined.push_str(text.get(done..whole.start()).unwrap_or_default())?;
                expand(cx, &mut joined, &replacement, &regex, &found)?;
                done = whole.end();
            }
        }
        joined.push_str(&text[done..]).map(|()| joined.text)
    }
);

pub fn compile(cx: &Cx, pattern: &str, ignore_case: Option<i64>) -> Res<Arc<Regex>> {
    let pattern = format!("{}{pattern}", if switch(ignore_case)? { "(?i)" } else { "" });
    let compiled = cx.remembered(pattern, |cx, pattern| {
        // So that an array of patterns, each one new, runs into the limit on work.
        _ = cx.charge_work(20_000);
        Regex::new(pattern).map(Arc::new)
    });
    match compiled.as_ref() {
        Ok(regex) => Ok(regex.clone()),
        Err(Error::ParseError(..)) => Err(ErrorValue::Value),
        Err(error) => Err(gave_up(cx, error)),
    }
}

pub fn is_match(cx: &Cx, regex: &Regex, text: &str) -> Res<bool> {
    cx.charge_work(16 + text.len() as u64 / 16)?;
    regex.is_match(text).map_err(|error| gave_up(cx, &error))
}

fn gave_up(cx: &Cx, error: &Error) -> ErrorValue {
    cx.unsupported(message!(
        "a regular expression that foglio cannot run: {error}",
        "un'espressione regolare che foglio non sa eseguire: {error}"
    ))
}

fn matches<'t>(
    cx: &Cx,
    regex: &Regex,
    text: &'t str,
) -> impl Iterator<Item = Res<Captures<'t, str>>> {
    regex
        .captures_iter(text)
        .map(|found| cx.charge_work(16).and(found.map_err(|error| gave_up(cx, &error))))
}

/// Appends a replacement as PCRE2 reads it: `$1`, `${name}`, `$$`, `\n`, and `\U`, `\L`, `\E`,
/// `\u` and `\l` for letter case.
fn expand(
    cx: &Cx,
    out: &mut Joined,
    mut rest: &str,
    regex: &Regex,
    found: &Captures<str>,
) -> Res<()> {
    // The letter of the escape in force: `U` for capitals, `L` for small letters, `E` for neither.
    let (mut case, mut next_case) = ('E', None);
    let next = |rest: &mut &str| rest.chars().next().inspect(|c| *rest = &rest[c.len_utf8()..]);
    while let Some(c) = next(&mut rest) {
        let mut buffer = [0; 4];
        let piece = match c {
            '$' if !rest.starts_with('$') => {
                let name;
                (name, rest) = group_name(rest).ok_or(ErrorValue::Value)?;
                if name.contains(':') {
                    return Err(cx.unsupported(message!(
                        "a conditional replacement in REGEXREPLACE",
                        "una sostituzione condizionale in REGEXREPLACE"
                    )));
                }
                let group = name
                    .parse()
                    .ok()
                    .or_else(|| regex.capture_names().position(|known| known == Some(name)));
                let group = group.filter(|group| *group < found.len()).ok_or(ErrorValue::Value)?;
                found.get(group).map_or("", |part| part.as_str())
            }
            '$' | '\\' => match next(&mut rest).ok_or(ErrorValue::Value)? {
                'n' => "\n",
                'r' => "\r",
                't' => "\t",
                letter @ ('U' | 'L' | 'E') => {
                    case = letter;
                    ""
                }
                letter @ ('u' | 'l') => {
                    next_case = Some(letter.to_ascii_uppercase());
                    ""
                }
                letter if letter.is_ascii_alphanumeric() => {
                    return Err(cx.unsupported(message!(
                        "\\{letter} in the replacement of REGEXREPLACE",
                        "\\{letter} nel testo sostitutivo di REGEXREPLACE"
                    )));
                }
                sign => sign.encode_utf8(&mut buffer),
            },
            _ => c.encode_utf8(&mut buffer),
        };
        for c in piece.chars() {
            out.push_str(&match next_case.take().unwrap_or(case) {
                'U' => c.to_uppercase().to_string(),
                'L' => c.to_lowercase().to_string(),
                _ => c.to_string(),
            })?;
        }
    }
    Ok(())
}

/// The number or name of a group at the start of `text`, and what follows it.
fn group_name(text: &str) -> Option<(&str, &str)> {
    let run = |goes_on: fn(char) -> bool| {
        Some(text.split_at(text.find(|c| !goes_on(c)).unwrap_or(text.len())))
    };
    match text.chars().next()? {
        '{' => text[1..].split_once('}'),
        '&' => Some(("0", &text[1..])),
        '0'..='9' => run(|c| c.is_ascii_digit()),
        _ => run(|c| c.is_alphanumeric() || c == '_'),
    }
}
