//! A formula that is being told, with the values that its parts have come to so far.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use rustc_hash::FxHashSet;

use super::layout::{Layout, Wants};
use crate::syntax::{Area, Call, Cell, ExprKind, Span};
use crate::teach::words::abridged;
use crate::value::{ErrorValue, Scalar};

pub struct Frame {
    pub layout: Layout,
    /// The parts that give a date.
    pub dates: FxHashSet<Span>,
    pub heading: Option<String>,
    /// The outermost parts that have their value, by where they start.
    pub done: BTreeMap<usize, Done>,
    /// The arguments that `IF` and its kin have asked for.
    pub chosen: Vec<Span>,
    /// A test's coercions, which wait for the choice that has this argument to end.
    pub waiting: Vec<(Span, Vec<Coercion>)>,
    pub since: Since,
}

/// A part that has its value.
pub struct Done {
    pub end: usize,
    pub text: String,
    pub areas: Vec<Area>,
    pub error: Option<ErrorValue>,
    pub wants: Wants,
}

#[derive(PartialEq)]
pub struct Coercion {
    pub from: Scalar,
    pub to: Scalar,
}

/// What has happened since the last step.
#[derive(Default)]
pub struct Since {
    pub coercions: Vec<Coercion>,
    /// Each cell after its row, so that they sort as a sheet is read.
    pub matched: BTreeSet<(u32, Cell)>,
    /// How often a `LAMBDA` has been called.
    pub calls: u64,
    pub shown_calls: u64,
    /// What the last name or `LAMBDA` came to.
    pub error: Option<ErrorValue>,
}

impl Frame {
    pub fn new(layout: Layout, dates: FxHashSet<Span>, heading: Option<String>) -> Self {
        let (done, chosen, waiting, since) = Default::default();
        Self { layout, dates, heading, done, chosen, waiting, since }
    }

    /// A stretch of the formula, with the values found so far in place of their parts.
    pub fn text(&self, place: Range<usize>) -> String {
        let (mut text, mut from) = (String::new(), place.start);
        for (&start, done) in self.done.range(place.clone()).filter(|d| d.1.end <= place.end) {
            text.extend([&self.layout.text[from..start], &done.text]);
            from = done.end;
        }
        text + &self.layout.text[from..place.end]
    }

    /// Puts `done` in place of a part. `2-(-1)` and `(-1)^2` need their brackets.
    pub fn replace(&mut self, start: usize, mut done: Done) {
        let text = &self.layout.text;
        let bound = text[..start].ends_with(['+', '-']) || text[done.end..].starts_with('^');
        if bound && done.text.starts_with('-') {
            done.text = format!("({})", done.text);
        }
        self.done.extract_if(start..done.end, |_, _| true).for_each(drop);
        self.done.insert(start, done);
    }

    /// The arguments that a choice did without, each with its place among them.
    pub fn unused(&self, call: &Call) -> Vec<(usize, String)> {
        let args = call.args.iter().enumerate().skip(1);
        args.filter(|(_, arg)| !self.chosen.contains(&arg.span) && arg.kind != ExprKind::Omitted)
            .filter_map(|(index, arg)| Some((index, self.layout.parts.get(&arg.span)?)))
            .map(|(index, part)| (index, abridged(&self.layout.text[part.place.clone()], 50)))
            .collect()
    }
}
