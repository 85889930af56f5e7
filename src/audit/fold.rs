//! Makes one finding of a run of like cells.

use super::finding::Found;
use super::formula_in;
use crate::syntax::Area;
use crate::teach::cells::{Axis, are_copies, last_cell};
use crate::teach::slips::survey::Survey;
use crate::value::message;
use crate::{Finding, FindingKind, Workbook};

/// Cells that are scattered over one filled run are listed one by one, if they are fewer than this.
const MANY: usize = 4;

/// Like cells that have the fault of the first.
struct Group {
    first: Found,
    area: Area,
    count: usize,
}

/// The findings, the gravest first and then as a sheet is read.
pub fn findings(workbook: &Workbook, mut found: Vec<Found>) -> Vec<Finding> {
    found.sort_by_key(|one| (one.kind, one.cell));
    found.dedup_by_key(|one| (one.kind, one.cell));
    let mut groups: Vec<_> =
        found.into_iter().map(|first| Group { area: first.cell.into(), first, count: 1 }).collect();
    let (book, survey) = (workbook.book(), Survey::new(&workbook.engine));
    let are_alike = |a: &Found, b: &Found| {
        let are_typed = book.shape(a.cell).is_none() && book.shape(b.cell).is_none();
        let hold_the_same = are_typed || are_copies(book, a.cell, b.cell);
        match a.kind {
            FindingKind::Cycle | FindingKind::Uncalculated => a.words == b.words,
            FindingKind::Error => hold_the_same && a.words == b.words,
            _ => hold_the_same,
        }
    };
    // Neighbours are joined first, and then those that lie apart on one run of copies.
    for axis in Axis::BOTH {
        groups = merge(groups, axis, 2, |a, b| {
            axis.place(last_cell(a.area)) + 1 == axis.place(b.area.first())
                && are_alike(&a.first, &b.first)
        });
    }
    for axis in Axis::BOTH {
        groups = merge(groups, axis, MANY, |a, b| {
            are_alike(&a.first, &b.first)
                && survey.run_of_copies(axis, a.area.first()).contains(&axis.place(b.area.first()))
        });
    }
    groups.sort_by_key(|Group { first: Found { kind, cell, .. }, .. }| {
        (*kind, cell.sheet, cell.row, cell.col)
    });
    groups.into_iter().map(|group| finding(workbook, group)).collect()
}

/// Joins groups of one kind and one breadth that follow each other down or across, where at least
/// `least` in a row go together.
fn merge(
    mut groups: Vec<Group>,
    axis: Axis,
    least: usize,
    go_together: impl Fn(&Group, &Group) -> bool,
) -> Vec<Group> {
    let lane = |Group { first, area, .. }: &Group| {
        let sides = axis.pick([area.left.into(), area.right.into()], [area.top, area.bottom]);
        (first.kind, area.sheet, sides)
    };
    groups.sort_by_key(|group| (lane(group), axis.place(group.area.first())));
    let chains = groups.chunk_by(|a, b| lane(a) == lane(b) && go_together(a, b));
    let lengths: Vec<_> = chains.map(<[_]>::len).collect();
    let (mut groups, mut merged) = (groups.into_iter(), Vec::new());
    for length in lengths {
        let chain = groups.by_ref().take(length);
        if length < least {
            merged.extend(chain);
        } else {
            merged.extend(chain.reduce(|a, b| Group {
                area: a.area.around(b.area),
                count: a.count + b.count,
                first: a.first,
            }));
        }
    }
    merged
}

fn finding(workbook: &Workbook, Group { first, area, count }: Group) -> Finding {
    let Found { kind, cell, mut words } = first;
    // The formula is put in only now, since it reads otherwise in each copy.
    if kind == FindingKind::Error && workbook.book().shape(cell).is_some() {
        words = message!("{} {}", "{} {}", formula_in(workbook, cell), words);
    }
    let message = match count {
        1 => words,
        _ => message!("{} ({count} cells in {area})", "{} ({count} celle in {area})", words),
    };
    let (cell, range) = (workbook.address_of(cell), workbook.address_of(area));
    Finding { kind, cell, range, count, message }
}
