//! The numbers beside a list's words: weights, ranks, and the numbering of lines.

use super::is_letter;
use crate::text::is_blank;

pub(super) const WEIGHT: &str = "a weight: a number from 0 to 1e100 (put each word on a line of its own)";
/// What people and their programs write in place of a number that they lack.
const MISSING: [&str; 13] = ["n/a", "#n/a", "n.a.", "na", "nan", "null", "none", "unknown", "tbd", "?", "-", "–", "—"];
/// What follows the number of a line, as in `1.`, `1)` and the tied `2=`.
const PLACE_MARKS: [char; 4] = ['.', ')', ':', '='];

pub(super) fn looks_numeric(field: &str) -> bool {
    field.trim_start_matches(['-', '+', '.', ',']).starts_with(|c: char| c.is_ascii_digit())
        && field.chars().all(|c| c.is_ascii_digit() || is_blank(c) || "+-.,eE%'’_".contains(c))
}

pub(super) fn is_missing(field: &str) -> bool {
    field.is_empty() || MISSING.iter().any(|mark| field.eq_ignore_ascii_case(mark))
}

/// A number without what marks it as a place in a ranking.
pub(super) fn unmarked(field: &str) -> &str {
    field.trim_start_matches(['#', '=', '(']).trim_end_matches(PLACE_MARKS)
}

/// Whether a field is a number, marked or not.
pub(super) fn is_number(field: &str) -> bool {
    looks_numeric(unmarked(field))
}

/// The word and the number of `cat 900`.
pub(super) fn split_last(text: &str) -> Option<[&str; 2]> {
    // A line that was typed into a table may have another delimiter than the table's.
    let (word, number) = text.rsplit_once(|c| is_blank(c) || c == ';').or_else(|| text.split_once(','))?;
    (looks_numeric(number) && !number.starts_with(','))
        .then(|| [word.trim_end_matches(|c| is_blank(c) || c == ',' || c == ';'), number])
}

/// The number and the word of `900 cat`, `1 234 cat`, `1. cat` or `1 - cat`.
pub(super) fn split_first(text: &str) -> Option<[&str; 2]> {
    let (first, rest) = text.split_once(is_blank).filter(|(first, _)| is_number(first))?;
    // After a mark, a second number belongs to the word: `3. 12 Angry Men`.
    let is_group = |part: &&str| unmarked(first) == first && looks_numeric(part);
    let groups: usize = rest.split_inclusive(is_blank).take_while(is_group).map(str::len).sum();
    let (number, word) = text.split_at(text.len() - rest.len() + groups);
    let word = word.trim_start_matches(is_blank);
    let word = ["- ", "– "].iter().find_map(|dash| word.strip_prefix(dash)).unwrap_or(word);
    word.contains(is_letter).then(|| [number.trim_end_matches(is_blank), word.trim_matches('"')])
}

/// Whether the numbers run 1, 2, 3 or 0, 1, 2.
pub(super) fn count_up(numbers: &[&str]) -> bool {
    let places = places(numbers);
    places.len() > 1 && places[0] <= 1 && places.windows(2).all(|pair| pair[1].checked_sub(pair[0]) == Some(1))
}

/// Whether the numbers keep pace with their lines, as places do in spite of gaps and ties. Counts do not.
pub(super) fn keep_pace(numbers: &[&str]) -> bool {
    let places = places(numbers);
    let [first, _, .., last] = places[..] else { return false };
    let steps = places.len() as u64 - 1;
    let is_later_page = steps > 2 && places.is_sorted_by(|a, b| a < b);
    places.is_sorted() && (first <= 1 || is_later_page) && (steps.div_ceil(2)..=2 * steps).contains(&(last - first))
}

/// Empty unless all are whole numbers.
fn places(numbers: &[&str]) -> Vec<u64> {
    numbers.iter().map(|number| unmarked(number).parse()).collect::<Result<_, _>>().unwrap_or_default()
}

/// Reads a number with a decimal point or comma, and any usual grouping of thousands. Semicolons between the fields
/// hint at a locale where a point may group thousands. The error is what was expected.
pub(super) fn parse_weight(field: &str, has_semicolons: bool) -> Result<f64, &'static str> {
    let (number, scale) = field.strip_suffix('%').map_or((field, 1.0), |number| (number, 0.01));
    let mut number: String = number.chars().filter(|&c| !is_blank(c) && !"'’_".contains(c)).collect();
    if let Some(last) = number.rfind(['.', ',']) {
        let (whole, mark, fraction) = (&number[..last], &number[last..=last], &number[last + 1..]);
        let groups_thousands = |whole: &str| whole.split(['.', ',']).skip(1).all(|group| group.len() == 3);
        let could_group = (1..=3).contains(&whole.len()) && !whole.starts_with('0') && fraction.len() == 3;
        if could_group && (mark == "," || has_semicolons) {
            return Err("a weight that reads one way only: drop the thousands separator, or add a decimal");
        }
        if !groups_thousands(if whole.contains(mark) { &number } else { whole }) {
            return Err(WEIGHT);
        }
        let point = if whole.contains(mark) { "" } else { "." };
        number = format!("{}{point}{fraction}", whole.replace(['.', ','], ""));
    }
    let weight: f64 = number.parse().map_err(|_| WEIGHT)?;
    if is_weight(weight) { Ok(weight * scale) } else { Err(WEIGHT) }
}

/// The range keeps any sum and any ratio of weights finite.
pub(super) fn is_weight(number: f64) -> bool {
    number == 0.0 || (1e-100..=1e100).contains(&number)
}
