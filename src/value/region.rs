//! What differs between regions. A region is one row of data: no code asks which one it is.

use super::Lang;
use super::names::{self, Names};

/// The regional settings of the machine that Excel runs on: how text reads as a number or a date,
/// how a number turns into text, and the letters and names of `TEXT`'s formats.
///
/// It displays as its usual name, such as `en-GB`, and parses from that in any letter case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Locale {
    /// The United States: `1,234.5` and `3/15/2023`.
    EnUs,
    /// The United Kingdom: `1,234.5` and `15/03/2023`.
    EnGb,
    /// Italy: `1.234,5` and `15/03/2023`.
    It,
    /// Germany: `1.234,5` and `15.03.2023`.
    De,
    /// France: `1 234,5` and `15/03/2023`.
    Fr,
    /// Spain: `1.234,5` and `15/03/2023`.
    Es,
    /// Brazil: `1.234,5` and `15/03/2023`.
    PtBr,
}

impl Locale {
    /// Every locale.
    pub const ALL: &[Self] =
        &[Self::EnUs, Self::EnGb, Self::It, Self::De, Self::Fr, Self::Es, Self::PtBr];

    /// Its usual name, such as `en-GB`.
    pub fn name(self) -> &'static str {
        <&Region>::from(self).name
    }
}

impl std::fmt::Display for Locale {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.pad(self.name())
    }
}

/// The locale that an edition of Excel usually runs in.
impl From<Lang> for Locale {
    #[inline]
    fn from(lang: Lang) -> Self {
        lang.pick(Self::EnUs, Self::It)
    }
}

/// All that a [`Locale`] decides.
#[derive(Debug)]
pub struct Region {
    pub name: &'static str,
    pub decimal_mark: char,
    pub thousands_mark: char,
    /// Whether `2/3` is in March.
    pub day_first: bool,
    /// Whether `15.3.2023` is a date.
    pub dotted_dates: bool,
    /// The symbols that an amount may be typed with.
    pub currencies: &'static [&'static str],
    /// How `DOLLAR` writes an amount and a negative one, with `#` for the number.
    pub money: [&'static str; 2],
    pub names: &'static Names,
    /// The letters of a format code. Months are `m` everywhere.
    pub year_letter: char,
    pub day_letter: char,
    /// Whether only a capital `M` can be the month.
    pub small_m_is_minutes: bool,
    /// The name of the format General.
    pub general: &'static str,
    /// The names of the eight colours of a format, and the word before a colour's number.
    pub colours: &'static str,
    /// The formats that follow the system's settings, as American codes.
    pub short_date: &'static str,
    pub long_date: &'static str,
    pub time: &'static str,
}

impl PartialEq for Region {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl From<Locale> for &'static Region {
    #[inline]
    fn from(locale: Locale) -> Self {
        match locale {
            Locale::EnUs => &EN_US,
            Locale::EnGb => &EN_GB,
            Locale::It => &IT,
            Locale::De => &DE,
            Locale::Fr => &FR,
            Locale::Es => &ES,
            Locale::PtBr => &PT_BR,
        }
    }
}

impl From<Lang> for &'static Region {
    #[inline]
    fn from(lang: Lang) -> Self {
        Locale::from(lang).into()
    }
}

#[rustfmt::skip]
static EN_US: Region = Region {
    name: "en-US", decimal_mark: '.', thousands_mark: ',', day_first: false, dotted_dates: false,
    currencies: &["$", "€"], money: ["$#", "($#)"],
    names: &names::ENGLISH, year_letter: 'y', day_letter: 'd', small_m_is_minutes: false,
    general: "General", colours: "black blue cyan green magenta red white yellow color",
    short_date: "m/d/yyyy", long_date: "dddd, mmmm d, yyyy", time: "h:mm:ss AM/PM",
};

#[rustfmt::skip]
static EN_GB: Region = Region {
    name: "en-GB", decimal_mark: '.', thousands_mark: ',', day_first: true, dotted_dates: false,
    currencies: &["£", "€"], money: ["£#", "-£#"],
    names: &names::ENGLISH, year_letter: 'y', day_letter: 'd', small_m_is_minutes: false,
    general: "General", colours: "black blue cyan green magenta red white yellow color",
    short_date: "dd/mm/yyyy", long_date: "dd mmmm yyyy", time: "hh:mm:ss",
};

#[rustfmt::skip]
static IT: Region = Region {
    name: "it", decimal_mark: ',', thousands_mark: '.', day_first: true, dotted_dates: false,
    currencies: &["€"], money: ["# €", "-# €"],
    names: &names::ITALIAN, year_letter: 'a', day_letter: 'g', small_m_is_minutes: false,
    general: "Standard", colours: "nero blu celeste verde fucsia rosso bianco giallo colore",
    short_date: "dd/mm/yyyy", long_date: "dddd d mmmm yyyy", time: "hh:mm:ss",
};

#[rustfmt::skip]
static DE: Region = Region {
    name: "de", decimal_mark: ',', thousands_mark: '.', day_first: true, dotted_dates: true,
    currencies: &["€"], money: ["# €", "-# €"],
    names: &names::GERMAN, year_letter: 'j', day_letter: 't', small_m_is_minutes: true,
    general: "Standard", colours: "schwarz blau zyan grün magenta rot weiß gelb farbe",
    short_date: "dd.mm.yyyy", long_date: "dddd, d. mmmm yyyy", time: "hh:mm:ss",
};

#[rustfmt::skip]
static FR: Region = Region {
    name: "fr", decimal_mark: ',', thousands_mark: ' ', day_first: true, dotted_dates: false,
    currencies: &["€"], money: ["# €", "(# €)"],
    names: &names::FRENCH, year_letter: 'a', day_letter: 'j', small_m_is_minutes: false,
    general: "Standard", colours: "noir bleu cyan vert magenta rouge blanc jaune couleur",
    short_date: "dd/mm/yyyy", long_date: "dddd d mmmm yyyy", time: "hh:mm:ss",
};

#[rustfmt::skip]
static ES: Region = Region {
    name: "es", decimal_mark: ',', thousands_mark: '.', day_first: true, dotted_dates: false,
    currencies: &["€"], money: ["# €", "-# €"],
    names: &names::SPANISH, year_letter: 'a', day_letter: 'd', small_m_is_minutes: false,
    general: "Estándar", colours: "negro azul cian verde magenta rojo blanco amarillo color",
    short_date: "dd/mm/yyyy", long_date: r#"dddd, d "de" mmmm "de" yyyy"#, time: "h:mm:ss",
};

#[rustfmt::skip]
static PT_BR: Region = Region {
    name: "pt-BR", decimal_mark: ',', thousands_mark: '.', day_first: true, dotted_dates: false,
    currencies: &["R$", "€"], money: ["R$ #", "-R$ #"],
    names: &names::PORTUGUESE, year_letter: 'a', day_letter: 'd', small_m_is_minutes: false,
    general: "Geral", colours: "preto azul ciano verde magenta vermelho branco amarelo cor",
    short_date: "dd/mm/yyyy", long_date: r#"dddd, d "de" mmmm "de" yyyy"#, time: "hh:mm:ss",
};
