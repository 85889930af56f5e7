//! A tree back into text.

use super::{Cell, Expr, ExprKind, Form, NameResolver, Op, Ref, Sheets, TableRef, Unary};
use super::{column_name, token};
use crate::value::{Array, Lang, Scalar};

#[derive(Clone, Copy)]
pub struct Printer<'a> {
    pub resolver: &'a dyn NameResolver,
    pub lang: Lang,
    pub at: Cell,
    /// Prints the form that a file stores, given the prefix that a function has there.
    pub stored: Option<fn(&str) -> &'static str>,
}

/// A sheet's name as it stands before a `!`.
pub fn quote_sheet(name: &str) -> String {
    let is_plain = |part: &str| {
        let is_cell = |r1c1| token::reference(part, Cell::default(), r1c1).is_ok();
        token::word(part).is_ok_and(|(rest, _)| rest.is_empty())
            && !is_cell(false)
            && !is_cell(true)
    };
    let own_name = name.split_once(']').map_or(name, |(_, sheet)| sheet);
    let plain = own_name.is_empty() || own_name.split(':').all(is_plain);
    if plain { name.into() } else { format!("'{}'", name.replace('\'', "''")) }
}

impl Scalar {
    /// The value as a formula spells it, with as many digits as it takes to read it back.
    pub fn literal(&self, lang: Lang) -> String {
        match self {
            Self::Text(text) => format!("\"{}\"", text.replace('"', "\"\"")),
            Self::Number(n) if self.display(Lang::En).parse() != Ok(*n) => {
                let exact =
                    if (1e-5..1e17).contains(&n.abs()) { n.to_string() } else { format!("{n:E}") };
                exact.replace('.', &lang.decimal_mark().to_string())
            }
            _ => self.display(lang),
        }
    }
}

impl Array {
    /// The array as a formula spells it.
    pub fn literal(&self, lang: Lang) -> String {
        let row = |r| (0..self.cols()).map(|c| self.get(r, c).literal(lang)).collect::<Vec<_>>();
        let rows: Vec<_> = (0..self.rows()).map(|r| row(r).join(lang.pick(",", "\\"))).collect();
        format!("{{{}}}", rows.join(";"))
    }
}

