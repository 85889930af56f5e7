//! What a misspelt name most likely stands for.

use super::{Message, message, text};

/// The one of `known` that is nearest to `name`, unless it takes too many slips of the hand to
/// get from one to the other. Letter case does not count.
pub fn nearest<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let name = text::folded(name);
    let most_slips = name.chars().count().div_ceil(3).min(4);
    let candidates = known.into_iter().filter_map(|candidate| {
        let folded = text::folded(candidate);
        let slips = strsim::osa_distance(&name, &folded);
        // Among names that are equally many slips away, one that starts alike is likelier.
        let unlikeness = ((1.0 - strsim::jaro_winkler(&name, &folded)) * 1e3) as u32;
        (1..=most_slips).contains(&slips).then_some((slips, unlikeness, candidate))
    });
    let (.., nearest) = candidates.min_by_key(|&(slips, unlikeness, _)| (slips, unlikeness))?;
    Some(nearest)
}

/// "did you mean SUM?", if one of `known` is [`nearest`].
pub fn did_you_mean<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> Option<Message> {
    let name = nearest(name, known)?;
    Some(message!("did you mean {name}?", "forse intendevi {name}?"))
}

#[cfg(test)]
mod tests {
    use super::nearest;

    #[test]
    fn only_a_near_name_is_suggested() {
        let known = ["Rate", "Rates", "Total"];
        assert_eq!(nearest("TOTLA", known), Some("Total"));
        assert_eq!(nearest("rat", known), Some("Rate"));
        assert_eq!(nearest("price", known), None);
        assert_eq!(nearest("total", known), None);
    }
}
