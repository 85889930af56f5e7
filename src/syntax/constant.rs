//! The parts of a formula that are values: numbers, texts, booleans, errors and arrays of them.

use super::parse::{Attempt, Parser};
use super::token::{self, MINUS};
use crate::value::{Array, Lang, Scalar, message, typed};

impl Parser<'_> {
    pub fn constant(&mut self) -> Attempt<Scalar> {
        let (lang, start) = (self.source.lang, self.place());
        if let Some(n) = self.take(|i| token::number(i, lang)) {
            // Excel keeps 15 digits of what is typed.
            let digits = &self.text[start as usize..self.place() as usize];
            let is_cut = self.source.typed && digits.len() > 15;
            let n = if is_cut { typed::amount(digits, lang).unwrap_or(n) } else { n };
            return if n.is_finite() {
                Ok(n.into())
            } else {
                self.fault(start, message!("the number is too large", "il numero è troppo grande"))
            };
        }
        if self.rest.starts_with(token::is_quote) {
            if let Some(text) = self.take(token::string) {
                return Ok(text.into());
            }
            self.rest = "";
            let cause = message!(
                "the text has no closing quote",
                "al testo mancano le virgolette di chiusura"
            );
            return self.fault(start, cause);
        }
        let letters = self.rest.find(|c: char| !c.is_alphabetic()).unwrap_or(self.rest.len());
        if let Some(boolean) = lang.read_bool(&self.rest[..letters]) {
            self.rest = &self.rest[letters..];
            return Ok(boolean.into());
        }
        match self.take(|i| token::error(i, lang)) {
            Some(error) => Ok(error.into()),
            None => self.expected(message!("a value", "un valore")),
        }
    }

    /// An array constant, whose `{` has been passed.
    pub fn array(&mut self) -> Attempt<Array> {
        let (start, mut values, mut cols) = (self.place() - 1, Vec::new(), None);
        let (lang, mut has_backslash) = (self.source.lang, false);
        for row in 1.. {
            loop {
                let negative = MINUS.chars().any(|c| self.eat(c)) || self.eat('+') && self.eat('-');
                self.skip_spaces();
                values.push(match self.constant()? {
                    Scalar::Number(n) if negative => (-n).into(),
                    _ if negative => {
                        let cause = message!(
                            "only a number can have a sign",
                            "solo un numero può avere il segno"
                        );
                        return self.fault(start, cause);
                    }
                    value => value,
                });
                // Italian editions differ. A point separates columns, unless a backslash does.
                if self.eat(lang.pick(',', '\\')) {
                    has_backslash = lang == Lang::It;
                } else if !(lang == Lang::It && !has_backslash && self.eat('.')) {
                    break;
                }
            }
            if values.len() != row * *cols.get_or_insert(values.len()) {
                let cause = message!(
                    "the rows of an array must be equally long",
                    "le righe di una matrice devono avere la stessa lunghezza"
                );
                return self.fault(start, cause);
            } else if self.eat('}') {
                break;
            } else if !(self.eat(';') || has_backslash && self.eat('.')) {
                return self.expected("`}`".into());
            }
        }
        Ok(Array::new(cols.unwrap_or(1), values))
    }
}
