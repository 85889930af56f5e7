//! The same work on many files.

use std::ops::ControlFlow::{self, Continue};

use super::Options;
use crate::threads::in_order;

/// Does `work` on each item, on as many threads as `options` allow, and gives `take` the results
/// in the items' order until it breaks. `work` gets the options with its share of the threads.
pub fn in_parallel<I: Sync, T: Send>(
    items: &[I],
    options: &Options,
    work: impl Fn(&I, &Options) -> T + Sync,
    mut take: impl FnMut(&I, T) -> ControlFlow<()>,
) {
    let threads = options.settings().threads.min(items.len());
    let options = if threads > 1 { options.clone().threads(1) } else { options.clone() };
    let job = |(): &mut (), index: u64, batch: &mut Vec<_>| {
        let item = &items[index as usize];
        batch.push((item, work(item, &options)));
        Continue(())
    };
    in_order(&(), (items.len() as u64, threads), job, |batch, _| {
        batch.into_iter().try_for_each(|(item, result)| take(item, result))
    });
}
