//! A scanner for the large XML parts, sheets and shared strings, which it reads a piece at a
//! time. Wherever a piece ends too early it gives `None`. It expands no entity of a file's own.

use std::borrow::Cow;

use memchr::{memchr, memchr3, memmem};

pub struct Xml<'a> {
    pub bytes: &'a [u8],
    pub place: usize,
}

pub struct Tag<'a> {
    /// Without its namespace prefix.
    pub name: &'a [u8],
    pub attributes: Attributes<'a>,
    /// `</name>`
    pub closing: bool,
    /// `<name/>`
    pub empty: bool,
    /// The place of its `<`.
    pub start: usize,
}

impl Tag<'_> {
    /// The namespace prefix of an opening tag, with its colon. `source` is what it was read from.
    pub fn prefix<'s>(&self, source: &'s [u8]) -> &'s [u8] {
        let ends_name = |b: &u8| b.is_ascii_whitespace() || matches!(b, b'>' | b'/');
        let full_name = source[self.start + 1..].split(ends_name).next();
        full_name.and_then(|name| name.strip_suffix(self.name)).unwrap_or_default()
    }
}

/// Names and values, still escaped.
#[derive(Clone, Copy, Default)]
pub struct Attributes<'a>(pub &'a [u8]);

impl<'a> Iterator for Attributes<'a> {
    type Item = (&'a [u8], &'a [u8]);

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        let open = self.0.iter().position(|b| matches!(b, b'"' | b'\''))?;
        let (name, rest) = (self.0[..open].trim_ascii().strip_suffix(b"=")?, &self.0[open + 1..]);
        let close = rest.iter().position(|&b| b == self.0[open])?;
        self.0 = &rest[close + 1..];
        Some((name.trim_ascii_end(), &rest[..close]))
    }
}

impl<'a> Attributes<'a> {
    pub fn get(mut self, name: &str) -> Option<&'a [u8]> {
        self.find(|attribute| attribute.0 == name.as_bytes()).map(|attribute| attribute.1)
    }

    /// Whether an attribute is there and is true.
    pub fn is_on(self, name: &str) -> bool {
        // Most tags lack even the name's first letter, which is quick to see.
        let may_be_there = name.bytes().next().is_some_and(|first| memchr(first, self.0).is_some());
        may_be_there && matches!(self.get(name), Some(b"1" | b"true"))
    }
}

impl<'a> Xml<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        Self { bytes, place: 0 }
    }

    /// Moves past `text`, if it comes next.
    #[inline]
    pub fn eat<const N: usize>(&mut self, text: &[u8; N]) -> bool {
        let found = self.bytes[self.place..].first_chunk() == Some(text);
        self.place += if found { N } else { 0 };
        found
    }

    /// Moves up to the next `byte`, and gives what came before it.
    #[inline(always)]
    pub fn until(&mut self, byte: u8) -> Option<&'a [u8]> {
        let rest = &self.bytes[self.place..];
        // Most stretches are so short that one word holds them. The XOR makes zero of each byte that
        // matches, and the subtraction then sets the high bit of the first such byte.
        let near = rest.first_chunk().map_or(0, |word| {
            let ones = u64::MAX / 255;
            let other = u64::from_le_bytes(*word) ^ (ones * u64::from(byte));
            other.wrapping_sub(ones) & !other & ones << 7
        });
        let length =
            if near == 0 { memchr(byte, rest)? } else { near.trailing_zeros() as usize / 8 };
        self.place += length;
        Some(&rest[..length])
    }

    /// The next tag, past any text and comments.
    pub fn tag(&mut self) -> Option<Tag<'a>> {
        loop {
            if self.until(b'<').is_none() {
                self.place = self.bytes.len();
                return None;
            }
            let (start, rest) = (self.place, &self.bytes[self.place + 1..]);
            if let b'!' | b'?' = rest.first()? {
                let ends = [(&b"!--"[..], &b"-->"[..]), (b"![CDATA[", b"]]>"), (b"", b">")];
                let end = ends.into_iter().find(|(open, _)| rest.starts_with(open))?.1;
                self.place += 1 + memmem::find(rest, end)? + end.len();
                continue;
            }
            let mut length = memchr3(b'>', b'"', b'\'', rest)?;
            while rest[length] != b'>' {
                length += 2 + memchr(rest[length], &rest[length + 1..])?;
                length += memchr3(b'>', b'"', b'\'', &rest[length..])?;
            }
            self.place += length + 2;
            let inside = &rest[..length];
            let (closing, empty) =
                (inside.starts_with(b"/"), inside.len() > 1 && inside.ends_with(b"/"));
            let inside = &inside[usize::from(closing)..length - usize::from(empty)];
            let (name, attributes) = inside
                .split_at(inside.iter().position(u8::is_ascii_whitespace).unwrap_or(inside.len()));
            let name = name.rsplit(|&b| b == b':').next().unwrap_or(name);
            return Some(Tag { name, attributes: Attributes(attributes), closing, empty, start });
        }
    }

    /// All that is inside the element that `tag` has just opened, still escaped.
    pub fn content(&mut self, tag: &Tag) -> Option<&'a [u8]> {
        let start = self.place;
        if tag.empty {
            return Some(&[]);
        }
        let end =
            std::iter::from_fn(|| self.tag()).find(|end| end.closing && end.name == tag.name)?;
        Some(&self.bytes[start..end.start])
    }
}

