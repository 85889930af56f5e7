//! `foglio trace`

use std::io::{self, BufWriter, Write};

use foglio::teach::{Direction, Node, trace};
use foglio::{Lang, Workbook};

use super::flags::{Common, Input};
use super::output::{self, Outcome, Status, printable};
use super::words::{Pick, message, wrong_call};

#[derive(clap::Args)]
#[command(after_help = "Example:\n  foglio trace --set A1=20 --set 'B1==A1*2' B1")]
pub struct Trace {
    /// A cell, a range or a defined name
    cell: String,
    /// Show the formulas that use the cell, instead of the cells that it uses
    #[arg(long)]
    dependents: bool,
    /// Print a graph for Graphviz instead of a tree
    #[arg(long)]
    dot: bool,
    #[command(flatten)]
    input: Input,
}

impl Trace {
    pub fn run(self, common: &Common) -> Outcome {
        if common.json {
            return Err(wrong_call(message!(
                "trace has no JSON form: programs can read --dot",
                "trace non ha una forma JSON: i programmi possono leggere --dot"
            ))
            .into());
        }
        let mut workbook = self.input.open(common)?;
        let outcome = print(&mut workbook, &self.cell, self.dependents, self.dot);
        output::warn(&workbook);
        outcome
    }
}

/// A cell on a cycle is a failure, but only after the trace that shows the cycle.
pub fn print(workbook: &mut Workbook, reference: &str, dependents: bool, dot: bool) -> Outcome {
    let direction = if dependents { Direction::Dependents } else { Direction::Precedents };
    let trace = trace(workbook, reference, direction)?;
    let (sheet, lang) = (workbook.selected_sheet(), workbook.lang());
    let drawing = Drawing { nodes: &trace.nodes, dependents, sheet, lang };
    let lines = if dot { drawing.dot() } else { drawing.tree() };
    let mut out = BufWriter::new(io::stdout().lock());
    lines.iter().try_for_each(|line| writeln!(out, "{line}"))?;
    out.flush()?;
    trace.failure.map_or(Ok(Status::Fine), |error| Err(error.into()))
}

struct Drawing<'a> {
    nodes: &'a [Node],
    dependents: bool,
    /// The selected sheet, which addresses leave out.
    sheet: &'a str,
    lang: Lang,
}

impl Drawing<'_> {
    fn tree(&self) -> Vec<String> {
        let mut lines = vec![label(&self.nodes[0], self.sheet).join("   ")];
        self.branch(&self.nodes[0], "", &mut lines);
        if lines.len() == 1 && self.dependents {
            lines.push(self.lang.pick("No formula uses it.", "Nessuna formula la usa.").into());
        }
        lines
    }

    fn branch(&self, node: &Node, indent: &str, lines: &mut Vec<String>) {
        let rest = self.rest(node);
        for (place, link) in node.links.iter().enumerate() {
            let last = place + 1 == node.links.len() && rest.is_none();
            let (twig, stem) = if last { ("└─ ", "   ") } else { ("├─ ", "│  ") };
            // Below the first line, addresses leave out that line's sheet.
            let mut label = label(&self.nodes[link.to], self.nodes[0].address.sheet());
            if link.is_repeated {
                label.truncate(1);
                label.push(if link.is_circular {
                    self.lang.pick("(cycle)", "(ciclo)").into()
                } else {
                    self.lang.pick("(repeated)", "(ripetuta)").into()
                });
            }
            lines.push(format!("{indent}{twig}{}", label.join("   ")));
            if !link.is_repeated {
                self.branch(&self.nodes[link.to], &format!("{indent}{stem}"), lines);
            }
        }
        if let Some(rest) = rest {
            lines.push(format!("{indent}└─ {rest}"));
        }
    }

    /// A graph for Graphviz, whose arrows go the way that the values do.
    fn dot(&self) -> Vec<String> {
        let quoted = |lines: &[String]| {
            let escaped = |line: &String| {
                line.replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;")
            };
            format!("\"{}\"", lines.iter().map(escaped).collect::<Vec<_>>().join("\\n"))
        };
        let arrow = |near: String, far: String, style| {
            let (from, to) = if self.dependents { (near, far) } else { (far, near) };
            format!("  {from} -> {to}{style};")
        };
        let mut lines =
            vec!["digraph trace {".into(), "  rankdir=LR;".into(), "  node [shape=box];".into()];
        for (index, node) in self.nodes.iter().enumerate() {
            let style = if index == 0 { ", style=bold" } else { "" };
            lines.push(format!("  n{index} [label={}{style}];", quoted(&label(node, self.sheet))));
            for link in &node.links {
                let style = if link.is_circular { " [color=red]" } else { "" };
                lines.push(arrow(format!("n{index}"), format!("n{}", link.to), style));
            }
            if let Some(rest) = self.rest(node) {
                lines.push(format!("  more{index} [label={}, shape=plaintext];", quoted(&[rest])));
                lines.push(arrow(format!("n{index}"), format!("more{index}"), " [style=dashed]"));
            }
        }
        lines.push("}".into());
        lines
    }

    /// Says what is left out under a node.
    fn rest(&self, node: &Node) -> Option<String> {
        let place = printable(node.address.seen_from(self.sheet));
        let words = match (node.followed, node.more) {
            (Some(count), _) => message!(
                "… and maybe more: only {count} cells of {place} were followed",
                "… e forse altre: sono state seguite solo {count} celle di {place}"
            ),
            (_, 0) => return None,
            _ if node.links.is_empty() => message!(
                "… trace {place} to go on from here",
                "… usa trace {place} per continuare da qui"
            ),
            (_, more) => message!("… and {more} more", "… e ancora {more}"),
        };
        Some(words.in_lang(self.lang).into())
    }
}

/// The cell or range with its value, then its formula if it has one.
fn label(node: &Node, sheet: &str) -> Vec<String> {
    let place = printable(node.address.seen_from(sheet));
    [format!("{place}: {}", node.value)].into_iter().chain(node.formula.clone()).collect()
}
