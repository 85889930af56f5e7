//! Binary, octal and hexadecimal numbers, and bits.

use crate::functions::prelude::*;

/// A base, as the bits in one of its digits. A number has up to ten digits, in two's complement.
#[derive(Clone, Copy)]
enum Base {
    Binary = 1,
    Octal = 3,
    Hex = 4,
}

impl Base {
    /// The first number too large for it.
    fn limit(self) -> i64 {
        1 << (10 * self as u32 - 1)
    }

    fn read(self, digits: &str) -> Res<i64> {
        domain(digits.len() <= 10)?;
        let append =
            |n: i64, c: char| Some(n << self as u32 | i64::from(c.to_digit(1 << self as u32)?));
        let n = digits.chars().try_fold(0, append).ok_or(ErrorValue::Num)?;
        Ok(if n < self.limit() { n } else { n - 2 * self.limit() })
    }

    /// A negative number takes all ten places. Excel checks `places` before the number.
    fn write(self, n: Res<i64>, places: Option<i64>) -> Res<String> {
        domain(places.is_none_or(|places| (1..=10).contains(&places)))?;
        let n = n?;
        domain((-self.limit()..self.limit()).contains(&n))?;
        let (bits, width) = (n.rem_euclid(2 * self.limit()), places.unwrap_or(0) as usize);
        let digits = match self {
            Self::Binary => format!("{bits:0width$b}"),
            Self::Octal => format!("{bits:0width$o}"),
            Self::Hex => format!("{bits:0width$X}"),
        };
        domain(n < 0 || places.is_none() || digits.len() == width).map(|()| digits)
    }
}

/// A whole number of up to 48 bits.
fn bits(n: f64) -> Res<i64> {
    domain((0.0..(1i64 << 48) as f64).contains(&n) && n.fract() == 0.0).map(|()| n as i64)
}