/// The text that `raw` stands for. `buffer` holds it if it is not `raw` itself.
#[inline]
pub fn unescape<'a>(mut raw: &'a [u8], buffer: &'a mut Vec<u8>) -> &'a [u8] {
    if memchr3(b'&', b'<', b'\r', raw).is_none() {
        return raw;
    }
    buffer.clear();
    while let Some(special) = raw.iter().position(|b| matches!(b, b'&' | b'<' | b'\r')) {
        buffer.extend_from_slice(&raw[..special]);
        raw = &raw[special..];
        let up_to = |end: &[u8]| {
            memmem::find(raw, end).map_or((raw, raw.len()), |at| (&raw[..at], at + end.len()))
        };
        let (length, character) = match raw {
            [b'\r', b'\n', ..] => (2, '\n'),
            [b'\r', ..] => (1, '\n'),
            [b'&', ..] => entity(raw).unwrap_or((1, '&')),
            _ => {
                let is_data = raw.starts_with(b"<![CDATA[");
                let (inside, length) = up_to(if is_data { b"]]>" } else { b"-->" });
                buffer.extend_from_slice(inside.get(9..).filter(|_| is_data).unwrap_or(&[]));
                raw = &raw[length..];
                continue;
            }
        };
        buffer.extend_from_slice(character.encode_utf8(&mut [0; 4]).as_bytes());
        raw = &raw[length..];
    }
    buffer.extend_from_slice(raw);
    buffer
}

fn entity(raw: &[u8]) -> Option<(usize, char)> {
    let end = raw.iter().take(16).position(|&b| b == b';')?;
    let code = |digits, radix| {
        char::from_u32(u32::from_str_radix(str::from_utf8(digits).ok()?, radix).ok()?)
    };
    let character = match &raw[1..end] {
        b"amp" => '&',
        b"lt" => '<',
        b"gt" => '>',
        b"quot" => '"',
        b"apos" => '\'',
        [b'#', b'x', digits @ ..] => code(digits, 16)?,
        [b'#', digits @ ..] => code(digits, 10)?,
        _ => return None,
    };
    Some((end + 1, character))
}

/// The UTF-16 unit that `text` starts with, if it starts like `_x000D_`.
pub fn escaped_unit(text: &[u8]) -> Option<u16> {
    let [b'_', b'x', digits @ .., b'_'] = text.first_chunk::<7>()? else { return None };
    digits.iter().try_fold(0, |unit, &b| Some(unit * 16 + char::from(b).to_digit(16)? as u16))
}

/// Undoes the `_x000D_` with which a spreadsheet writes what XML cannot hold.
pub fn unescape_units(text: &str) -> Cow<'_, str> {
    if memchr(b'_', text.as_bytes()).is_none() || !text.contains("_x") {
        return text.into();
    }
    let (mut units, mut rest) = (Vec::new(), text);
    while let Some(next) = rest.chars().next() {
        if let Some(unit) = escaped_unit(rest.as_bytes()) {
            units.push(unit);
            rest = &rest["_x000D_".len()..];
        } else {
            units.extend_from_slice(next.encode_utf16(&mut [0; 2]));
            rest = &rest[next.len_utf8()..];
        }
    }
    String::from_utf16_lossy(&units).into()
}

/// The text of a value, such as what is inside `<v>` or `<t>`.
#[inline]
pub fn text(raw: &[u8]) -> crate::value::Text {
    if let (None, None, Ok(plain)) =
        (memchr3(b'&', b'<', b'\r', raw), memchr(b'_', raw), str::from_utf8(raw))
    {
        return plain.into();
    }
    unescape_units(&String::from_utf8_lossy(unescape(raw, &mut Vec::new()))).as_ref().into()
}

/// The text of what is inside `<si>` or `<is>`: its runs, without their phonetic guides.
pub fn rich_text(raw: &[u8]) -> crate::value::Text {
    let (mut xml, mut runs) = (Xml::new(raw), Vec::new());
    while let Some(tag) = xml.tag() {
        match (tag.name, tag.closing) {
            (b"t", false) => runs.extend_from_slice(xml.content(&tag).unwrap_or(&[])),
            (b"rPh", false) => _ = xml.content(&tag),
            _ => {}
        }
    }
    text(&runs)
}

/// A whole number without sign.
#[inline]
pub fn whole(digits: &[u8]) -> Option<u64> {
    let add = |n: u64, b: &u8| b.is_ascii_digit().then(|| n * 10 + u64::from(b - b'0'));
    if (1..=15).contains(&digits.len()) { digits.iter().try_fold(0, add) } else { None }
}
