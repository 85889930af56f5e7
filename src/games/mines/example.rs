//! The worked example that the workings of Campo Mino and of Minesweeper open on.

use crate::games::kit::{At, Workings};

pub fn write(w: &mut Workings) {
    let lang = w.sheet.lang;
    let ones = |places: [At; 2]| move |at: At| u32::from(places.contains(&at));
    w.section(lang.pick(
        "An example: the middle one of nine squares",
        "Un esempio: la casella al centro di nove",
    ));

    let label = lang.pick(
        "1 marks a mine (not those of your game)",
        "1 indica una mina (non quelle della tua partita)",
    );
    let mines = w.example_data(label, (3, 3), ones([(0, 0), (2, 0)]));
    let label = lang.pick("Its number: count the mines", "Il suo Tag: conta le mine");
    w.example_result(label, format!("COUNTIF({mines},1)"));

    let label = lang.pick(
        "1 marks an open zero, which uncovers the squares around it",
        "1 indica uno zero aperto, che scopre le caselle intorno",
    );
    let open = w.example_data(label, (3, 3), ones([(0, 2), (1, 2)]));
    let label =
        lang.pick("1 if you dug the middle square", "1 se hai scavato la casella al centro");
    let dug = w.example_data(label, (1, 1), |_| 0);
    let label = lang.pick("Reasons to show it: add them up", "Motivi per scoprirla: sommali");
    let reasons = w.example_step(label, (1, 1), |_| format!("SUM({dug},{open})"));
    let label =
        lang.pick("It is shown (1): one reason is enough", "È scoperta (1): un motivo basta");
    w.example_result(label, format!("MIN(1,{reasons})"));
    w.end_example();
}
