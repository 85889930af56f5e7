//! The marks as text and as JSON.

use std::io::{self, Write};

use foglio::teach::{Exercise, Gradebook, Mark, Marker, Pupil};
use foglio::{Lang, Value};
use serde_json::json;

use crate::cli::columns::{Entry, aligned, left, right};
use crate::cli::hints::with_flag;
use crate::cli::output::{self, json_inputs, printable};
use crate::cli::words::Pick;

pub fn write_json(file: &str, marker: &Marker, marks: &[Option<Mark>]) -> io::Result<()> {
    for (exercise, mark) in marker.exercises().iter().zip(marks) {
        let Some(mark) = mark else { continue };
        let result = match mark {
            Mark::Empty => "empty",
            _ if mark.is_right() => "right",
            _ => "wrong",
        };
        let mut line = json!({ "file": file, "lesson": exercise.name(), "result": result });
        if marker.has_points() {
            line["points"] = output::json(&Value::from(exercise.earned(mark)));
        }
        if let Mark::FollowsThrough(earlier) = mark {
            line["follows"] = json!(earlier);
        }
        if let Mark::Wrong(mistake) = mark {
            line["inputs"] = json_inputs(mistake.scenario.cells.clone());
            line["got"] = mistake.got.as_ref().map(output::json).into();
            line["expected"] = output::json(&mistake.expected);
            if let Some(cause) = &mistake.cause {
                line["cause"] = with_flag(cause.in_lang(Lang::En), mistake.remedy, Lang::En).into();
            }
            if !mistake.slips.is_empty() {
                line["slips"] = output::json_slips(&mistake.slips);
            }
        }
        writeln!(io::stdout(), "{line}")?;
    }
    Ok(())
}

/// The table, and under it what went wrong in each file.
pub fn text(marker: &Marker, gradebook: &Gradebook, lang: Lang) -> String {
    let mut lines = table(marker, gradebook, lang);
    lines.push(String::new());
    lines.push(lang.pick("✓ right   ✗ wrong   - empty", "✓ giusta   ✗ sbagliata   - vuota").into());
    if let Some(exercise) = gradebook.exercises().first().filter(|e| e.lesson().is_none()) {
        lines.push(trials(exercise, lang));
    }
    for pupil in gradebook.pupils() {
        let marks = gradebook.exercises().iter().zip(pupil.marks.iter().flatten());
        let remarks: Vec<_> =
            marks.flat_map(|(exercise, mark)| remarks(exercise, mark.as_ref(), lang)).collect();
        if !remarks.is_empty() {
            lines.extend([String::new(), pupil.file.clone()].into_iter().chain(remarks));
        }
    }
    lines.iter().map(|line| printable(line) + "\n").collect()
}

fn table(marker: &Marker, gradebook: &Gradebook, lang: Lang) -> Vec<String> {
    let exercises = gradebook.exercises();
    // A lesson goes by its number, as its tab does.
    let heading = |exercise: &Exercise| match exercise.lesson() {
        Some(lesson) => right(format!("{:>2}", lesson.number())),
        None => right(printable(exercise.name())),
    };
    let sign = |mark: &Option<Mark>| match mark {
        None => right(""),
        Some(Mark::Empty) => right("-"),
        Some(mark) => right(if mark.is_right() { "✓" } else { "✗" }),
    };
    let row = |name: &str, cells: Vec<Entry>, end: &str| {
        [vec![left(printable(name))], cells, vec![left(end)]].concat()
    };
    let count = lang.pick("right", "giuste");
    let total = if marker.has_points() { lang.pick("points", "punti") } else { count };
    // The first column is as wide as its last label, whether or not that is printed.
    let mut rows =
        vec![row(&" ".repeat(count.len()), exercises.iter().map(heading).collect(), total)];
    for Pupil { file, marks, .. } in gradebook.pupils() {
        let Some(marks) = marks else {
            let failed = left(lang.pick("could not be marked", "impossibile da correggere"));
            rows.push(vec![left(printable(file)), Entry { runs_on: true, ..failed }]);
            continue;
        };
        let score = format!("{:>5}", marker.score(marks).in_lang(lang));
        rows.push(row(file, marks.iter().take(exercises.len()).map(sign).collect(), &score));
    }
    if gradebook.pupils().len() > 1 {
        let counts = (0..exercises.len()).map(|place| gradebook.count_right(place).to_string());
        rows.push(row(count, counts.map(right).collect(), ""));
    }
    aligned(&rows).collect()
}

fn trials(exercise: &Exercise, lang: Lang) -> String {
    let count = exercise.trials();
    if exercise.is_exhaustive() {
        lang.pick(
            format!("Tried on all {count} inputs."),
            format!("Provati tutti e {count} i casi."),
        )
    } else {
        lang.pick(
            format!("Tried on a sample of {count} inputs."),
            format!("Provato un campione di {count} casi."),
        )
    }
}

/// A wrong answer's counterexample and slips, or what a right one follows from.
fn remarks(exercise: &Exercise, mark: Option<&Mark>, lang: Lang) -> Vec<String> {
    let number = exercise.lesson().map(|lesson| format!("{} ", lesson.number()));
    let name = number.unwrap_or_default() + exercise.name();
    match mark {
        Some(Mark::Wrong(mistake)) => {
            let summary = with_flag(mistake.summary.in_lang(lang), mistake.remedy, lang);
            let slips = mistake.slips.iter().map(|slip| slip.in_lang(lang));
            let mut lines = vec![format!("  {name}: {summary}")];
            lines.extend(slips.map(|slip| format!("    {slip}")));
            lines
        }
        Some(Mark::FollowsThrough(earlier)) => {
            let words = lang.pick("right, given the pupil's own", "giusta, partendo dalla sua");
            vec![format!("  {name}: {words} {}", earlier.join(", "))]
        }
        _ => Vec::new(),
    }
}
