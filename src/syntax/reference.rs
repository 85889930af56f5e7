//! The parts of a formula that name something: cells, sheets, tables, names and functions.

use super::parse::{Attempt, Parser};
use super::{
    Advice, Area, Call, Expr, ExprKind, Name, Sheets, SyntaxError, Table, TableRef, Unary,
    Unreadable, token,
};
use crate::value::{ErrorValue, message, suggest, text};

/// A name without the prefixes that files put before newer functions and parameters.
pub fn bare(name: &str) -> &str {
    let prefixes = ["_xlfn.", "_xlws.", "_xlpm.", "_xlop.", "_xleta."];
    let starts =
        |prefix: &&str| name.get(..prefix.len()).is_some_and(|s| s.eq_ignore_ascii_case(prefix));
    let prefix = if name.starts_with('_') { prefixes.into_iter().find(starts) } else { None };
    prefix.map_or(name, |prefix| bare(&name[prefix.len()..]))
}

impl Parser<'_> {
    pub(super) fn named(&mut self) -> Attempt<Option<ExprKind>> {
        let (start, bytes) = (self.place(), self.rest.as_bytes());
        // Most calls and numbers show what they are by the character after their first word.
        let length = bytes.iter().take_while(|b| b.is_ascii_alphanumeric() || **b == b'.').count();
        match (bytes.first(), bytes.get(length).unwrap_or(&b')')) {
            (Some(b'A'..=b'Z'), b'(') => return self.word(start, None),
            (Some(b'0'..=b'9'), b')'..=b'/') | (Some(b'"'), _) => return Ok(None),
            _ => {}
        }
        if let Some(kind) = self.cells(start, Sheets::Own) {
            return Ok(Some(kind));
        }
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
        kind.map_or_else(
            || self.expected(message!("a cell or a name", "una cella o un nome")),
            |kind| Ok(Some(kind)),
        )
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
        let kind = ExprKind::Ref(super::Ref { sheets, ..reference });
        if trim == 0 { Some(kind) } else { self.trimmed(self.node(start, kind), trim) }
    }

    /// `A1.:.B9` is short for `TRIMRANGE(A1:B9,3,3)`.
    fn trimmed(&self, range: Expr, ends: u8) -> Option<ExprKind> {
        let (id, signature) =
            self.source.resolver.functions().find("TRIMRANGE", Default::default())?;
        let ends = self.node(self.place(), ExprKind::Value(f64::from(ends).into()));
        Some(ExprKind::Call(Call { id, signature, args: [range, ends.clone(), ends].into() }))
    }

    fn function(&self, name: &str) -> Option<(u16, &'static super::Signature)> {
        self.source.resolver.functions().find(name, self.source.lang)
    }

    fn word(&mut self, start: u32, sheet: Option<u16>) -> Attempt<Option<ExprKind>> {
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

    /// Files spell `@`, `#` and the trimming colon as calls.
    fn unknown_call(&mut self, start: u32, word: &str) -> Attempt<Option<ExprKind>> {
        let spellings = ["_TRO_LEADING", "_TRO_TRAILING", "_TRO_ALL", "SINGLE", "ANCHORARRAY"];
        let Some(which) = spellings.iter().position(|s| s.eq_ignore_ascii_case(word)) else {
            if !self.source.typed {
                return Ok(None);
            }
            let Advice { help, remedy } =
                self.source.resolver.functions().advice(word, self.source.lang);
            let error = self.error(start, super::unknown_function(word).0);
            return Err(Box::new(SyntaxError { help, remedy, ..error }));
        };
        let Ok([inner]) = <[Expr; 1]>::try_from(self.arguments(None)?) else {
            return self
                .fault(start, message!("{word} takes one argument", "{word} vuole un argomento"));
        };
        Ok(match which {
            3 => Some(ExprKind::Unary(Unary::Single, Box::new(inner))),
            4 => Some(ExprKind::Unary(Unary::Spill, Box::new(inner))),
            _ => self.trimmed(inner, which as u8 + 1),
        })
    }

    /// `Sales`, `Sales[Price]`, `[@Price]` or `Sales[[#Totals],[Price]:[Tax]]`.
    fn table(&mut self, start: u32, name: Option<&str>) -> Attempt<ExprKind> {
        let (mut items, mut columns) = (Vec::new(), Vec::new());
        if self.rest.starts_with('[') && self.eat('[') {
            if self.eat('@') {
                items.push(TableRef::THIS_ROW);
            }
            let (list, mark) = (self.eat('['), self.source.lang.list_mark());
            loop {
                let (special, lang) = (self.rest.starts_with('#'), self.source.lang);
                let label = self.take(token::column_label).unwrap_or_default();
                let named =
                    |&(en, it): &(&str, &str)| label.trim().eq_ignore_ascii_case(lang.pick(en, it));
                match TableRef::ITEMS.iter().position(named).filter(|_| special) {
                    Some(item) => items.push(item),
                    None if label.is_empty() => {}
                    None => columns.push(label),
                }
                if !(list && self.eat(']') && (self.eat(mark) || self.eat(':')) && self.eat('[')) {
                    break;
                }
            }
            if !self.eat(']') {
                return self.expected("`]`".into());
            }
        }
        let Some(table) = self.source.resolver.table(name, self.source.at) else {
            let cause = match name {
                Some(name) => {
                    message!("there is no table named {name}", "non c'è una tabella di nome {name}")
                }
                None => message!("there is no table here", "qui non c'è una tabella"),
            };
            return self.fault(start, cause);
        };
        let mut places = Vec::new();
        for column in &columns {
            let find = |name: &str| table.columns.iter().position(|c| text::same_name(c, name));
            match find(column).or_else(|| find(column.trim())).filter(|&c| c < table.area.cols()) {
                Some(place) => places.push(place),
                None => {
                    let name = &table.name;
                    let cause = message!(
                        "{name} has no column {column}",
                        "{name} non ha la colonna {column}"
                    );
                    // A file's formulas are many, and nobody reads advice on them.
                    let known = table.columns.iter().filter(|_| self.source.typed);
                    let help = suggest::did_you_mean(column, known.map(|known| &**known));
                    return Err(Box::new(SyntaxError { help, ..self.error(start, cause) }));
                }
            }
        }
        let area = table_area(table, &items, &places);
        Ok(ExprKind::Table(Box::new(TableRef { table: table.name.clone(), items, columns, area })))
    }
}

fn table_area(table: &Table, items: &[usize], columns: &[usize]) -> Option<Area> {
    let all = table.area.rows();
    let (header, totals) = (usize::from(table.has_header), all - usize::from(table.has_totals));
    let rows = [0..all, 0..header, header..totals, totals..all, header..totals];
    let items = if items.is_empty() { &[2] } else { items };
    let top = items.iter().map(|&item| rows[item].start).min()?;
    let end = items.iter().map(|&item| rows[item].end).max()?;
    let left = columns.iter().copied().min().unwrap_or(0);
    let right = columns.iter().max().map_or(table.area.cols(), |last| last + 1);
    (top < end).then(|| table.area.part(top..end, left..right))
}
