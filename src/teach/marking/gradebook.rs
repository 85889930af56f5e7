//! The marks of a whole class.

use super::{Exercise, Mark, Marker, Marks};
use crate::games::lessons::FIRST_EDITION;
use crate::{CsvStyle, Value};

/// A row for each pupil, and a column for each exercise.
pub struct Gradebook<'a> {
    marker: &'a Marker,
    pupils: Vec<Pupil>,
}

/// A row of a [`Gradebook`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Pupil {
    /// The name of the file that they handed in.
    pub file: String,
    /// `None` if the file could not be marked.
    pub marks: Option<Marks>,
}

impl Pupil {
    fn mark(&self, place: usize) -> Option<&Mark> {
        self.marks.as_ref()?.get(place)?.as_ref()
    }
}

impl<'a> Gradebook<'a> {
    /// One without pupils.
    pub fn new(marker: &'a Marker) -> Self {
        Self { marker, pupils: Vec::new() }
    }

    /// Adds a row, with what [`Marker::mark`] gave if the file could be marked.
    pub fn add(&mut self, file: &str, marks: Option<Marks>) {
        self.pupils.push(Pupil { file: file.into(), marks });
    }

    /// The rows, as they were added.
    pub fn pupils(&self) -> &[Pupil] {
        &self.pupils
    }

    /// The columns: the marker's exercises, without the later lessons if every file is of the
    /// first edition.
    pub fn exercises(&self) -> &'a [Exercise] {
        let all = self.marker.exercises();
        let mut marked = self.pupils.iter().filter_map(|pupil| pupil.marks.as_ref());
        let has_later = marked.any(|marks| marks.iter().skip(FIRST_EDITION).any(Option::is_some));
        let are_lessons = all.iter().any(|exercise| exercise.lesson().is_some());
        if are_lessons && !has_later { &all[..FIRST_EDITION] } else { all }
    }

    /// How many pupils have the exercise in this place right.
    pub fn count_right(&self, place: usize) -> usize {
        let marks = self.pupils.iter().filter_map(|pupil| pupil.mark(place));
        marks.filter(|mark| mark.is_right()).count()
    }

    /// The columns `file` and `points`, and then the points earned in each exercise, written as
    /// [`CsvStyle::line`] does. What could not be marked is left empty.
    pub fn to_csv(&self, style: impl Into<CsvStyle>) -> String {
        let (style, exercises) = (style.into(), self.exercises());
        let header = ["file", "points"].into_iter().chain(exercises.iter().map(Exercise::name));
        let mut csv = style.line(&header.map(Value::from).collect::<Vec<_>>());
        for pupil in &self.pupils {
            let total = pupil.marks.as_ref().map(|marks| self.marker.score(marks).earned);
            let each = exercises
                .iter()
                .enumerate()
                .map(|(place, exercise)| Some(exercise.earned(pupil.mark(place)?)));
            let mut row = vec![Value::from(pupil.file.as_str())];
            row.extend(
                [total].into_iter().chain(each).map(|n| n.map_or(Value::Blank, Value::from)),
            );
            csv += &style.line(&row);
        }
        csv
    }
}
