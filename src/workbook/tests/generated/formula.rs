//! Random formulas that are likely to have a value. Calls are made from the functions' declarations,
//! so a new function is covered as soon as it is declared.

use super::idioms;
use super::step::SHEETS;
use crate::functions::FAMILIES;
use crate::syntax::{Cell, Signature, Takes, column_name};
use crate::workbook::tests::generate::{Dice, VALUES};

/// Each may use those before it.
pub const NAMES: [&str; 6] = ["Rate", "Series", "Derived", "Beside", "Change", "Descend"];

/// Which rows the ranges of one call have, as the formula is filled down.
#[derive(Clone, Copy)]
enum Rows {
    All,
    WholeColumn,
    Growing,
    Shrinking,
    Sliding,
    Few,
}

pub struct Writer<'a> {
    dice: &'a mut Dice,
    at: Cell,
    rows: u32,
    /// The first cells of the columns that can be read without a cycle, and of all columns.
    columns: [Vec<Cell>; 2],
    /// One in so many references is to any column.
    wildness: usize,
    /// How many of [`NAMES`] may be used.
    names: usize,
    /// The `LET` and `LAMBDA` names in force.
    locals: Vec<String>,
}

impl<'a> Writer<'a> {
    pub fn new(
        dice: &'a mut Dice,
        at: Cell,
        rows: u32,
        columns: [Vec<Cell>; 2],
        wildness: usize,
    ) -> Self {
        Self { dice, at, rows, columns, wildness, names: NAMES.len(), locals: Vec::new() }
    }

    /// The formula of one of [`NAMES`].
    pub fn definition(mut self, name: usize) -> String {
        self.names = name;
        match NAMES[name] {
            "Rate" if self.dice.below(3) > 0 => format!("{}$3", self.column(true)),
            "Rate" | "Series" => self.range(Rows::All, 2),
            "Derived" => self.call(2),
            "Beside" => format!("{}1&{}", self.column(true), self.value(1)),
            "Change" => self.lambda(1, 1),
            _ => {
                let (end, less) = (self.value(1), "Descend(MIN(SUM(n_),5)-");
                format!("LAMBDA(n_,IF(SUM(n_)<1,{end},{less}1)+{less}2)))")
            }
        }
    }

    pub fn filled_down(mut self) -> String {
        let (own, row) = (column_name(self.at.col), self.at.row + 1);
        let (above, below, rows) = (row.max(2) - 1, row + 1, self.rows);
        match self.dice.below(22) {
            0 => format!("N({own}{above})/2+COUNT({})", self.value(1)),
            1 => format!("N({own}{below})/3+COUNT({})", self.value(1)),
            2 => format!("SUM({own}$1:{own}{above})/{rows}+N({})", self.cell()),
            // A total of its own column, of which it needs only the rows before its own.
            3 if self.rows < 300 => {
                let (keys, key) = (self.column(true), self.cell());
                let letters = keys.rsplit('!').next().unwrap();
                let test = self.dice.pick(&["\"<\"&", "-1+", "\"zz\"&"]);
                let key = if self.dice.below(4) == 0 { key } else { format!("{keys}{row}") };
                format!("1+SUMIFS({own}:{own},{keys}:{letters},{test}{key})/{rows}")
            }
            3..6 => self.value(3),
            6..13 if self.rows < 1000 => self.everyday(idioms::DOWN),
            13..15 if self.rows < 1000 => self.everyday(idioms::MODEL),
            _ => self.call(2),
        }
    }

