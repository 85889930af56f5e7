//! Random formulas and workbooks.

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

/// A sheet as a list of edits. Each formula reads only columns to its left, or its own above or
/// below it, so there is no cycle.
pub struct Model {
    pub rows: usize,
    pub edits: Vec<(String, String)>,
}

const COLUMNS: usize = 9;

impl Model {
    pub fn new(dice: &mut Dice, rows: usize) -> Self {
        let mut model = Self { rows, edits: Vec::new() };
        // A column in order, such as dates.
        model.edits.push((format!("L1:L{rows}"), "=INT(ROW(M1)/3)".into()));
        for col in 0..COLUMNS {
            let name = column_name(col as u16);
            if col < 3 {
                let cells = (1..=rows).map(|row| (format!("{name}{row}"), typed(dice, col)));
                model.edits.extend(cells);
            } else {
                model
                    .edits
                    .push((format!("{name}2:{name}{rows}"), model.filled_down(dice, col, 2)));
            }
        }
        model
    }

    pub fn edit(&self, dice: &mut Dice) -> (String, String) {
        let (col, row) = (dice.below(COLUMNS + 2), 2 + dice.below(self.rows - 1));
        let (name, n) = (column_name(col as u16), self.rows);
        match dice.below(3) {
            // The last two columns hold a spill, what may be in its way, and what reads it.
            0 if col == COLUMNS => {
                (format!("{name}1"), format!("=INDEX(B:B,1):INDEX(B:B,1+MOD(COUNT(A1:A{row}),9))"))
            }
            _ if col == COLUMNS => {
                (format!("{name}{}", 2 + row % 12), dice.pick(&["", "", "5"]).into())
            }
            _ if col > COLUMNS => {
                (format!("{name}{row}"), format!("=SUM({0}2:{0}{n})", column_name(COLUMNS as u16)))
            }
            0 if col > 2 => (
                format!("{name}{row}:{name}{}", row + dice.below(n - row + 1)),
                self.filled_down(dice, col, row),
            ),
            _ => (format!("{name}{row}"), typed(dice, col % 3)),
        }
    }

    fn filled_down(&self, dice: &mut Dice, col: usize, row: usize) -> String {
        let own = if col.is_multiple_of(2) {
            "SUM({O}$1:{O}{p})/9+{X}{r}"
        } else {
            "N({O}{q})/2+N({X}{r})"
        };
        let formula = dice.pick(&[
            own,
            "SUM({X}$1:{X}{r})",
            "SUM({X}{r}:{X}${n})+MAX({Y}{r}:{Y}${n})",
            "AVERAGE({X}:{X})+MIN({Y}$1:{Y}{r})+COUNTA($A$1:{Y}{r})",
            "COUNTIF({X}$1:{X}{r},{Y}{r})",
            "COUNTIF({X}{r}:{X}${n},\">\"&{Y}{r})+COUNTIF({X}:{X},\"<=\"&{Y}{r})",
            "COUNTIF($A$1:$C${n},{Y}{r})+COUNTIF({X}:{X},\"<>\"&{Y}{r})",
            "SUMIF({X}$1:{X}{r},{X}{r},{Y}$1:{Y}{r})",
            "SUMIF({X}:{X},\"<\"&{X}{r},{Y}$1)",
            "SUMIFS({Y}:{Y},A:A,A{r},{X}:{X},\">=\"&{X}{r})",
            "COUNTIFS(A$1:A{r},A{r},{X}$1:{X}{r},\"k*\")+MAXIFS({Y}:{Y},{X}:{X},{X}{r})",
            "IFERROR(VLOOKUP({Y}{r},$A$1:$C${n},2,FALSE),-1)",
            "IFERROR(MATCH({Y}{r},{X}{r}:{X}${n},0),0)+IFERROR(XMATCH({Y}{r},{X}:{X},-1,-1),0)",
            "IFERROR(RANK({X}{r},{X}$1:{X}${n})+LARGE({Y}$1:{Y}${n},3),0)",
            "IF({X}{r}>4,{Y}{p},OFFSET({Y}{r},1,0))",
            "SUMIFS({Y}:{Y},{X}:{X},\">\"&{X}{r},{X}:{X},\"<=\"&{X}{q})+SUMIF(B:B,\">=\"&B{r},{Y}:{Y})",
            "SUMIFS({Y}$1:{Y}${n},$L$1:$L${n},\"<=\"&L{r})+COUNTIFS(L:L,\">\"&B{r},A:A,A{r})",
            "IFERROR(MODE($A$1:$C${n})+SKEW({X}:{X}),0)+ROWS(UNIQUE({Y}:{Y}))",
            "RANDBETWEEN(1,9)+RAND()",
            "{X}{r}&{Y}{q}",
        ]);
        let name = |col: usize| column_name(col as u16);
        let names =
            [("{X}", name(dice.below(col))), ("{Y}", name(dice.below(col))), ("{O}", name(col))];
        let rows = [("{r}", row), ("{p}", row - 1), ("{q}", row + 1), ("{n}", self.rows)];
        let holes = names.into_iter().chain(rows.map(|(hole, row)| (hole, row.to_string())));
        holes.fold(format!("={formula}"), |formula, (hole, text)| formula.replace(hole, &text))
    }

    pub fn build(&self, options: Options) -> Workbook {
        let mut book = Workbook::new_with(&options.seed(7));
        self.edits.iter().for_each(|(reference, typed)| book.enter(reference, typed).unwrap());
        book
    }

    pub fn everything(&self) -> String {
        format!("A1:{}{}", column_name(COLUMNS as u16 + 1), self.rows + 1)
    }
}

/// Keys of mixed types, whole numbers, or fractions whose sum depends on its order.
fn typed(dice: &mut Dice, kind: usize) -> String {
    match kind {
        0 => dice.pick(&["1", "2", "3", "'3", "k1", "K1", "k2", "é", "É", "TRUE", "", "'"]).into(),
        1 => dice.below(40).to_string(),
        _ => (dice.below(1000) as f64 / 7.0).to_string(),
    }
}