functions! {
    /// A number in binary, padded with zeros to so many places.
    #[name("DEC2BIN", "DECIMALE.BINARIO")]
    #[example("DEC2BIN(5,8)", "\"00000101\"")]
    #[toolpak]
    fn dec2bin(_: &Cx, number: Res<i64>, places: Option<i64>) -> Res<String> {
        Base::Binary.write(number, places)
    }

    /// A number in octal, padded with zeros to so many places.
    #[name("DEC2OCT", "DECIMALE.OCT")]
    #[example("DEC2OCT(100)", "\"144\"")]
    #[toolpak]
    fn dec2oct(_: &Cx, number: Res<i64>, places: Option<i64>) -> Res<String> {
        Base::Octal.write(number, places)
    }

    /// A number in hexadecimal, padded with zeros to so many places.
    #[name("DEC2HEX", "DECIMALE.HEX")]
    #[example("DEC2HEX(255,4)", "\"00FF\"")]
    #[toolpak]
    fn dec2hex(_: &Cx, number: Res<i64>, places: Option<i64>) -> Res<String> {
        Base::Hex.write(number, places)
    }

    /// The value of a binary number of up to ten digits.
    #[name("BIN2DEC", "BINARIO.DECIMALE")]
    #[example("BIN2DEC(\"1111111111\")", "-1")]
    #[toolpak]
    fn bin2dec(_: &Cx, number: Text) -> Res<i64> {
        Base::Binary.read(&number)
    }

    /// A binary number in octal, padded with zeros to so many places.
    #[name("BIN2OCT", "BINARIO.OCT")]
    #[example("BIN2OCT(\"1100100\")", "\"144\"")]
    #[toolpak]
    fn bin2oct(_: &Cx, number: Text, places: Option<i64>) -> Res<String> {
        Base::Octal.write(Base::Binary.read(&number), places)
    }

    /// A binary number in hexadecimal, padded with zeros to so many places.
    #[name("BIN2HEX", "BINARIO.HEX")]
    #[example("BIN2HEX(\"1100100\")", "\"64\"")]
    #[toolpak]
    fn bin2hex(_: &Cx, number: Text, places: Option<i64>) -> Res<String> {
        Base::Hex.write(Base::Binary.read(&number), places)
    }

    /// The value of an octal number of up to ten digits.
    #[name("OCT2DEC", "OCT.DECIMALE")]
    #[example("OCT2DEC(\"144\")", "100")]
    #[toolpak]
    fn oct2dec(_: &Cx, number: Text) -> Res<i64> {
        Base::Octal.read(&number)
    }

    /// An octal number in binary, padded with zeros to so many places.
    #[name("OCT2BIN", "OCT.BINARIO")]
    #[example("OCT2BIN(\"144\")", "\"1100100\"")]
    #[toolpak]
    fn oct2bin(_: &Cx, number: Text, places: Option<i64>) -> Res<String> {
        Base::Binary.write(Base::Octal.read(&number), places)
    }

    /// An octal number in hexadecimal, padded with zeros to so many places.
    #[name("OCT2HEX", "OCT.HEX")]
    #[example("OCT2HEX(\"144\")", "\"64\"")]
    #[toolpak]
    fn oct2hex(_: &Cx, number: Text, places: Option<i64>) -> Res<String> {
        Base::Hex.write(Base::Octal.read(&number), places)
    }

    /// The value of a hexadecimal number of up to ten digits.
    #[name("HEX2DEC", "HEX.DECIMALE")]
    #[example("HEX2DEC(\"FF\")", "255")]
    #[toolpak]
    fn hex2dec(_: &Cx, number: Text) -> Res<i64> {
        Base::Hex.read(&number)
    }

    /// A hexadecimal number in binary, padded with zeros to so many places.
    #[name("HEX2BIN", "HEX.BINARIO")]
    #[example("HEX2BIN(\"64\")", "\"1100100\"")]
    #[toolpak]
    fn hex2bin(_: &Cx, number: Text, places: Option<i64>) -> Res<String> {
        Base::Binary.write(Base::Hex.read(&number), places)
    }

    /// A hexadecimal number in octal, padded with zeros to so many places.
    #[name("HEX2OCT", "HEX.OCT")]
    #[example("HEX2OCT(\"64\")", "\"144\"")]
    #[toolpak]
    fn hex2oct(_: &Cx, number: Text, places: Option<i64>) -> Res<String> {
        Base::Octal.write(Base::Hex.read(&number), places)
    }

    /// The bits that are set in both of two numbers.
    #[name("BITAND", "BITAND")]
    #[example("BITAND(12,10)", "8")]
    fn bitand(_: &Cx, number1: f64, number2: f64) -> Res<i64> {
        Ok(bits(number1)? & bits(number2)?)
    }

    /// The bits that are set in either of two numbers.
    #[name("BITOR", "BITOR")]
    #[example("BITOR(12,10)", "14")]
    fn bitor(_: &Cx, number1: f64, number2: f64) -> Res<i64> {
        Ok(bits(number1)? | bits(number2)?)
    }

    /// The bits that are set in just one of two numbers.
    #[name("BITXOR", "BITXOR")]
    #[example("BITXOR(12,10)", "6")]
    fn bitxor(_: &Cx, number1: f64, number2: f64) -> Res<i64> {
        Ok(bits(number1)? ^ bits(number2)?)
    }

    /// A number with its bits moved to the left.
    #[name("BITLSHIFT", "BIT.SPOSTA.SX")]
    #[example("BITLSHIFT(3,2)", "12")]
    fn bitlshift(_: &Cx, number: f64, places: i64) -> Res<i64> {
        domain(places.abs() <= 53)?;
        bits((bits(number)? as f64 * 2f64.powi(places as i32)).floor())
    }

    /// A number with its bits moved to the right.
    #[name("BITRSHIFT", "BIT.SPOSTA.DX")]
    #[example("BITRSHIFT(13,2)", "3")]
    fn bitrshift(cx: &Cx, number: f64, places: i64) -> Res<i64> {
        bitlshift(cx, number, -places)
    }
}
