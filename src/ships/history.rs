//! The finished games against one opponent, and the file that holds them.

use std::fmt;

use super::notation::read_shot;
use super::shape::Shape;
use super::told::{Edition, Told};
use super::{Cell, Error, Mistake, Position, Report};
use crate::text::{InputError, InputErrorKind, Line, Place, Text, is_blank};

const TITLE: &str = "ruleout ships history";
const VERSION: &str = "1";
const RULES: &str = "a game that starts with its rules, such as `10x10 touching announced 5,4,3,3,2:`";

/// Earlier games against one opponent, under any rules. It displays as the text that [`read`](Self::read) takes.
///
/// ```
/// use ruleout::ships::{History, Position, Rules};
/// use ruleout::text::Text;
///
/// let mut history = History::default();
/// history.add(&Position::read(&Text::new("log", "A1 hit\nB1 sunk 2"), &Rules::new("2".parse()?))?)?;
/// assert_eq!(history.to_string(), "ruleout ships history 1\n10x10 touching announced 2: A1 hit, B1 sunk 2\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct History {
    games: Vec<Game>,
}

#[derive(Clone, Debug, Eq)]
struct Game {
    /// As [`rules_of`] words them.
    rules: String,
    shots: Vec<(Cell, Report)>,
    /// Where it was read.
    place: Option<Place>,
}

impl PartialEq for Game {
    fn eq(&self, other: &Self) -> bool {
        self.rules == other.rules && self.shots == other.shots
    }
}

impl History {
    /// Reads a stored history. Empty input has no games.
    ///
    /// # Errors
    /// If it is something else, is of a later version, or has a line that is no game.
    pub fn read(text: &Text) -> Result<Self, InputError> {
        let mut history = Self::default();
        let mut lines = text.lines();
        let Some(first) = lines.next()? else { return Ok(history) };
        let words: Vec<&str> = first.tokens().collect();
        match words.split_last() {
            Some((&VERSION, title)) if title.join(" ") == TITLE => {}
            Some((version, title)) if title.join(" ") == TITLE => {
                return Err(first.unexpected(version, "version 1 of the format; a later ruleout may read this one"));
            }
            _ => return Err(first.unexpected(first.trimmed(), format_args!("`{TITLE} {VERSION}`"))),
        }
        while let Some(line) = lines.next()? {
            history.games.push(Game::read(&line)?);
        }
        Ok(history)
    }

    /// The number of games, under any rules.
    pub fn len(&self) -> usize {
        self.games.len()
    }

    /// Whether it has no game.
    pub fn is_empty(&self) -> bool {
        self.games.is_empty()
    }

    /// Adds a finished game.
    ///
    /// # Errors
    /// If its shots in order do not hit every ship cell, as those of a picture do not.
    pub fn add(&mut self, game: &Position) -> Result<(), Mistake> {
        if game.shots().filter(|&(_, report)| report != Report::Miss).count() != game.rules().fleet.cells() {
            return Err(Mistake::Unfinished);
        }
        self.games.push(Game::of(game));
        Ok(())
    }

    /// Takes the latest copy of a game out again. Returns whether there was one.
    pub fn remove(&mut self, game: &Position) -> bool {
        let game = Game::of(game);
        self.games.iter().rposition(|other| *other == game).map(|index| self.games.remove(index)).is_some()
    }

    /// How many of its games were played by the rules of `position`.
    #[cfg(feature = "api")]
    pub(crate) fn games_like(&self, position: &Position) -> usize {
        let rules = rules_of(position);
        self.games.iter().filter(|game| game.rules == rules).count()
    }

    #[cfg(feature = "api")]
    pub(crate) fn append(&mut self, mut later: Self) {
        self.games.append(&mut later.games);
    }

