//! Opens a whole region of zeros without a circular reference, exactly, however it winds.
//!
//! One pass in reading order numbers patches of zeros and carries a text that lists each patch's
//! region. Where two patches meet, `SUBSTITUTE` renames one region as the other: this is
//! union-find, with the text as its table. Regions depend on the deal alone, so a move only has to
//! ask which of them hold a dug square.

use rust_xlsxwriter::FormatAlign;

use super::steps;
use crate::games::kit::{At, Block, Workings, style};

/// The formula that finds a patch's region in the list.
///
/// A region's name is 100 plus a patch's number, so that each takes three digits and a space.
/// New patches never touch, so a 30 by 30 field has 225 at most.
fn entry(list: impl std::fmt::Display, patch: impl std::fmt::Display) -> String {
    format!("MID({list},4*{patch}-3,3)")
}

/// A block that holds, on each zero, the name of its region.
pub fn find(w: &mut Workings, tags: Block) -> Block {
    let lang = w.sheet.lang;
    w.section(lang.pick("Finding the regions of zeros", "Trovare le zone di zeri"));
    let words = lang.pick(
        (
            "Patches",
            "Two cells may not read each other, so each zero looks only at the four neighbours \
             that come before it: three above and one on the left. It joins the lowest patch \
             among them, or starts a new one.",
        ),
        (
            "Le macchie",
            "Due celle non possono leggersi a vicenda, quindi ogni zero guarda solo le quattro \
             vicine che vengono prima: tre sopra e una a sinistra. Si unisce alla macchia con il \
             numero più basso, o ne inizia una nuova.",
        ),
    );
    let patches = w.reserve(words, tags.shape());
    let words = lang.pick(
        (
            "The list of regions",
            "A text passes from square to square, in reading order. It names each patch's region: \
             101 for patch 1, 102 for patch 2. A new patch adds its name. Where a patch on the \
             left meets one above on the right, SUBSTITUTE gives both regions one name.",
        ),
        (
            "L'elenco delle zone",
            "Un testo passa di casella in casella, in ordine di lettura. Dà a ogni macchia il nome \
             della sua zona: 101 alla macchia 1, 102 alla 2. Una macchia nuova aggiunge il suo. \
             Dove una macchia a sinistra ne incontra una in alto a destra, SOSTITUISCI dà alle \
             due zone un solo nome.",
        ),
    );
    let lists = w.reserve(words, tags.shape());
    let (rows, cols) = tags.shape();
    // The list as the square before this one, in reading order, left it.
    let before = |at: At| match at {
        (row @ 1.., 0) => lists.at((row - 1, cols - 1)),
        _ => lists.moved(0, -1).at(at),
    };
    let neighbour = |at, down, right| patches.moved(down, right).at(at);

    w.fill(patches, &style::cell(), |at| {
        let above = neighbour(at, -1, -1).to(neighbour(at, -1, 1));
        let earlier = format!("{above},{}", neighbour(at, 0, -1));
        let patch = format!("IF(COUNT({earlier})=0,LEN({})/4+1,MIN({earlier}))", before(at));
        format!(r#"IF({}=0,{patch},"")"#, tags.at(at))
    });
    steps::light(w, patches, r#"<>"""#);

    // The zero straight above touches the other three, so it never brings a region of its own.
    let small = style::cell().set_font_size(7).set_text_wrap().set_align(FormatAlign::Top);
    w.fill(lists, &small, |at| {
        let (patch, list) = (patches.at(at), before(at));
        let (left, right) = (neighbour(at, -1, -1).to(neighbour(at, 0, -1)), neighbour(at, -1, 1));
        let (old, new) = (entry(list, right), entry(list, format!("MIN({left})")));
        let joined =
            format!("IF(COUNT({left})*COUNT({right})=0,{list},SUBSTITUTE({list},{old},{new}))");
        let grown = format!(r#"IF(4*{patch}>LEN({list}),{list}&(100+{patch})&" ",{joined})"#);
        format!(r#"IF({patch}="",{list}&"",{grown})"#)
    });

    let words = lang.pick(
        (
            "Regions",
            "The last square holds the finished list. Each zero looks its patch up there, so \
             zeros that are joined, by however long a path, get the same name.",
        ),
        (
            "Le zone",
            "L'ultima casella ha l'elenco completo. Ogni zero ci cerca la sua macchia: così gli \
             zeri collegati, anche da un percorso lunghissimo, hanno lo stesso nome.",
        ),
    );
    let finished = lists.nth_row(rows - 1).nth_col(cols - 1);
    let regions = w.step(words, tags.shape(), |at| {
        format!(r#"IF({}="","",VALUE({}))"#, patches.at(at), entry(finished, patches.at(at)))
    });
    steps::light(w, regions, r#"<>"""#);
    regions
}

/// A block with 1 on each zero whose region holds a dug square.
pub fn open(w: &mut Workings, regions: Block, dug: Block) -> Block {
    let words = w.sheet.lang.pick(
        ("Open zeros", "A zero is open if any square of its region was dug. SUMIF counts them."),
        (
            "Zeri aperti",
            "Uno zero è aperto se hai scavato nella sua zona. SOMMA.SE conta gli scavi.",
        ),
    );
    steps::yes_or_no(w, words, regions.shape(), |at| {
        format!(r#"IF({0}="",0,MIN(1,SUMIF({regions},{0},{dug})))"#, regions.at(at))
    })
}
