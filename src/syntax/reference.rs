//! The parts of a formula that name something: cells, sheets, names and functions.

use super::parse::{Attempt, Parser};
use super::{
    Advice, Call, Expr, ExprKind, Name, Ref, SheetId, Sheets, Signature, SyntaxError, Unary,
    Unreadable, token,
};
use crate::value::{ErrorValue, Lang, message, text};

/// A name without the prefixes that files put before newer functions and parameters.
pub fn bare(name: &str) -> &str {
    let prefixes = ["_xlfn.", "_xlws.", "_xlpm.", "_xlop.", "_xleta."];
    if name.starts_with('_') {
        for prefix in prefixes {
            if name.get(..prefix.len()).is_some_and(|start| start.eq_ignore_ascii_case(prefix)) {
                return bare(&name[prefix.len()..]);
            }
        }
    }
    name
}

impl Parser<'_> {
    /// A reference, a name or a call. `None` if what comes next can only be a constant.
    pub fn named(&mut self) -> Attempt<Option<ExprKind>> {
        let (start, bytes) = (self.place(), self.rest.as_bytes());
        // Most calls and numbers show what they are by the character after their first word.
        let length = bytes.iter().take_while(|b| b.is_ascii_alphanumeric() || **b == b'.').count();
        match (bytes.first(), bytes.get(length).unwrap_or(&b')')) {
            (Some(b'A'..=b'Z'), b'(') => return self.word(start, None),
            // After the digits comes one of `)*+,-/`, so they are no row as in `1:2`.
            (Some(b'0'..=b'9'), b')'..=b'/') | (Some(b'"'), _) => return Ok(None),
            _ => {}
        }
        if let Some(kind) = self.cells(start, Sheets::Own) {
            return Ok(Some(kind));
        }
        // `#REF!A1` is what is left of a reference to a sheet that was deleted.
        let deleted = self.rest.strip_prefix(ErrorValue::Ref.name(self.source.lang));
        if let Some((rest, _)) =
            deleted.and_then(|r| token::reference(r, self.source.at, false).ok())
        {
            self.rest = rest;
            return Ok(Some(ExprKind::Value(ErrorValue::Ref.into())));
        }
        let Some(sheet) = self.take(token::sheet) else { return self.word(start, None) };
        let sheets = self.sheets(start, &sheet)?;
        let lang = self.source.lang;
        let kind = match (self.cells(start, sheets), sheets) {
            (Some(kind), _) => Some(kind),
            (None, _) if self.rest.starts_with('#') => {
                self.take(|i| token::error(i, lang)).map(|error| ExprKind::Value(error.into()))
            }
            (None, Sheets::One(sheet)) => self.word(start, Some(sheet))?,
            (None, _) => self.word(start, None)?,
        };
        if kind.is_none() {
            return self.expected(message!("a cell or a name", "una cella o un nome"));
        }
        Ok(kind)
    }

    fn sheets(&self, start: u32, name: &str) -> Attempt<Sheets> {
        let find = |name| self.source.resolver.sheet(name);
        let span =
            || name.split_once(':').and_then(|(a, b)| Some(Sheets::Span(find(a)?, find(b)?)));
        match find(name).map(Sheets::One).or_else(span) {
            Some(sheets) => Ok(sheets),
            None if name.is_empty() || name == "[0]" => Ok(Sheets::Own),
            None if name.contains('[') => {
                let Unreadable { cause, other_file } = Unreadable::in_another_file(name);
                Err(Box::new(SyntaxError { other_file, ..self.error(start, cause) }))
            }
            None => self.fault(
                start,
                message!("there is no sheet named {name}", "non c'è un foglio di nome {name}"),
            ),
        }
    }

    fn cells(&mut self, start: u32, sheets: Sheets) -> Option<ExprKind> {
        let (at, r1c1) = (self.source.at, self.source.r1c1);
        let (rest, (reference, trim)) = token::reference(self.rest, at, r1c1).ok()?;
        // `LOG10 (100)` is a call, though LOG10 is a cell too.
        let spelling = &self.rest[..self.rest.len() - rest.len()];
        if rest.trim_start().starts_with('(') && self.function(spelling).is_some() {
            return None;
        }
        self.rest = rest;
        let kind = ExprKind::Ref(Ref { sheets, ..reference });
        if trim == 0 { Some(kind) } else { self.trimmed(self.node(start, kind), trim) }
    }

    /// `A1.:.B9` is short for `TRIMRANGE(A1:B9,3,3)`.
    fn trimmed(&self, range: Expr, ends: u8) -> Option<ExprKind> {
        let (id, signature) = self.source.resolver.functions().find("TRIMRANGE", Lang::En)?;
        let ends = self.node(self.place(), ExprKind::Value(f64::from(ends).into()));
        Some(ExprKind::Call(Call { id, signature, args: [range, ends.clone(), ends].into() }))
    }

    fn function(&self, name: &str) -> Option<(u16, &'static Signature)> {
        self.source.resolver.functions().find(name, self.source.lang)
    }

    /// Whatever starts with a word, or a table's column without the table's name. `sheet` is the one
    /// that is written before it.
    fn word(&mut self, start: u32, sheet: Option<SheetId>) -> Attempt<Option<ExprKind>> {
        let spelling = self.take(token::word);
        if self.rest.starts_with('[') {
            return self.table(start, spelling).map(Some);
        }
        let Some(spelling) = spelling else { return Ok(None) };
        let (word, resolver, at) = (bare(spelling), self.source.resolver, self.source.at);
        let called = self.rest.trim_start_matches(token::is_space).starts_with('(');
        let function = self.function(word).filter(|_| sheet.is_none());
        let local = self.locals.iter().rev().position(|name| text::same_name(name, word));
        let shadowed = local.is_some() && spelling.starts_with("_xlpm.");
        if let Some((id, signature)) = function.filter(|_| called && !shadowed) {
            return self.call(start, id, signature).map(Some);
        } else if let Some(depth) = local.filter(|_| sheet.is_none()) {
            return Ok(Some(ExprKind::Local { name: word.into(), depth: depth as u16 }));
        } else if let Some(boolean) = self.source.lang.read_bool(word) {
            return Ok(Some(ExprKind::Value(boolean.into())));
        }
        let id = resolver.name(sheet.unwrap_or(at.sheet), word);
        let name =
            ExprKind::Name(Name { sheet, text: if called { spelling } else { word }.into(), id });
        Ok(Some(match function {
            Some((id, _)) if spelling.starts_with("_xleta.") => ExprKind::Function(id),
            _ if id.is_some() => name,
            _ if called => self.unknown_call(start, word)?.unwrap_or(name),
            _ if resolver.table(Some(word), at).is_some() => self.table(start, Some(word))?,
            Some((id, _)) if self.source.typed && self.is_whole_argument(start) => {
                ExprKind::Function(id)
            }
            _ => name,
        }))
    }

    fn is_whole_argument(&self, start: u32) -> bool {
        let mark = self.source.lang.list_mark();
        let before = self.text[..start as usize].trim_end();
        before.ends_with([mark, '(']) && self.rest.trim_start().starts_with([mark, ')'])
    }

    /// A call of what is no function and no name. Files spell `@`, `#` and the trimming colon so.
    /// `None` for any other in a file, where it is a macro's.
    fn unknown_call(&mut self, start: u32, word: &str) -> Attempt<Option<ExprKind>> {
        let is = |spelling: &str| word.eq_ignore_ascii_case(spelling);
        let trims = [("_TRO_LEADING", 1), ("_TRO_TRAILING", 2), ("_TRO_ALL", 3)];
        let operators = [("SINGLE", Unary::Single), ("ANCHORARRAY", Unary::Spill)];
        if let Some((_, ends)) = trims.into_iter().find(|(spelling, _)| is(spelling)) {
            let range = self.only_argument(start, word)?;
            Ok(self.trimmed(range, ends))
        } else if let Some((_, op)) = operators.into_iter().find(|(spelling, _)| is(spelling)) {
            Ok(Some(ExprKind::Unary(op, Box::new(self.only_argument(start, word)?))))
        } else if self.source.typed {
            let Advice { help, remedy } =
                self.source.resolver.functions().advice(word, self.source.lang);
            let error = self.error(start, super::unknown_function(word).0);
            Err(Box::new(SyntaxError { help, remedy, ..error }))
        } else {
            Ok(None)
        }
    }

    fn only_argument(&mut self, start: u32, word: &str) -> Attempt<Expr> {
        match <[Expr; 1]>::try_from(self.arguments(None)?) {
            Ok([only]) => Ok(only),
            Err(_) => self
                .fault(start, message!("{word} takes one argument", "{word} vuole un argomento")),
        }
    }
}
