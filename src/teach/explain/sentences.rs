//! The remarks of an explanation, in English and in Italian.

use crate::syntax::{Area, Cell};
use crate::teach::words::{Words, abridged};
use crate::value::{ErrorValue, Scalar};

/// One of two format strings, by the language.
macro_rules! say {
    ($words:expr, $english:literal, $italian:literal) => {
        $words.lang().pick(format!($english), format!($italian))
    };
}

impl Words<'_> {
    /// `function` is `None` for an operator.
    pub(super) fn coerced(self, from: &Scalar, to: &Scalar, function: Option<&str>) -> String {
        let noun = |value: &Scalar| match (value, self.described(value)) {
            (Scalar::Number(_), number) => say!(self, "the number {number}", "il numero {number}"),
            (_, described) => described,
        };
        let (mut from, failed, to) = (noun(from), to.ok().is_err(), noun(to));
        if let Some(initial) = from.get_mut(..1) {
            initial.make_ascii_uppercase();
        }
        match function {
            _ if !failed => say!(self, "{from} became {to}.", "{from} diventa {to}."),
            None => {
                say!(self, "{from} cannot become a number.", "{from} non può diventare un numero.")
            }
            Some(name) => say!(
                self,
                "{from} is not the kind of value that {name} needs.",
                "{from} non è il tipo di valore che serve a {name}."
            ),
        }
    }

    pub(super) fn more_coercions(self) -> String {
        say!(self, "More values changed in this way.", "Altri valori cambiano allo stesso modo.")
    }

    pub(super) fn empty_result(self) -> String {
        say!(
            self,
            "As a result, an empty cell counts as 0.",
            "Come risultato, una cella vuota vale 0."
        )
    }

    pub(super) fn branch_not_taken(self, test: bool, branch: &str) -> String {
        let test = self.lang().bool_name(test);
        say!(
            self,
            "The test is {test}, so this branch is not taken: {branch}",
            "Il test dà {test}, quindi questo ramo non viene usato: {branch}"
        )
    }

    pub(super) fn not_needed(self, parts: impl Iterator<Item = String>) -> String {
        let parts = self.list(parts);
        say!(self, "Not needed, so not calculated: {parts}", "Non serve calcolare: {parts}")
    }

    /// `cells` are the first of `count`. Beside them, so many `empty` ones match.
    pub(super) fn matches(self, cells: &[Cell], count: usize, empty: usize) -> String {
        let mut items: Vec<_> = cells.iter().take(20).map(|&cell| self.place(cell)).collect();
        if count > items.len() {
            items.push("…".into());
        }
        match empty {
            0 => {}
            1 => items.push(say!(self, "an empty one", "una vuota")),
            _ => items.push(say!(self, "{empty} empty ones", "{empty} vuote")),
        }
        let list = items.join(", ");
        let list = if list.ends_with('…') { list } else { list + "." };
        match count + empty {
            0 => say!(self, "No cell matches.", "Nessuna cella corrisponde."),
            1 => say!(self, "1 cell matches: {list}", "1 cella corrisponde: {list}"),
            all => say!(self, "{all} cells match: {list}", "{all} celle corrispondono: {list}"),
        }
    }

    /// The value that a range comes down to, and why.
    pub(super) fn intersected(self, range: Area, cell: Option<Cell>) -> (Option<Scalar>, String) {
        let (value, range) = (cell.and_then(|cell| self.held(cell)), self.place(range));
        let sentence = match cell.map(|cell| self.place(cell)) {
            Some(cell) => say!(
                self,
                "Only one value is taken here: that of {cell}, which is in line with the formula's cell (implicit intersection).",
                "Qui si prende un solo valore: quello di {cell}, allineata con la cella della formula (intersezione implicita)."
            ),
            None => say!(
                self,
                "Only one value is taken here, but no cell of {range} is in line with the formula's cell (implicit intersection).",
                "Qui si prende un solo valore, ma nessuna cella di {range} è allineata con la cella della formula (intersezione implicita)."
            ),
        };
        (value.cloned(), sentence)
    }

    /// Heads the steps of a defined name, or of a `LAMBDA` that is called for the `call`th time.
    pub(super) fn inside(self, name: Option<&str>, call: u64) -> String {
        match name.map(|name| abridged(name, 60)) {
            Some(name) => say!(self, "Inside the name {name}:", "Dentro il nome {name}:"),
            None if call < 2 => say!(self, "Inside the LAMBDA:", "Dentro la LAMBDA:"),
            None => say!(self, "Inside the LAMBDA again:", "Di nuovo dentro la LAMBDA:"),
        }
    }

    pub(super) fn calls_left_out(self, calls: u64, shown: u64) -> String {
        match (calls, shown) {
            (1, _) => say!(
                self,
                "The steps inside this LAMBDA are left out.",
                "I passi dentro questa LAMBDA sono omessi."
            ),
            (_, 0) => say!(
                self,
                "The LAMBDA ran {calls} times; its steps are left out.",
                "La LAMBDA è stata usata {calls} volte; i suoi passi sono omessi."
            ),
            _ => say!(
                self,
                "The LAMBDA ran {calls} times in all; the other times are left out.",
                "La LAMBDA è stata usata {calls} volte in tutto; le altre volte sono omesse."
            ),
        }
    }

    pub(super) fn steps_left_out(self, first: usize, last: usize) -> String {
        say!(
            self,
            "… steps {first} to {last} are left out …",
            "… passi da {first} a {last} omessi …"
        )
    }

    pub(super) fn born_here(self, error: ErrorValue) -> String {
        let meaning = self.meaning(error);
        say!(self, "The error starts here. {meaning}", "L'errore nasce qui. {meaning}")
    }

    pub(super) fn born_in(self, holder: Cell, origin: Cell, error: ErrorValue) -> String {
        let (book, meaning) = (self.workbook.book(), self.meaning(error));
        let formula = book.formula(book.anchor(origin), self.lang());
        let formula =
            formula.map(|text| format!(" (={})", abridged(&text, 60))).unwrap_or_default();
        let (same, holder, origin) = (holder == origin, self.place(holder), self.place(origin));
        if same {
            return say!(
                self,
                "The error starts in {origin}{formula}. {meaning}",
                "L'errore nasce in {origin}{formula}. {meaning}"
            );
        }
        say!(
            self,
            "The error in {holder} starts in {origin}{formula}. {meaning}",
            "L'errore di {holder} nasce in {origin}{formula}. {meaning}"
        )
    }

    pub(super) fn meaning(self, error: ErrorValue) -> String {
        let (english, italian) = match error {
            ErrorValue::Null => {
                ("two ranges have no cell in common", "due intervalli non hanno celle in comune")
            }
            ErrorValue::Div0 => ("something was divided by zero", "c'è una divisione per zero"),
            ErrorValue::Value => {
                ("a value is not of the kind needed", "un valore non è del tipo che serve")
            }
            ErrorValue::Ref => ("a cell is not there", "una cella non esiste"),
            ErrorValue::Name => (
                "a name is unknown: it is misspelt, or it is a text that needs quotes",
                "un nome è sconosciuto: è scritto male, o è un testo che va tra virgolette",
            ),
            ErrorValue::Num => (
                "a number is too large or not allowed",
                "un numero è troppo grande o non è ammesso",
            ),
            ErrorValue::NA => ("a value was not found", "un valore non è stato trovato"),
            ErrorValue::Spill => (
                "the cells that the result needs are not free",
                "le celle che servono al risultato non sono libere",
            ),
            ErrorValue::Calc => ("there is no value to show", "non c'è nessun valore da mostrare"),
            _ => ("data from outside is missing", "mancano dei dati esterni"),
        };
        let name = error.name(self.lang());
        say!(self, "{name} means that {english}.", "{name} vuol dire che {italian}.")
    }
}
