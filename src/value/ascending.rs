//! Numbers in ascending order, however they are kept.

pub trait Ascending {
    fn count(&self) -> usize;

    fn at(&self, index: usize) -> f64;

    /// How many pass `low`: a test that holds up to some number and not past it.
    fn count_low(&self, low: &dyn Fn(f64) -> bool) -> usize;

    fn get(&self, index: usize) -> Option<f64> {
        (index < self.count()).then(|| self.at(index))
    }
}

/// A plain list of them.
pub struct SortedList(Vec<f64>);

impl SortedList {
    pub fn new(mut numbers: Vec<f64>) -> Self {
        numbers.sort_unstable_by(f64::total_cmp);
        Self(numbers)
    }
}

impl Ascending for SortedList {
    fn count(&self) -> usize {
        self.0.len()
    }

    fn at(&self, index: usize) -> f64 {
        self.0[index]
    }

    fn count_low(&self, low: &dyn Fn(f64) -> bool) -> usize {
        self.0.partition_point(|&n| low(n))
    }
}
