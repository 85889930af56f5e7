//! Guessed needs. A formula that adds up a thousand pending cells one by one would be tried a
//! thousand times. So it goes on past its first need, and all that it then meets is calculated
//! before the second try. Those ranges are only guesses, since the formula went on with a stand-in.

use super::SpeedUp;
use super::batch::Batches;
use crate::calc::schedule::{Demand, Frame};
use crate::calc::{Cx, Engine, Matching};
use crate::syntax::Cell;

/// How many turns of the scheduler guesses may lose: at the start, and for each finished cell.
const TURNS_AT_START: i64 = 64;
const TURNS_A_CELL: i64 = 8;

/// What the scheduler does ahead of need, in one calculation.
pub struct WorkAhead {
    pub(super) batches: Batches,
    /// How many more turns may be lost. In a large cycle nearly every guess is dropped, or meets
    /// only cells that are busy or have failed, and guesses within guesses would be made anew an
    /// exponential number of times.
    spare_turns: i64,
}

impl Default for WorkAhead {
    fn default() -> Self {
        Self { batches: Batches::default(), spare_turns: TURNS_AT_START }
    }
}

impl WorkAhead {
    #[inline]
    pub fn count_finished_cell(&mut self) {
        self.spare_turns += TURNS_A_CELL;
    }

    /// A frame has come to a cell that failed earlier.
    pub(in crate::calc) fn count_failed_cell(&mut self, frame: &Frame) {
        self.spare_turns -= i64::from(frame.demand == Demand::Guessed);
    }

    /// Whether a frame is a guess that must go no further.
    #[inline]
    pub(in crate::calc) fn forbids(&self, frame: &Frame) -> bool {
        let is_forbidden = self.spare_turns < 0 && frame.demand == Demand::Guessed;
        if is_forbidden {
            SpeedUp::GuessesUsedUp.used();
        }
        is_forbidden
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
        ahead: &mut WorkAhead,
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
                    ahead.spare_turns -= 1;
                    frame.skip_cell();
                } else {
                    ahead.spare_turns -=
                        stack[index..].iter().filter_map(|frame| frame.waiting).count() as i64;
                    self.unwind(stack, index);
                }
                return true;
            }
        }
        false
    }
}
