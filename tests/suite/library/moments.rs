//! Dates and times going into a workbook and coming out of it.

use foglio::{ErrorKind, Moment, Workbook};

use super::{fixed, typed};

#[test]
fn a_moment_comes_back_as_it_was_set_also_from_a_new_file() {
    let moments = [
        (Moment::Date(2026, 1, 31), 46_053.0),
        (Moment::Date(1900, 2, 28), 59.0),
        (Moment::Date(1900, 3, 1), 61.0),
        (Moment::DateTime(2026, 1, 31, 0.0), 46_053.0),
        (Moment::DateTime(2026, 1, 31, 43_200.0), 46_053.5),
        (Moment::Time(21_600.0), 0.25),
        (Moment::Duration(21_600.0), 0.25),
        (Moment::Duration(-129_600.0), -1.5),
    ];
    for (moment, serial) in moments {
        let mut book = typed(&[]);
        book.set_moment("A1:A2", moment).unwrap();
        let saved = Workbook::from_bytes(book.to_xlsx().unwrap().bytes, &fixed()).unwrap();
        for mut book in [book, saved] {
            assert_eq!(book.get("A2").unwrap(), serial.into());
            assert_eq!(book.cell("A2").unwrap().moment(), Some(moment));
        }
    }
}

#[test]
fn a_format_hides_no_part_of_a_number() {
    let mut book = typed(&[]);
    book.set_moment("A1", Moment::Date(2026, 1, 31)).unwrap();
    book.set_moment("B1", Moment::Time(0.0)).unwrap();
    book.set("A1:B1", [[46_053.5, 1.5]]).unwrap();
    assert_eq!(book.cell("A1").unwrap().moment(), Some(Moment::DateTime(2026, 1, 31, 43_200.0)));
    assert_eq!(book.cell("B1").unwrap().moment(), Some(Moment::Duration(129_600.0)));
}

#[test]
fn a_typed_date_is_a_moment_and_a_plain_number_is_not() {
    let mut book = typed(&[("A1", "2026-01-31"), ("A2", "46053")]);
    assert_eq!(book.cell("A1").unwrap().moment(), Some(Moment::Date(2026, 1, 31)));
    assert_eq!(book.cell("A2").unwrap().moment(), None);
}

#[test]
fn the_calendar_has_only_real_days_from_1900_to_9999() {
    let calendar = typed(&[]).calendar();
    for serial in [-1.0, 0.5, 60.0, 2_958_465.999_999_999, 1e300, f64::NAN] {
        assert_eq!(calendar.moment(serial), None, "{serial}");
    }
    for moment in [Moment::Date(1899, 12, 31), Moment::Date(2026, 2, 29)] {
        assert_eq!(calendar.serial(moment).unwrap_err().kind(), ErrorKind::Argument);
    }
}