    /// One of some [`idioms`], with its holes filled.
    pub fn everyday(&mut self, idioms: &[&str]) -> String {
        use Rows::*;
        let rows = self.dice.pick(&[
            All,
            All,
            All,
            WholeColumn,
            Growing,
            Growing,
            Shrinking,
            Shrinking,
            Sliding,
        ]);
        let (mut columns, row) = ([(); 3].map(|()| self.column(true)), self.at.row + 1);
        if self.dice.below(3) > 0 {
            // In a plan of idioms alone, these are any data, the groups and the fractions.
            columns =
                [self.dice.below(6), 1, 2].map(|place| self.name_of(self.columns[0][place], true));
        }
        let [keys, others, values] = columns;
        let patterns = [
            "\"*\"&{key}&\"*\"",
            "LEFT({key},4)&\"*\"",
            "\"?\"&MID({key},2,9)",
            "\"*\"&RIGHT({key},2)",
        ];
        let holes = [
            ("{choice}", self.dice.pick(idioms::CHOICES).into()),
            ("{mask}", self.dice.pick(idioms::MASKS).into()),
            ("{pattern}", self.dice.pick(&patterns).into()),
            ("{keys}", self.range_of(&keys, rows)),
            ("{others}", self.range_of(&others, rows)),
            ("{values}", self.range_of(&values, rows)),
            ("{key}", format!("{keys}{row}")),
            ("{other}", format!("{others}{row}")),
            ("{first}", format!("{others}$1")),
            ("{above}", format!("{}{}", column_name(self.at.col), row.max(2) - 1)),
            ("{input}", format!("{}$1", self.name_of(self.columns[0][0], true))),
            ("{order}", self.dice.pick(&["<", "<=", ">", ">="]).into()),
            ("{span}", self.dice.pick(&["3", "20"]).into()),
            ("{side}", self.dice.pick(&["0", "1", "-1"]).into()),
            ("{direction}", self.dice.pick(&["1", "-1"]).into()),
            ("{flag}", self.dice.pick(&["TRUE", "TRUE", "FALSE"]).into()),
        ];
        let idiom = self.dice.pick(idioms).to_string();
        holes.iter().fold(idiom, |formula, (hole, text)| formula.replace(hole, text))
    }

    /// Two calls that differ in one argument.
    pub fn twins(mut self) -> [String; 2] {
        let (function, rows) =
            (self.function(), self.dice.pick(&[Rows::All, Rows::All, Rows::Few]));
        let mut args = self.arguments(function, rows, 2);
        let first = format!("{}({})", function.name, args.join(","));
        if !args.is_empty() {
            let index = self.dice.below(args.len());
            args[index] = self.argument(function, index, rows, 2);
        }
        let wrap = self.dice.pick(&["", "SUM", "SUM", "CONCAT"]);
        [first, format!("{}({})", function.name, args.join(","))]
            .map(|call| format!("{wrap}({call})"))
    }

    /// An array whose size depends on other cells.
    pub fn spill(mut self) -> String {
        match self.dice.below(8) {
            6 | 7 => {
                // A reader that finds its own way into the strip before, which may hold spills.
                let Cell { sheet, col, .. } =
                    self.dice.pick(&self.columns[0][self.columns[0].len() - 3..]);
                let cell = format!(
                    "{}!{}{}",
                    SHEETS[usize::from(sheet)],
                    column_name(col),
                    2 + self.dice.below(5)
                );
                if self.dice.below(2) == 0 {
                    format!("INDIRECT(\"{cell}\")")
                } else {
                    format!("OFFSET({cell},1,0,2)")
                }
            }
            0 | 1 => {
                format!("SEQUENCE({},{})*{}", self.small(), 1 + self.dice.below(2), self.value(1))
            }
            2 => format!("TAKE({},{})", self.range(Rows::All, 1), self.small()),
            3 => format!("IF({}>9,{},{})", self.cell(), self.range(Rows::Few, 1), self.value(1)),
            4 => self.range(Rows::Few, 2),
            _ => format!("TAKE({},5,2)", self.call(2)),
        }
    }

    /// From 1 to 5, by a cell's value.
    fn small(&mut self) -> String {
        format!("1+MOD(COUNT({0})+LEN({0}),5)", self.cell())
    }

    /// A column's letters, after its sheet.
    fn column(&mut self, fixed: bool) -> String {
        let columns = &self.columns[usize::from(self.dice.below(self.wildness) == 0)];
        // The first columns hold data, on which most functions give a value and not an error.
        let among = self.dice.pick(&[6, columns.len()]);
        let column = self.dice.pick(&columns[..among]);
        self.name_of(column, fixed)
    }

