//! Random formulas of any form, and a workbook to try them in.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

use crate::functions::FUNCTION_TABLE;
use crate::syntax::{Area, Cell, Signature, Table, column_name};
use crate::{Options, Workbook};

pub struct Dice(Xoshiro256PlusPlus);

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    pub fn below(&mut self, end: usize) -> usize {
        (self.0.next_u64() % end as u64) as usize
    }

    pub fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())]
    }

    /// A number of arguments that the function takes.
    pub fn arity(&mut self, function: &Signature) -> usize {
        let counts: Vec<_> =
            (0..function.params.len() + 4).filter(|&count| function.accepts(count)).collect();
        self.pick(&counts)
    }

    /// Any formula in English, for the workbook of [`furnished`].
    pub fn formula(&mut self, depth: usize) -> String {
        let inner = |dice: &mut Self| dice.formula(depth - 1);
        match self.below(if depth == 0 { 3 } else { 12 }) {
            0 => self.pick(VALUES).into(),
            1 => self.reference(),
            2 => self
                .pick(&[
                    "Rate",
                    "Twice(2)",
                    "Sales",
                    "Sales[Price]",
                    "Sales[[#All],[Item]:[Price]]",
                    "Sales[@[a'#b]]",
                    "unknown",
                ])
                .into(),
            3 | 4 => {
                let operator =
                    self.pick(&["+", "-", "*", "/", "^", "&", "=", "<>", "<", "<=", ">", " >= "]);
                format!("{}{operator}{}", inner(self), inner(self))
            }
            5 => format!("{}{}", self.pick(&["-", "+", "--", "@"]), inner(self)),
            6 => format!("({}){}", inner(self), self.pick(&["", "%"])),
            7 => format!(
                "({}{}{})",
                self.reference(),
                self.pick(&[",", " ", " : "]),
                self.reference()
            ),
            8 => {
                format!("LET(x,{},LAMBDA(y,[z],x+y*{})({}))", inner(self), inner(self), inner(self))
            }
            _ => {
                let function = self.pick(&FUNCTION_TABLE.names.signatures);
                if matches!(function.name, "LET" | "LAMBDA") {
                    return inner(self);
                }
                let count = self.arity(function);
                let argument =
                    |_| if count > 1 && self.below(9) == 0 { String::new() } else { inner(self) };
                format!(
                    "{}({})",
                    function.name,
                    (0..count).map(argument).collect::<Vec<_>>().join(",")
                )
            }
        }
    }

    fn reference(&mut self) -> String {
        let col = |dice: &mut Self| {
            format!("{}{}", dice.pick(&["", "$"]), column_name(dice.below(4) as u16))
        };
        let row = |dice: &mut Self| format!("{}{}", dice.pick(&["", "$"]), 1 + dice.below(6));
        let sheet = self.pick(&["", "", "", "Sheet1!", "'It''s Q1'!", "'Sheet1:It''s Q1'!"]);
        match self.below(9) {
            0..4 => format!("{sheet}{}{}", col(self), row(self)),
            4..7 => format!("{sheet}{}{}:{}{}", col(self), row(self), col(self), row(self)),
            7 => format!("{sheet}{}:{}", row(self), row(self)),
            _ => format!("{}{}#", col(self), row(self)),
        }
    }
}

/// Values at the edges of what functions expect.
#[rustfmt::skip]
pub const VALUES: &[&str] = &[
    "0", "1", "2", "3", "4", "12", "-1", "-7.5", "0.5", "0.999999", "1E-300", "1E+15", "9.9E+307", "-9.9E+307", "1E+9",
    "255", "45000", "2958465", "2958466", "0.1234567890123456", "\"\"", "\"a\"", "\"3\"", "\">2\"", "\"*~\"", "\"é😀\"\"\"",
    "\"2024-02-29\"", "\"1+2i\"", "\"A1\"", "\"0.0%\"", "\"m\"", "TRUE", "FALSE", "#N/A", "#DIV/0!", "{1,2,3}",
    "{3;1;2}", "{1,2;3,4}", "{\"a\",TRUE;-0.5,#REF!}", "{0,0}",
];

/// A workbook with values of every type, two sheets, a table and names.
pub fn furnished(options: Options) -> Workbook {
    let mut book = Workbook::new_with(&options.seed(1).now(46053.5));
    book.add_sheet("It's Q1").unwrap();
    book.enter("A1", r#"{"Item","Price","a#b";"a",2,TRUE;"b",-3.5,"7";"a",40,#N/A}"#).unwrap();
    book.enter("D1", "=ROW(A1:A3)").unwrap();
    book.define_name("Rate", "Sheet1!$B$2").unwrap();
    book.define_name("Twice", "LAMBDA(x,x*2)").unwrap();
    let (area, columns) = (
        Area { right: 2, bottom: 3, ..Cell::a1(0).into() },
        ["Item", "Price", "a#b"].map(Into::into).into(),
    );
    book.engine.book.directory.tables.push(Table {
        name: "Sales".into(),
        area,
        has_header: true,
        has_totals: false,
        columns,
    });
    book
}
