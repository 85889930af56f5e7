//! .xlsx files written part by part, and a folder to try them in.

use std::collections::BTreeMap;
use std::io::{Cursor, Read, Write};
use std::path::PathBuf;

use zip::write::SimpleFileOptions;

use crate::common::{Ran, command, files_in, run};

pub const MAIN: &str = "http://schemas.openxmlformats.org/spreadsheetml/2006/main";
pub const LINKS: &str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
pub const SHEET: &str = "xl/worksheets/sheet1.xml";
pub const TYPES: &str = "[Content_Types].xml";

#[derive(Clone, Default, PartialEq)]
pub struct Parts(pub BTreeMap<String, Vec<u8>>);

impl Parts {
    /// A workbook of one sheet, `Data`, with these rows.
    pub fn with_rows(rows: &str) -> Self {
        Self::with_sheet(&format!("<sheetData>{rows}</sheetData>"))
    }

    pub fn with_sheet(content: &str) -> Self {
        let package = "http://schemas.openxmlformats.org/package/2006";
        let links = |kind, target| {
            format!(
                r#"<Relationships xmlns="{package}/relationships"><Relationship Id="rId1" Type="{LINKS}/{kind}" Target="{target}"/></Relationships>"#
            )
        };
        let content_type = "application/vnd.openxmlformats-officedocument.spreadsheetml";
        let types = format!(
            r#"<Types xmlns="{package}/content-types"><Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/><Override PartName="/xl/workbook.xml" ContentType="{content_type}.sheet.main+xml"/><Override PartName="/{SHEET}" ContentType="{content_type}.worksheet+xml"/></Types>"#
        );
        let workbook = format!(
            r#"<workbook xmlns="{MAIN}" xmlns:r="{LINKS}"><sheets><sheet name="Data" sheetId="1" r:id="rId1"/></sheets><calcPr/></workbook>"#
        );
        Self::default()
            .with(TYPES, types)
            .with("_rels/.rels", links("officeDocument", "xl/workbook.xml"))
            .with("xl/_rels/workbook.xml.rels", links("worksheet", "worksheets/sheet1.xml"))
            .with("xl/workbook.xml", workbook)
            .with(SHEET, format!(r#"<worksheet xmlns="{MAIN}">{content}</worksheet>"#))
    }

    pub fn with(mut self, part: &str, content: impl Into<Vec<u8>>) -> Self {
        self.0.insert(part.into(), content.into());
        self
    }

    pub fn replacing(self, part: &str, old: &str, new: &str) -> Self {
        let text = self.text(part);
        assert!(text.contains(old), "{part} lacks {old}");
        self.with(part, text.replace(old, new))
    }

    /// Adds `xl/NAME.xml`, with a link of that kind from the workbook.
    pub fn linking(self, kind: &str, name: &str, content: &str) -> Self {
        let link =
            format!(r#"<Relationship Id="{name}" Type="{LINKS}/{kind}" Target="{name}.xml"/></"#);
        let declaration =
            format!(r#"<Override PartName="/xl/{name}.xml" ContentType="application/xml"/></"#);
        self.replacing("xl/_rels/workbook.xml.rels", "</", &link)
            .replacing(TYPES, "</", &declaration)
            .with(&format!("xl/{name}.xml"), content)
    }

    /// Adds a table to the sheet.
    pub fn with_table(self, table: &str) -> Self {
        let link = format!(
            r#"<Relationships><Relationship Id="t" Type="{LINKS}/table" Target="../t.xml"/></Relationships>"#
        );
        self.with("xl/worksheets/_rels/sheet1.xml.rels", link).with("xl/t.xml", table)
    }

    /// Adds `<definedName>` elements.
    pub fn with_names(self, names: &str) -> Self {
        let list = format!("</sheets><definedNames>{names}</definedNames>");
        self.replacing("xl/workbook.xml", "</sheets>", &list)
    }

    pub fn open(&self) -> foglio::Workbook {
        foglio::Workbook::from_bytes(self.zip(), &foglio::Options::new()).unwrap()
    }

    pub fn text(&self, part: &str) -> String {
        String::from_utf8(self.0[part].clone()).unwrap()
    }

    /// What is inside the sheet's `<sheetData>`.
    pub fn rows(&self) -> String {
        let text = self.text(SHEET);
        text.split_once("<sheetData>").unwrap().1.split_once("</sheetData>").unwrap().0.into()
    }

    pub fn zip(&self) -> Vec<u8> {
        let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
        for (name, content) in &self.0 {
            zip.start_file(name, SimpleFileOptions::default()).unwrap();
            zip.write_all(content).unwrap();
        }
        zip.finish().unwrap().into_inner()
    }

    pub fn unzip(bytes: &[u8]) -> Self {
        let mut zip = zip::ZipArchive::new(Cursor::new(bytes)).unwrap();
        let count = zip.len();
        let part = |index| {
            let (mut file, mut content) = (zip.by_index(index).unwrap(), Vec::new());
            file.read_to_end(&mut content).unwrap();
            (String::from_utf8_lossy(file.name_raw()).into_owned(), content)
        };
        Self((0..count).map(part).collect())
    }

    /// The parts that are not the same in both.
    pub fn differences(&self, other: &Self) -> Vec<String> {
        let names: std::collections::BTreeSet<_> = self.0.keys().chain(other.0.keys()).collect();
        names.into_iter().filter(|name| self.0.get(*name) != other.0.get(*name)).cloned().collect()
    }
}

pub struct Folder(tempfile::TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn with(name: &str, content: impl AsRef<[u8]>) -> Self {
        let folder = Self::new();
        folder.write(name, content);
        folder
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        std::fs::write(self.path(name), content).unwrap();
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.path(name)).unwrap()
    }

    pub fn text(&self, name: &str) -> String {
        String::from_utf8(self.read(name)).unwrap()
    }

    pub fn names(&self) -> Vec<String> {
        let name = |path: PathBuf| path.file_name().unwrap().to_string_lossy().into_owned();
        files_in(self.0.path()).into_iter().map(name).collect()
    }

    pub fn foglio(&self, args: &[&str]) -> Ran {
        run(command(args).current_dir(self.0.path()), "")
    }

    /// Runs foglio from a shell, after the commands in `setup`, such as `ulimit`.
    #[cfg(unix)]
    pub fn foglio_after(&self, setup: &str, args: &[&str]) -> Ran {
        let mut shell = std::process::Command::new("sh");
        shell.args(["-c", &format!("{setup}; exec \"$0\" \"$@\""), env!("CARGO_BIN_EXE_foglio")]);
        run(shell.args(args).current_dir(self.0.path()).env_remove("FOGLIO_LANG"), "")
    }
}

#[track_caller]
pub fn assert_fine(ran: &Ran) {
    assert_eq!(ran.status, 0, "{}{}", ran.out, ran.err);
}

#[track_caller]
pub fn assert_refused(ran: &Ran, cause: &str) {
    assert!(
        ran.status == 2 && ran.err.contains(cause),
        "status {}, without `{cause}`: {}{}",
        ran.status,
        ran.out,
        ran.err
    );
}
