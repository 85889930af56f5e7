//! The few rows that a function is to see, and the values in them.
//!
//! They are an array like any other. So where many rows share one key, `results` remembers them
//! and all that is made of them, and the work is done once for each key.

use crate::calc::fast::{SMALL, SpeedUp, Step};
use crate::calc::{Cx, Operand};
use crate::value::{Array, Scalar};

pub struct Rows {
    /// A column of the rows, counted from 0. Below them is the place of the first dead one, which
    /// is thus remembered with them.
    list: Operand,
    /// How many rows they are taken from.
    pub out_of: usize,
}

impl Rows {
    pub fn new(rows: impl Iterator<Item = u32>, first_dead: usize, out_of: usize) -> Self {
        let numbers = rows.map(|row| row as usize).chain([first_dead]);
        Self { list: Array::new(1, numbers.map(Scalar::from).collect()).into(), out_of }
    }

    /// What `find` gives, which goes by nothing but `inputs`.
    pub fn remembering(
        cx: &Cx,
        inputs: &[Operand],
        out_of: usize,
        find: impl FnOnce() -> Option<Self>,
    ) -> Option<Self> {
        let make = || find().map_or(Operand::Omitted, |rows| rows.list);
        let list = cx.remembering(cx.key_of(Step::LiveRows, inputs), make);
        matches!(list, Operand::Array(_)).then_some(Self { list, out_of })
    }

    pub fn row(&self, place: usize) -> usize {
        let Operand::Array(list) = &self.list else { return 0 };
        list.stored()[place].as_number().unwrap_or(0.0) as usize
    }

    pub fn len(&self) -> usize {
        self.list.size().0 - 1
    }

    pub fn first_dead(&self) -> usize {
        self.row(self.len())
    }

    /// The values of a range or an array in these rows. `None` if it has another length.
    pub fn of(&self, cx: &Cx, whole: &Operand) -> Option<Operand> {
        let grid = cx.grid(whole).ok().filter(|grid| grid.rows() == self.out_of)?;
        let is_long = self.len() >= SMALL;
        let key = if is_long { cx.key_of(Step::OnRows, [&self.list, whole]) } else { None };
        if key.is_some() {
            SpeedUp::NarrowedOnce.used();
        }
        let values = cx.remembering(key, || {
            let value = |place, col| grid.get(self.row(place), col).clone();
            cx.array(self.len(), grid.cols(), value).map_or_else(Into::into, Into::into)
        });
        matches!(values, Operand::Array(_)).then_some(values)
    }
}
