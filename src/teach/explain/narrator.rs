//! Turns what the evaluator tells into steps that a learner can follow.

use super::dates::date_parts;
use super::frame::{Coercion, Done, Frame, Since};
use super::layout::{Layout, Part, Role, Wants};
use super::origin::{find, origin};
use super::{Note, Step};
use crate::calc::{Event, Operand};
use crate::syntax::{Area, Call, Cell, Expr, ExprKind, Returns, Span};
use crate::teach::parts::is_within;
use crate::teach::slips::{Slip, take_within};
use crate::teach::words::{Words, abridged};
use crate::value::{BLANK, ErrorValue, Scalar};

/// Of a long explanation, the first steps and the last are kept.
const FIRST_STEPS: usize = 120;
const LAST_STEPS: usize = 30;
/// Names and `LAMBDA`s are entered so deep, so often for one step, and for so many steps in all.
const DEEPEST: usize = 3;
const MOST_CALLS: u64 = 2;
const MOST_INNER_STEPS: usize = 60;
const MOST_COERCIONS: usize = 6;
const MOST_ORIGINS: usize = 5;

pub struct Narrator<'a> {
    words: Words<'a>,
    at: Cell,
    /// The formula, then each name and `LAMBDA` that has been entered.
    frames: Vec<Frame>,
    /// How deep the evaluator is in those that are not shown.
    hidden: usize,
    steps: Vec<Step>,
    inner_steps: usize,
    /// The cells whose error has been followed to its origin.
    followed: Vec<Cell>,
    /// Those that no step has yet.
    slips: Vec<Slip>,
}

impl<'a> Narrator<'a> {
    pub fn new(words: Words<'a>, expr: &Expr, at: Cell, slips: Vec<Slip>) -> Self {
        let (frames, steps, followed) = Default::default();
        let mut narrator =
            Self { words, at, frames, hidden: 0, steps, inner_steps: 0, followed, slips };
        narrator.open(expr, None);
        narrator
    }

    /// The steps, and the slips that are in none of them.
    pub fn finish(mut self) -> (Vec<Step>, Vec<Slip>) {
        let middle = FIRST_STEPS..self.steps.len().saturating_sub(LAST_STEPS);
        if middle.len() > 10 {
            let note = self.words.steps_left_out(middle.start + 1, middle.end);
            self.slips.extend(self.steps.drain(middle).flat_map(|step| step.slips));
            self.steps[FIRST_STEPS].heading = Some(note);
        }
        (self.steps, self.slips)
    }

    pub fn hear(&mut self, event: Event) {
        let Some(frame) = self.frames.last_mut() else { return };
        match event {
            Event::Enter(..) if self.hidden > 0 => self.hidden += 1,
            Event::Leave if self.hidden > 0 => self.hidden -= 1,
            _ if self.hidden > 0 => {}
            Event::Enter(expr, name) => self.enter(expr, name),
            Event::Leave => {
                let error = frame.done.values().find_map(|done| done.error);
                self.frames.pop();
                if let Some(outer) = self.frames.last_mut() {
                    outer.since.error = error;
                }
            }
            Event::Step(span, operand) => self.step(span, operand),
            Event::Coerced { from, to } => {
                let coercion = Coercion { from: from.clone(), to: to.clone() };
                // One more than is told shows that there are more, and a failure matters most.
                let spare = if to.ok().is_err() { 3 } else { 1 };
                let known = &mut frame.since.coercions;
                if known.len() < MOST_COERCIONS + spare && !known.contains(&coercion) {
                    known.push(coercion);
                }
            }
            Event::Matched(cell) => {
                frame.since.matched.insert((cell.row, cell));
            }
            Event::Chosen(span) => {
                frame.chosen.push(span);
                frame.waiting.push((span, std::mem::take(&mut frame.since.coercions)));
            }
            Event::Intersected(range, cell) if !range.is_cell() => self.intersected(range, cell),
            Event::Intersected(..) | Event::Read(_) => {}
        }
    }

