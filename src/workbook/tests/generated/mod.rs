//! Random workbooks and edits, on which the plain interpreter judges the rest of the engine.
//!
//! `cargo test` tries a few from fixed seeds, and the ignored test many more. With
//! `GENERATED_SECONDS=3600` that goes on for so long, from `GENERATED_SEED` or else a new seed.

mod formula;
mod idioms;
mod judge;
mod plan;
mod shrink;
mod step;

use std::time::{Instant, UNIX_EPOCH};

use crate::calc::SpeedUp;
use judge::{Verdict, judge};
use plan::Plan;

fn setting(name: &str) -> Option<u64> {
    std::env::var(name).ok().map(|text| text.parse().expect(name))
}

/// Judges the workbooks of the seeds from `first` on, while `goes_on` says so of how many it has tried.
fn judge_from(first: u64, goes_on: impl Fn(u64) -> bool) {
    let (start, mut tried, mut judged, mut cells) = (Instant::now(), 0, 0, 0);
    while goes_on(tried) {
        let (seed, plan) = (first + tried, Plan::new(first + tried));
        tried += 1;
        match judge(&plan) {
            Verdict::Agreed { formulas } => (judged, cells) = (judged + 1, cells + formulas),
            Verdict::PassedALimit => {}
            Verdict::NeverEnded => panic!("seed {seed}, workbook {tried}, does not end\n{plan}"),
            Verdict::Differed(_) => {
                let found_after = start.elapsed();
                let (plan, difference) = shrink::shrink(plan);
                panic!(
                    "seed {seed}, workbook {tried}, after {found_after:.1?}: {difference}\n{plan}"
                );
            }
        }
    }
    println!("{judged} of {tried} workbooks judged from seed {first}, with {cells} formulas");
    assert!(judged * 10 >= tried * 9, "too many passed a limit");
}

#[test]
fn fast_equals_plain_in_any_order_and_after_any_edits() {
    judge_from(6, |tried| tried < 22);
}

#[test]
#[ignore = "takes a minute in an optimised build"]
fn fast_equals_plain_in_workbooks_that_reach_every_speed_up() {
    let (start, seconds) = (Instant::now(), setting("GENERATED_SECONDS"));
    let new_seed = seconds.map(|_| UNIX_EPOCH.elapsed().unwrap().as_secs() * 1000);
    let first = setting("GENERATED_SEED").or(new_seed).unwrap_or(0);
    judge_from(first, |tried| seconds.map_or(tried < 400, |most| start.elapsed().as_secs() < most));
    for speed_up in SpeedUp::ALL {
        println!("{speed_up:?}: {} times", speed_up.times_used());
    }
    // Other tests run beside this one, so run it alone to see what the generator reaches unaided.
    let unreached: Vec<_> = SpeedUp::ALL.iter().filter(|one| one.times_used() == 0).collect();
    assert!(unreached.is_empty(), "the generator did not reach {unreached:?}");
}
