//! A failed trial, put into words.

use super::Mistake;
use super::exercise::{Copies, Exercise, Source};
use crate::calc::Operand;
use crate::games::lessons::NumberFormat;
use crate::syntax::Cell;
use crate::teach::Scenario;
use crate::teach::results::pairs;
use crate::teach::vary::Case;
use crate::teach::words::one_line;
use crate::value::message;
use crate::{Error, ErrorKind, Message, Result, Value, Workbook};

/// The most inputs of a teacher's exercise that are written one by one.
const LISTED: usize = 12;

impl Exercise {
    pub(super) fn with_wrong_value(
        &self,
        case: Case,
        copies: &Copies,
        [got, expected]: &[Operand; 2],
        cause: Option<Message>,
    ) -> Mistake {
        let (area, agree) = (copies.answer.area, self.agreement());
        let wrong = area.cells().zip(pairs(got, expected)).find(|(_, pair)| !agree(*pair));
        let wrong = wrong.filter(|_| !area.is_cell());
        let [got, expected] = [got, expected].map(Value::of_result);
        let values = wrong.map_or([got.clone(), expected.clone()], |(_, pair)| pair.map(Value::of));
        let format = self.answer_format();
        let shown = values.map(|value| Message::new(|lang| format.literal(&value, lang)));
        let scenario = self.scenario(copies.learner.labels(), &case);
        let mut summary = message!(
            "gives {} instead of {} with {}",
            "dà {} invece di {} con {}",
            shown[0],
            shown[1],
            scenario.description
        );
        if let Some(cause) = &cause {
            summary = message!("{} ({})", "{} ({})", summary, cause);
        }
        if let Some((cell, _)) = wrong {
            summary = message!("{cell} {}", "{cell} {}", summary);
        }
        Mistake {
            scenario,
            got: Some(got),
            expected,
            cell: wrong.map(|(cell, _)| copies.learner.workbook.address_of(cell)),
            cause,
            remedy: None,
            slips: Vec::new(),
            advice: None,
            summary,
            case,
            shown: Some(shown),
        }
    }

    /// It fails if the work was stopped, or if the key has no value either.
    pub(super) fn without_value(
        &self,
        case: Case,
        labels: Vec<String>,
        why: Error,
    ) -> Result<Mistake> {
        if why.kind() == ErrorKind::Cancelled {
            return Err(why);
        }
        let mut key = self.key.clone();
        let expected = key
            .load(&self.trials.space, &case)
            .and_then(|()| key.workbook.evaluate(&self.answer.formula))
            .map_err(|error| error.about(message!("the key", "la soluzione")))?;
        Ok(Mistake {
            scenario: self.scenario(labels, &case),
            got: None,
            expected: Value::of_result(&expected),
            cell: None,
            cause: Some(why.message().clone()),
            remedy: why.remedy().filter(|_| why.kind() == ErrorKind::Limit),
            slips: Vec::new(),
            advice: None,
            summary: why.message().clone(),
            case,
            shown: None,
        })
    }

    fn answer_format(&self) -> NumberFormat {
        match self.source {
            Source::Lesson(lesson) => lesson.answer_format(),
            Source::Sheet { .. } => format_of(&self.key.workbook, self.answer.area.first()),
            Source::Call => NumberFormat::General,
        }
    }

    /// Where single cells hold a date or a percentage, they are written so that the learner can
    /// type them in.
    fn scenario(&self, labels: Vec<String>, case: &Case) -> Scenario {
        let mut scenario = Scenario::of(labels, &self.trials.space, case);
        let inputs: Vec<(String, NumberFormat)> = match self.source {
            Source::Lesson(lesson) => lesson
                .inputs()
                .map(|(cells, input)| (lesson.name(input.name), cells.format))
                .collect(),
            Source::Sheet { .. } if scenario.cells.len() <= LISTED => {
                let formats = self.key.inputs().map(|cell| format_of(&self.key.workbook, cell));
                scenario.cells.iter().map(|(label, _)| label.clone()).zip(formats).collect()
            }
            _ => Vec::new(),
        };
        let is_special = |format| matches!(format, NumberFormat::Date | NumberFormat::Percent);
        if inputs.len() == scenario.cells.len() && inputs.iter().any(|input| is_special(input.1)) {
            scenario.description = Message::new(|lang| {
                let parts =
                    inputs.iter().zip(&scenario.cells).map(|((name, format), (_, value))| {
                        format!("{name}={}", format.literal(value, lang))
                    });
                one_line(&parts.collect::<Vec<_>>().join(", "))
            });
        }
        scenario
    }
}

/// Whether a cell shows a date or a percentage.
pub(super) fn format_of(workbook: &Workbook, cell: Cell) -> NumberFormat {
    let code = workbook.book().format(cell).to_lowercase();
    if code.ends_with("0%") {
        NumberFormat::Percent
    } else if (code.contains("yy") || code.contains("mmm")) && !workbook.book().date1904 {
        NumberFormat::Date
    } else {
        NumberFormat::General
    }
}
