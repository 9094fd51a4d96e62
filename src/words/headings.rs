//! What a table's headings, or an object's keys, say of their columns.

const WORD: [&str; 8] = ["word", "words", "lemma", "term", "phrase", "entry", "token", "text"];
/// These may be part of a heading, as in `wordcount`.
const WEIGHT: [&str; 7] = ["weight", "count", "freq", "prob", "occurrences", "score", "chance"];
const ONLY_LIKE_WEIGHT: [&str; 7] = ["country", "countries", "county", "account", "discount", "problem", "underscore"];
const RANK: [&str; 4] = ["rank", "ranking", "rang", "position"];
const OTHER_NUMBER: [&str; 10] = ["id", "index", "no", "nr", "#", "code", "length", "len", "letters", "year"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Heading {
    Word,
    Weight,
    Rank,
    /// Known to be none of those, though it may hold numbers.
    Other,
    Unknown,
}

impl Heading {
    pub fn of(heading: &str) -> Self {
        let heading = heading.to_lowercase();
        let has_part = |known: &[&str]| heading.split([' ', '_', '-', '.']).any(|part| known.contains(&part));
        if WORD.contains(&&heading[..]) {
            Self::Word
        } else if has_part(&RANK) {
            Self::Rank
        } else if ONLY_LIKE_WEIGHT.iter().any(|known| heading.contains(known)) {
            Self::Other
        } else if Self::is_like_weight(&heading) {
            Self::Weight
        } else if has_part(&OTHER_NUMBER) {
            Self::Other
        } else {
            Self::Unknown
        }
    }

    fn is_like_weight(heading: &str) -> bool {
        WEIGHT.iter().any(|known| heading.to_lowercase().contains(known))
    }
}

/// By Zipf's law. Ranks from 0 will do too.
pub(super) fn weight_of_rank(rank: f64) -> f64 {
    1.0 / rank.max(0.5)
}
