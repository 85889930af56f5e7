//! The names of months and days, and which of them a tag such as `[$-407]` asks for.

/// The words of one language's calendar.
#[derive(Debug, PartialEq)]
pub struct Names {
    pub months: &'static [&'static str],
    pub short_months: &'static [&'static str],
    /// From Sunday on.
    pub days: &'static [&'static str],
    pub short_days: &'static [&'static str],
    /// What `AM/PM` shows.
    pub halves: &'static [&'static str],
}

const AM_PM: &[&str] = &["AM", "PM"];

#[rustfmt::skip]
pub const ENGLISH: Names = Names {
    months: &["January", "February", "March", "April", "May", "June", "July", "August", "September", "October", "November", "December"],
    short_months: &["Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"],
    days: &["Sunday", "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday"],
    short_days: &["Sun", "Mon", "Tue", "Wed", "Thu", "Fri", "Sat"],
    halves: AM_PM,
};

/// The names that the GNU C library has for a locale. Where a language declines its months, these
/// are the forms that stand alone.
macro_rules! names_of {
    ($locale:ident) => {{
        use pure_rust_locales::$locale::LC_TIME;
        Names {
            months: match LC_TIME::ALT_MON {
                Some(months) => months,
                None => LC_TIME::MON,
            },
            short_months: match LC_TIME::AB_ALT_MON {
                Some(months) => months,
                None => LC_TIME::ABMON,
            },
            days: LC_TIME::DAY,
            short_days: LC_TIME::ABDAY,
            halves: AM_PM,
        }
    }};
}

pub const ITALIAN: Names = names_of!(it_IT);
pub const GERMAN: Names = names_of!(de_DE);

// What follows is written out where Excel's words are not the library's.

#[rustfmt::skip]
pub const FRENCH: Names = Names {
    short_months: &["janv", "févr", "mars", "avr", "mai", "juin", "juil", "août", "sept", "oct", "nov", "déc"],
    short_days: &["dim", "lun", "mar", "mer", "jeu", "ven", "sam"],
    ..names_of!(fr_FR)
};

#[rustfmt::skip]
pub const SPANISH: Names = Names {
    short_months: &["ene", "feb", "mar", "abr", "may", "jun", "jul", "ago", "sept", "oct", "nov", "dic"],
    halves: &["a.\u{202f}m.", "p.\u{202f}m."],
    ..names_of!(es_ES)
};

#[rustfmt::skip]
pub const PORTUGUESE: Names = Names {
    days: &["domingo", "segunda-feira", "terça-feira", "quarta-feira", "quinta-feira", "sexta-feira", "sábado"],
    ..names_of!(pt_BR)
};

/// A Windows language number, the language's code, and its names. Under a tag, the short names of
/// some languages end in a point that they do not have otherwise.
#[rustfmt::skip]
static TAGGED: [(u32, &str, Names); 33] = [
    (0xc07, "de-AT", names_of!(de_AT)),
    (0x02, "bg", names_of!(bg_BG)),
    (0x03, "ca", names_of!(ca_ES)),
    (0x04, "zh", Names {
        short_days: &["周日", "周一", "周二", "周三", "周四", "周五", "周六"],
        halves: &["上午", "下午"],
        ..names_of!(zh_CN)
    }),
    (0x05, "cs", names_of!(cs_CZ)),
    (0x06, "da", names_of!(da_DK)),
    (0x07, "de", GERMAN),
    (0x08, "el", names_of!(el_GR)),
    (0x09, "en", ENGLISH),
    (0x0a, "es", Names {
        short_months: &["ene.", "feb.", "mar.", "abr.", "may.", "jun.", "jul.", "ago.", "sep.", "oct.", "nov.", "dic."],
        short_days: &["do.", "lu.", "ma.", "mi.", "ju.", "vi.", "sá."],
        halves: &["a. m.", "p. m."],
        ..SPANISH
    }),
    (0x0b, "fi", names_of!(fi_FI)),
    (0x0c, "fr", Names {
        short_months: &["janv.", "févr.", "mars", "avr.", "mai", "juin", "juil.", "août", "sept.", "oct.", "nov.", "déc."],
        ..names_of!(fr_FR)
    }),
    (0x0e, "hu", names_of!(hu_HU)),
    (0x0f, "is", names_of!(is_IS)),
    (0x10, "it", ITALIAN),
    (0x11, "ja", Names { halves: &["午前", "午後"], ..names_of!(ja_JP) }),
    (0x12, "ko", Names { halves: &["오전", "오후"], ..names_of!(ko_KR) }),
    (0x13, "nl", names_of!(nl_NL)),
    (0x14, "nb", names_of!(nb_NO)),
    (0x15, "pl", names_of!(pl_PL)),
    (0x16, "pt", Names {
        short_months: &["jan.", "fev.", "mar.", "abr.", "mai.", "jun.", "jul.", "ago.", "set.", "out.", "nov.", "dez."],
        short_days: &["dom.", "seg.", "ter.", "qua.", "qui.", "sex.", "sáb."],
        ..PORTUGUESE
    }),
    (0x18, "ro", names_of!(ro_RO)),
    (0x19, "ru", Names {
        months: &["январь", "февраль", "март", "апрель", "май", "июнь", "июль", "август", "сентябрь", "октябрь", "ноябрь", "декабрь"],
        short_months: &["янв.", "февр.", "март", "апр.", "май", "июнь", "июль", "авг.", "сент.", "окт.", "нояб.", "дек."],
        days: &["воскресенье", "понедельник", "вторник", "среда", "четверг", "пятница", "суббота"],
        ..names_of!(ru_RU)
    }),
    (0x41a, "hr", names_of!(hr_HR)),
    (0x1b, "sk", names_of!(sk_SK)),
    (0x1d, "sv", names_of!(sv_SE)),
    (0x1f, "tr", names_of!(tr_TR)),
    (0x21, "id", names_of!(id_ID)),
    (0x22, "uk", names_of!(uk_UA)),
    (0x24, "sl", names_of!(sl_SI)),
    (0x25, "et", names_of!(et_EE)),
    (0x26, "lv", names_of!(lv_LV)),
    (0x27, "lt", names_of!(lt_LT)),
];

impl Names {
    /// For a Windows language number, whose ten low bits are the language and the rest a country.
    pub fn numbered(number: u32) -> Option<&'static Self> {
        // Traditional Chinese has other names than the one Chinese here, and so has a language
        // whose high bits ask for declined months.
        if matches!(number, 0x404 | 0xc04 | 0x1404 | 0xfc00..) {
            return None;
        }
        let is_it = |known: u32| known == number || known == number & 0x3ff;
        TAGGED.iter().find(|(known, ..)| is_it(*known)).map(|(.., names)| names)
    }

    /// For a code such as `de` or `de-CH`.
    pub fn coded(code: &str) -> Option<&'static Self> {
        let is = |other: &str| code.eq_ignore_ascii_case(other);
        if ["zh-TW", "zh-HK", "zh-MO", "zh-Hant"].into_iter().any(is) || code.contains("-x-") {
            return None;
        }
        let language = code.split('-').next().unwrap_or(code);
        let is_it = |known: &str| is(known) || known.eq_ignore_ascii_case(language);
        TAGGED.iter().find(|(_, known, _)| is_it(known)).map(|(.., names)| names)
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_language_has_all_its_names() {
        for (_, code, names) in &super::TAGGED {
            let lists =
                [names.months, names.short_months, names.days, names.short_days, names.halves];
            assert_eq!(lists.map(<[_]>::len), [12, 12, 7, 7, 2], "{code}");
        }
    }
}