    fn open(&mut self, expr: &Expr, heading: Option<String>) {
        let printer = self.words.workbook.book().printer(self.at, self.words.lang());
        let dates = date_parts(self.words, self.at, expr);
        self.frames.push(Frame::new(Layout::new(expr, printer), dates, heading));
    }

    fn enter(&mut self, expr: &Expr, name: Option<&str>) {
        let has_room = self.frames.len() <= DEEPEST && self.inner_steps < MOST_INNER_STEPS;
        let Some(Frame { since, .. }) = self.frames.last_mut() else { return };
        let is_lambda =
            matches!(&expr.kind, ExprKind::Call(call) if call.signature.name == "LAMBDA");
        since.calls += u64::from(name.is_none() && !is_lambda);
        if has_room && !is_lambda && since.calls <= MOST_CALLS {
            since.shown_calls += u64::from(name.is_none());
            let heading = self.words.inside(name, since.calls);
            self.open(expr, Some(heading));
        } else {
            self.hidden = 1;
        }
    }

    /// The range of the step just told has come down to one cell.
    fn intersected(&mut self, range: Area, cell: Option<Area>) {
        let (words, Some(frame)) = (self.words, self.frames.last_mut()) else { return };
        let (value, sentence) = words.intersected(range, cell.map(Area::first));
        let done = frame.done.values_mut().rfind(|done| done.areas == [range]);
        if let Some(done) = done.filter(|done| done.wants != Wants::Reference) {
            (done.text, done.areas, done.error) = match value {
                Some(value) if !value.is_blank() => {
                    (words.value(&value), cell.into_iter().collect(), value.ok().err())
                }
                _ => (words.place(cell.unwrap_or(range)), cell.into_iter().collect(), None),
            };
        }
        if let Some(step) = self.steps.last_mut() {
            step.notes.push(Note::Sentence(sentence));
            step.matched.extend(cell.map(|cell| words.workbook.address_of(cell.first())));
        }
    }

    fn step(&mut self, span: Span, operand: &Operand) {
        let Some(mut frame) = self.frames.pop() else { return };
        match frame.layout.parts.get(&span).cloned() {
            None | Some(Part { role: Role::Constant, .. }) => {}
            Some(Part { role: Role::Brackets, place, .. }) => {
                let inner = frame.done.get(&(place.start + 1));
                if inner.is_some_and(|done| done.end + 1 == place.end && done.areas.len() < 2)
                    && let Some(done) = frame.done.remove(&(place.start + 1))
                {
                    frame.replace(place.start, Done { end: place.end, ..done });
                }
            }
            Some(_) if matches!(operand, Operand::Lambda(_) | Operand::Omitted) => {}
            Some(part) => self.tell(&mut frame, span, &part, operand),
        }
        self.frames.push(frame);
    }

