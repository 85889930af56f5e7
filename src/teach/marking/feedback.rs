//! The page that goes back to a pupil. It shows their own work, and never the key's formula.

use super::review::typed;
use super::{Exercise, Mark, Marker, Mistake, Review};
use crate::games::lessons::{Passage, Words};
use crate::teach::html::escaped;
use crate::teach::words::abridged;
use crate::{Address, Lang, Value, Workbook};

/// Of more input cells than this, the page gives a range at a time.
const MOST_INPUTS: usize = 32;
/// What makes the page of `explain` fit in a frame, under the formula that is shown already.
const IN_FRAME: &str = "body { margin: 0; padding: 2px; font-size: 16px; } h1 { display: none; } \
                        aside { max-height: 22rem; } section { min-height: 7rem; }\n</style>";

impl Marker {
    /// A web page for the pupil who handed in `workbook` as `file`, in the workbook's language. For
    /// each wrong answer it has their formula, an input on which it fails, its slips and its steps.
    /// It needs no other file. `marks` are those that [`Marker::mark`] gave this workbook.
    pub fn feedback(&self, file: &str, workbook: &Workbook, marks: &[Option<Mark>]) -> String {
        let lang = workbook.lang();
        let (mut rows, mut cards, mut untried) = (String::new(), String::new(), Vec::new());
        for (place, (exercise, mark)) in self.exercises.iter().zip(marks).enumerate() {
            match mark {
                None => {}
                Some(Mark::Empty) => untried.push(short_title(exercise)),
                Some(mark) => rows += &row(place, exercise, mark, workbook),
            }
            if let Some(Mark::Wrong(mistake)) = mark {
                cards += &card(place, exercise, mistake, workbook);
            }
        }
        let mut overview = String::new();
        if !rows.is_empty() {
            overview += &format!("<ul class=\"answers\">\n{rows}</ul>\n");
        }
        if !untried.is_empty() {
            let (label, list) = (lang.pick("Not attempted", "Da fare"), untried.join(", "));
            overview += &format!("<p class=\"untried\"><strong>{label}:</strong> {list}</p>\n");
        }
        let score = self.score(marks);
        format!(
            include_str!("feedback.html"),
            lang = lang.pick("en", "it"),
            heading = lang.pick("Your work, marked", "Il tuo lavoro, corretto"),
            file = escaped(file),
            score = score.in_lang(lang),
            points = lang.pick("points", "punti"),
            earned = score.earned,
            possible = score.possible,
            overview = overview,
            cards = cards,
            method = lang.pick(
                "Each formula was tried on many inputs. A right one stays right when the inputs change.",
                "Ogni formula è stata provata con molti dati. Una formula giusta resta giusta quando i dati cambiano."
            ),
            style = include_str!("feedback.css"),
        )
    }
}

fn title(exercise: &Exercise, lang: Lang) -> String {
    match exercise.lesson() {
        Some(lesson) => format!("{}. {}", lesson.number(), marked_up(lesson.title, lang)),
        None => escaped(exercise.name()),
    }
}

fn short_title(exercise: &Exercise) -> String {
    exercise.lesson().map_or_else(|| escaped(exercise.name()), |lesson| lesson.number().to_string())
}

fn marked_up(words: Words, lang: Lang) -> String {
    let passage = |passage: &Passage| match passage {
        Passage::Prose(text) => escaped(text),
        Passage::Formula(text) => format!("<code>{}</code>", escaped(text)),
    };
    words.passages(lang).iter().map(passage).collect()
}

/// An answer's line in the overview.
fn row(place: usize, exercise: &Exercise, mark: &Mark, workbook: &Workbook) -> String {
    let lang = workbook.lang();
    let formula = exercise.copies(workbook).ok().flatten().map(|copies| {
        let cell = match mark {
            Mark::Wrong(mistake) => copies.wrong_cell(mistake),
            _ => copies.answer.area.first(),
        };
        escaped(&abridged(&typed(workbook, cell), 120))
    });
    let (mut name, mut remark) = (title(exercise, lang), String::new());
    let (class, sign, verdict) = if mark.is_right() {
        ("right", '✓', lang.pick("right", "giusta"))
    } else {
        name = format!("<a href=\"#answer{place}\">{name}</a>");
        ("wrong", '✗', lang.pick("wrong", "sbagliata"))
    };
    if let Mark::FollowsThrough(earlier) = mark {
        let earlier = escaped(&earlier.join(", "));
        remark = lang.pick(
            format!("<small>Right, given your own {earlier}: a mistake counts once.</small>"),
            format!("<small>Giusta, partendo dalla tua {earlier}: un errore conta una volta sola.</small>"),
        );
    }
    let [earned, points] =
        [exercise.earned(mark), exercise.points()].map(|n| Value::from(n).in_lang(lang));
    format!(
        "<li class=\"{class}\"><span class=\"sign\" role=\"img\" aria-label=\"{verdict}\">{sign}</span>\
         <strong>{name}</strong><span><code>{}</code>{remark}</span><span>{earned}/{points}</span></li>\n",
        formula.unwrap_or_default()
    )
}

