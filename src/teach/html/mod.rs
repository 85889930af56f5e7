//! An explanation as one web page that needs nothing else. Every step is written out here, so
//! the script only picks which to show.

use std::collections::{BTreeMap, BTreeSet};

use super::explain::{Explanation, Note, Step};
use super::slips::Slip;
use super::words::{Words, abridged, corner};
use crate::syntax::{Area, Cell, NameResolver, SheetId, column_name};
use crate::value::Scalar;
use crate::{Address, Workbook};

/// The most rows or columns shown of one range, and of one sheet; and the most sheets.
const OF_RANGE: usize = 30;
const OF_SHEET: usize = 60;
const SHEETS: usize = 8;

type Grids = BTreeMap<SheetId, Grid>;

/// The rows and the columns to show of a sheet.
#[derive(Default)]
struct Grid {
    rows: BTreeSet<u32>,
    cols: BTreeSet<u32>,
}

impl Explanation {
    /// A web page that steps back and forth, with the cells lit up on a grid. It needs no other
    /// file. `workbook` is the one that was explained.
    pub fn to_html(&self, workbook: &mut Workbook) -> String {
        page(workbook, self)
    }
}

fn page(workbook: &mut Workbook, explanation: &Explanation) -> String {
    let (grids, lang) = (grids(workbook, explanation), workbook.lang());
    for cell in cells(&grids) {
        workbook.calculate_what_can_be(cell.into());
    }
    let own = areas(workbook, &explanation.cell).next().map(Area::first);
    let words = Words { workbook, sheet: workbook.sheet };
    let paragraphs = |texts: &[String]| -> String {
        texts.iter().map(|text| format!("<p>{}</p>", escaped(text))).collect()
    };
    let (total, of) = (explanation.steps.last().map_or(0, |s| s.number), lang.pick("of", "di"));
    let section = |step: &Step| {
        let label = format!("{} {} {of} {total}", lang.pick("Step", "Passo"), step.number);
        section(workbook, step, &label, &grids)
    };
    let has_matches = explanation.steps.iter().any(|step| !step.matched.is_empty());
    let legend = [
        (!grids.is_empty(), "used", lang.pick("used in this step", "usata in questo passo")),
        (has_matches, "matched", lang.pick("matches", "corrisponde")),
        (
            explanation.cell.is_some(),
            "own",
            lang.pick("the formula's cell", "la cella della formula"),
        ),
    ];
    let legend = legend.into_iter().filter(|(is_needed, ..)| *is_needed);
    format!(
        include_str!("page.html"),
        lang = lang.pick("en", "it"),
        title = escaped(&explanation.title),
        opening = paragraphs(&explanation.opening),
        back = lang.pick("Back", "Indietro"),
        next = lang.pick("Next", "Avanti"),
        step = lang.pick("Step", "Passo"),
        keys = lang.pick("or use the arrow keys", "o usa i tasti freccia"),
        steps = explanation.steps.iter().map(section).collect::<String>(),
        end = lang.pick("The end", "Fine"),
        closing = paragraphs(&explanation.closing),
        // A part that scrolls must take the focus, or a keyboard could not move it.
        scrolls = match grids.is_empty() {
            true => String::new(),
            false => format!(" tabindex=\"0\" aria-label=\"{}\"", lang.pick("Cells", "Celle")),
        },
        grids = grids.keys().map(|&s| table(words, &grids, s, own)).collect::<String>(),
        legend = legend
            .map(|(_, class, text)| format!("<span class=\"{class}\">{text}</span> "))
            .collect::<String>(),
        style = include_str!("page.css"),
        script = include_str!("page.js"),
    )
}

pub(super) fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

fn id(Cell { sheet, col, row }: Cell) -> String {
    format!("s{sheet}r{row}c{col}")
}

fn areas<'a>(
    workbook: &Workbook,
    addresses: impl IntoIterator<Item = &'a Address>,
) -> impl Iterator<Item = Area> {
    addresses.into_iter().filter_map(|address| workbook.area_of(address))
}