    fn tell(&mut self, frame: &mut Frame, span: Span, part: &Part, operand: &Operand) {
        let (words, depth, place) = (self.words, self.frames.len(), part.place.clone());
        let (marked, areas) = (frame.text(place.clone()), operand.areas().unwrap_or(&[]));
        let mut since = std::mem::take(&mut frame.since);
        let is_inside = |arg: Span| arg != span && is_within(arg, span);
        let waiting = frame.waiting.extract_if(.., |waiting| is_inside(waiting.0));
        since.coercions.splice(..0, waiting.flat_map(|waiting| waiting.1));

        let inner: Vec<_> = frame.done.range(place.clone()).map(|done| done.1).collect();
        let inputs: Vec<_> = inner.iter().flat_map(|done| &done.areas).copied().collect();
        let call = if let Role::Call(call) = &part.role { Some(call) } else { None };
        let function = call.map(|call| call.signature.name_in(words.lang()));
        let matched: Vec<_> = since.matched.iter().map(|matched| matched.1).take(1000).collect();
        let mut sentences = self.about_coercions(&since, function);
        if let Some(call) = call {
            sentences.extend(self.about_choice(frame, call, operand));
            sentences.extend(self.about_matches(call, &matched, since.matched.len(), operand));
        }
        let has_unseen_calls = since.calls > since.shown_calls;
        if has_unseen_calls {
            sentences.push(words.calls_left_out(since.calls, since.shown_calls));
        }
        let mut notes: Vec<_> = sentences.into_iter().map(Note::Sentence).collect();
        let short = function.filter(|_| marked.chars().count() > 40).unwrap_or(&marked);
        let is_date = frame.dates.contains(&span);
        notes.extend(self.outcome(&abridged(short, 50), &part.role, operand, is_date));

        let is_empty = |area: Area| area.is_cell() && words.held(area.first()) == Some(&BLANK);
        if depth == 0
            && place.len() == frame.layout.text.len()
            && operand.area().is_some_and(is_empty)
        {
            notes.push(Note::Sentence(words.empty_result()));
        }

        let (error, holder) = self.error_in(operand);
        let inherited =
            inner.iter().map(|done| done.error).chain([since.error]).any(|e| e == error);
        notes.extend(error.and_then(|error| match (holder, &part.role) {
            (Some(holder), _) => self.follow(holder, error).map(Note::Sentence),
            (_, Role::Name) if error != ErrorValue::Name => None,
            _ if inherited || has_unseen_calls || marked.contains(error.name(words.lang())) => None,
            _ => Some(Note::Sentence(words.born_here(error))),
        }));

        let after = frame.text(place.end..frame.layout.text.len());
        let before = format!("={}", frame.text(0..place.start));
        self.inner_steps += usize::from(depth > 0);
        self.steps.push(Step {
            number: self.steps.len() + 1,
            depth,
            heading: frame.heading.take(),
            formula: [&before, &marked, &after].map(|text| abridged(text, 600)),
            notes,
            slips: if depth == 0 { take_within(&mut self.slips, span) } else { Vec::new() },
            used: areas
                .iter()
                .chain(&inputs)
                .take(50)
                .map(|&area| words.workbook.address_of(area))
                .collect(),
            matched: matched.into_iter().map(|cell| words.workbook.address_of(cell)).collect(),
        });
        let text = self.stand_in(part, operand, is_date).unwrap_or(marked);
        frame.replace(
            place.start,
            Done { end: place.end, text, areas: areas.into(), error, wants: part.wants },
        );
    }

    /// What to write from now on in place of a part, if not the part itself.
    fn stand_in(&self, part: &Part, operand: &Operand, is_date: bool) -> Option<String> {
        let words = self.words;
        let area = match operand {
            Operand::Range(area) => area,
            Operand::One(value) if is_date => return Some(words.date_formula(value)),
            _ => return words.operand(operand),
        };
        let fits = |value: &&Scalar| match part.wants {
            Wants::Value => !value.is_blank(),
            Wants::Number => value.as_number().is_some(),
            Wants::Reference => false,
        };
        match words.held(area.first()).filter(|_| area.is_cell()).filter(fits) {
            Some(value) if words.date_in(area.first()).is_some() => Some(words.date_formula(value)),
            Some(value) => Some(words.value(value)),
            None if matches!(part.role, Role::Reference | Role::Name) => None,
            None => Some(words.place(*area)),
        }
    }

