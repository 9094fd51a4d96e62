//! The best clues for one board.

use serde::Serialize;

use super::{Board, End, Step};

/// The best clues for one board. Serialises as `codenames hint --json`.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
#[non_exhaustive]
pub struct Hint<'a> {
    /// All equally good, in the order of the words. Empty if no word reveals a red cell before any other.
    pub clues: Vec<Suggestion<'a>>,
}

/// A clue that reveals red cells and nothing else.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
#[non_exhaustive]
pub struct Suggestion<'a> {
    /// The word.
    pub word: &'a str,
    /// The number of guesses, which is the number of red cells that it reveals.
    pub guesses: u8,
    /// Whether those are all the covered ones.
    pub wins: bool,
    /// The letters that the team reads.
    pub steps: Vec<Step>,
}

/// The first `top` of the words that win at once or, failing that, of those that safely reveal the most red cells.
/// Words with anything but the letters a to z are passed over.
///
/// ```
/// use ruleout::codenames::{self, Board};
/// use ruleout::text::Text;
///
/// let board = Board::read(&Text::new("board", "rrrxb\nRRRRR\nRBBBB\nBBBNN\nNNNNn\n"))?;
/// let clues = codenames::hint(&board, ["bad", "cab", "crab"], 10).clues;
/// assert_eq!(clues.iter().map(|clue| clue.word).collect::<Vec<_>>(), ["cab", "crab"]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn hint<'a>(board: &Board, words: impl IntoIterator<Item = &'a str>, top: usize) -> Hint<'a> {
    let mut best = Vec::new();
    let mut most = 1;
    for word in words.into_iter().filter(|word| word.bytes().all(|byte| byte.is_ascii_alphabetic())) {
        let guesses = board.walk(word, u8::MAX).revealed;
        if guesses > most {
            best.clear();
            most = guesses;
        }
        if guesses == most && best.len() < top {
            let walk = board.walk(word, guesses);
            best.push(Suggestion { word, guesses, wins: walk.end == End::Won, steps: walk.steps });
        }
    }
    Hint { clues: best }
}
