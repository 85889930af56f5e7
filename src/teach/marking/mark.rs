//! What marking finds.

use crate::teach::vary::Case;
use crate::teach::{Scenario, Slip};
use crate::{Address, Lang, Message, Remedy, Value};

/// One workbook's mark in each exercise; `None` for a lesson that it does not hold.
pub type Marks = Vec<Option<Mark>>;

/// What an answer earns.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Mark {
    /// It agrees with the key on every input tried.
    Right,
    /// It is off only because the earlier answers of these names are, and so earns its points.
    FollowsThrough(Vec<String>),
    /// It was not attempted.
    Empty,
    /// It does not agree.
    Wrong(Box<Mistake>),
}

impl Mark {
    /// Whether it earns the answer's points.
    pub fn is_right(&self) -> bool {
        matches!(self, Self::Right | Self::FollowsThrough(_))
    }
}

/// Inputs on which an answer goes wrong.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Mistake {
    /// The inputs, labelled as in the learner's file.
    pub scenario: Scenario,
    /// What the answer gives, if it has a value.
    pub got: Option<Value>,
    /// What the key gives.
    pub expected: Value,
    /// In an answer of several cells, the first that is wrong.
    pub cell: Option<Address>,
    /// What went wrong, where that is more than a wrong value.
    pub cause: Option<Message>,
    /// The option that would help with that cause, if one would.
    pub remedy: Option<Remedy>,
    /// The slips that the answer and its helper cells show on these inputs.
    pub slips: Vec<Slip>,
    /// What the lesson says of this mistake, if it is one of its usual ones.
    pub advice: Option<Message>,
    /// The values and the cause in a line: `gives 3 instead of 4 with A1=2`.
    pub summary: Message,
    /// The trial, so that it can be run again.
    pub(super) case: Case,
    /// What the wrong cell gives and what it should, as the learner would type them.
    pub(super) shown: Option<[Message; 2]>,
}

/// The points of a workbook.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Score {
    /// Those of its right answers.
    pub earned: f64,
    /// Those of all the answers that it holds.
    pub possible: f64,
}

impl Score {
    /// `2.5/4`
    pub fn in_lang(self, lang: Lang) -> String {
        [self.earned, self.possible].map(|points| Value::from(points).in_lang(lang)).join("/")
    }
}