    /// Says what a part has come to.
    fn outcome(&self, part: &str, role: &Role, operand: &Operand, is_date: bool) -> Vec<Note> {
        let (words, lang) = (self.words, self.words.lang());
        let verb = match (role, operand) {
            (Role::Name | Role::Reference, Operand::Range(_) | Operand::Union(_)) => {
                lang.pick("stands for", "indica")
            }
            (Role::Name, _) => lang.pick("is", "vale"),
            _ => lang.pick("gives", "dà"),
        };
        let (sentences, table) = match (role, operand) {
            (Role::Reference, Operand::Range(area)) => words.holds(part, *area),
            (_, Operand::Range(area)) => {
                let kind = match area.is_cell() {
                    true => lang.pick("the cell", "la cella"),
                    false => lang.pick("the range", "l'intervallo"),
                };
                let (place, which) = (words.place(*area), lang.pick("which", "che"));
                words.holds(&format!("{part} {verb} {kind} {place}, {which}"), *area)
            }
            (_, Operand::Array(array)) => {
                let (values, table) =
                    words.values(operand.size(), |r, c| words.value(array.get(r, c)));
                (format!("{part} {verb} {values}"), table)
            }
            (_, Operand::One(value)) => {
                let date = words.described_date(value).filter(|_| is_date);
                (format!("{part} {verb} {}.", date.unwrap_or_else(|| words.described(value))), None)
            }
            _ => (format!("{part} {verb} {}.", words.ranges(operand)), None),
        };
        [Note::Sentence(sentences)].into_iter().chain(table.map(Note::Table)).collect()
    }

    fn about_coercions(&self, since: &Since, function: Option<&str>) -> Vec<String> {
        let mut sentences = Vec::new();
        for (index, Coercion { from, to }) in since.coercions.iter().enumerate() {
            if index < MOST_COERCIONS || to.ok().is_err() {
                sentences.push(self.words.coerced(from, to, function));
            }
        }
        if since.coercions.len() > MOST_COERCIONS {
            sentences.push(self.words.more_coercions());
        }
        sentences
    }

    /// The branch that a choice did not take.
    fn about_choice(&self, frame: &Frame, call: &Call, result: &Operand) -> Option<String> {
        if call.signature.returns != Returns::Choice {
            return None;
        }
        let (words, name, unused) = (self.words, call.signature.name, frame.unused(call));
        let failed = matches!(result, Operand::One(Scalar::Error(_)));
        match &unused[..] {
            [] => None,
            [(index, branch)] if name == "IF" && (call.args.len() == 3 || !failed) => {
                Some(words.branch_not_taken(*index == 2, branch))
            }
            _ => Some(words.not_needed(unused.into_iter().map(|arg| arg.1))),
        }
    }

    fn about_matches(
        &self,
        call: &Call,
        cells: &[Cell],
        count: usize,
        result: &Operand,
    ) -> Option<String> {
        let name = call.signature.name;
        let kind = name.strip_suffix("IF").or_else(|| name.strip_suffix("IFS"));
        let counts = kind == Some("COUNT") || name == "COUNTBLANK";
        let has_criteria = counts || matches!(kind, Some("SUM" | "AVERAGE" | "MIN" | "MAX"));
        // Empty cells past the last filled one are counted without being visited.
        let empty = match result {
            Operand::One(Scalar::Number(all)) if counts => (*all as usize).saturating_sub(count),
            Operand::One(Scalar::Error(error)) if count == 0 && *error != ErrorValue::Div0 => {
                return None;
            }
            _ => 0,
        };
        (has_criteria || count > 0).then(|| self.words.matches(cells, count, empty))
    }

    /// The first error among an operand's values, and the cell that holds it.
    fn error_in(&self, operand: &Operand) -> (Option<ErrorValue>, Option<Cell>) {
        let (book, error) = (self.words.workbook.book(), |value: &Scalar| value.ok().err());
        match operand {
            Operand::One(value) => (error(value), None),
            Operand::Array(array) => (array.stored().iter().find_map(error), None),
            _ => {
                let mut areas = operand.areas().unwrap_or(&[]).iter();
                let cell = areas.find_map(|area| find(book, *area, |value| value.ok().is_err()));
                (cell.and_then(|cell| error(book.value(cell))), cell)
            }
        }
    }

    fn follow(&mut self, holder: Cell, error: ErrorValue) -> Option<String> {
        if self.followed.contains(&holder) || self.followed.len() == MOST_ORIGINS {
            return None;
        }
        self.followed.push(holder);
        Some(self.words.born_in(holder, origin(&self.words.workbook.engine, holder, error), error))
    }
}
