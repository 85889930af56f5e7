//! Pivot tables as formulas. `GROUPBY` is `PIVOTBY` with no fields across.

use rustc_hash::FxHashMap;

use super::axis::{Axis, Side};
use super::lines::table;
use crate::calc::Order;
use crate::functions::aggregate::gather::totals_of;
use crate::functions::logic::lambda::{call_for_one, try_array};
use crate::functions::math::arithmetic::divide;
use crate::functions::prelude::*;

/// The functions that sum up a group, and how their results are laid out.
struct Measures {
    functions: Vec<Lambda>,
    /// Each function has a row of its own.
    stacked: bool,
    /// One for each column of results.
    across: Vec<Measure>,
}

/// A function, by its place among the [`Measures`], and the column of values that it sums up.
#[derive(Clone, Copy)]
struct Measure {
    function: usize,
    col: usize,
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
        let across = (0..cols.max(columns))
            .map(|place| Measure { function: place % cols, col: place % columns })
            .collect();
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
    /// The `relative_to` argument, which picks the whole that a share is taken of.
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
        let (fields_down, fields_across) = (fields(down.fields.0)?, fields(across.fields.0)?);
        require(fields_down.or(fields_across).is_some(), ErrorValue::Value)?;
        let looks_headed = values.rows() > 1
            && matches!((values.get(0, 0), values.get(1, 0)), (Scalar::Text(_), Scalar::Number(_)));
        let headers = headers.unwrap_or(looks_headed.into());
        require((0..=3).contains(&headers), ErrorValue::Value)?;

        let (has_headers, shows_headers) = (matches!(headers, 1 | 3), matches!(headers, 2 | 3));
        let (first, mut records) = (usize::from(has_headers), Vec::new());
        match filter.map(|filter| table(cx, filter)).transpose()? {
            None => records.extend(first..values.rows()),
            Some(tests) => {
                require(tests.size() == (values.rows(), 1), ErrorValue::Value)?;
                let last = tests.distinct_rows();
                let rest_too = cx.boolean(tests.get(last - 1, 0)) == Ok(true);
                for row in first..if rest_too { tests.rows() } else { last } {
                    if cx.boolean(tests.get(row, 0))? {
                        records.push(row);
                    }
                }
            }
        }
        let down = Axis::new(cx, down, fields_down, &records)?;
        let across = Axis::new(cx, across, fields_across, &records)?;
        cx.check_array_size(records.len(), (down.levels + 1) * (across.levels + 1))?;
        let mut rows = FxHashMap::<_, Vec<_>>::default();
        for (record, &row) in records.iter().enumerate() {
            for group in down.groups_of(record) {
                for other in across.groups_of(record) {
                    rows.entry((group, other)).or_default().push(row);
                }
            }
        }
        let measures = Measures::new(function.eval(), values.cols())?;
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
        Measure { function, col }: Measure,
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
                // Its column, its row, the table, its parent column or its parent row. Group 0
                // holds all the records.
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
    fn head(&self, cx: &Cx, left: usize, columns: &[(usize, Measure)]) -> Res<Vec<Scalar>> {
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
            let labels = columns.iter().map(|(group, _)| self.across.label(cx, *group, field));
            add(Vec::new(), labels.collect());
        }
        if self.measures.functions.len() > 1 && !self.measures.stacked {
            let names = columns.iter().map(|(_, measure)| self.measures.name(cx, measure.function));
            add(Vec::new(), names.collect());
        }
        if self.shows_headers {
            let value = |(_, measure): &(_, Measure)| {
                self.header(self.values, measure.col, lang.pick("Value", "Valore"))
            };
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
                Some((across, Measure { function, col })) => {
                    self.result(cx, (group, across), Measure { function: function + nth, col })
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
        let sides = [
            Side { fields, total_depth, sort_order },
            Side { fields: Whole(&Operand::Omitted), total_depth: None, sort_order: None },
        ];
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
            Side { fields: row_fields, total_depth: row_total_depth, sort_order: row_sort_order },
            Side {
                fields: column_fields,
                total_depth: column_total_depth,
                sort_order: column_sort_order,
            },
        ];
        let pivot = Pivot::new(cx, sides, values, function, headers, filter)?;
        Pivot { relative_to, ..pivot }.table(cx, false)
    }

    /// The share that the sum of some values has in the sum of all.
    #[name("PERCENTOF", "PERCENTOF")]
    #[example("PERCENTOF(B2:B3,B2:B4)", "~0.667")]
    fn percentof(cx: &Cx, part: Whole, all: Whole) -> Res<f64> {
        divide(totals_of(cx, part.0, Order::Kept)?.sum(), totals_of(cx, all.0, Order::Kept)?.sum())
    }
);
