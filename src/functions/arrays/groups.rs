//! Pivot tables as formulas. `GROUPBY` is `PIVOTBY` with no fields across.

use rustc_hash::FxHashMap;

use super::lines::{Classes, integers, sort_by, table};
use crate::functions::logic::lambda::{call_for_one, try_array};
use crate::functions::prelude::*;

/// The records that agree in the first `level` fields. The first group holds them all.
#[derive(Default)]
struct Group {
    level: usize,
    parent: usize,
    children: Vec<usize>,
    /// The row of its first record.
    row: usize,
}

/// The groups down the side of the table, or across its top.
struct Axis<'a> {
    fields: Option<Grid<'a>>,
    levels: usize,
    groups: Vec<Group>,
    /// The innermost group of each record.
    innermost: Vec<usize>,
    /// So many levels have totals: before their details if negative.
    depth: i64,
    /// The columns to sort by, counted from 1 through the fields and then the values.
    order: Vec<i64>,
}

/// The arguments for one axis: its fields, depth of totals and sort order.
type Side<'a> = (Whole<'a>, Option<i64>, Option<Grid<'a>>);

impl<'a> Axis<'a> {
    fn new(cx: &Cx<'a>, side: Side<'a>, fields: Option<Grid<'a>>, records: &[usize]) -> Res<Self> {
        let (levels, depth) = (fields.map_or(0, |fields| fields.cols()), side.1.unwrap_or(1));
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
        let order = side.2.map_or(Ok(Vec::new()), |order| integers(cx, order))?;
        Ok(Self { fields, levels, groups, innermost, depth, order })
    }

    /// A record's groups, from the innermost out.
    fn groups_of(&self, record: usize) -> impl Iterator<Item = usize> {
        let parent = |&group: &usize| (group > 0).then(|| self.groups[group].parent);
        std::iter::successors(Some(self.innermost[record]), parent)
    }

    /// What stands for `group` in the column, or row, of one field.
    fn label(&self, cx: &Cx, group: usize, field: usize) -> Scalar {
        let (Group { level, row, .. }, lang) = (&self.groups[group], cx.locale.lang);
        match self.fields {
            Some(fields) if field < *level => fields.get(*row, field).clone(),
            _ if field > 0 => "".into(),
            _ if self.depth.abs() > 1 => lang.pick("Grand Total", "Totale complessivo").into(),
            _ => lang.pick("Total", "Totale").into(),
        }
    }

    /// The groups as they are shown. Unless `flat`, those of one parent stay together.
    fn shown(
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
            waiting.extend((self.depth > *level as i64).then_some((id, true)));
            waiting.extend(children.into_iter().rev().map(|child| (child, false)));
            waiting.extend((-self.depth > *level as i64).then_some((id, true)));
        }
        Ok(shown)
    }
}

/// The functions that sum up a group, and how their results are laid out.
struct Measures {
    functions: Vec<Lambda>,
    /// Each function has a row of its own.
    stacked: bool,
    /// A function and a column of values for each column of results.
    across: Vec<(usize, usize)>,
}

impl Measures {
    fn new(given: Operand, columns: usize) -> Res<Self> {
        let function = |operand: &Operand| match operand {
            Operand::Lambda(function) => Ok(function.clone()),
            other => other.areas().and(Err(ErrorValue::Value)),
        };
        let functions = match &given {
            Operand::Ranges(_, items) => items.iter().map(function).collect::<Res<_>>()?,
            one => vec![function(one)?],
        };
        let (rows, cols) = given.size();
        require(cols == 1 || columns == 1 || cols == columns, ErrorValue::Value)?;
        let across = (0..cols.max(columns)).map(|place| (place % cols, place % columns)).collect();
        Ok(Self { functions, stacked: rows > 1, across })
    }

    fn name(&self, cx: &Cx, function: usize) -> Scalar {
        let is_custom = |function: &&Lambda| function.name(cx).is_none();
        let custom = |functions: &[Lambda]| functions.iter().filter(is_custom).count();
        match self.functions[function].name(cx) {
            Some(name) => name.into(),
            None if custom(&self.functions) == 1 => "CUSTOM".into(),
            None => format!("CUSTOM{}", custom(&self.functions[..=function])).into(),
        }
    }
}

struct Pivot<'a> {
    down: Axis<'a>,
    across: Axis<'a>,
    values: Grid<'a>,
    measures: Measures,
    /// The rows of the records where a group down meets a group across.
    rows: FxHashMap<(usize, usize), Vec<usize>>,
    has_headers: bool,
    shows_headers: bool,
    relative_to: i64,
}

