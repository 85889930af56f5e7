//! A call's arguments, and the names that `LET` and `LAMBDA` bind in them.

use super::parse::{Attempt, Parser};
use super::{Call, Expr, ExprKind, Signature, SyntaxError, token};
use crate::value::message;

impl Parser<'_> {
    pub fn call(
        &mut self,
        start: u32,
        id: u16,
        signature: &'static Signature,
    ) -> Attempt<ExprKind> {
        let args = self.arguments(Some(signature.name))?;
        let binders = args.iter().filter(|arg| matches!(arg.kind, ExprKind::Binder { .. })).count();
        let names_fit = match signature.name {
            "LET" => args.len() == 2 * binders + 1 && binders > 0,
            "LAMBDA" => args.len() == binders + 1,
            _ => true,
        };
        if !names_fit || !signature.accepts(args.len()) {
            let these = match args.len() {
                _ if !names_fit => message!("these arguments", "questi argomenti"),
                1 => message!("1 argument", "1 argomento"),
                count => message!("{count} arguments", "{count} argomenti"),
            };
            let name = signature.name_in(self.source.lang);
            let usage = signature.usage(self.source.lang);
            let cause = message!("{name} does not take {}", "{name} non accetta {}", these);
            let help = Some(message!("write {usage}", "scrivi {usage}"));
            return Err(Box::new(SyntaxError { help, ..self.error(start, cause) }));
        }
        Ok(ExprKind::Call(Call { id, signature, args: args.into() }))
    }

    /// The arguments in their brackets. `function` is the English name of the one that is called.
    pub fn arguments(&mut self, function: Option<&str>) -> Attempt<Vec<Expr>> {
        let (mark, scope, mut args) = (self.source.lang.list_mark(), self.locals.len(), Vec::new());
        self.eat('(');
        let mut more = !self.eat(')');
        while more {
            let is_let = function == Some("LET");
            let may_bind = function == Some("LAMBDA") || is_let && args.len() % 2 == 0;
            let (next, start) = (self.skip_spaces(), self.place());
            let binder = if may_bind { self.binder() } else { None };
            args.push(match binder {
                Some(binder) => self.node(start, binder),
                None if next == Some(mark) || next == Some(')') => {
                    self.node(start, ExprKind::Omitted)
                }
                None => self.infix(0)?,
            });
            // A LAMBDA's name is in scope at once, and a LET's only after its value.
            let bound = if is_let { args.iter().nth_back(1) } else { args.last() };
            if let Some(Expr { kind: ExprKind::Binder { name, .. }, .. }) = bound {
                self.locals.push(name.clone());
            }
            more = self.eat(mark);
            if !more && !self.eat(')') {
                return self.expected(message!("`{mark}` or `)`", "`{mark}` o `)`"));
            }
        }
        self.locals.truncate(scope);
        Ok(args)
    }

    /// A lone name with another argument after it.
    fn binder(&mut self) -> Option<ExprKind> {
        let before = self.rest;
        let bracket = self.eat('[');
        let is_cell = token::reference(self.rest, self.source.at, false).is_ok();
        let name = self.take(token::word).filter(|_| !is_cell && (!bracket || self.eat(']')));
        let Some(name) = name.filter(|_| self.peek().0 == Some(self.source.lang.list_mark()))
        else {
            self.rest = before;
            return None;
        };
        let optional = bracket || name.starts_with("_xlop.");
        Some(ExprKind::Binder { name: super::reference::bare(name).into(), optional })
    }
}