    /// Checks every game under the rules of `opening`, and shows the `latest` ones to `fits` in order.
    pub(super) fn replay(
        &self,
        opening: &Position,
        latest: usize,
        mut fits: impl FnMut(&Position) -> bool,
    ) -> Result<(), Error> {
        let rules = rules_of(opening);
        let games: Vec<&Game> = self.games.iter().filter(|game| game.rules == rules).collect();
        for (index, game) in games.iter().enumerate() {
            let mut position = opening.clone();
            for &(cell, report) in &game.shots {
                let spot = position.check(cell, report).map_err(|mistake| game.error(mistake))?;
                position.push(spot, report);
            }
            if !position.is_over() {
                return Err(game.error(Mistake::Unfinished));
            }
            if index + latest >= games.len() && !fits(&position) {
                return Err(
                    game.error("found a game that no arrangement of the fleet fits, expected its reports as given")
                );
            }
        }
        Ok(())
    }
}

impl Game {
    fn of(position: &Position) -> Self {
        Self { rules: rules_of(position), shots: position.shots().collect(), place: None }
    }

    fn read(line: &Line) -> Result<Self, InputError> {
        let (rules, shots) = line.text.split_once(':').ok_or_else(|| line.unexpected(line.trimmed(), RULES))?;
        let words: Vec<&str> = rules.split(is_blank).filter(|word| !word.is_empty()).collect();
        let is_made_of = |word: &str, others: &str| word.chars().all(|c| c.is_ascii_digit() || others.contains(c));
        match words[..] {
            [size, "touching" | "apart", "announced" | "silent" | "named" | "named-silent", fleet]
                if is_made_of(size, "x") && is_made_of(fleet, ",x./") => {}
            _ => return Err(line.unexpected(rules, RULES)),
        }
        let shot = |text: &str| {
            let read = read_shot(line, text.trim_matches(is_blank), &|| "a cell such as `B7`".to_owned());
            read.map(|(name, cell, told)| (line.place(name), cell, told))
        };
        let shots: Vec<_> = shots.split(',').map(shot).collect::<Result<_, _>>()?;
        let edition = Edition::told_by(shots.iter().map(|&(_, _, told)| told));
        let settled = |(place, cell, told): (Place, Cell, Told)| {
            Ok((cell, told.settled(edition).map_err(|mistake| InputError::saying(place, mistake))?))
        };
        let shots = shots.into_iter().map(settled).collect::<Result<_, InputError>>()?;
        Ok(Self { rules: words.join(" "), shots, place: Some(line.place(line.text)) })
    }

    fn error(&self, cause: impl fmt::Display) -> Error {
        match self.place.clone() {
            Some(place) => InputError::saying(place, cause).of_kind(InputErrorKind::Contradiction).into(),
            None => Error::Invalid(cause.to_string()),
        }
    }
}

/// The same words for the same rules, however they were given. They are stored, so they must never change.
fn rules_of(position: &Position) -> String {
    let (width, height) = position.size();
    let rules = position.rules();
    let touching = if rules.touching { "touching" } else { "apart" };
    let sinks = match (rules.named, rules.announced) {
        (false, true) => "announced",
        (false, false) => "silent",
        (true, true) => "named",
        (true, false) => "named-silent",
    };
    let ships = rules.fleet.kinds.iter().flat_map(|(shape, copies)| vec![drawn(shape); usize::from(*copies)]);
    format!("{width}x{height} {touching} {sinks} {}", ships.collect::<Vec<_>>().join(","))
}

/// A straight ship's length, or else its rows with `/` between them.
fn drawn(shape: &Shape) -> String {
    if shape.is_straight() {
        return shape.cells().len().to_string();
    }
    let row = |row| (0..shape.width()).map(|col| if shape.cells().contains(&(row, col)) { 'x' } else { '.' }).collect();
    (0..shape.height()).map(row).collect::<Vec<String>>().join("/")
}

impl fmt::Display for History {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{TITLE} {VERSION}")?;
        for game in &self.games {
            write!(f, "{}", game.rules)?;
            for (index, (cell, report)) in game.shots.iter().enumerate() {
                write!(f, "{} {cell} {report}", if index == 0 { ':' } else { ',' })?;
            }
            writeln!(f)?;
        }
        Ok(())
    }
}
