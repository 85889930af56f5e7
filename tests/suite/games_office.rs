//! LibreOffice, forced to recalculate, against the results that foglio saved.

use std::path::{Path, PathBuf};
use std::process::Command;

use calamine::{Data, Reader, Xlsx};
use foglio::Workbook;

use crate::common::project;
use crate::games::{constant, dealt_from, generated, situations, text};
use crate::games_mines::minesweeper_deal;

const ALWAYS_RECALCULATE: &str = r#"<oor:items xmlns:oor="http://openoffice.org/2001/registry">
<item oor:path="/org.openoffice.Office.Calc/Formula/Load">
<prop oor:name="OOXMLRecalcMode" oor:op="fuse"><value>0</value></prop>
</item></oor:items>"#;

/// LibreOffice, with a profile in `folder` that has these settings.
pub fn soffice(folder: &Path, settings: &str) -> Command {
    let profile = folder.join("profile");
    std::fs::create_dir_all(profile.join("user")).unwrap();
    std::fs::write(profile.join("user/registrymodifications.xcu"), settings).unwrap();
    let mut soffice = Command::new("soffice");
    soffice.arg(format!("-env:UserInstallation=file://{}", profile.display()));
    soffice
}

/// Writes LibreOffice's copies of `files` into `folder`/out.
pub fn recalculate(folder: &Path, files: &[PathBuf]) {
    let mut soffice = soffice(folder, ALWAYS_RECALCULATE);
    soffice.args(["--headless", "--convert-to", "xlsx", "--outdir"]).arg(folder.join("out"));
    assert!(soffice.args(files).output().unwrap().status.success());
}

/// Reads the text saved in a file for a cell, given by its sheet, its row and its column.
pub fn saved_results(path: &PathBuf) -> impl FnMut(&str, (u32, u32)) -> String + use<> {
    let mut book = calamine::open_workbook::<Xlsx<_>, _>(path).unwrap();
    move |sheet, at| book.worksheet_range(sheet).unwrap().get_value(at).unwrap().to_string()
}

/// Compares the saved results of two files, and returns how many formulas it compared.
pub fn compare(ours: &Path, theirs: &Path) -> usize {
    let [mut a, mut b] =
        [ours, theirs].map(|path| calamine::open_workbook::<Xlsx<_>, _>(path).unwrap());
    let (mut compared, mut rerolled) = (0, false);
    for sheet in a.sheet_names() {
        let formulas = a.worksheet_formula(&sheet).unwrap();
        let (top, left) = formulas.start().unwrap_or_default();
        let results = [a.worksheet_range(&sheet).unwrap(), b.worksheet_range(&sheet).unwrap()];
        for (row, col, formula) in formulas.used_cells() {
            let at = (top + row as u32, left + col as u32);
            let [a, b] = results.each_ref().map(|cells| match cells.get_value(at) {
                None | Some(Data::Empty) => Data::String(String::new()),
                Some(value) => value.clone(),
            });
            if formula.contains("RAND") {
                rerolled |= a != b;
            } else {
                assert_eq!(a, b, "{} {sheet} {at:?} ={formula}", ours.display());
                compared += 1;
            }
        }
    }
    assert!(rerolled, "LibreOffice did not recalculate");
    compared
}

#[test]
#[ignore = "needs LibreOffice"]
fn libreoffice_agrees_on_every_cell_in_every_state() {
    let (folder, mut files) = (tempfile::tempdir().unwrap(), Vec::new());
    let mut save = |book: &mut Workbook, name: &str| {
        files.push(folder.path().join(format!("{}-{name}.xlsx", files.len())));
        book.save(&files[files.len() - 1]).unwrap();
    };
    for file in ["games.xlsx", "giochi.xlsx"] {
        let mut book = dealt_from(Workbook::open(project("workbooks").join(file)).unwrap(), 1);
        for (state, inputs) in situations() {
            inputs.iter().for_each(|(name, typed)| book.enter(name, typed).unwrap());
            assert_eq!(text(&mut book, "Minesweeper_State"), state);
            save(&mut book, state);
        }
        for name in
            ["Mastermind_Game", "Mastermind_Guesses", "Minesweeper_Moves", "Minesweeper_Mines"]
        {
            book.enter(name, "").unwrap();
        }
        save(&mut book, "deleted");
    }
    let mut large = generated(&["--size", "30x16", "--game", "999999"]);
    let mut moves = ["."; 480];
    moves[minesweeper_deal(999_999, (30, 16), 99).0] = "x";
    large.enter("Minesweeper_Moves", &constant(&moves, 30)).unwrap();
    save(&mut large, "large");

    recalculate(folder.path(), &files);
    for file in &files {
        let compared = compare(file, &folder.path().join("out").join(file.file_name().unwrap()));
        println!("{}: {compared} formulas agree", file.display());
        assert!(compared > 20_000);
    }
}