    fn name_of(&self, Cell { sheet, col, .. }: Cell, fixed: bool) -> String {
        let sheet = if sheet == self.at.sheet && self.names == NAMES.len() {
            String::new()
        } else {
            format!("{}!", SHEETS[usize::from(sheet)])
        };
        format!("{sheet}{}{}", if fixed { "$" } else { "" }, column_name(col))
    }

    fn cell(&mut self) -> String {
        let column = self.column(false);
        match self.dice.below(5) {
            0 => format!("{column}${}", 1 + self.dice.below(9)),
            1 => format!("{column}{}", self.at.row + 2),
            _ => format!("{column}{}", self.at.row + 1),
        }
    }

    fn plain_range(&mut self, rows: Rows) -> String {
        let column = self.column(true);
        self.range_of(&column, rows)
    }

    fn range_of(&self, column: &str, rows: Rows) -> String {
        let (row, last) = (self.at.row + 1, self.rows);
        let letters = column.rsplit('!').next().unwrap();
        match rows {
            Rows::All => format!("{column}$1:{letters}${last}"),
            Rows::WholeColumn => format!("{column}:{letters}"),
            Rows::Growing => format!("{column}$1:{letters}{row}"),
            Rows::Shrinking => format!("{column}{row}:{letters}${last}"),
            Rows::Sliding => format!("{column}{row}:{letters}{}", row + 54),
            Rows::Few => format!("{column}$2:{letters}$5"),
        }
    }

    /// A reference or an array.
    fn range(&mut self, rows: Rows, depth: usize) -> String {
        match self.dice.below(if depth == 0 { 1 } else { 36 }) {
            1 => format!("OFFSET({},{}-1,0)", self.plain_range(Rows::Few), self.small()),
            2 => format!("OFFSET({}$1,0,0,{})", self.column(true), self.dice.pick(&[4, self.rows])),
            3 => format!("INDIRECT(\"{}\")", self.plain_range(rows)),
            4 => format!("{}${}#", self.column(true), 1 + self.dice.below(8)),
            5 if self.names > 2 => self.dice.pick(&NAMES[..3]).into(),
            6 => {
                let operator = self.dice.pick(&["*", "+", "=", ">", "&", "/"]);
                format!("({}{operator}{})", self.range(rows, depth - 1), self.value(0))
            }
            7 => format!("({}={})*{}", self.plain_range(rows), self.cell(), self.plain_range(rows)),
            8 => {
                let range = self.plain_range(Rows::All);
                format!("INDEX({range},1):INDEX({range},{})", self.small())
            }
            9 => self.call(depth),
            10 => {
                // A strip of data, all three columns of it.
                let Cell { sheet, col, .. } = self.columns[0][self.dice.pick(&[0, 3])];
                let [left, right] = [col, col + 2].map(column_name);
                format!("{}!${left}$1:${right}${}", SHEETS[usize::from(sheet)], self.rows)
            }
            11 if !self.locals.is_empty() => self.local(),
            _ => self.plain_range(rows),
        }
    }

    fn local(&mut self) -> String {
        self.locals[self.dice.below(self.locals.len())].clone()
    }

    /// What is most often one value.
    fn value(&mut self, depth: usize) -> String {
        let inner = |writer: &mut Self| writer.value(depth - 1);
        match self.dice.below(if depth == 0 { 12 } else { 24 }) {
            0..4 => self.dice.pick(&["0", "1", "1", "2", "3", "-1", "0.5", "9"]).into(),
            4 => self.dice.pick(&VALUES[..VALUES.len()]).into(),
            5 if self.names > 0 => self.dice.pick(&NAMES[..self.names.min(4)]).into(),
            6 | 7 if !self.locals.is_empty() => self.local(),
            12..15 => {
                let operator = self.dice.pick(&["+", "-", "*", "/", "&", "=", "<", ">="]);
                format!("({}{operator}{})", inner(self), inner(self))
            }
            15 => format!("IF({}>9,{},{})", self.cell(), inner(self), inner(self)),
            16 => format!("IFERROR({},{})", inner(self), inner(self)),
            17 => format!("OFFSET({},{},0)", self.cell(), self.small()),
            18 => format!("INDIRECT(\"{}\"&{})", self.column(false), self.small()),
            19 if self.names == NAMES.len() => format!("Change({})", inner(self)),
            20 => {
                let (name, value) = (format!("v_{}", self.locals.len()), self.range(Rows::Few, 1));
                self.locals.push(name.clone());
                let body = inner(self);
                self.locals.pop();
                format!("LET({name},{value},{body})")
            }
            21.. => self.call(depth),
            _ => self.cell(),
        }
    }

