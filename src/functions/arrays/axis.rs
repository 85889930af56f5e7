//! The groups that a pivot table has down its side or across its top.

use rustc_hash::FxHashMap;

use super::lines::{Classes, integers, sort_by};
use crate::functions::prelude::*;

/// The records that agree in the first `level` fields. The first group holds them all.
#[derive(Default)]
pub struct Group {
    level: usize,
    pub parent: usize,
    children: Vec<usize>,
    /// The row of its first record.
    row: usize,
}

/// The groups down the side of the table, or across its top.
pub struct Axis<'a> {
    pub fields: Option<Grid<'a>>,
    pub levels: usize,
    pub groups: Vec<Group>,
    /// The innermost group of each record.
    innermost: Vec<usize>,
    /// So many levels have totals: before their details if negative.
    depth: i64,
    /// The columns to sort by, counted from 1 through the fields and then the values.
    order: Vec<i64>,
}

/// The arguments for one axis.
pub struct Side<'a> {
    pub fields: Whole<'a>,
    pub total_depth: Option<i64>,
    pub sort_order: Option<Grid<'a>>,
}

impl<'a> Axis<'a> {
    pub fn new(
        cx: &Cx<'a>,
        side: Side<'a>,
        fields: Option<Grid<'a>>,
        records: &[usize],
    ) -> Res<Self> {
        let (levels, depth) =
            (fields.map_or(0, |fields| fields.cols()), side.total_depth.unwrap_or(1));
        require(depth.abs() <= levels.max(1) as i64, ErrorValue::Value)?;
        let (mut groups, mut classes) = (vec![Group::default()], Classes::one(records.len()));
        let mut outer = 0;
        for (level, fields) in (0..levels).zip(fields.iter().cycle()) {
            let inner = classes.split(cx, |record| fields.get(records[record], level))?;
            let first_inner = groups.len();
            cx.charge_work(32 * inner.firsts.len() as u64)?;
            for (id, &first) in (first_inner..).zip(&inner.firsts) {
                let (parent, row) = (outer + classes.of[first] as usize, records[first]);
                groups[parent].children.push(id);
                groups.push(Group { level: level + 1, parent, children: Vec::new(), row });
            }
            (classes, outer) = (inner, first_inner);
        }
        let innermost = classes.of.iter().map(|&class| outer + class as usize).collect();
        let order = side.sort_order.map_or(Ok(Vec::new()), |order| integers(cx, order))?;
        Ok(Self { fields, levels, groups, innermost, depth, order })
    }

    /// A record's groups, from the innermost out.
    pub fn groups_of(&self, record: usize) -> impl Iterator<Item = usize> {
        let parent = |&group: &usize| (group > 0).then(|| self.groups[group].parent);
        std::iter::successors(Some(self.innermost[record]), parent)
    }

    /// What stands for `group` in the column, or row, of one field.
    pub fn label(&self, cx: &Cx, group: usize, field: usize) -> Scalar {
        let (Group { level, row, .. }, lang) = (&self.groups[group], cx.locale.lang);
        match self.fields {
            Some(fields) if field < *level => fields.get(*row, field).clone(),
            _ if field > 0 => "".into(),
            _ if self.depth.abs() > 1 => lang.pick("Grand Total", "Totale complessivo").into(),
            _ => lang.pick("Total", "Totale").into(),
        }
    }

    /// The groups as they are shown. Unless `flat`, those of one parent stay together.
    pub fn shown(
        &self,
        cx: &Cx,
        flat: bool,
        measures: usize,
        total: impl Fn(usize, usize) -> Res<Scalar>,
    ) -> Res<Vec<usize>> {
        let Some(fields) = self.fields else { return Ok(vec![0]) };
        let columns = 1..=(self.levels + measures) as u64;
        require(self.order.iter().all(|n| columns.contains(&n.unsigned_abs())), ErrorValue::Value)?;
        let sort = |groups: &mut [usize], by_fields: std::ops::Range<usize>| {
            let given = self.order.iter().map(|n| (n.unsigned_abs() as usize - 1, *n < 0));
            let keys = given.chain(by_fields.clone().map(|field| (field, false)));
            cx.charge_work(self.order.len() as u64)?;
            keys.rev().try_for_each(|(column, descending)| {
                if let Some(measure) = column.checked_sub(self.levels) {
                    let totals = groups.iter().map(|&group| Ok((group, total(group, measure)?)));
                    let totals = totals.collect::<Res<FxHashMap<_, _>>>()?;
                    sort_by(cx, groups, descending, |group| &totals[&group])
                } else if by_fields.contains(&column) {
                    sort_by(cx, groups, descending, |g| fields.get(self.groups[g].row, column))
                } else {
                    Ok(())
                }
            })
        };
        // Each waiting group comes with whether its children have been laid out.
        let (mut shown, mut waiting) = (Vec::new(), vec![(0, false)]);
        while let Some((id, opened)) = waiting.pop() {
            let Group { level, children, .. } = &self.groups[id];
            if opened || *level == self.levels {
                shown.push(id);
                continue;
            }
            let (mut children, by_fields) = if flat {
                let is_innermost = |&group: &usize| self.groups[group].level == self.levels;
                ((0..self.groups.len()).filter(is_innermost).collect(), 0..self.levels)
            } else {
                (children.clone(), *level..level + 1)
            };
            sort(&mut children, by_fields)?;
            if self.depth > *level as i64 {
                waiting.push((id, true));
            }
            waiting.extend(children.into_iter().rev().map(|child| (child, false)));
            if -self.depth > *level as i64 {
                waiting.push((id, true));
            }
        }
        Ok(shown)
    }
}
