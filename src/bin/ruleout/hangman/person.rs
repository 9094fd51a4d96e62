//! `play` with a person at a terminal.

use std::io::Write;

use ruleout::api;
use ruleout::hangman::{Pattern, Player, WordList};
use ruleout::text::InputError;

use super::hint::listed;
use crate::console::Console;
use crate::failure::Outcome;
use crate::files;
use crate::percent::percent;

const START: &str = "Think of a word or a phrase, and type `_` for each letter, such as `___ ____`. (end)";
const SHOWN_WORDS: usize = 3;

pub struct Table<'a> {
    pub list: &'a WordList,
    pub hint: api::hangman::Hint,
    /// A player at the start of a word, if a saved strategy is to be followed.
    pub follower: Option<Player<'a>>,
}

/// One position of the game that is on.
struct Turn<'a> {
    pattern: Pattern,
    /// `None` once the game is over.
    guess: Option<char>,
    /// What is said on reaching it.
    news: String,
    follower: Option<Player<'a>>,
}

impl<'a> Table<'a> {
    pub fn play(&self, console: &mut Console) -> Outcome {
        let mut prompts = files::prompts();
        let mut turns: Vec<Turn> = Vec::new();
        loop {
            match turns.last().and_then(|turn| turn.guess) {
                Some(guess) => {
                    write!(console.out, "Is there `{guess}`? Type the word as it now stands. (no, undo, new, end) ")?
                }
                None => write!(console.out, "{START} ")?,
            }
            console.flush()?;
            let line = files::next_line(&mut prompts)?.unwrap_or_else(|| "end".to_owned());
            let asked = turns.last().and_then(|turn| Some((turn, turn.guess?)));
            // A secret can itself be `no`, `new` or `end`. Where the line would complete it, it does.
            let filled = asked.map(|(turn, guess)| turn.pattern.after(guess, &line));
            let next = match (line.to_lowercase().as_str(), asked, filled) {
                (_, Some((turn, _)), Some(Ok(pattern))) => self.turn(pattern, &turn.follower),
                ("end" | "quit" | "q", ..) => return Ok(()),
                ("new", ..) => {
                    turns.clear();
                    continue;
                }
                ("undo" | "u", ..) => {
                    let news = if turns.pop().is_some() { "" } else { "There is nothing to take back.\n" };
                    write!(console.out, "{}", turns.last().map_or(news, |turn| &turn.news))?;
                    continue;
                }
                ("no" | "n", Some((turn, guess)), _) => self.turn(turn.pattern.after_miss(guess), &turn.follower),
                (_, _, Some(Err(slip))) => Err(slip),
                _ => Pattern::spelled(&line, "", self.list.spelling())
                    .and_then(|start| self.turn(start.with_dashes_as_blanks(self.list), &self.follower)),
            };
            match next {
                Ok(turn) if asked.is_none() && !turn.pattern.cells().contains(&'_') => {
                    writeln!(console.out, "Not taken: it has no blank.")?;
                }
                Ok(turn) => {
                    write!(console.out, "{}", turn.news)?;
                    turns.push(turn);
                }
                Err(slip) => writeln!(console.out, "Not taken: {}.", slip.message())?,
            }
        }
    }

    fn turn(&self, pattern: Pattern, follower: &Option<Player<'a>>) -> Result<Turn<'a>, InputError> {
        let hint = self.hint.advise(&pattern, self.list);
        let cells = String::from_iter(pattern.cells());
        let mut follower = follower.clone();
        let guess = match &mut follower {
            Some(follower) => follower.hear(&cells)?,
            None => hint.guess,
        };
        let mut news = spaced(&pattern);
        if guess.is_none() {
            news += match hint.lives_left {
                _ if !cells.contains('_') => "Got it.\n",
                0 => "No lives are left: you win.\n",
                _ => "Every letter that the list uses has been guessed: you win.\n",
            };
        } else {
            news += &lives_and_misses(&pattern, hint.lives_left);
            if follower.is_none() {
                news += &format!(
                    " Chance of winning: {}{}.",
                    if hint.proven { "" } else { "about " },
                    percent(hint.win_chance)
                );
            }
            let words = &hint.words[..hint.words.len().min(SHOWN_WORDS)];
            if !words.is_empty() {
                news += &format!("\nLikeliest: {}", listed(words, &hint.word_chances, hint.candidates));
            }
            news += "\n";
        }
        Ok(Turn { pattern, guess, news, follower })
    }
}

/// The word so far, on a line that stands apart.
pub fn spaced(pattern: &Pattern) -> String {
    format!("\n    {}\n\n", pattern.to_string().chars().map(String::from).collect::<Vec<_>>().join(" "))
}

pub fn lives_and_misses(pattern: &Pattern, lives_left: u8) -> String {
    let missed: String = pattern.missed().map(|letter| format!(" {letter}")).collect();
    format!("Lives: {lives_left}. Missed:{}.", if missed.is_empty() { " none" } else { &missed })
}
