//! What the pages of a class are called.

use std::collections::BTreeSet;

/// The name of each file's page: `ada.html` for `ada.xlsx`. Files that would share one get their
/// folder in it, or else their extension, or else a number. Letter case tells no names apart.
pub fn page_names(files: &[impl AsRef<str>]) -> Vec<String> {
    let choices = |file: &str| {
        let mut parts = file.rsplit(['/', '\\']);
        let name = parts.next().unwrap_or_default();
        let stem = name.rsplit_once('.').map_or(name, |(stem, _)| stem);
        let with_folder = match parts.next().filter(|folder| !folder.ends_with(['.', ':'])) {
            Some(folder) => format!("{stem} ({folder})"),
            None => stem.into(),
        };
        [stem.into(), with_folder, name.into()]
    };
    let all: Vec<[String; 3]> = files.iter().map(|file| choices(file.as_ref())).collect();
    let folded: Vec<_> = all.iter().map(|own| own.each_ref().map(|n| n.to_lowercase())).collect();
    let (mut names, mut taken) = (Vec::new(), BTreeSet::new());
    for (own, own_folded) in all.iter().zip(&folded) {
        let is_alone =
            |&way: &usize| folded.iter().filter(|other| other[way] == own_folded[way]).count() == 1;
        let stem = &own[(0..own.len()).find(is_alone).unwrap_or(1)];
        let (mut name, mut number) = (format!("{stem}.html"), 1);
        while !taken.insert(name.to_lowercase()) {
            number += 1;
            name = format!("{stem} {number}.html");
        }
        names.push(name);
    }
    names
}
