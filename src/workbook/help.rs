//! The functions, and the help on each.

use super::formulas::{scratch, translate};
use crate::functions::{FAMILIES, FUNCTION_TABLE, SAMPLE};
use crate::syntax::{ExprKind, Signature, unknown_function};
use crate::value::message;
use crate::{Error, Lang, Result};

/// One of foglio's worksheet functions.
#[derive(Clone, Copy, Debug)]
pub struct FunctionHelp {
    family: &'static str,
    signature: &'static Signature,
}

/// A function at work.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Example {
    /// Without its `=`.
    pub formula: String,
    /// Its value, as a formula spells it.
    pub result: String,
    /// Whether the value has more digits than `result`.
    pub is_rounded: bool,
    /// Whether it reads the cells of [`FunctionHelp::sample`].
    pub reads_sample: bool,
}

impl FunctionHelp {
    /// Every function, family by family.
    pub fn all() -> impl Iterator<Item = Self> {
        FAMILIES.iter().flat_map(|&(family, functions)| {
            functions.iter().map(move |function| Self { family, signature: &function.signature })
        })
    }

    /// The function of this name in `lang`, or else in the other language.
    pub fn find(name: &str, lang: Lang) -> Result<Self> {
        let names = &FUNCTION_TABLE.names;
        let found = [lang, Lang::En, Lang::It].into_iter().find_map(|lang| names.find(name, lang));
        let help =
            found.and_then(|(_, found)| Self::all().find(|f| f.signature.name == found.name));
        help.ok_or_else(|| {
            let (cause, advice) = (unknown_function(name).0, names.advice(name, lang));
            match advice.help {
                Some(help) => Error::argument(message!("{}; {}", "{}; {}", cause, help)),
                None => Error::argument(cause),
            }
        })
    }

    /// What the examples find in the cells from A1 on, as an array constant.
    pub fn sample(lang: Lang) -> String {
        formula_in(SAMPLE, lang)
    }

    /// `SUMIF`
    pub fn name(&self, lang: Lang) -> &'static str {
        self.signature.name_in(lang)
    }

    /// The English heading that it has in the reference, such as `Maths`.
    pub fn family(&self) -> &'static str {
        self.family
    }

    /// `SUMIF(range, criterion, [sum_range])`
    pub fn usage(&self, lang: Lang) -> String {
        self.signature.usage(lang)
    }

    /// What it gives, with code between backticks. It is in English where `lang` has no words.
    pub fn about(&self, lang: Lang) -> &'static str {
        self.signature.about_in(lang)
    }

    /// A formula that calls it, and what that gives.
    pub fn example(&self, lang: Lang) -> Example {
        let (formula, result) = self.signature.example;
        let mut reads_sample = false;
        if let Ok(expr) = scratch().parse(formula) {
            expr.walk(&mut |part| reads_sample |= matches!(part.kind, ExprKind::Ref(_)));
        }
        Example {
            formula: formula_in(formula, lang),
            result: formula_in(result.trim_start_matches('~'), lang),
            is_rounded: result.starts_with('~'),
            reads_sample,
        }
    }
}

fn formula_in(english: &str, lang: Lang) -> String {
    if lang == Lang::En { english.into() } else { translate(english, lang) }
}