/// All that there is to say of a wrong answer.
fn card(place: usize, exercise: &Exercise, mistake: &Mistake, workbook: &Workbook) -> String {
    let lang = workbook.lang();
    let mut html = format!("<article id=\"answer{place}\"><h2>{}</h2>\n", title(exercise, lang));
    if let Some(lesson) = exercise.lesson() {
        html += &format!("<p class=\"task\">{}</p>\n", marked_up(lesson.task, lang));
    }
    let fact = |class: &str, label: &str, text: &str| {
        let text = escaped(&abridged(text, 2000));
        format!("<div class=\"{class}\"><dt>{label}</dt><dd><code>{text}</code></dd></div>\n")
    };
    let review = exercise.review(workbook, mistake);
    html += "<dl>\n";
    if let Some(Review { cell, typed, .. }) = &review {
        let cell = cell.seen_from(cell.sheet());
        let label = format!("{} {cell}", lang.pick("You wrote in", "Hai scritto in"));
        html += &fact("wide formula", &label, typed);
    }
    if let Some([got, expected]) = &mistake.shown {
        let label = lang.pick("Try it with", "Provala con");
        html += &match review.as_ref().filter(|review| review.inputs.len() <= MOST_INPUTS) {
            Some(review) => {
                format!(
                    "<div class=\"wide\"><dt>{label}</dt><dd>{}</dd></div>\n",
                    inputs(review, lang)
                )
            }
            None => fact("wide", label, mistake.scenario.description.in_lang(lang)),
        };
        html += &fact("got", lang.pick("It gives", "Dà"), got.in_lang(lang));
        html += &fact("due", lang.pick("It should give", "Dovrebbe dare"), expected.in_lang(lang));
    }
    html += "</dl>\n";
    let note = |label: &str, text: &str| {
        format!("<p class=\"note\"><strong>{label}</strong> {}</p>\n", escaped(text))
    };
    if let Some(cause) = &mistake.cause {
        html += &note(lang.pick("Why:", "Perché:"), cause.in_lang(lang));
    }
    if let Some(advice) = &mistake.advice {
        html += &note(lang.pick("Advice:", "Consiglio:"), advice.in_lang(lang));
    }
    for slip in &mistake.slips {
        html += &note(lang.pick("Watch out:", "Attenzione:"), slip.message.in_lang(lang));
    }
    if let Some(hint) = exercise.hint(lang) {
        let label = lang.pick("Show a hint", "Mostra un suggerimento");
        html +=
            &format!("<details><summary>{label}</summary><p>{}</p></details>\n", escaped(&hint));
    }
    if let Some(page) = review.and_then(|review| review.steps) {
        html += &framed(&page, lang);
    }
    html + "</article>\n"
}

/// Each input's cell, with what to type in it.
fn inputs(review: &Review, lang: Lang) -> String {
    let input = |(cell, text): &(Address, String)| {
        let text = match text.as_str() {
            "" => format!("<em>{}</em>", lang.pick("empty", "vuota")),
            _ => escaped(text),
        };
        let cell = escaped(cell.seen_from(review.cell.sheet()));
        format!("<span class=\"input\"><span>{cell}</span> <code>{text}</code></span> ")
    };
    review.inputs.iter().map(input).collect()
}

/// The stepper's page in a frame.
fn framed(page: &str, lang: Lang) -> String {
    let heading = lang.pick(
        "Your formula on those inputs, step by step",
        "La tua formula con quei dati, passo per passo",
    );
    let page = escaped(&page.replacen("</style>", IN_FRAME, 1));
    format!("<h3>{heading}</h3>\n<iframe title=\"{heading}\" srcdoc=\"{page}\"></iframe>\n")
}