fn grids(workbook: &Workbook, explanation: &Explanation) -> Grids {
    let used = explanation.steps.iter().flat_map(|step| &step.used);
    let matched = explanation.steps.iter().flat_map(|step| &step.matched);
    let mut grids = Grids::new();
    for area in areas(workbook, explanation.cell.iter().chain(used).chain(matched)) {
        if grids.len() < SHEETS || grids.contains_key(&area.sheet) {
            let area = corner(area, OF_RANGE, OF_RANGE);
            let Grid { rows, cols } = grids.entry(area.sheet).or_default();
            for (lines, new) in
                [(rows, area.row_span()), (cols, area.left.into()..u32::from(area.right) + 1)]
            {
                let new: Vec<_> = new.filter(|line| !lines.contains(line)).collect();
                lines.extend(new.into_iter().take(OF_SHEET.saturating_sub(lines.len())));
            }
        }
    }
    // Short gaps are filled, so that the grid looks like the sheet and has its labels.
    for lines in grids.values_mut().flat_map(|Grid { rows, cols }| [rows, cols]) {
        let starts = [0].into_iter().chain(lines.iter().map(|line| line + 1));
        let gaps: Vec<_> = starts.zip(lines.iter()).map(|(start, &end)| start..end).collect();
        lines.extend(gaps.into_iter().filter(|gap| gap.len() <= 3).flatten());
    }
    grids
}

fn cells(grids: &Grids) -> impl Iterator<Item = Cell> {
    grids.iter().flat_map(|(&sheet, Grid { rows, cols })| {
        rows.iter()
            .flat_map(move |&row| cols.iter().map(move |&col| Cell { sheet, col: col as u16, row }))
    })
}

fn section(workbook: &Workbook, step: &Step, label: &str, grids: &Grids) -> String {
    let used: Vec<_> = areas(workbook, &step.used).collect();
    let used = cells(grids).filter(|&cell| used.iter().any(|area| area.contains(cell)));
    let used = used.map(id).collect::<Vec<_>>().join(" ");
    let matched = areas(workbook, &step.matched).map(|area| id(area.first()));
    let matched = matched.collect::<Vec<_>>().join(" ");
    let row = |values: &Vec<String>| {
        let cells = values.iter().map(|value| format!("<td>{}</td>", escaped(value)));
        format!("<tr>{}</tr>", cells.collect::<String>())
    };
    let note = |note: &Note| match note {
        Note::Sentence(text) => format!("<p>{}</p>", escaped(text)),
        Note::Table(rows) => format!("<table>{}</table>", rows.iter().map(row).collect::<String>()),
    };
    let slip =
        |slip: &Slip| format!("<p class=\"slip\">{}</p>", escaped(&slip.in_lang(workbook.lang())));
    let heading = escaped(step.heading.as_deref().unwrap_or_default());
    let [before, part, after] = step.formula.each_ref().map(|text| escaped(text));
    format!(
        "<section data-used=\"{used}\" data-matched=\"{matched}\"><h2>{label} <i>{heading}</i></h2>\
         <code>{before}<mark>{part}</mark>{after}</code>{}</section>\n",
        step.notes.iter().map(note).chain(step.slips.iter().map(slip)).collect::<String>()
    )
}

fn table(words: Words, grids: &Grids, sheet: SheetId, own: Option<Cell>) -> String {
    let Grid { rows, cols } = &grids[&sheet];
    let gap = |lines: &BTreeSet<u32>, line: u32| {
        if line > 0 && !lines.contains(&(line - 1)) { " gap" } else { "" }
    };
    let name = escaped(words.workbook.book().directory.sheet_name(sheet));
    let mut html = format!("<table><caption>{name}</caption><tr><td class=\"corner\"></td>");
    for &col in cols {
        html += &format!("<th class=\"{}\">{}</th>", gap(cols, col), column_name(col as u16));
    }
    for &row in rows {
        html += &format!("</tr>\n<tr class=\"{}\"><th>{}</th>", gap(rows, row), row + 1);
        for &col in cols {
            let cell = Cell { sheet, col: col as u16, row };
            let value = words.held(cell);
            let plain = || value.map_or("?".into(), |value| value.display(words.lang()));
            let text = words.date_in(cell).unwrap_or_else(plain);
            html += &format!(
                "<td id=\"{}\" class=\"{}{}{}\">{}</td>",
                id(cell),
                if let Some(Scalar::Number(_)) = value { "number" } else { "" },
                if own == Some(cell) { " own" } else { "" },
                gap(cols, col),
                escaped(&abridged(&text, 60))
            );
        }
    }
    html + "</tr></table>\n"
}