impl Printer<'_> {
    /// The formula, without its `=`.
    pub fn print(&self, expr: &Expr) -> String {
        let prefix = |prefix| if self.stored.is_some() { prefix } else { "" };
        match &expr.kind {
            ExprKind::Value(value) => value.literal(self.lang),
            ExprKind::Array(array) => array.literal(self.lang),
            ExprKind::Omitted | ExprKind::Unreadable(_) => String::new(),
            ExprKind::Ref(reference) => self.reference(reference),
            ExprKind::Table(table) if self.stored.is_some() && !self.resolver.keeps_tables() => {
                table.as_reference().map_or("#REF!".into(), |to| self.reference(&to))
            }
            ExprKind::Table(table) => self.table(table),
            ExprKind::Name(name) => {
                self.sheets(name.sheet.map_or(Sheets::Own, Sheets::One)) + &name.text
            }
            ExprKind::Binder { name, optional: true } if self.stored.is_none() => {
                format!("[{name}]")
            }
            ExprKind::Binder { name, optional: true } => format!("_xlop.{name}"),
            ExprKind::Binder { name, .. } | ExprKind::Local { name, .. } => {
                format!("{}{name}", prefix("_xlpm."))
            }
            ExprKind::Brackets(inner) => format!("({})", self.print(inner)),
            ExprKind::Unary(op, inner) => self.unary(*op, inner),
            ExprKind::Chain(first, rest) => {
                rest.iter().fold(self.print(first), |text, (op, operand)| {
                    text + self.operator(*op) + &self.print(operand)
                })
            }
            ExprKind::Call(call) => {
                let name = call.signature.name_in(self.lang);
                let prefix = self.stored.map_or("", |prefix| prefix(name));
                format!("{prefix}{name}{}", self.arguments(&call.args))
            }
            ExprKind::Function(id) => {
                let function = self.resolver.functions().signatures[usize::from(*id)];
                format!("{}{}", prefix("_xleta."), function.name_in(self.lang))
            }
            ExprKind::Apply(parts) => self.print(&parts[0]) + &self.arguments(&parts[1..]),
        }
    }

    fn arguments(&self, args: &[Expr]) -> String {
        let args: Vec<_> = args.iter().map(|arg| self.print(arg)).collect();
        format!("({})", args.join(self.operator(Op::Union)))
    }

    fn unary(&self, op: Unary, inner: &Expr) -> String {
        let text = self.print(inner);
        let needs_brackets =
            matches!(&inner.kind, ExprKind::Chain(_, rest) if !rest[0].0.joins_references());
        match op {
            Unary::Plus => format!("+{text}"),
            Unary::Minus => format!("-{text}"),
            Unary::Percent => format!("{text}%"),
            Unary::Single if self.stored.is_some() => format!("_xlfn.SINGLE({text})"),
            Unary::Single if needs_brackets => format!("@({text})"),
            Unary::Single => format!("@{text}"),
            Unary::Spill if self.stored.is_some() => format!("_xlfn.ANCHORARRAY({text})"),
            Unary::Spill => format!("{text}#"),
        }
    }

    fn operator(&self, op: Op) -> &'static str {
        match op {
            Op::Equal => "=",
            Op::NotEqual => "<>",
            Op::Less => "<",
            Op::LessOrEqual => "<=",
            Op::Greater => ">",
            Op::GreaterOrEqual => ">=",
            Op::Join => "&",
            Op::Add => "+",
            Op::Subtract => "-",
            Op::Multiply => "*",
            Op::Divide => "/",
            Op::Power => "^",
            Op::Union => self.lang.pick(",", ";"),
            Op::Intersect => " ",
            Op::Range => ":",
        }
    }

    fn sheets(&self, sheets: Sheets) -> String {
        let name = |sheet| self.resolver.sheet_name(sheet);
        match sheets {
            Sheets::Own => String::new(),
            Sheets::One(sheet) => quote_sheet(name(sheet)) + "!",
            Sheets::Span(a, b) => quote_sheet(&format!("{}:{}", name(a), name(b))) + "!",
        }
    }

    fn reference(&self, r: &Ref) -> String {
        let dollar = |moves| if moves { "" } else { "$" };
        let row = |i| format!("{}{}", dollar(r.rows_move[i]), r.row(i, self.at) + 1);
        let col = |i| format!("{}{}", dollar(r.cols_move[i]), column_name(r.col(i, self.at)));
        let cells = match r.form {
            Form::Cell => format!("{}{}", col(0), row(0)),
            Form::Range => format!("{}{}:{}{}", col(0), row(0), col(1), row(1)),
            Form::Rows => format!("{}:{}", row(0), row(1)),
            Form::Cols => format!("{}:{}", col(0), col(1)),
        };
        self.sheets(r.sheets) + &cells
    }

    fn table(&self, table: &TableRef) -> String {
        let column = |name: &String| {
            let mut text = String::from('[');
            for c in name.chars() {
                if "[]#'@".contains(c) {
                    text.push('\'');
                }
                text.push(c);
            }
            text + "]"
        };
        let columns = table.columns.iter().map(column).collect::<Vec<_>>().join(":");
        let mut parts: Vec<_> =
            table.rows.iter().map(|rows| format!("[{}]", rows.name(self.lang))).collect();
        if !columns.is_empty() {
            parts.push(columns.clone());
        }
        let inside = parts.join(self.operator(Op::Union));
        match table.rows.len() + table.columns.len() {
            0 if self.stored.is_none() => table.table.clone(),
            _ if self.stored.is_none() && table.is_this_row() => {
                format!("{}[@{columns}]", table.table)
            }
            1 => format!("{}{inside}", table.table),
            _ => format!("{}[{inside}]", table.table),
        }
    }
}
