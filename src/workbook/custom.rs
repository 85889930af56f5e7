//! A program's own worksheet functions.

use std::sync::Arc;

use super::{Value, Workbook};
use crate::calc::{Cx, Operand};
use crate::error::{Error, Result, Source};
use crate::syntax::{ExprKind, NameResolver};
use crate::value::{ErrorValue, Res, message};

/// A range arrives as its values, and an argument left empty as a blank.
fn argument(cx: &Cx, operand: &Operand) -> Res<Value> {
    let grid = cx.grid(operand)?;
    cx.check_array_size(grid.rows(), grid.cols())?;
    Ok(Value::of_grid(grid.size(), |row, col| grid.get(row, col)))
}

impl Workbook {
    /// Lets formulas call `function` by `name`, in place of a macro or an add-in. It is given a value
    /// for each argument, errors too, and a range as an array. An array that it returns spills.
    ///
    /// It may be called on any thread, and more than once for a cell, so its result should depend
    /// on its arguments alone. A saved file holds its results but not the function.
    ///
    /// ```
    /// use foglio::{ErrorValue, Value, Workbook};
    ///
    /// let mut book = Workbook::new();
    /// book.define_function("Twice", |args| match args {
    ///     [Value::Number(n)] => Value::Number(2.0 * n),
    ///     _ => Value::Error(ErrorValue::Value),
    /// })?;
    /// assert_eq!(book.eval("SUM(MAP({1,2},Twice))+Twice(10)")?, 26.into());
    /// # Ok::<(), foglio::Error>(())
    /// ```
    pub fn define_function(
        &mut self,
        name: &str,
        function: impl Fn(&[Value]) -> Value + Send + Sync + 'static,
    ) -> Result<()> {
        self.define_fallible_function(name, move |args| Ok(function(args)))
    }

    /// [`Workbook::define_function`] for a function that may fail. Its cell then has no value until
    /// the next edit, and `IFERROR` does not hide that: reading it is an
    /// [`ErrorKind::Function`](crate::ErrorKind::Function), whose `source` is the function's error.
    ///
    /// ```
    /// let mut book = foglio::Workbook::new();
    /// book.define_fallible_function("Parse", |args| Ok(args[0].to_string().parse::<f64>()?.into()))?;
    /// book.enter("A1", "=Parse(\"x\")")?;
    /// let error = book.get("A1").unwrap_err();
    /// assert_eq!(error.to_string(), "Sheet1!A1: Parse failed: invalid float literal");
    /// # Ok::<(), foglio::Error>(())
    /// ```
    pub fn define_fallible_function(
        &mut self,
        name: &str,
        function: impl Fn(&[Value]) -> std::result::Result<Value, Source> + Send + Sync + 'static,
    ) -> Result<()> {
        let is_free = |kind| match kind {
            ExprKind::Name(own) => {
                own.text == name && self.book().directory.definition(&own, self.sheet).is_none()
            }
            _ => false,
        };
        let is_excels = self.book().directory.functions().find(name, self.lang()).is_some();
        if is_excels || !self.parse(name).is_ok_and(|expr| is_free(expr.kind)) {
            return Err(Error::argument(message!(
                "`{name}` cannot name a function: it is no name, or it is taken",
                "`{name}` non può essere il nome di una funzione: non è un nome, o è già in uso"
            )));
        }
        let own_name = name.to_string();
        let call = move |cx: &Cx, args: &[Operand]| {
            let values = args.iter().map(|arg| argument(cx, arg)).collect::<Res<Vec<_>>>()?;
            // The function is never shown the stand-in for a cell that is not done.
            if cx.is_spoiled() {
                return Err(ErrorValue::GettingData);
            }
            let result = function(&values)
                .map_err(|source| cx.function_failed(Error::of_function(&own_name, source)))?;
            match (result.scalar(), result.array()) {
                (Some(value), _) => Ok(value.into()),
                (_, Some(array)) => {
                    cx.check_array_size(array.rows(), array.cols()).map(|_| array.into())
                }
                _ => Err(ErrorValue::Calc),
            }
        };
        self.engine.define_closure(name, Arc::new(call));
        Ok(())
    }
}
