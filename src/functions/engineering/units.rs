//! `CONVERT` and its units.

use crate::functions::prelude::*;
use crate::value::number;

#[derive(Clone, Copy, PartialEq)]
enum Quantity {
    Mass,
    Length,
    Area,
    Volume,
    Time,
    Speed,
    Force,
    Pressure,
    Energy,
    Power,
    Magnetism,
    Information,
    Temperature,
}

const INCH: f64 = 0.0254;
const FOOT: f64 = 0.3048;
const SURVEY_FOOT: f64 = 1200.0 / 3937.0;
const POUND: f64 = 453.59237;
const POUND_FORCE: f64 = 4.448_221_615_260_5;
const HORSEPOWER: f64 = 550.0 * FOOT * POUND_FORCE;
const GALLON: f64 = 0.003_785_411_784;
const UK_GALLON: f64 = 0.004_546_09;
const CUBIC_FOOT: f64 = 0.028_316_846_592;

/// A unit's names, its size, and whether it takes a prefix.
type Entry = (&'static str, f64, bool);

/// The lengths that have a square and a cube too, such as `ft2` or `ft^3`.
#[rustfmt::skip]
const SIDES: &[Entry] = &[
    ("m", 1.0, true), ("ang", 1e-10, true), ("in", INCH, false), ("ft", FOOT, false),
    ("yd", 0.9144, false), ("mi", 1609.344, false), ("Nmi", 1852.0, false),
    ("Pica Picapt", INCH / 72.0, false), ("ly", LIGHT_YEAR, false),
];
const LIGHT_YEAR: f64 = 9_460_730_472_580_800.0;

#[rustfmt::skip]
const UNITS: &[(Quantity, &[Entry])] = &[
    (Quantity::Mass, &[
        ("g", 1.0, true), ("u", 1.660538782e-24, true), ("sg", 1e3 * POUND_FORCE / FOOT, false),
        ("lbm", POUND, false), ("ozm", POUND / 16.0, false), ("grain", POUND / 7000.0, false),
        ("stone", 14.0 * POUND, false), ("cwt shweight", 100.0 * POUND, false),
        ("uk_cwt lcwt hweight", 112.0 * POUND, false), ("ton", 2000.0 * POUND, false),
        ("uk_ton LTON brton", 2240.0 * POUND, false),
    ]),
    (Quantity::Length, &[
        ("ly", LIGHT_YEAR, true), ("parsec pc", 3.085_677_581_281_553e16, true),
        ("ell", 1.143, false), ("pica", INCH / 6.0, false), ("survey_mi", 5280.0 * SURVEY_FOOT, false),
    ]),
    (Quantity::Length, SIDES),
    (Quantity::Area, &[
        ("ar", 100.0, true), ("ha", 1e4, false), ("Morgen", 2500.0, false),
        ("uk_acre", 4046.8564224, false), ("us_acre", 43560.0 * SURVEY_FOOT * SURVEY_FOOT, false),
    ]),
    (Quantity::Volume, &[
        ("l L lt", 1e-3, true), ("tspm", 5e-6, false), ("tsp", GALLON / 768.0, false),
        ("tbs", GALLON / 256.0, false), ("oz", GALLON / 128.0, false), ("cup", GALLON / 16.0, false),
        ("pt us_pt", GALLON / 8.0, false), ("qt", GALLON / 4.0, false), ("gal", GALLON, false),
        ("uk_pt", UK_GALLON / 8.0, true), ("uk_qt", UK_GALLON / 4.0, false),
        ("uk_gal", UK_GALLON, false), ("barrel", 42.0 * GALLON, false),
        ("bushel", 0.03523907016688, false), ("GRT regton", 100.0 * CUBIC_FOOT, false),
        ("MTON", 40.0 * CUBIC_FOOT, false),
    ]),
    (Quantity::Time, &[
        ("sec s", 1.0, true), ("mn min", 60.0, false), ("hr", 3600.0, false),
        ("day d", 86400.0, false), ("yr", 365.25 * 86400.0, false),
    ]),
    (Quantity::Speed, &[
        ("m/s m/sec", 1.0, true), ("m/h m/hr", 1.0 / 3600.0, true), ("mph", 0.44704, true),
        ("kn", 1852.0 / 3600.0, false), ("admkn", 6080.0 * FOOT / 3600.0, false),
    ]),
    (Quantity::Force, &[
        ("N", 1.0, true), ("dyn dy", 1e-5, true), ("pond", 0.00980665, true),
        ("lbf", POUND_FORCE, false),
    ]),
    (Quantity::Pressure, &[
        ("Pa p", 1.0, true), ("atm at", 101325.0, true), ("mmHg", 133.322, true),
        ("psi", POUND_FORCE / (INCH * INCH), false), ("Torr", 101325.0 / 760.0, false),
    ]),
    (Quantity::Energy, &[
        ("J", 1.0, true), ("e", 1e-7, true), ("c", 4.184, true), ("cal", 4.1868, true),
        ("eV ev", 1.602176487e-19, true), ("Wh wh", 3600.0, true),
        ("HPh hh", 3600.0 * HORSEPOWER, false), ("flb", FOOT * POUND_FORCE, false),
        ("BTU btu", 1055.05585262, false),
    ]),
    (Quantity::Power, &[("W w", 1.0, true), ("HP h", HORSEPOWER, false), ("PS", 735.49875, false)]),
    (Quantity::Magnetism, &[("T", 1.0, true), ("ga", 1e-4, true)]),
    (Quantity::Information, &[("bit", 1.0, true), ("byte", 8.0, true)]),
    (Quantity::Temperature, &[
        ("K kel", 1.0, true), ("C cel", 1.0, false), ("F fah", 5.0 / 9.0, false),
        ("Rank", 5.0 / 9.0, false), ("Reau", 1.25, false),
    ]),
];

#[rustfmt::skip]
const PREFIXES: &[(&str, f64)] = &[
    ("Y", 1e24), ("Z", 1e21), ("E", 1e18), ("P", 1e15), ("T", 1e12), ("G", 1e9), ("M", 1e6),
    ("k", 1e3), ("h", 1e2), ("da", 1e1), ("e", 1e1), ("d", 1e-1), ("c", 1e-2), ("m", 1e-3),
    ("u", 1e-6), ("n", 1e-9), ("p", 1e-12), ("f", 1e-15), ("a", 1e-18), ("z", 1e-21), ("y", 1e-24),
];

/// The powers of 1,024.
const BINARY_PREFIXES: [&str; 8] = ["ki", "Mi", "Gi", "Ti", "Pi", "Ei", "Zi", "Yi"];

struct Unit {
    quantity: Quantity,
    size: f64,
    /// What a thermometer reads where water freezes; 0 for other units.
    freezing: f64,
}

impl Unit {
    /// The unit called `name`, with a prefix of some size if it takes one.
    fn plain(name: &str, prefix: Option<f64>) -> Option<Self> {
        let size = |entries: &[Entry], name: &str| {
            let named = |entry: &&Entry| entry.0.split(' ').any(|known| known == name);
            let &(_, size, prefixed) = entries.iter().find(named)?;
            (prefixed || prefix.is_none()).then(|| size * prefix.unwrap_or(1.0))
        };
        let raised = |(digit, quantity, power)| {
            let side: &str = name.strip_suffix::<char>(digit)?;
            Some((quantity, size(SIDES, side.strip_suffix('^').unwrap_or(side))?.powi(power)))
        };
        let powers = [('2', Quantity::Area, 2), ('3', Quantity::Volume, 3)];
        let listed = UNITS.iter().find_map(|(quantity, all)| Some((*quantity, size(all, name)?)));
        let (quantity, size) = listed.or_else(|| powers.into_iter().find_map(raised))?;
        let freezing = match name {
            "K" | "kel" => 273.15 / size,
            "F" | "fah" => 32.0,
            "Rank" => 491.67,
            _ => 0.0,
        };
        Some(Self { quantity, size, freezing })
    }

    fn named(name: &str) -> Res<Self> {
        let prefixed = |prefix: &str, size| Self::plain(name.strip_prefix(prefix)?, Some(size));
        let decimal = || PREFIXES.iter().find_map(|&(prefix, size)| prefixed(prefix, size));
        let binary = || {
            let mut powers = BINARY_PREFIXES.into_iter().zip(1..);
            let unit = powers.find_map(|(prefix, power)| prefixed(prefix, 1024f64.powi(power)));
            unit.filter(|unit| unit.quantity == Quantity::Information)
        };
        Self::plain(name, None).or_else(decimal).or_else(binary).ok_or(ErrorValue::NA)
    }
}

functions! {
    /// A measurement in another unit. Metric units take prefixes, and case matters.
    #[name("CONVERT", "CONVERTI")]
    #[example("CONVERT(10,\"mi\",\"km\")", "16.09344")]
    #[toolpak]
    fn convert(_: &Cx, number: f64, from_unit: Text, to_unit: Text) -> Res<f64> {
        let (from, to) = (Unit::named(&from_unit)?, Unit::named(&to_unit)?);
        require(from.quantity == to.quantity, ErrorValue::NA)?;
        let same_zero = number::compare(from.freezing * from.size, to.freezing * to.size).is_eq();
        let (old, new) = if same_zero { (0.0, 0.0) } else { (from.freezing, to.freezing) };
        Ok(number::add_cleanly((number - old) * from.size / to.size, new))
    }
}
