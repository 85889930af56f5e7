//! Cuts a plan that shows a fault down to the few cells that show it.

use super::judge::{Verdict, judge};
use super::plan::Plan;
use super::step::Step;
use crate::syntax::Area;

/// The smallest plan found, and how it goes wrong.
pub fn shrink(mut plan: Plan) -> (Plan, String) {
    let difference = |plan: &Plan| match judge(plan) {
        Verdict::Differed(difference) => Some(difference),
        _ => None,
    };
    let mut said = difference(&plan).expect("a plan goes wrong the same way each time");
    let mut has_shrunk = true;
    while std::mem::take(&mut has_shrunk) {
        for index in (0..plan.steps.len()).rev() {
            while let Some((smaller, now)) = smaller_plans(&plan, index)
                .into_iter()
                .find_map(|smaller| difference(&smaller).map(|now| (smaller, now)))
            {
                (plan, said, has_shrunk) = (smaller, now, true);
            }
        }
    }
    (plan, said)
}

/// The plan without one step, or with that step on fewer rows.
fn smaller_plans(plan: &Plan, index: usize) -> Vec<Plan> {
    let Some(mut step) = plan.steps.get(index).cloned() else { return Vec::new() };
    let with = |step: Option<Step>| {
        let mut smaller = plan.clone();
        smaller.steps.splice(index..=index, step);
        smaller
    };
    let mut plans = vec![with(None)];
    if let Some(&mut area) = step.area_mut() {
        for rows in [1, area.rows() / 2, area.rows() * 7 / 8] {
            if let Some(own) = step.area_mut().filter(|_| (1..area.rows()).contains(&rows)) {
                *own = Area { bottom: area.top + rows as u32 - 1, ..area };
                plans.push(with(Some(step.clone())));
            }
        }
    }
    plans
}
