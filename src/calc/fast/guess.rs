//! Guessed needs. A formula that adds up a thousand pending cells one by one would be tried a
//! thousand times. So it goes on past its first need, and all that it then meets is calculated
//! before the second try. Those ranges are only guesses, since the formula went on with a stand-in.

use super::SpeedUp;
use crate::calc::schedule::{Demand, Frame};
use crate::calc::{Cx, Engine, Matching};
use crate::syntax::Cell;

/// How many tries at cells may be lost to dropped guesses: at the start, and for each finished cell.
const TRIES_AT_START: i64 = 64;
const TRIES_A_CELL: i64 = 8;

/// How many more tries may be lost. In a large cycle nearly every guess is dropped, and guesses
/// within guesses would be made anew an exponential number of times.
pub struct GuessBudget(i64);

impl Default for GuessBudget {
    fn default() -> Self {
        Self(TRIES_AT_START)
    }
}

impl GuessBudget {
    #[inline]
    pub fn count_finished_cell(&mut self) {
        self.0 += TRIES_A_CELL;
    }

    /// Whether a frame is a guess that must go no further.
    #[inline]
    pub(in crate::calc) fn forbids(&self, frame: &Frame) -> bool {
        self.0 < 0 && frame.demand == Demand::Guessed
    }
}

impl Cx<'_> {
    #[inline]
    pub(in crate::calc) fn guesses_needs(&self) -> bool {
        self.takes_short_cuts
    }
}

impl Matching<'_> {
    /// The next formula is likely to need other cells of the same ranges.
    pub(in crate::calc) fn guess_whole_ranges(&self) {
        if self.cx.guesses_needs() {
            self.areas().into_iter().for_each(|area| self.cx.note_need(area, Demand::Guessed));
        }
    }
}

impl Engine {
    /// The top frame has met the busy cell `head`. If a guess led there, that need be no cycle:
    /// the guess is dropped, and this says so.
    pub(in crate::calc) fn drop_guess_that_led_to(
        &mut self,
        head: Cell,
        stack: &mut Vec<Frame>,
        budget: &mut GuessBudget,
    ) -> bool {
        let top = stack.len() - 1;
        for index in (0..=top).rev() {
            let frame = &mut stack[index];
            // A frame below the top that does not wait has not been started.
            let is_on_the_way = index == top || frame.waiting.is_some();
            if frame.waiting == Some(head) {
                break;
            } else if is_on_the_way && frame.demand == Demand::Guessed {
                SpeedUp::DroppedGuess.used();
                if index == top {
                    frame.skip_cell();
                } else {
                    budget.0 -=
                        stack[index..].iter().filter_map(|frame| frame.waiting).count() as i64;
                    self.unwind(stack, index);
                }
                return true;
            }
        }
        false
    }
}
