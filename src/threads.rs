//! The one place where threads are started. Given one thread, nothing here starts another or
//! reads a clock, and a panic on any thread is passed on to the caller.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::sync_channel;
use std::sync::{Mutex, PoisonError};
use std::thread::{Builder, ScopedJoinHandle, scope};
use std::time::{Duration, Instant};

fn join<T>(thread: ScopedJoinHandle<T>) -> T {
    thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
}

/// What `work` makes of each item, in order. The calling thread is one of the `threads`, and does
/// it all if the system grants no other.
pub fn map<T: Send, R: Send>(
    items: Vec<T>,
    threads: usize,
    work: impl Fn(T) -> R + Sync,
) -> Vec<R> {
    let threads = threads.min(items.len());
    if threads <= 1 {
        return items.into_iter().map(work).collect();
    }
    let waiting = Mutex::new(items.into_iter().enumerate());
    let next = || waiting.lock().unwrap_or_else(PoisonError::into_inner).next();
    let worker = || -> Vec<(usize, R)> {
        std::iter::from_fn(next).map(|(place, item)| (place, work(item))).collect()
    };
    let mut results = scope(|scope| {
        let others: Vec<_> =
            (1..threads).filter_map(|_| Builder::new().spawn_scoped(scope, worker).ok()).collect();
        let mut results = worker();
        results.extend(others.into_iter().flat_map(join));
        results
    });
    results.sort_unstable_by_key(|(place, _)| *place);
    results.into_iter().map(|(_, result)| result).collect()
}

/// Runs two jobs at once, such as the two ends of a channel. `None`, with neither of them run,
/// means that the system grants no thread.
pub fn beside<A: Send, B>(
    background: impl FnOnce() -> A + Send,
    foreground: impl FnOnce() -> B,
) -> Option<(A, B)> {
    scope(|scope| {
        let thread = Builder::new().spawn_scoped(scope, background).ok()?;
        let own = foreground();
        Some((join(thread), own))
    })
}

/// A batch is sized to take about this long: enough to pay for handing it over, and little
/// enough for output to stream and memory to stay small.
const BATCH: Duration = Duration::from_millis(5);

/// Runs the jobs `0..count`, each thread on its own copy of `state`, and returns those copies.
///
/// `work` adds a job's result to a batch. `take` gets the batches in order, each with the number
/// of jobs done so far. Either can end the run, which `take` then sees no more of.
pub fn in_order<S: Clone + Send + Sync, B: Default + Send>(
    state: &S,
    (count, threads): (u64, usize),
    work: impl Fn(&mut S, u64, &mut B) -> ControlFlow<()> + Sync,
    mut take: impl FnMut(B, u64) -> ControlFlow<()>,
) -> Vec<S> {
    let threads = count.min(threads as u64) as usize;
    if threads <= 1 {
        let mut state = state.clone();
        for job in 0..count {
            let mut batch = B::default();
            let flow = work(&mut state, job, &mut batch);
            if take(batch, job + 1).is_break() || flow.is_break() {
                break;
            }
        }
        return vec![state];
    }
    let (next, over) = (Mutex::new(0), AtomicBool::new(false));
    // A thread queues the channel of its batch as it claims the jobs, so the queue is in order,
    // and its length is how far the threads may run ahead.
    let (queue, batches) = sync_channel(4 * threads);
    let worker = |queue: std::sync::mpsc::SyncSender<_>| {
        let (mut state, mut size) = (state.clone(), 1);
        let claim = |size: u64| {
            let mut next = next.lock().ok().filter(|next| **next < count)?;
            let (jobs, (reply, batch)) = (*next..*next + size.min(count - *next), sync_channel(1));
            *next = jobs.end;
            queue.send(batch).ok().map(|()| (jobs, reply))
        };
        while let Some((mut jobs, reply)) = claim(size) {
            let (mut batch, start) = (B::default(), Instant::now());
            let flow = jobs.try_for_each(|job| match over.load(Ordering::Relaxed) {
                true => ControlFlow::Break(()),
                false => work(&mut state, job, &mut batch),
            });
            size = if start.elapsed() < BATCH { 2 * size } else { size.div_ceil(2) };
            if reply.send((batch, jobs.start, flow)).is_err() || flow.is_break() {
                break;
            }
        }
        state
    };
    scope(|scope| {
        let spawn = |queue| scope.spawn(|| worker(queue));
        let workers: Vec<_> = vec![queue; threads].into_iter().map(spawn).collect();
        for (batch, done, flow) in batches.into_iter().map_while(|batch| batch.recv().ok()) {
            if take(batch, done).is_break() || flow.is_break() {
                break;
            }
        }
        over.store(true, Ordering::Relaxed);
        workers.into_iter().map(join).collect()
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn items_are_mapped_in_order_on_any_number_of_threads() {
        for threads in [0, 1, 3] {
            assert!(
                map((0..999).collect(), threads, |n| 2 * n).into_iter().eq((0..1998).step_by(2))
            );
        }
    }

    #[test]
    #[should_panic = "the last item"]
    fn a_panic_on_a_thread_reaches_the_caller() {
        map((0..999).collect(), 3, |n| assert!(n < 998, "the last item"));
    }

    #[test]
    fn two_jobs_run_beside_each_other() {
        let (send, receive) = sync_channel(0);
        assert_eq!(beside(move || send.send(7).is_ok(), || receive.recv()), Some((true, Ok(7))));
    }

    #[test]
    fn results_come_in_order_up_to_the_job_that_ends_the_run() {
        for threads in [1, 2, 7] {
            let (mut seen, mut last) = (Vec::new(), 0);
            let work = |_: &mut (), job, batch: &mut Vec<u64>| {
                batch.push(job);
                if job >= 50_000 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            };
            in_order(&(), (u64::MAX, threads), work, |batch, done| {
                seen.extend(batch);
                last = done;
                ControlFlow::Continue(())
            });
            assert!(seen.into_iter().eq(0..=50_000));
            assert_eq!(last, 50_001);
        }
    }
}
