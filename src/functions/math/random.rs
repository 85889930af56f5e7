//! Random numbers.

use crate::functions::basics::draw_between;
use crate::functions::prelude::*;

functions!(
    /// A random number from 0 up to, but never, 1.
    #[name("RAND", "CASUALE")]
    #[example("RAND()<1", "TRUE")]
    fn rand(cx: &Cx) -> Res<f64> {
        Ok(cx.random())
    }

    /// An array of random numbers, whole or not, between two bounds.
    #[name("RANDARRAY", "MATR.CASUALE")]
    #[example("COUNT(RANDARRAY(2,3))", "6")]
    fn randarray(
        cx: &Cx,
        rows: Option<i64>,
        columns: Option<i64>,
        min: Option<f64>,
        max: Option<f64>,
        whole: Option<bool>,
    ) -> Res<Array> {
        let (min, max, whole) = (min.unwrap_or(0.0), max.unwrap_or(1.0), whole.unwrap_or(false));
        let size = |n: Option<i64>| usize::try_from(n.unwrap_or(1)).map_err(|_| ErrorValue::Value);
        require(
            min <= max && (!whole || min.fract() == 0.0 && max.fract() == 0.0),
            ErrorValue::Value,
        )?;
        let draw =
            |_, _| if whole { draw_between(cx, min, max) } else { min + cx.random() * (max - min) };
        cx.array(size(rows)?, size(columns)?, draw)
    }
);
