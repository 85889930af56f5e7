//! Each slip where it must be named and where it must not, and how `explain` shows it.

use foglio::teach::{Slip, SlipKind, slips};
use foglio::{ErrorKind, Lang, Options, Workbook};
use serde_json::json;

use crate::common::project;
use crate::explain::with_cells;

/// Cells are `RANGE TYPED`, with ` | ` between them.
fn sheet(lang: Lang, cells: &str) -> Workbook {
    let mut workbook = Workbook::new_with(&Options::new().lang(lang).seed(1));
    for (range, typed) in cells.split(" | ").filter_map(|cell| cell.split_once(' ')) {
        match typed.strip_prefix("is ") {
            Some(formula) => workbook.define_name(range, formula).unwrap(),
            None => workbook.enter(range, typed).unwrap(),
        }
    }
    workbook
}

struct Case {
    kind: &'static str,
    cells: &'static str,
    /// Formulas that have this slip and no other, each with words of its message.
    wrong: &'static [(&'static str, &'static str)],
    /// Formulas that come close, and have no slip at all.
    right: &'static [&'static str],
}

const MENU: &str = r#"A1 ={"pear",3;"apple",1;"plum",4;"fig",2} | D1 ={"apple",1;"fig",2;"pear",3} | G1 ={0,"low";20,"high";10,"mid"} | J1 ={"Name",0;"Ann",1;"Bob",2;"Cy",3} | A9 ={"pear","apple","plum";3,1,4} | M1 ={"A",1;"H",2;"P",3}"#;
const CODES: &str =
    "A1 'pear  | A2 fig | A3 101 | A4 '102 | A5 big\u{a0}plum | B1:B5 =ROW()*10 | D1 '101";
const MARKS: &str = r#"A1 ={4;8;6;9} | B1 ={"Q1";"Q2";"Q1";"Q3"} | C1 6 | C2 Q2 | C3 '7 | Limit is 5 | Cap is $C$1"#;
const LIST: &str =
    "A1 4 | A2 8 | A3 6 | A4 9 | B1 6 | C1 7 | D1 100 | F1 1 | F2 2 | F3 =F1+F2 | F4 4";

