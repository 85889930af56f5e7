//! Undo and redo.

use super::Workbook;
use crate::Result;

type Edit = Box<dyn Fn(&mut Workbook) -> Result<()> + Send>;

/// A workbook whose edits can be taken back.
///
/// It keeps the workbook as it was at first, and undoes an edit by making the earlier ones again on
/// a copy. So any number of edits take twice the workbook's memory, and an undo is exact.
///
/// ```
/// use foglio::{History, Workbook};
///
/// let mut history = History::new(Workbook::new());
/// history.edit(|book| book.enter("A1", "7"))?;
/// history.edit(|book| book.enter("A1", "8"))?;
/// history.undo()?;
/// assert_eq!(history.workbook().get("A1")?, 7.into());
/// # Ok::<(), foglio::Error>(())
/// ```
pub struct History {
    first: Workbook,
    now: Workbook,
    edits: Vec<Edit>,
    /// How many of the edits are in force. The rest can be redone.
    done: usize,
}

impl History {
    /// Starts from this workbook. If it is calculated, an undo calculates only what edits reach.
    pub fn new(workbook: Workbook) -> Self {
        Self { first: workbook.clone(), now: workbook, edits: Vec::new(), done: 0 }
    }

    /// The workbook, to read and calculate. A change that is made here is lost at the next undo.
    pub fn workbook(&mut self) -> &mut Workbook {
        &mut self.now
    }

    /// Makes an edit, which is one step to undo. One that fails halfway changes nothing.
    pub fn edit<T>(
        &mut self,
        edit: impl Fn(&mut Workbook) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let result = edit(&mut self.now);
        if result.is_ok() {
            self.edits.truncate(self.done);
            self.edits.push(Box::new(move |workbook| edit(workbook).map(drop)));
            self.done += 1;
        } else {
            self.go_to(self.done)?;
        }
        result
    }

    /// Whether there is an edit to take back.
    pub fn can_undo(&self) -> bool {
        self.done > 0
    }

    /// Whether an edit was taken back, and none was made since.
    pub fn can_redo(&self) -> bool {
        self.done < self.edits.len()
    }

    /// Takes the last edit back, if there is one.
    pub fn undo(&mut self) -> Result<()> {
        self.go_to(self.done.saturating_sub(1))
    }

    /// Makes the edit that was last taken back again, if there is one.
    pub fn redo(&mut self) -> Result<()> {
        self.go_to(self.edits.len().min(self.done + 1))
    }

    fn go_to(&mut self, done: usize) -> Result<()> {
        let mut workbook = self.first.clone();
        self.edits[..done].iter().try_for_each(|edit| edit(&mut workbook))?;
        (self.now, self.done) = (workbook, done);
        Ok(())
    }
}
