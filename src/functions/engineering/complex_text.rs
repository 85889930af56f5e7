//! A complex number, which Excel keeps as a text such as `3+4i`.

use num_complex::Complex64;

use crate::calc::{Args, Param};
use crate::functions::prelude::*;
use crate::value::{Region, number};

#[derive(Clone, Copy)]
pub struct Complex {
    pub z: Complex64,
    /// `i` or `j`, unless the number was written without.
    pub unit: Option<char>,
}

/// A plain decimal number, perhaps with a sign and an exponent.
fn part(text: &str, region: &Region) -> Res<f64> {
    let mark = region.decimal_mark;
    domain(text.chars().all(|c| c.is_ascii_digit() || c == mark || "+-eE".contains(c)))?;
    text.replace(mark, ".").parse().ok().filter(|n: &f64| n.is_finite()).ok_or(ErrorValue::Num)
}

impl Complex {
    pub fn of(value: &Scalar, region: &Region) -> Res<Self> {
        let real = |re: f64| Self { z: re.into(), unit: None };
        let text = match value.ok()? {
            Scalar::Number(n) => return Ok(real(*n)),
            Scalar::Bool(_) => return Err(ErrorValue::Value),
            Scalar::Text(text) if !text.is_empty() => text,
            _ => return Ok(real(0.0)),
        };
        let Some(parts) = text.strip_suffix(['i', 'j']) else {
            return part(text, region).map(real);
        };
        let mut signs = parts.rmatch_indices(['+', '-']).map(|(place, _)| place);
        let split = signs.find(|&place| !parts[..place].ends_with(['e', 'E']));
        let (re, im) = parts.split_at(split.unwrap_or(0));
        let re = if re.is_empty() { 0.0 } else { part(re, region)? };
        let im = match im {
            "" | "+" => 1.0,
            "-" => -1.0,
            _ => part(im, region)?,
        };
        // Adding 0 takes the sign off a zero.
        Ok(Self { z: Complex64::new(re + 0.0, im + 0.0), unit: text.chars().last() })
    }

    pub fn text(self, cx: &Cx) -> Res<String> {
        let shown = |n: f64| Scalar::number(n).to_text(cx.locale);
        let (re, im) = (shown(self.z.re)?, shown(self.z.im.abs())?);
        if im == "0" {
            return Ok(re.to_string());
        }
        let re = if re == "0" { "" } else { &re };
        let plus = if re.is_empty() { "" } else { "+" };
        let sign = if self.z.im < 0.0 { "-" } else { plus };
        let im = if number::snap(self.z.im.abs()) == 1.0 { "" } else { &im };
        Ok(format!("{re}{sign}{im}{}", self.unit.unwrap_or('i')))
    }

    pub fn map(self, cx: &Cx, function: impl Fn(Complex64) -> Complex64) -> Res<String> {
        Self { z: function(self.z), ..self }.text(cx)
    }

    /// `i` and `j` do not mix.
    pub fn with(self, other: Self, operation: fn(Complex64, Complex64) -> Complex64) -> Res<Self> {
        require(self.unit.zip(other.unit).is_none_or(|(a, b)| a == b), ErrorValue::Value)?;
        Ok(Self { z: operation(self.z, other.z), unit: self.unit.or(other.unit) })
    }
}

impl<'a> Param<'a> for Complex {
    fn take(cx: &'a Cx<'a>, args: &'a Args<'a>, index: usize) -> Res<Self> {
        Self::of(args.one(index), cx.locale.region())
    }
}
