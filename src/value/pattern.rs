//! Wildcards.

use super::text::fold;

/// A pattern in which `*` is any text, `?` any character, and `~` takes the meaning off them.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Pattern(Vec<Piece>);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Piece {
    Many,
    One,
    Char(char),
}

impl Pattern {
    pub fn is_needed(text: &str) -> bool {
        text.bytes().any(|b| matches!(b, b'*' | b'?' | b'~'))
    }

    pub fn new(text: &str) -> Self {
        let mut chars = text.chars().peekable();
        let next = || {
            Some(match chars.next()? {
                '*' => Piece::Many,
                '?' => Piece::One,
                '~' => Piece::Char(chars.next_if(|c| "*?~".contains(*c)).unwrap_or('~')),
                c => Piece::Char(fold(c)),
            })
        };
        Self(std::iter::from_fn(next).collect())
    }

    /// The letters between its wildcards, [folded](fold).
    pub fn plain_stretches(&self) -> Vec<String> {
        let letter = |piece: &Piece| if let Piece::Char(c) = piece { Some(*c) } else { None };
        let stretches = self.0.split(|piece| letter(piece).is_none());
        stretches.map(|pieces| pieces.iter().filter_map(letter).collect()).collect()
    }

    /// Whether the pattern covers all of `text`. Only the latest `*` is ever retried, so no
    /// pattern takes exponential time.
    pub fn matches(&self, text: &str) -> bool {
        let (mut place, mut rest, mut retry) = (0, text.chars(), None);
        loop {
            let piece = self.0.get(place);
            place += 1;
            if piece == Some(&Piece::Many) {
                if place == self.0.len() {
                    return true;
                }
                retry = Some((place, rest.clone()));
                continue;
            }
            match (piece, rest.next()) {
                (piece, None) => return piece.is_none(),
                (Some(Piece::One), _) => {}
                (Some(Piece::Char(wanted)), Some(c)) if *wanted == fold(c) => {}
                _ => {
                    let Some((after_star, from)) = &mut retry else { return false };
                    from.next();
                    (place, rest) = (*after_star, from.clone());
                }
            }
        }
    }
}
