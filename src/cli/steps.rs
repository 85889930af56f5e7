//! An explanation as lines for a terminal.

use foglio::teach::{Explanation, Note};
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::columns::{aligned, right};

/// The columns of a line where no terminal says how wide it is.
pub const USUAL_WIDTH: usize = 100;

/// With `colour`, escape codes bring out the part being evaluated.
pub fn lines(explanation: &Explanation, width: usize, colour: bool) -> Vec<String> {
    let (width, mut lines) = (width.max(24), Vec::new());
    for text in [&explanation.title].into_iter().chain(&explanation.opening) {
        wrap(&mut lines, 0, width, text);
    }
    let digits = explanation.steps.last().map_or(1, |step| step.number.to_string().len());
    let (on, off) = if colour { ("\x1b[1;33m", "\x1b[0m") } else { ("", "") };
    for step in &explanation.steps {
        let indent = step.depth * if width < 60 { 1 } else { 4 };
        let (label, margin) = (indent + digits, indent + digits + 2);
        lines.push(String::new());
        if let Some(heading) = &step.heading {
            wrap(&mut lines, indent, width, heading);
        }
        let [before, part, after] = window(&step.formula, width - margin);
        lines.push(format!("{:>label$}. {before}{on}{part}{off}{after}", step.number));
        let (gap, marks) = (margin + before.width(), "^".repeat(part.width()));
        lines.push(format!("{:gap$}{on}{marks}{off}", ""));
        for note in &step.notes {
            match note {
                Note::Sentence(text) => wrap(&mut lines, margin, width, text),
                Note::Table(rows) => {
                    let rows: Vec<_> =
                        rows.iter().map(|row| row.iter().map(right).collect()).collect();
                    let indented = |row| start(&format!("{:margin$}  {row}", ""), width);
                    lines.extend(aligned(&rows).map(indented));
                }
                _ => {}
            }
        }
        for slip in &step.slips {
            wrap(&mut lines, margin, width, &slip.in_lang(explanation.lang));
        }
    }
    lines.push(String::new());
    explanation.closing.iter().for_each(|text| wrap(&mut lines, 0, width, text));
    lines
}

/// As much of a formula as fits in `room`, around its marked part.
fn window([before, part, after]: &[String; 3], room: usize) -> [String; 3] {
    let most = room - (before.width() + after.width()).min(room / 5);
    let part = if part.width() > most {
        start(part, most * 2 / 3) + &end(part, most - most * 2 / 3).replacen('…', "", 1)
    } else {
        part.clone()
    };
    let room = room - part.width().min(room);
    let before = end(before, room - after.width().min(room / 2));
    let after = start(after, room.saturating_sub(before.width()));
    [before, part, after]
}

/// As much of the start of a text as fits in `room`, with `…` for the rest.
fn start(text: &str, room: usize) -> String {
    if text.width() <= room {
        return text.into();
    }
    fitting(text.chars(), room.saturating_sub(1)).chain(['…']).collect()
}

fn end(text: &str, room: usize) -> String {
    start(&text.chars().rev().collect::<String>(), room).chars().rev().collect()
}

fn fitting(chars: impl Iterator<Item = char>, room: usize) -> impl Iterator<Item = char> {
    let mut used = 0;
    chars.take_while(move |c| {
        used += c.width().unwrap_or(0);
        used <= room
    })
}

/// Breaks a text at spaces, or where it must.
fn wrap(lines: &mut Vec<String>, margin: usize, width: usize, mut text: &str) {
    while !text.is_empty() {
        let fits: usize = fitting(text.chars(), width - margin).map(char::len_utf8).sum();
        let space = text[..fits].rfind(' ').filter(|&at| fits < text.len() && at > fits / 3);
        let (line, rest) = text.split_at(space.unwrap_or(fits));
        lines.push(format!("{:margin$}{line}", ""));
        text = rest.trim_start();
    }
}
