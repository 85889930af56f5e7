//! Numbered jobs on several threads, with their results in order.

use std::ops::ControlFlow;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::sync_channel;
use std::time::{Duration, Instant};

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
    let threads = count.min(threads as u64).max(1) as usize;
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
    std::thread::scope(|scope| {
        let spawn = |queue| scope.spawn(|| worker(queue));
        let workers: Vec<_> = vec![queue; threads].into_iter().map(spawn).collect();
        for (batch, done, flow) in batches.into_iter().map_while(|batch| batch.recv().ok()) {
            if take(batch, done).is_break() || flow.is_break() {
                break;
            }
        }
        over.store(true, Ordering::Relaxed);
        let join = |worker: std::thread::ScopedJoinHandle<_>| {
            worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
        };
        workers.into_iter().map(join).collect()
    })
}

#[cfg(test)]
mod tests {
    use super::*;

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
