//! The flags that would help with an error or a warning. The library knows none of them.

use foglio::{Lang, Message, Remedy};

use super::words::{Pick, message};

/// A message, and after it the flag that its remedy stands for.
pub fn with_flag(words: &str, remedy: Option<Remedy>, lang: Lang) -> String {
    let hint = remedy.map(hint).unwrap_or_default();
    format!("{words}{}", hint.in_lang(lang))
}

/// Each starts with what joins it to the message.
fn hint(remedy: Remedy) -> Message {
    match remedy {
        Remedy::RaiseLimit(name) => {
            message!(" (raise it with --limit {name}=N)", " (alzalo con --limit {name}=N)")
        }
        Remedy::Lang(lang) => {
            let name = lang.pick("en", "it");
            message!(": use --lang {name}", ": usa --lang {name}")
        }
        Remedy::PartlyLang(lang) => {
            let name = lang.pick("en", "it");
            message!(", or use --lang {name}", ", oppure usa --lang {name}")
        }
        Remedy::CsvComma => message!(
            ": give --csv-delimiter , if it is two fields, --csv-decimal , if its comma marks \
             decimals, or --csv-decimal . if thousands",
            ": usa --csv-delimiter , se sono due campi, --csv-decimal , se la virgola separa i \
             decimali, o --csv-decimal . se separa le migliaia"
        ),
        Remedy::CsvDecimal { with_point, with_comma } => {
            let [point, comma] = [with_point, with_comma].map(|n| n.to_string().replace('.', ","));
            message!(
                ": give --csv-decimal . to read it as {with_point}, or --csv-decimal , for {with_comma}",
                ": usa --csv-decimal . per leggerlo come {point}, o --csv-decimal , per {comma}"
            )
        }
        Remedy::CsvDates { day_first } => {
            let (same, other) = if day_first { ("dmy", "mdy") } else { ("mdy", "dmy") };
            message!(
                "; give --csv-dates {other} if that is wrong, or --csv-dates {same} if it is right",
                "; usa --csv-dates {other} se è sbagliato, o --csv-dates {same} se è giusto"
            )
        }
        Remedy::CsvEncoding => message!(
            "; give --csv-encoding NAME to choose the encoding",
            "; usa --csv-encoding NOME per scegliere la codifica"
        ),
        Remedy::Locale(name) => message!("; give --locale {name}", "; usa --locale {name}"),
        Remedy::Dynamic => message!(
            "; recalc --dynamic lets it spill",
            "; con recalc --dynamic il risultato si espande"
        ),
        Remedy::Sample => message!(" with --trials N", " con --trials N"),
        Remedy::VaryInputs => {
            message!(": --vary the cells that it reads", ": indica con --vary le celle che legge")
        }
        Remedy::MapColumns => message!(" with --map HEADING=REF", " con --map TITOLO=CELLA"),
        _ => Message::default(),
    }
}
