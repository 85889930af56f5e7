//! Why an answer is wrong, where its value alone does not tell: above all, why it looked right.

use super::exercise::{Copies, Exercise, Source, is_empty};
use super::libreoffice;
use super::reach::Reach;
use crate::calc::{Content, Influence, Notice, Operand};
use crate::syntax::{self, Area, Cell};
use crate::teach::cells::is_formula;
use crate::teach::compare::same;
use crate::teach::words::abridged;
use crate::teach::{Slip, slips};
use crate::value::{Scalar, message};
use crate::{Lang, Message, Workbook};

/// The most formulas behind an answer that are searched for slips.
const SEARCHED_FOR_SLIPS: usize = 40;
const MOST_SLIPS: usize = 5;

/// A cause, after the cell that it is about.
pub fn in_cell(workbook: &Workbook, cell: Cell, cause: &Message) -> Message {
    let cell = workbook.address(cell);
    message!("{cell}: {}", "{cell}: {}", cause)
}

/// `opened` is as the learner saved it, and `failing` is theirs with inputs on which it is wrong.
pub fn of(exercise: &Exercise, opened: &Copies, failing: &Workbook) -> Option<Message> {
    let unknown_functions =
        failing.engine.notices.iter().filter_map(|(cell, notice)| match notice {
            Notice::UnknownFunction(cause) => Some((cell, cause)),
            _ => None,
        });
    if let Some((&cell, cause)) = failing.engine.kept.iter().chain(unknown_functions).next() {
        return Some(in_cell(failing, cell, cause));
    }
    let Some(typed) = opened.answer.area.cells().find(|&cell| !is_formula(failing.book(), cell))
    else {
        return why_it_looked_right(exercise, opened, failing);
    };
    let cell = failing.address(typed);
    Some(if is_empty(failing, typed) {
        message!("{cell} is empty", "{cell} è vuota")
    } else {
        message!(
            "{cell} holds a typed value, not a formula",
            "{cell} contiene un valore, non una formula"
        )
    })
}

/// The slips of a wrong cell and of the formulas behind it. Those of the `flawed` earlier answers
/// have been told already.
pub fn slips_behind(mut failing: Workbook, wrong: Cell, flawed: &[&Exercise]) -> Vec<Slip> {
    let locate = |other: &&Exercise| failing.locate(&other.answer.reference).ok();
    let told: Vec<Area> = flawed.iter().filter_map(locate).collect();
    let mut cells = Reach::of(failing.book(), wrong.into()).formulas;
    cells.retain(|&cell| !told.iter().any(|area| area.contains(cell)));
    let mut found: Vec<Slip> = Vec::new();
    for cell in cells.into_iter().take(SEARCHED_FOR_SLIPS) {
        let address = failing.address(cell);
        // A formula that cannot be calculated shows no slips, and has its cause in the mark.
        for slip in slips(&mut failing, &address).unwrap_or_default() {
            // A row of helper cells has the same slip in each.
            if found.len() < MOST_SLIPS && found.iter().all(|other| other.kind != slip.kind) {
                found.push(slip);
            }
        }
    }
    found
}

/// A lesson's advice on the first usual mistake that shows both on the learner's own inputs and on
/// the failing ones. Those are so simple that a condition could hold there by accident.
pub fn usual_mistake(exercise: &Exercise, opened: &Copies, failing: &Workbook) -> Option<Message> {
    let (lesson, answer) = (exercise.lesson()?, opened.answer.area);
    // The conditions name the cells where the lesson put them.
    if answer != (Area { sheet: answer.sheet, ..exercise.answer.area }) {
        return None;
    }
    let mut both = [with_saved_inputs(opened)?.learner.workbook, failing.clone()];
    let holds = |workbook: &mut Workbook, condition: &str| {
        let (resolver, limits) = (&workbook.book().directory, &workbook.engine.settings().limits);
        let at = Cell::a1(answer.sheet);
        let source = syntax::Source::typed(resolver, Lang::En, at, limits);
        let Ok(condition) = syntax::parse(condition, source) else { return false };
        matches!(workbook.engine.evaluate(&condition, at), Ok(Operand::One(Scalar::Bool(true))))
    };
    let mut usual = lesson.mistakes.iter();
    let made =
        usual.find(|mistake| both.iter_mut().all(|workbook| holds(workbook, mistake.when)))?;
    Some(Message::new(|lang| made.advice.in_lang(lang)))
}

