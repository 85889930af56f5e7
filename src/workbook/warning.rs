//! What a user should know although nothing failed.

use std::fmt;

use super::Workbook;
use crate::calc::Notice;
use crate::files::{Remark, WarningKind};
use crate::syntax::Cell;
use crate::value::{ErrorValue, Scalar, message};
use crate::{Address, Lang, Message, Remedy};

/// Something to tell a user about a call that succeeded.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Warning {
    /// What it is about.
    pub kind: WarningKind,
    /// The cell, if it is about one. The message names it too.
    pub cell: Option<Address>,
    /// The words to show.
    pub message: Message,
    /// The option that would help, if one would.
    pub remedy: Option<Remedy>,
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.message.in_lang(Lang::En))
    }
}

impl Workbook {
    /// One line for each cell so far that could not be calculated and kept its saved value,
    /// and one for each doubt about the file or its formulas.
    pub fn warnings(&self) -> Vec<String> {
        self.warning_details().map(|warning| warning.to_string()).collect()
    }

    /// [`Workbook::warnings`] as data, in both languages.
    pub fn warning_details(&self) -> impl Iterator<Item = Warning> {
        let kept = self.engine.kept.iter().map(|(&cell, cause)| self.warning_of_kept(cell, cause));
        let noticed = self
            .engine
            .notices
            .iter()
            .filter_map(|(&cell, notice)| self.warning_of_notice(cell, notice));
        self.found.remarks.iter().map(|remark| self.warning_of(remark)).chain(kept).chain(noticed)
    }

    /// How many warnings there are so far, which is quicker to tell than what they say.
    pub fn warning_count(&self) -> usize {
        let noticed = self.engine.notices.values().filter(|notice| **notice != Notice::InCycle);
        self.found.remarks.len() + self.engine.kept.len() + noticed.count()
    }

    pub(crate) fn remark(&mut self, remark: Remark) {
        self.found.remarks.push(remark);
    }

    fn warning_of_kept(&self, at: Cell, cause: &Message) -> Warning {
        let cell = self.address_of(at);
        let message = match self.book().value(at) {
            Scalar::Error(ErrorValue::Name) => message!(
                "{cell} is not calculated, and shows #NAME?: {}",
                "{cell} non è calcolata, e mostra #NOME?: {}",
                cause
            ),
            _ => message!(
                "{cell} keeps its saved value: {}",
                "{cell} tiene il valore salvato: {}",
                cause
            ),
        };
        Warning { kind: WarningKind::KeptSavedValue, cell: Some(cell), message, remedy: None }
    }

    fn warning_of_notice(&self, cell: Cell, notice: &Notice) -> Option<Warning> {
        let cell = self.address_of(cell);
        let (kind, message, remedy) = match notice {
            // It is among the cells that keep their value.
            Notice::InCycle => return None,
            Notice::UnknownFunction(cause) => {
                let message =
                    message!("{cell}: {}, which gives #NAME?", "{cell}: {}, che dà #NOME?", cause);
                (WarningKind::UnknownFunction, message, None)
            }
            Notice::DroppedValues => {
                let message = message!(
                    "{cell} is a plain formula, so it takes one value of a range or an array and drops the others",
                    "{cell} è una formula semplice, perciò prende un solo valore di un intervallo o di una matrice e scarta gli altri"
                );
                (WarningKind::DroppedValues, message, Some(Remedy::Dynamic))
            }
        };
        Some(Warning { kind, cell: Some(cell), message, remedy })
    }

    /// That the results which the calculation so far has replaced fit another locale, if they do.
    pub(super) fn remark_on_locale(&self) -> Option<Remark> {
        let (locales, cell) = self.engine.locales_that_fit_better()?;
        let names: Vec<_> = locales.iter().map(|locale| locale.name()).collect();
        let (address, english, italian) =
            (self.address(cell), names.join(" or "), names.join(" o "));
        let message = message!(
            "the saved results, such as that of {address}, fit the locale {english}",
            "i risultati salvati, come quello di {address}, corrispondono alle impostazioni locali {italian}"
        );
        let remark = Remark::on_cell(WarningKind::OtherLocale, cell, message);
        Some(Remark { remedy: Some(Remedy::Locale(names[0])), ..remark })
    }

    pub(super) fn warning_of(&self, remark: &Remark) -> Warning {
        Warning {
            kind: remark.kind,
            cell: remark.cell.map(|cell| self.address_of(cell)),
            message: remark.message.clone(),
            remedy: remark.remedy,
        }
    }
}
