//! The examples in the docs, their links, and the generated function reference.

use std::path::PathBuf;

use crate::common::{command, files_in, foglio, project, run};

const STATUS: &str = "echo $?\n";

fn pages() -> Vec<(PathBuf, String)> {
    let mut pages = files_in(&project("docs"));
    pages.retain(|page| page.extension().is_some_and(|extension| extension == "md"));
    pages.push(project("README.md"));
    pages.into_iter().map(|page| (page.clone(), std::fs::read_to_string(page).unwrap())).collect()
}

/// A wanted line of `...` stands for any lines.
fn fits(wanted: &[&str], got: &[&str]) -> bool {
    match wanted {
        [] => got.is_empty(),
        ["...", rest @ ..] => (0..=got.len()).any(|skipped| fits(rest, &got[skipped..])),
        [line, rest @ ..] => {
            got.first().is_some_and(|first| first.trim_end() == line.trim_end())
                && fits(rest, &got[1..])
        }
    }
}

/// 2 for an error, 1 for a counterexample or a wrong answer, and else 0.
fn implied_status(shown: &str) -> i32 {
    let has_line = |starts: &[&str]| {
        shown.lines().any(|line| starts.iter().any(|start| line.starts_with(start)))
    };
    // The legend under a table of marks has a cross too.
    let has_cross = shown.lines().any(|line| line.contains('✗') && !line.starts_with('✓'));
    if has_line(&["error:", "errore:"]) {
        2
    } else {
        i32::from(has_cross || has_line(&["Different ", "Diverse "]))
    }
}

/// Each page's `console` blocks run in the shell, in a folder with a copy of the workbooks.
/// A command must exit as its output implies, or as a `$ echo $?` after it shows.
#[test]
#[cfg(unix)]
fn the_console_examples_print_what_they_show() {
    let (binary, mut faults, mut ran) = (PathBuf::from(command(&[]).get_program()), Vec::new(), 0);
    let path = format!("{}:{}", binary.parent().unwrap().display(), std::env::var("PATH").unwrap());
    for (page, text) in pages() {
        let folder = tempfile::tempdir().unwrap();
        std::fs::create_dir(folder.path().join("workbooks")).unwrap();
        for workbook in files_in(&project("workbooks")) {
            std::fs::copy(
                &workbook,
                folder.path().join("workbooks").join(workbook.file_name().unwrap()),
            )
            .unwrap();
        }
        let blocks = text
            .split("```console")
            .skip(1)
            .map(|rest| rest.split("\n```").next().unwrap().replace("\\\n", " "));
        let examples: Vec<_> = blocks
            .flat_map(|block| block.split("\n$ ").skip(1).map(String::from).collect::<Vec<_>>())
            .collect();
        let mut examples = examples.iter().peekable();
        while let Some(example) = examples.next() {
            let (line, wanted) = example.split_once('\n').unwrap_or((example, ""));
            let asked = examples.next_if(|next| next.starts_with(STATUS));
            let status = asked.map_or(implied_status(wanted), |asked| {
                asked[STATUS.len()..].trim().parse().unwrap()
            });
            let mut shell = std::process::Command::new("sh");
            shell
                .args(["-c", &format!("exec 2>&1; {line}")])
                .current_dir(&folder)
                .env("PATH", &path)
                .env_remove("FOGLIO_LANG");
            let got = run(shell.env("XDG_STATE_HOME", folder.path()), "");
            let [wanted, printed] =
                [wanted, &got.out].map(|text| text.trim_end().lines().collect::<Vec<_>>());
            if got.status != status || !fits(&wanted, &printed) {
                faults.push(format!(
                    "{}: $ {line}\n{}(exit status {})",
                    page.display(),
                    got.out,
                    got.status
                ));
            }
            ran += 1;
        }
    }
    assert!(ran > 0 && faults.is_empty(), "\n{}", faults.join("\n"));
}

#[test]
fn every_link_leads_to_a_file() {
    for (page, text) in pages() {
        let targets = text.split("](").skip(1).filter_map(|rest| rest.split([')', '#']).next());
        for target in targets.filter(|target| target.ends_with(".md") || target.ends_with(".png")) {
            assert!(page.parent().unwrap().join(target).exists(), "{}: {target}", page.display());
        }
    }
}

#[test]
fn the_function_reference_is_up_to_date() {
    let page = std::fs::read_to_string(project("docs/functions.md")).unwrap();
    assert!(
        page == foglio(&["functions", "--markdown"]).out,
        "run: foglio functions --markdown > docs/functions.md"
    );
}
