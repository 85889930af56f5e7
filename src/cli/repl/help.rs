//! The prompt's commands, and what `help` says.

use foglio::{Lang, Result};

use crate::cli::functions;
use crate::cli::words::Pick;

#[derive(Clone, Copy, PartialEq)]
pub enum Command {
    Explain,
    Trace,
    Show,
    Sheet,
    Load,
    Save,
    Help,
    Quit,
}

/// What to type and what it does, in English and in Italian.
type Entry = [[&'static str; 2]; 2];

const TYPING: [Entry; 4] = [
    [["SUM(A1:A3)*2", "calculates a formula"], ["SOMMA(A1:A3)*2", "calcola una formula"]],
    [["A1 = 5", "puts a value in a cell"], ["A1 = 5", "mette un valore in una cella"]],
    [["B1 = =A1*2", "puts a formula in a cell"], ["B1 = =A1*2", "mette una formula in una cella"]],
    [["=A1=5", "asks whether A1 is 5"], ["=A1=5", "chiede se A1 vale 5"]],
];

/// In the order of [`Command`].
const COMMANDS: [(Command, Entry); 8] = [
    (
        Command::Explain,
        [
            ["explain FORMULA", "shows the steps of a formula, or of a cell"],
            ["spiega FORMULA", "mostra i passi di una formula o di una cella"],
        ],
    ),
    (
        Command::Trace,
        [
            ["trace CELL [--dependents]", "shows what a cell uses, or what uses it"],
            ["traccia CELLA [--dependents]", "mostra che cosa usa una cella, o chi la usa"],
        ],
    ),
    (
        Command::Show,
        [
            ["show [RANGE] [--formulas]", "prints the sheet"],
            ["mostra [CELLE] [--formulas]", "stampa il foglio"],
        ],
    ),
    (
        Command::Sheet,
        [
            ["sheet [NAME]", "lists the sheets, or goes to one"],
            ["foglio [NOME]", "elenca i fogli, o passa a uno di essi"],
        ],
    ),
    (Command::Load, [["load FILE", "opens a workbook"], ["apri FILE", "apre un file"]]),
    (Command::Save, [["save [FILE]", "saves the workbook"], ["salva [FILE]", "salva il file"]]),
    (
        Command::Help,
        [
            ["help [FUNCTION]", "shows this list, or how to use a function"],
            ["aiuto [FUNZIONE]", "mostra questo elenco, o come si usa una funzione"],
        ],
    ),
    (Command::Quit, [["quit", "ends, as does Ctrl-D"], ["esci", "termina, come Ctrl-D"]]),
];

impl Command {
    pub fn all() -> impl Iterator<Item = Self> {
        COMMANDS.iter().map(|entry| entry.0)
    }

    /// The names of both languages work in either.
    pub fn named(word: &str) -> Option<Self> {
        let word = if word == "exit" { "quit" } else { word };
        Self::all().find(|command| {
            [Lang::En, Lang::It].iter().any(|&lang| command.name(lang).eq_ignore_ascii_case(word))
        })
    }

    pub fn name(self, lang: Lang) -> &'static str {
        self.usage(lang).split(' ').next().unwrap_or_default()
    }

    pub fn usage(self, lang: Lang) -> &'static str {
        COMMANDS[self as usize].1[lang.pick(0, 1)][0]
    }

    pub fn needs_argument(self) -> bool {
        matches!(self, Self::Explain | Self::Trace | Self::Load)
    }
}

/// Help on a function; for any other `topic`, on the prompt.
pub fn text(topic: &str, lang: Lang) -> Result<String> {
    if !topic.is_empty() && Command::named(topic).is_none() {
        return functions::brief(topic, lang);
    }
    let entries = TYPING.iter().chain(COMMANDS.iter().map(|command| &command.1));
    let entries = entries.map(|entry| entry[lang.pick(0, 1)]);
    let lines: String = entries.map(|[usage, does]| format!("{usage:<30}{does}\n")).collect();
    let keys = lang.pick(
        "Tab completes a name, and the up arrow brings back earlier lines.",
        "Tab completa un nome, e la freccia in su riporta le righe precedenti.",
    );
    Ok(lines + keys)
}