impl<'a> Pivot<'a> {
    fn new(
        cx: &Cx<'a>,
        [down, across]: [Side<'a>; 2],
        values: Whole<'a>,
        function: Lazy,
        headers: Option<i64>,
        filter: Option<Whole<'a>>,
    ) -> Res<Self> {
        let values = table(cx, values)?;
        let fields = |fields: &'a Operand| {
            let given = !matches!(fields, Operand::Omitted);
            let fields = given.then(|| table(cx, Whole(fields))).transpose()?;
            require(fields.is_none_or(|f| f.rows() == values.rows()), ErrorValue::Value)?;
            Ok(fields)
        };
        let (fields_down, fields_across) = (fields(down.0.0)?, fields(across.0.0)?);
        require(fields_down.or(fields_across).is_some(), ErrorValue::Value)?;
        let looks_headed = values.rows() > 1
            && matches!((values.get(0, 0), values.get(1, 0)), (Scalar::Text(_), Scalar::Number(_)));
        let headers = headers.unwrap_or(looks_headed.into());
        require((0..=3).contains(&headers), ErrorValue::Value)?;

        let (first, mut records) = (headers as usize & 1, Vec::new());
        match filter.map(|filter| table(cx, filter)).transpose()? {
            None => records.extend(first..values.rows()),
            Some(tests) => {
                require(tests.size() == (values.rows(), 1), ErrorValue::Value)?;
                let last = tests.distinct_rows();
                let rest_too = cx.boolean(tests.get(last - 1, 0)) == Ok(true);
                for row in first..if rest_too { tests.rows() } else { last } {
                    records.extend(cx.boolean(tests.get(row, 0))?.then_some(row));
                }
            }
        }
        let down = Axis::new(cx, down, fields_down, &records)?;
        let across = Axis::new(cx, across, fields_across, &records)?;
        cx.check_array_size(records.len(), (down.levels + 1) * (across.levels + 1))?;
        let mut rows = FxHashMap::<_, Vec<_>>::default();
        for (record, &row) in records.iter().enumerate() {
            for group in down.groups_of(record) {
                across
                    .groups_of(record)
                    .for_each(|a| rows.entry((group, a)).or_default().push(row));
            }
        }
        let measures = Measures::new(function.eval(), values.cols())?;
        let (has_headers, shows_headers) = (first == 1, headers >= 2);
        Ok(Self {
            down,
            across,
            values,
            measures,
            rows,
            has_headers,
            shows_headers,
            relative_to: 0,
        })
    }

    /// A function of the values where two groups meet.
    fn result(
        &self,
        cx: &Cx,
        groups: (usize, usize),
        (function, col): (usize, usize),
    ) -> Res<Scalar> {
        if !self.rows.contains_key(&groups) {
            return Ok("".into());
        }
        let values = |groups| {
            let rows = &self.rows[&groups];
            let array = cx.array(rows.len(), 1, |row, _| self.values.get(rows[row], col).clone());
            array.map(Operand::from)
        };
        let (function, part) = (&self.measures.functions[function], values(groups)?);
        match call_for_one(cx, function, std::slice::from_ref(&part)) {
            // It wants a second argument, as PERCENTOF does: the values that these are part of.
            Err(ErrorValue::Value) => {
                let (down, across) = groups;
                let whole = match self.relative_to {
                    0 => (0, across),
                    1 => (down, 0),
                    2 => (0, 0),
                    3 => (down, self.across.groups[across].parent),
                    _ => (self.down.groups[down].parent, across),
                };
                call_for_one(cx, function, &[part, values(whole)?])
            }
            result => result,
        }
    }

    /// The name of a column of `grid`: its own, or a made-up one such as `Value 2`.
    fn header(&self, grid: Grid, col: usize, kind: &str) -> Scalar {
        if self.has_headers {
            grid.get(0, col).clone()
        } else {
            format!("{kind} {}", col + 1).into()
        }
    }

    /// The rows above the results, of which `left` columns hold labels.
    fn head(&self, cx: &Cx, left: usize, columns: &[(usize, (usize, usize))]) -> Res<Vec<Scalar>> {
        let (lang, mut head) = (cx.locale.lang, Vec::new());
        cx.check_array_size(self.across.levels + 3, left + columns.len())?;
        let mut add = |labels: Vec<Scalar>, rest: Vec<Scalar>| {
            for (cells, width) in [(labels, left), (rest, columns.len())] {
                head.extend(cells.into_iter().chain(std::iter::repeat("".into())).take(width));
            }
        };
        let names = |axis: &Axis, kind| -> Vec<_> {
            let names = |fields| (0..axis.levels).map(move |col| self.header(fields, col, kind));
            axis.fields.into_iter().flat_map(names).collect()
        };
        if self.shows_headers && self.across.levels > 0 {
            let names = names(&self.across, lang.pick("Column Field", "Campo colonna"));
            let names: Vec<_> = names.iter().map(|name| name.display(lang)).collect();
            add(Vec::new(), vec![cx.text(&names.join(", "))?]);
        }
        for field in 0..self.across.levels {
            add(Vec::new(), columns.iter().map(|c| self.across.label(cx, c.0, field)).collect());
        }
        if self.measures.functions.len() > 1 && !self.measures.stacked {
            add(Vec::new(), columns.iter().map(|c| self.measures.name(cx, c.1.0)).collect());
        }
        if self.shows_headers {
            let value =
                |c: &(_, (_, _))| self.header(self.values, c.1.1, lang.pick("Value", "Valore"));
            add(
                names(&self.down, lang.pick("Row Field", "Campo riga")),
                columns.iter().map(value).collect(),
            );
        }
        Ok(head)
    }