    fn criterion(&mut self) -> String {
        match self.dice.below(8) {
            0 => self
                .dice
                .pick(&["\"k*\"", "\"\"", "\"<>\"", "\"=\"", "\"?1\"", "\"<>k1\"", "3"])
                .into(),
            1..4 => self.cell(),
            _ => format!("\"{}\"&{}", self.dice.pick(&["<", "<=", ">", ">=", "<>"]), self.cell()),
        }
    }

    /// A `LAMBDA` of so many parameters, or the bare name of a function.
    fn lambda(&mut self, parameters: usize, depth: usize) -> String {
        if self.names == NAMES.len() && self.dice.below(2) == 0 {
            return self.dice.pick(&["SUM", "AVERAGE", "MAX", "COUNTA", "MEDIAN", "Change"]).into();
        }
        let outer = self.locals.len();
        self.locals.extend((outer..outer + parameters).map(|place| format!("v_{place}")));
        let body = format!("SUM({})+{}", self.local(), self.value(depth));
        format!("LAMBDA({},{body})", self.locals.split_off(outer).join(","))
    }

    /// Each family is as likely as another, and those that take ranges are the likeliest.
    fn function(&mut self) -> &'static Signature {
        let wants_ranges = self.dice.below(4) > 0;
        loop {
            let among = self.dice.pick(&[4, FAMILIES.len(), FAMILIES.len()]);
            let family = self.dice.pick(&FAMILIES[..among]).1;
            let function = &family[self.dice.below(family.len())].signature;
            let takes_range = |takes: &Takes| matches!(takes, Takes::Any | Takes::Array);
            let fits =
                !wants_ranges || function.params.iter().any(|p| p.takes.iter().any(takes_range));
            if fits && !matches!(function.name, "LET" | "LAMBDA") {
                return function;
            }
        }
    }

    fn call(&mut self, depth: usize) -> String {
        use Rows::*;
        let function = self.function();
        let rows = self.dice.pick(&[
            All,
            All,
            All,
            WholeColumn,
            Growing,
            Growing,
            Shrinking,
            Sliding,
            Few,
        ]);
        // Whole columns are more than a function that wants arrays may be given, and the plain
        // interpreter takes too long over thousands of long ranges.
        let wants_array = function.params.iter().any(|param| param.takes == [Takes::Array]);
        let rows = match rows {
            _ if self.rows > 1000 && !matches!(rows, Few) => Sliding,
            WholeColumn if wants_array && self.dice.below(8) > 0 => All,
            rows => rows,
        };
        format!("{}({})", function.name, self.arguments(function, rows, depth).join(","))
    }

    fn arguments(&mut self, function: &Signature, rows: Rows, depth: usize) -> Vec<String> {
        let fewest = (0..).find(|&count| function.accepts(count)).unwrap();
        let any = self.dice.arity(function);
        let count = self.dice.pick(&[fewest, any]);
        (0..count).map(|index| self.argument(function, index, rows, depth)).collect()
    }

    /// A parameter's name tells a criterion or a function from any other value.
    fn argument(&mut self, function: &Signature, index: usize, rows: Rows, depth: usize) -> String {
        let name = function.param(index).unwrap().name;
        match function.takes(index) {
            _ if self.dice.below(40) == 0 => self.range(Rows::Few, depth - 1),
            Takes::One if name.contains("criterion") => self.criterion(),
            Takes::One => self.value(depth - 1),
            _ if name.ends_with("function") => {
                let parameters = self.dice.pick(&[1, 1, 2]);
                self.lambda(parameters, depth - 1)
            }
            Takes::Lazy => self.value(depth - 1),
            _ if self.dice.below(12) == 0 => self.value(depth - 1),
            _ => self.range(rows, depth - 1),
        }
    }
}