const CASES: &[Case] = &[
    Case {
        kind: "unsorted_lookup",
        cells: MENU,
        wrong: &[
            (r#"VLOOKUP("fig",A1:B4,2)"#, r#"For "fig" it matched row 2 ("apple" in A2)"#),
            (r#"VLOOKUP("pear",A1:B4,2,TRUE)"#, r#"use VLOOKUP("pear",A1:B4,2,FALSE)"#),
            (r#"MATCH("FI"&"G",A:A)"#, r#""pear" comes before "apple""#),
            ("LOOKUP(15,G1:G3,H1:H3)", "matched row 1 (0 in G1)"),
            (r#"HLOOKUP("pear",A9:C10,2)"#, r#"column B ("apple" in B9)"#),
            (r#"MATCH("Ann",J1:J2)"#, "It found nothing"),
        ],
        right: &[
            r#"VLOOKUP("fig",A1:B4,2,FALSE)"#,
            r#"VLOOKUP("fig",A1:B4,2,)"#,
            r#"VLOOKUP("fig",D1:E3,2)"#,
            r#"VLOOKUP("Bob",J1:K4,2)"#,
            "LOOKUP(9E+99,G1:G3)",
            r#"MATCH("zzz",A1:A4)"#,
            r#"LOOKUP(2,1/(B1:B4>2),A1:A4)"#,
            r#"IF(TRUE,0,VLOOKUP("fig",A1:B4,2))"#,
        ],
    },
    Case {
        kind: "inexact_lookup",
        cells: MENU,
        wrong: &[(r#"VLOOKUP("kiwi",D1:E3,2)"#, r#"took row 2 ("fig" in D2)"#)],
        right: &[r#"VLOOKUP("kiwi",D1:E3,2,TRUE)"#, r#"VLOOKUP("Jones",M1:N3,2)"#],
    },
    Case {
        kind: "key_with_space",
        cells: CODES,
        wrong: &[
            (r#"VLOOKUP("pear",A1:B5,2,FALSE)"#, r#"A1 holds "pear ""#),
            (r#"IFERROR(XLOOKUP(" Fig",A1:A5,B1:B5),0)"#, "TRIM"),
            (r#"LET(k,"big plum",MATCH(k,A1:A5,0))"#, "no-break space"),
        ],
        right: &[
            r#"VLOOKUP("pear ",A1:B5,2,FALSE)"#,
            r#"VLOOKUP("pear*",A1:B5,2,FALSE)"#,
            r#"VLOOKUP("kiwi",A1:B5,2,FALSE)"#,
            r#"MATCH("pear",A2:A5,0)"#,
        ],
    },
    Case {
        kind: "key_as_text",
        cells: CODES,
        wrong: &[
            ("VLOOKUP(D1,A1:B5,2,FALSE)", "VALUE(D1)"),
            ("MATCH(102,A1:A5,0)", r#"A4 holds the text "102""#),
        ],
        right: &["VLOOKUP(D1+0,A1:B5,2,0)", "IFERROR(MATCH(D1,A1:A5,0),MATCH(D1+0,A1:A5,0))"],
    },
    Case {
        kind: "key_not_in_first_column",
        cells: r#"A1 ={1,"pear",30;2,"fig",40}"#,
        wrong: &[
            (r#"VLOOKUP("fig",A1:C2,3,FALSE)"#, r#"A1:A2, but "fig" is in B2"#),
            ("VLOOKUP(40,B1:C2,1,FALSE)", "INDEX with MATCH"),
        ],
        right: &[r#"VLOOKUP("fig",B1:C2,2,FALSE)"#, "VLOOKUP(40,A1:C2,2,FALSE)"],
    },
    Case {
        kind: "column_past_table",
        cells: MENU,
        wrong: &[
            (r#"VLOOKUP("fig",D1:E3,5,FALSE)"#, "column 5, but D1:E3 has only 2"),
            (r#"HLOOKUP("plum",A9:C10,1+2,FALSE)"#, "row 3"),
        ],
        right: &[r#"VLOOKUP("fig",D1:E3,2.9,FALSE)"#],
    },
    Case {
        kind: "reference_in_quotes",
        cells: MARKS,
        wrong: &[
            (r#"COUNTIF(A1:A4,">C1")"#, r#"Write ">"&C1."#),
            (r#"SUMIFS(A1:A4,B1:B4,"C2")"#, "Write C2."),
            (r#"COUNTIF(A1:A4,"<=AVERAGE(A1:A4)")"#, r#""<="&AVERAGE(A1:A4)"#),
            (r#"COUNTIF(A1:A4,"<&Cap")"#, r#""<"&Cap"#),
            (r#"COUNTIF(A1:A4,">Limit")"#, r#"">"&Limit"#),
        ],
        right: &[
            r#"COUNTIF(A1:A4,">"&C1)"#,
            r#"COUNTIF(B1:B4,"<>Q1")"#,
            r#"COUNTIF(B1:B4,"Q4")"#,
            r#"COUNTIF(B1:B4,">=Q0")"#,
            r#"COUNTIF(B1:B4,"<Q4")"#,
        ],
    },
    Case {
        kind: "criterion_with_space",
        cells: CODES,
        wrong: &[(r#"SUMIF(A1:A5,"pear",B1:B5)"#, r#"A1 holds "pear ""#)],
        right: &[r#"SUMIF(A1:A5,"pear*",B1:B5)"#, r#"COUNTIF(A1:A5,"fig")"#],
    },
    Case {
        kind: "unequal_ranges",
        cells: MARKS,
        wrong: &[
            (r#"SUMIFS(A1:A3,B1:B4,"Q1")"#, "A1:A3 has 3 rows and B1:B4 has 4 rows"),
            ("SUMPRODUCT(A1:A4,A1:A2)", "do not pair up"),
            (r#"SUM((B1:B4="Q1")*A1:A3)"#, "B1:B4 has 4 rows"),
            (r#"SUMIF(B2:B4,"Q1",A1:A4)"#, "B2:B4 has 3 rows"),
            (r#"INDEX(A1:A4,MATCH("Q3",B2:B4,0))"#, "A1:A4 has 4 rows"),
            (r#"XLOOKUP("Q3",B1:B4,A1:A3)"#, "A1:A3 has 3 rows"),
        ],
        right: &[
            r#"SUMIF(B1:B4,"Q1",A1)"#,
            "SUM(A1:A4*E1:G1)",
            "SUM(IFERROR(A1:A4*A1:A3,0))",
            "SUM(A1:A4,A1:A2)",
        ],
    },
    Case {
        kind: "chained_comparison",
        cells: LIST,
        wrong: &[
            ("1<A1<10", "write AND(1<A1,A1<10)"),
            ("IF(TRUE,0,A1+1<=A2*2<=Z9)", "AND(A1+1<=A2*2,A2*2<=Z9)"),
            ("A1=A2=A3", "AND(A1=A2,A2=A3)"),
        ],
        right: &["AND(1<A1,A1<10)", "A1>1=TRUE", "A1>1=(A2>1)", "A1+1<10"],
    },
    Case {
        kind: "number_in_quotes",
        cells: MARKS,
        wrong: &[
            (r#"IF(A1>"3",1,0)"#, "Write 3,"),
            (r#"A1+1<"2026-12-25""#, "Write DATE(2026,12,25),"),
            (r#"A1<"2026-12-25 8:30""#, "Write DATE(2026,12,25)+TIME(8,30,0),"),
            (r#"A1<"36:00""#, "Write 1.5,"),
        ],
        right: &[r#"C3="7""#, r#"LEFT(A1)="4""#, r#"OR(A1=4,A1="4")"#, r#"A1="""#],
    },
    Case {
        kind: "text_compared_with_number",
        cells: MARKS,
        wrong: &[("C3<10", r#"C3 is the text "7""#), ("LEFT(A1,1)=4", "VALUE(LEFT(A1,1))")],
        right: &["C3+0<10", "B1=4", "IF(ISNUMBER(C3),C3<10,0)", r#"OR(C3=7,C3="7")"#],
    },
    Case {
        kind: "boolean_compared_with_number",
        cells: "A1 4 | B1 =A1>1",
        wrong: &[("(A1>1)=1", "only LibreOffice"), ("IF(B1=1,2,3)", "B1 is TRUE or FALSE")],
        right: &["(A1>1)*1=1", "B1=TRUE"],
    },
    Case {
        kind: "value_for_test",
        cells: MARKS,
        wrong: &[
            (r#"OR(B1="Q2","Q1")"#, r#"as in B1="Q1""#),
            ("OR(A1+1=1,2)", "as in A1+1=2"),
            (r#"B1=OR("Q1","Q2")"#, r#"as in B1="Q1""#),
        ],
        right: &[r#"OR(B1="Q2",B1="Q1")"#, r#"OR(B1={"Q1","Q2"})"#, "AND(A1>1,1)", "OR(1,0)"],
    },
    Case {
        kind: "text_for_test",
        cells: MARKS,
        wrong: &[("AND(B1:B4)", r#"as in B1:B4="Q1""#)],
        right: &[r#"AND(B1:B4="Q1")"#, "AND(A1:B4)"],
    },
    Case {
        kind: "number_as_text",
        cells: r#"A1 '2025 | A2 8 | A3 '6 | A4 n/a | B1 ={"x";"x";"y";"x"} | C1 ="5""#,
        wrong: &[
            ("SUM(A1:A4)", r#"SUM skips "6" in A3"#),
            (r#"SUMIF(B1:B4,"y",A1:A4)"#, "Type it again"),
            ("MAX(C1,2)", "its formula"),
            ("SUM(3:3)", "in A3"),
        ],
        right: &["SUM(A1:A2,A4)", r#"SUMIF(B1:B4,"x",A1:A4)"#, "A2+A3", "COUNTA(A1:A4)"],
    },
    Case {
        kind: "booleans_in_sum",
        cells: "A1 ={4;8;6} | B1:B3 =A1>5",
        wrong: &[
            ("SUM(B1:B3)", "only LibreOffice adds TRUE as 1"),
            ("SUMPRODUCT((A1:A3>5))", "--(A1:A3>5)"),
        ],
        right: &["B1+B2+B3", "SUMPRODUCT(--(A1:A3>5))", "SUM(A1>5,A2>5)", "COUNTIF(B1:B3,TRUE)"],
    },
    Case {
        kind: "ends_for_range",
        cells: LIST,
        wrong: &[("SUM(A1,A4)", "write SUM(A1:A4)"), ("MAX(A1,D1)", "not the 2 between")],
        right: &["SUM(A1,A2)", "SUM(A1,A3)", "SUM(F1,F4)", "SUM(A1,A4,B1)"],
    },
    Case {
        kind: "plus_for_list",
        cells: LIST,
        wrong: &[("AVERAGE(A1+A2+A3)", "Write AVERAGE(A1,A2,A3)")],
        right: &["SUM(A1+A2)", "AVERAGE(A1:A2+A3:A4)", "MAX(A1+A2,0)"],
    },
    Case {
        kind: "average_without_brackets",
        cells: LIST,
        wrong: &[("A1+A2+A3/3", "write (A1+A2+A3)/3"), ("B1+C1/2", "only C1 is divided")],
        right: &["(A1+A2+A3)/3", "A1+A2+A3/2", "D1+C1/2", "A1+A3/2"],
    },
    Case {
        kind: "missing_dollar",
        cells: "A2 10 | A3 20 | A4 30 | A5 =SUM(A2:A4) | Z1 0.2 | B2:B4 =A2*Z1 | C2:C4 =A2/A5 \
                | D2:D4 =A2/SUM(A2:A4) | E2:E4 =A2*$Z$1 | F2:F4 =SUM(A$2:A2) | G3:G4 =A3-A2 \
                | B10:E10 =COLUMN() | A11:A12 =ROW() | B11:C12 =A11*B10 | B14:D14 =B10*Z1 \
                | J1:J9 =ROW() | K1:K7 =AVERAGE(J1:J3) | L1 5 | M1:M9 =J1*L1 \
                | N1:N3 =RANK(P1,P1:P3) | P1 ={5;3;9} | R1 2 | R2 Price | R3 ={5;3;9} | S3:S5 =R3*R1 \
                | T2:T4 =IF(ISNUMBER(Z1),A2*Z1,0) | V1 ={5;3;9} | V4 =SUM(V1:V3) | V5 =MAX(V1:V3) \
                | W1:W3 =V1/V4",
        wrong: &[
            ("B3", "Z1 has slid to Z2. To keep it still, write $Z$1 in B2"),
            ("C4", "$A$5"),
            ("D3", "$A$2:$A$4"),
            ("C12", "Write $A11*B$10 in B11"),
            ("C14", "$Z$1 in B14"),
            ("N2", "$P$1:$P$3"),
            ("W2", "$V$4 in W1"),
            ("S5", "$R$1 in S3"),
        ],
        right: &["B2", "E3", "F3", "G4", "K2", "K7", "M2", "B11", "T3"],
    },
    Case {
        kind: "date_as_arithmetic",
        cells: LIST,
        wrong: &[
            ("A1>25/12/2026", "Write DATE(2026,12,25)"),
            ("3/4/2026-A1", "DATE(2026,3,4)"),
            ("YEAR(2026-12-25)", "is a subtraction"),
        ],
        right: &["DATE(2026,12,25)", "31/31/2026", "1/12/2000*A1", "10/5/2", "A1/12/2026"],
    },
    Case {
        kind: "text_without_quotes",
        cells: MARKS,
        wrong: &[(r#"IF(A1>5,pass,"fail")"#, r#"quotes: "pass""#), ("B1=apple", "#NAME?")],
        right: &["IF(A1>5,Limit,0)", "LET(pass,1,IF(A1>5,pass,0))", "SUM(prices)"],
    },
    Case {
        kind: "misspelt_name",
        cells: MARKS,
        wrong: &[("A1>Limti", "Did you mean Limit?"), ("IF(A1>1,VERO,0)", "Did you mean TRUE?")],
        right: &["A1>limit", "A1>Limit2"],
    },
    Case {
        kind: "comma_for_semicolon",
        cells: "A1 4 | A2 8",
        wrong: &[
            ("SOMMA(A1,A2)", "Scrivi SOMMA(A1;A2)."),
            (r#"SE(A1>5,1,"no, mai")"#, r#"SE(A1>5;1;"no, mai")"#),
            (r#"SE(A1>5,5,"sì","no")"#, r#"SE(A1>5,5;"sì";"no")"#),
            ("SOMMA(A1;2,5,A2)", "SOMMA(A1;2,5;A2)"),
            ("CASUALE.TRA(1,6)", "CASUALE.TRA(1;6)"),
            ("SOMMA(1,20)", "scrivi 1;20"),
            ("MAX(A1-5,0)", "scrivi 5;0"),
        ],
        right: &["SOMMA(A1;2,5)", "SOMMA(A1*1,5)", "MAX(A1:A2*1,5)", "ASS(1,5)", "MAX(5)"],
    },
];

fn kinds(slips: &[Slip]) -> Vec<&str> {
    slips.iter().map(|slip| slip.kind.name()).collect()
}

#[test]
fn each_slip_is_named_where_it_is_made_and_nowhere_else() {
    let mut failures = Vec::new();
    for case in CASES {
        let lang = if case.kind == "comma_for_semicolon" { Lang::It } else { Lang::En };
        let mut workbook = sheet(lang, case.cells);
        for (formula, words) in case.wrong {
            let found = slips(&mut workbook, formula).unwrap();
            let is_told = |slip: &Slip| {
                slip.message.in_lang(lang).contains(words)
                    && slip.message.in_lang(Lang::En) != slip.message.in_lang(Lang::It)
            };
            if kinds(&found) != [case.kind] || !is_told(&found[0]) {
                failures.push(format!("{formula} should say `{words}`: {found:?}"));
            }
        }
        for formula in case.right {
            let found = slips(&mut workbook, formula).unwrap();
            if !found.is_empty() {
                failures.push(format!("{formula} is right: {found:?}"));
            }
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn every_kind_is_tested_and_documented() {
    let docs = std::fs::read_to_string(project("docs/explain.md")).unwrap();
    for name in SlipKind::ALL.iter().map(|kind| kind.name()) {
        let case = CASES.iter().find(|case| case.kind == name);
        assert!(
            case.is_some_and(|case| !case.wrong.is_empty() && !case.right.is_empty()),
            "{name}"
        );
        assert!(docs.contains(&format!("| `{name}` |")), "{name}");
    }
}

#[test]
fn a_message_is_the_same_whatever_the_workbooks_language() {
    let english = slips(&mut sheet(Lang::En, "A1 4"), "1.5<A1<10").unwrap();
    let italian = slips(&mut sheet(Lang::It, "A1 4"), "1,5<A1<10").unwrap();
    assert_eq!(english, italian);
    assert!(english[0].message.in_lang(Lang::It).ends_with("scrivi E(1,5<A1;A1<10)."));
}

#[test]
fn commas_in_italian_reach_the_syntax_error() {
    let ran = with_cells(&[], &["explain", "--lang", "it", "SOMMA(A1,A2)"]);
    assert!(ran.status == 2 && ran.err.contains("scrivi SOMMA(A1;A2)"), "{}", ran.err);
    let mut workbook = sheet(Lang::It, "");
    let error = workbook.enter("B1", "=MAX(A1,A2)").unwrap_err();
    assert!(error.to_string().ends_with("write =MAX(A1;A2)"), "{error}");
    assert_eq!(slips(&mut workbook, "SOMMA(A1,").unwrap_err().kind(), ErrorKind::Syntax);
}

#[test]
fn explain_shows_a_slip_at_its_step() {
    let (cells, formula) = (["A1=4"], r#"IF(1<A1<10,"in","out")&"!""#);
    let text = with_cells(&cells, &["explain", formula]).out;
    let steps: Vec<_> = text.split("\n\n").filter(|step| step.contains("Watch out: ")).collect();
    assert!(steps.len() == 1 && steps[0].contains("TRUE<10 gives FALSE"), "{text}");

    let lines = with_cells(&cells, &["explain", "--json", formula]).json();
    assert_eq!(lines[1], json!({"expression": "1<A1", "value": true}));
    assert_eq!(lines[2]["slips"][0]["kind"], "chained_comparison");
    assert_eq!(lines.iter().filter(|line| line.get("slips").is_some()).count(), 1);
    let italian = ["explain", "--json", "--lang", "it", r#"SE(1<A1<10;"in";"out")&"!""#];
    assert_eq!(with_cells(&cells, &italian).json(), lines);
}

#[test]
fn a_slip_in_a_branch_not_taken_goes_to_its_choice() {
    let lines = with_cells(&[], &["explain", "--json", "IF(1>2,yes,0)+1"]).json();
    assert_eq!(lines[1]["expression"], "IF(1>2,yes,0)");
    assert_eq!(lines[1]["slips"][0]["kind"], "text_without_quotes");
}

#[test]
fn the_page_shows_a_slip_as_text() {
    let mut workbook = sheet(Lang::En, "A1 <b>");
    let page = foglio::teach::explain(&mut workbook, "AND(A1)").unwrap().to_html(&mut workbook);
    assert!(page.contains("<p class=\"slip\">Watch out: AND skips text, such as &quot;&lt;b&gt;"));
}

#[test]
fn a_note_beside_a_rate_does_not_hide_its_missing_dollar() {
    let cells = "B1 5 | C1 points for a win | B4 ={3,1,4,2} | B5:E5 =B4*B1";
    let found = slips(&mut sheet(Lang::En, cells), "D5").unwrap();
    assert_eq!(kinds(&found), ["missing_dollar"]);
}