/// `None` unless the result saved in the learner's file was right for the inputs saved with it.
fn why_it_looked_right(
    exercise: &Exercise,
    opened: &Copies,
    failing: &Workbook,
) -> Option<Message> {
    let (saved, answer) = (&opened.learner.workbook, opened.answer.area);
    if answer.cells().all(|cell| saved.book().is_placeholder(saved.book().value(cell))) {
        return None;
    }
    let mut present = with_saved_inputs(opened)?;
    let is_right_here = exercise.difference(&mut present).ok()?.is_none();
    let (key, fresh) = (present.key.workbook.book(), &present.learner.workbook);
    let pairs = || answer.cells().zip(exercise.answer.area.cells());
    let saved_is_right = pairs().all(|(own, right)| {
        let values = [saved.book().value(own), key.value(right)];
        exercise.agreement()(values) || same(values.map(libreoffice::as_number).each_ref())
    });
    if !saved_is_right && !check_said_right(exercise, saved) {
        return None;
    }

    let formulas = Reach::of(fresh.book(), answer).formulas;
    let is_random = |cell: &Cell| fresh.engine.influenced.get(cell) == Some(&Influence::Chance);
    if let Some(cell) = formulas.iter().copied().find(is_random).map(|cell| fresh.address(cell)) {
        return Some(message!(
            "{cell} draws a random number of its own, so it was right only by chance",
            "{cell} estrae un suo numero casuale, quindi era giusta solo per caso"
        ));
    }
    if is_right_here {
        let cause = formulas.iter().find_map(|&cell| libreoffice::booleans(failing, cell));
        // Without a check or a hint on their sheet, no learner was led to think it right.
        let is_worth_telling = !matches!(exercise.source, Source::Call);
        return cause.or_else(|| is_worth_telling.then(only_for_these_inputs));
    }

    // The farthest cell comes first, since the nearer ones may differ only because it does.
    let has_changed = |&cell: &Cell| {
        let is_changed = |now| !same([saved.book().value(cell), now]);
        fresh.book().done(cell).is_some_and(is_changed)
    };
    let changed: Vec<_> = formulas.iter().rev().copied().filter(has_changed).collect();
    let is_boolean = |value: &Scalar| matches!(value, Scalar::Bool(_));
    let of_other_type = pairs().find(|&(own, right)| {
        let values = [fresh.book().value(own), key.value(right)];
        is_boolean(values[0]) != is_boolean(values[1])
            && same(values.map(libreoffice::as_number).each_ref())
    });
    let particular = |&cell: &Cell| {
        libreoffice::booleans(fresh, cell).or_else(|| libreoffice::text_as_number(fresh, cell))
    };
    let cause = changed.iter().find_map(particular);
    cause
        .or_else(|| of_other_type.map(|(own, _)| libreoffice::boolean_for_number(fresh, own)))
        .or_else(|| changed.first().map(|&cell| calculated_otherwise(saved, fresh, cell)))
        .or_else(|| Some(check_is_mistaken()))
}

/// Both copies with the inputs that the learner's file was saved with. An input that is a formula,
/// such as `RAND()`, stays at its saved result.
fn with_saved_inputs(opened: &Copies) -> Option<Copies> {
    let mut copies = opened.clone();
    for (own, of_key) in opened.learner.inputs().zip(opened.key.inputs()) {
        let value = Content::Value(opened.learner.workbook.book().value(own).clone());
        copies.learner.workbook.put(own, value.clone()).ok()?;
        copies.key.workbook.put(of_key, value).ok()?;
    }
    Some(copies)
}

/// Whether a lesson's live check said `right` when the file was saved.
fn check_said_right(exercise: &Exercise, saved: &Workbook) -> bool {
    let check =
        exercise.lesson().and_then(|lesson| saved.clone().locate(&lesson.name("Check")).ok());
    check.is_some_and(|check| *saved.book().value(check.first()) == Scalar::from("right"))
}

fn only_for_these_inputs() -> Message {
    message!(
        "it is right for the inputs now on the sheet, but not for all",
        "è giusta per i dati che sono ora nel foglio, ma non per tutti"
    )
}

fn check_is_mistaken() -> Message {
    message!(
        "the sheet's check said right, but was changed or compares otherwise than Excel",
        "la verifica del foglio diceva giusto, ma è stata modificata o confronta diversamente da Excel"
    )
}

fn calculated_otherwise(saved: &Workbook, fresh: &Workbook, cell: Cell) -> Message {
    let [before, now] = [saved, fresh].map(|workbook| {
        Message::new(|lang| abridged(&workbook.book().value(cell).literal(lang), 40))
    });
    let cell = fresh.address(cell);
    message!(
        "{cell} was saved as {}, but by Excel's rules it gives {}: the program that saved it \
         calculates this formula otherwise, or had not recalculated it",
        "{cell} è stata salvata con il valore {}, ma con le regole di Excel dà {}: il programma che \
         l'ha salvata calcola questa formula in un altro modo, o non l'aveva ricalcolata",
        before,
        now
    )
}