    fn table(&self, cx: &Cx, flat: bool) -> Res<Array> {
        let (measures, stacked) = (&self.measures.across, self.measures.stacked);
        let down = self.down.shown(cx, flat, measures.len(), |group, measure| {
            self.result(cx, (group, 0), measures[measure])
        })?;
        let across = self.across.shown(cx, flat, measures.len(), |group, measure| {
            self.result(cx, (0, group), measures[measure])
        })?;
        cx.check_array_size(across.len(), measures.len())?;
        let columns: Vec<_> =
            across.iter().flat_map(|&group| measures.iter().map(move |&m| (group, m))).collect();
        let left = self.down.levels + usize::from(stacked);
        let (head, cols) = (self.head(cx, left, &columns)?, left + columns.len());
        let (top, each) =
            (head.len() / cols, if stacked { self.measures.functions.len() } else { 1 });
        try_array(cx, (top + down.len() * each, cols), |row, col| {
            let Some(row) = row.checked_sub(top) else { return Ok(head[row * cols + col].clone()) };
            let (group, nth) = (down[row / each], row % each);
            match col.checked_sub(left).map(|col| columns[col]) {
                Some((across, (function, col))) => {
                    self.result(cx, (group, across), (function + nth, col))
                }
                None if col < self.down.levels => Ok(self.down.label(cx, group, col)),
                None => Ok(self.measures.name(cx, nth)),
            }
        })
    }
}

functions!(
    /// Groups rows by their fields, and sums up each group's values with a function.
    #[name("GROUPBY", "GROUPBY")]
    #[example("GROUPBY(A2:A5,B2:B5,SUM)", "{\"apple\",7;\"fig\",2;\"pear\",5;\"Total\",14}")]
    fn groupby(
        cx: &Cx,
        fields: Whole,
        values: Whole,
        function: Lazy,
        headers: Option<i64>,
        total_depth: Option<i64>,
        sort_order: Option<Grid>,
        filter: Option<Whole>,
        relationship: Option<i64>,
    ) -> Res<Array> {
        let flat = relationship == Some(1);
        let has_subtotals = total_depth.is_some_and(|depth| depth.abs() > 1);
        require(relationship.unwrap_or(0) == 0 || flat && !has_subtotals, ErrorValue::Value)?;
        let sides = [(fields, total_depth, sort_order), (Whole(&Operand::Omitted), None, None)];
        Pivot::new(cx, sides, values, function, headers, filter)?.table(cx, flat)
    }

    /// Like GROUPBY, with groups across the top as well as down the side.
    #[name("PIVOTBY", "PIVOTBY")]
    #[example(
        "PIVOTBY(A2:A4,B2:B4>3,C2:C4,SUM,0,0,,0)",
        "{\"\",FALSE,TRUE;\"apple\",0.5,0.6;\"pear\",\"\",0.8}"
    )]
    fn pivotby(
        cx: &Cx,
        row_fields: Whole,
        column_fields: Whole,
        values: Whole,
        function: Lazy,
        headers: Option<i64>,
        row_total_depth: Option<i64>,
        row_sort_order: Option<Grid>,
        column_total_depth: Option<i64>,
        column_sort_order: Option<Grid>,
        filter: Option<Whole>,
        relative_to: Option<i64>,
    ) -> Res<Array> {
        let relative_to = relative_to.unwrap_or(0);
        require((0..=4).contains(&relative_to), ErrorValue::Value)?;
        let sides = [
            (row_fields, row_total_depth, row_sort_order),
            (column_fields, column_total_depth, column_sort_order),
        ];
        let pivot = Pivot::new(cx, sides, values, function, headers, filter)?;
        Pivot { relative_to, ..pivot }.table(cx, false)
    }

    /// The share that the sum of some values has in the sum of all.
    #[name("PERCENTOF", "PERCENTOF")]
    #[example("PERCENTOF(B2:B3,B2:B4)", "~0.667")]
    fn percentof(cx: &Cx, part: Whole, all: Whole) -> Res<f64> {
        let sum = |values: Whole| {
            let mut sum = 0.0;
            each_number(cx, values.0, |n| sum += n).map(|()| sum)
        };
        let (part, all) = (sum(part)?, sum(all)?);
        require(all != 0.0, ErrorValue::Div0).map(|()| part / all)
    }
);
