//! The least score that a judge accepts.

use crate::text::{InputError, Text};

/// The wins that a judge's answer file asks of a player, out of `games`: `N` if it has a line `wins N`, and otherwise 0.
/// Judges put all sorts of things in that file, so only a line that speaks of wins counts.
///
/// # Errors
/// If such a line is not a pass mark, or there are two.
pub fn pass_mark(answer: &Text, games: usize) -> Result<usize, InputError> {
    let mut mark = None;
    let mut lines = answer.lines();
    while let Some(line) = lines.next()? {
        let text = line.trimmed().to_lowercase();
        let speaks_of_wins = text.split(|c: char| !c.is_alphabetic()).any(|word| word == "wins" || word == "win");
        // Alone, it is a word of the list, of which the answer is often a copy.
        if !speaks_of_wins || text.chars().all(char::is_alphabetic) {
            continue;
        }
        let count = text.strip_prefix("wins").map(|rest| rest.trim_start_matches([' ', '\t', ':', '=']));
        match count.and_then(|count| count.parse().ok()) {
            _ if mark.is_some() => return Err(line.unexpected(line.trimmed(), "only one pass mark")),
            Some(count) if count <= games => mark = Some(count),
            _ => {
                return Err(
                    line.unexpected(line.trimmed(), format_args!("a pass mark from `wins 0` to `wins {games}`"))
                );
            }
        }
    }
    Ok(mark.unwrap_or(0))
}
