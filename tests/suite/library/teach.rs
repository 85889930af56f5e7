//! Explaining, tracing, sweeping, comparing and marking.

use std::ops::ControlFlow::{Break, Continue};

use foglio::teach::{
    Direction, Experiment, Mark, Marker, Note, Values, explain, explain_values, trace,
};
use foglio::{ErrorKind, Lang, Remedy, Value, Workbook, generate};

use crate::{fixed, go_on, stop, typed};

fn varying(book: Workbook, reference: &str, values: &str) -> Experiment {
    let values = Values::parse(values, &book).unwrap();
    Experiment::new(book, vec![(reference.into(), values)]).unwrap()
}

#[test]
fn an_explanation_has_cells_and_bare_tables() {
    let mut book = typed(&[("A1", "{1,200;2,2}"), ("D1", "=COUNTIF(A1:B2,2)")]);
    let explanation = explain(&mut book, "D1").unwrap();
    let [range, count] = &explanation.steps[..] else { panic!("{explanation:?}") };
    let table = [["1", "200"], ["2", "2"]].map(|row| row.map(String::from).to_vec());
    assert_eq!(range.notes[1], Note::Table(table.into()));
    let matched: Vec<_> = count.matched.iter().map(|cell| &**cell).collect();
    assert_eq!(matched, ["Sheet1!A2", "Sheet1!B2"]);
    assert!(explanation.to_html(&mut book).contains("<tr><td>1</td><td>200</td></tr>"));
}

#[test]
fn the_values_of_the_steps_end_when_refused() {
    let mut seen = Vec::new();
    let visit = |expression: &str, rows, _: &[foglio::teach::Slip]| {
        seen.push((expression.to_string(), Value::from(rows)));
        if seen.len() < 2 { Continue(()) } else { Break(()) }
    };
    explain_values(&mut typed(&[]), "(1+2)*(3+4)+5", visit).unwrap();
    assert_eq!(seen, [("1+2".into(), 3.into()), ("3+4".into(), 7.into())]);
}

#[test]
fn a_trace_shows_a_cycle_and_says_why_it_has_no_value() {
    let mut book = typed(&[("A1", "=B1"), ("B1", "=A1+C1"), ("C1", "5")]);
    let found = trace(&mut book, "A1", Direction::Precedents).unwrap();
    let nodes: Vec<_> = found.nodes.iter().map(|node| (&*node.address, &*node.value)).collect();
    assert_eq!(nodes, [("Sheet1!A1", "?"), ("Sheet1!B1", "?"), ("Sheet1!C1", "5")]);
    let links = found.nodes[1].links.iter().map(|l| (l.to, l.is_repeated, l.is_circular));
    assert_eq!(links.collect::<Vec<_>>(), [(0, true, true), (2, false, false)]);
    assert_eq!(found.failure.unwrap().kind(), ErrorKind::Cycle);
}

#[test]
fn a_sweep_goes_on_past_formulas_that_fail() {
    let book = typed(&[("B1", "=IF(A1=2,B1,A1*10)")]);
    let values = Values::of(&[1.into(), 2.into(), 3.into()]).unwrap();
    let (mut experiment, mut rows) =
        (Experiment::new(book, vec![("A1".into(), values)]).unwrap(), vec![]);
    let take = |results: Vec<_>, _| {
        rows.extend(results);
        Continue(())
    };
    let failures = experiment.sweep(&["B1", "1+"], |trial| trial.results, take).unwrap();
    assert_eq!(rows, [[Some(10.into()), None], [None, None], [Some(30.into()), None]]);
    assert!(failures[0].in_lang(Lang::It).starts_with("con A1=2: riferimento circolare"));
    assert_eq!(failures[1].kind(), ErrorKind::Syntax);
    assert!(Values::of(&[]).is_err() && Values::of(&[[[1, 2]].into()]).is_err());
}

#[test]
fn long_work_stops_when_told_and_can_be_run_again() {
    let mut experiment = varying(typed(&[]), "A1", "1..1e7");
    assert_eq!(experiment.tally(&["A1>0"], stop).unwrap_err().kind(), ErrorKind::Cancelled);
    assert_eq!(experiment.compare(["A1", "A1+0"], stop).unwrap_err().kind(), ErrorKind::Cancelled);
    let found = experiment.compare(["A1", "MIN(A1,9)"], go_on).unwrap().counterexample.unwrap();
    assert_eq!(found.scenario.cells, [("A1".into(), 10.into())]);
    assert_eq!(found.results, [10.into(), 9.into()]);
}

#[test]
fn too_many_combinations_need_a_sample() {
    let mut experiment = varying(typed(&[]), "A1:B1", "1..1e6");
    assert_eq!(experiment.tally(&["A1>0"], go_on).unwrap_err().remedy(), Some(Remedy::Sample));
    assert_eq!(experiment.sample(50).tally(&["A1>0"], go_on).unwrap().outcomes[0].count, 50);
}

#[test]
fn a_step_after_a_colon_is_not_read_as_a_time() {
    let book = typed(&[]);
    assert!(Values::parse("0..100:10", &book).unwrap_err().to_string().contains("0..100 by 10"));
    assert!(Values::parse("8:30,0:00..48:00", &book).is_ok());
}

#[test]
fn an_answer_is_marked_against_a_key() {
    let mut key = varying(typed(&[("B1", "=A1*A1")]), "A1", "0..9");
    let marker = Marker::of_key(&mut key, &["B1"], &fixed()).unwrap();
    let mark = |answer| marker.mark(&typed(&[("B1", answer)]), go_on).unwrap().remove(0).unwrap();
    assert_eq!([mark("=A1^2"), mark("")], [Mark::Right, Mark::Empty]);
    let Mark::Wrong(mistake) = mark("=A1*2") else { panic!("twice is not squared") };
    assert_eq!(mistake.summary.in_lang(Lang::It), "dà 2 invece di 1 con A1=1");
    let stopped = marker.mark(&typed(&[("B1", "=A1^2")]), stop);
    assert_eq!(stopped.unwrap_err().kind(), ErrorKind::Cancelled);
}

#[test]
fn fresh_lessons_are_all_empty_and_other_workbooks_hold_none() {
    let marker = Marker::lessons(&fixed(), Some(5)).unwrap();
    let fresh = generate::lessons(Lang::It, marker.options()).unwrap();
    let count = marker.exercises().len();
    assert_eq!(marker.exercises()[0].name(), "Reference");
    assert_eq!(marker.mark(&fresh, go_on).unwrap(), vec![Some(Mark::Empty); count]);
    assert_eq!(marker.mark(&typed(&[]), go_on).unwrap(), vec![None; count]);
}
