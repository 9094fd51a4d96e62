//! The cards in play, with or without their colours.

use std::collections::HashMap;
use std::fmt;

use serde::{Serialize, Serializer};

use super::spelling::{lookup_form, shown_form, single_spaced};
use crate::codenames::board::Colour;
use crate::text::{InputError, Line, Place, Text, is_blank, quoted};

pub(super) const DEALT_CARDS: usize = 25;
/// Four boards' worth.
const MOST_CARDS: usize = 100;
/// A turn's worth is summed over every subset of a team's cards.
const MOST_OWN_CARDS: usize = 12;
const LONGEST_CARD: usize = 64;
/// A spreadsheet puts a tab between cells. The last two are the commas of Chinese and Japanese.
const SEPARATORS: [char; 5] = [',', ';', '\t', '，', '、'];
const HEADINGS: [&str; 6] = ["red", "blue", "green", "neutral", "assassin", "revealed"];
const TEAM_HEADINGS: usize = 3;
/// What Duet's rules call two of them.
const OTHER_HEADINGS: [(&str, &str); 2] = [("bystander", "neutral"), ("black", "assassin")];
const A_HEADING: &str = "`red:`, `blue:`, `green:`, `neutral:`, `assassin:` or `revealed:`";

/// One of the two teams.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "api", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Team {
    /// The team that starts a dealt game.
    #[default]
    Red,
    /// The other.
    Blue,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(transparent)]
pub(super) struct Card {
    /// In lower case.
    #[serde(skip)]
    pub word: String,
    pub typed: String,
    #[serde(skip)]
    pub place: Place,
}

/// What the spymaster sees: the covered cards of each colour. One side of a Duet key has green cards, and no red or blue.
/// Displays as it is read, and serialises as a list for each colour.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Key {
    pub(super) red: Vec<Card>,
    pub(super) blue: Vec<Card>,
    pub(super) green: Option<Vec<Card>>,
    pub(super) neutral: Vec<Card>,
    pub(super) assassin: Vec<Card>,
    start: Place,
}

/// What the team sees: the covered cards.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Table(pub(super) Vec<Card>);

impl Key {
    /// Reads lines such as `red: apple, ice cream`, in any letter case. Cards under `revealed:` are out of play. A list
    /// goes on in the next line if its line ends in a comma, or holds only the colour.
    ///
    /// # Errors
    /// At an unknown colour, green beside red or blue, a card that is listed twice, or the 101st card.
    pub fn read(text: &Text) -> Result<Self, InputError> {
        let mut lists: [Vec<Card>; HEADINGS.len()] = Default::default();
        let mut reader = CardReader::default();
        let mut open = None;
        let mut is_duet = None;
        let mut lines = text.lines();
        while let Some(line) = lines.next()? {
            let (colour, cards) = match (line.text.split_once(':'), open) {
                (Some((heading, cards)), _) => {
                    let heading = heading.trim_matches(is_blank);
                    let colour = colour_named(heading.strip_suffix(['s', 'S']).unwrap_or(heading))
                        .ok_or_else(|| line.unexpected(heading, A_HEADING))?;
                    let is_green = HEADINGS[colour] == "green";
                    if is_green && lists.iter().map(Vec::len).sum::<usize>() == DEALT_CARDS && !lists[colour].is_empty()
                    {
                        return Err(line.error(heading, "the other side of a Duet key", "one side at a time"));
                    }
                    if colour < TEAM_HEADINGS && *is_duet.get_or_insert(is_green) != is_green {
                        return Err(line.unexpected(heading, "either `red:` and `blue:`, or Duet's `green:`"));
                    }
                    (colour, cards)
                }
                (None, Some(colour)) if !starts_with_heading(&line) => (colour, line.text),
                (None, _) => return Err(line.unexpected(line.trimmed(), format_args!("{A_HEADING} before it"))),
            };
            reader.read(&line, cards, &mut lists[colour])?;
            let cards = cards.trim_matches(is_blank);
            let is_one_a_line = !line.text.contains(':') && !cards.contains(SEPARATORS);
            open = (cards.is_empty() || cards.ends_with(SEPARATORS) || is_one_a_line).then_some(colour);
        }
        let [red, blue, green, neutral, assassin, _] = lists;
        let green = (is_duet == Some(true)).then_some(green);
        Ok(Self { red, blue, green, neutral, assassin, start: Place::line(text.name(), 1) })
    }

    /// `teams` has the red cards and the blue, or else the green.
    pub(super) fn dealt(teams: &[&[&str]], neutral: &[&str], assassin: &[&str]) -> Self {
        let start = Place::line("deal", 1);
        let card = |typed: &&str| Card { word: shown_form(typed), typed: (*typed).to_owned(), place: start.clone() };
        let cards = |words: &[&str]| words.iter().map(card).collect::<Vec<_>>();
        let (red, blue, green) = match *teams {
            [red, blue] => (cards(red), cards(blue), None),
            _ => (Vec::new(), Vec::new(), Some(cards(&teams.concat()))),
        };
        Self { red, blue, green, neutral: cards(neutral), assassin: cards(assassin), start }
    }

    fn lists(&self) -> impl Iterator<Item = (&'static str, &Vec<Card>)> {
        let teams = match &self.green {
            Some(green) => vec![("green", green)],
            None => vec![("red", &self.red), ("blue", &self.blue)],
        };
        teams.into_iter().chain([("neutral", &self.neutral), ("assassin", &self.assassin)])
    }

    /// The cards of a game for two teams.
    pub(super) fn coloured(&self) -> impl Iterator<Item = (&Card, Colour)> {
        let lists = [
            (&self.red, Colour::Red),
            (&self.blue, Colour::Blue),
            (&self.neutral, Colour::Neutral),
            (&self.assassin, Colour::Assassin),
        ];
        lists.into_iter().flat_map(|(cards, colour)| cards.iter().map(move |card| (card, colour)))
    }

    #[cfg(feature = "api")]
    pub(crate) fn colour_of(&self, word: &str) -> Option<Colour> {
        self.coloured().find(|(card, _)| card.word == word).map(|(_, colour)| colour)
    }

    #[cfg(feature = "api")]
    pub(crate) fn has_assassin(&self) -> bool {
        !self.assassin.is_empty()
    }

    /// A team's cards, and the other team's.
    pub(super) fn sides(&self, team: Team) -> Result<(&[Card], &[Card]), InputError> {
        let (name, own, other) = match (team, &self.green) {
            (_, Some(green)) => ("green", &green[..], &[][..]),
            (Team::Red, None) => ("red", &self.red[..], &self.blue[..]),
            (Team::Blue, None) => ("blue", &self.blue[..], &self.red[..]),
        };
        let expected = format_args!("1 to {MOST_OWN_CARDS} to give a clue for");
        match own.get(MOST_OWN_CARDS) {
            _ if own.is_empty() => {
                Err(InputError::new(self.start.clone(), format_args!("no covered {name} card"), expected))
            }
            Some(extra) => {
                Err(InputError::new(extra.place.clone(), format_args!("{} {name} cards", own.len()), expected))
            }
            None => Ok((own, other)),
        }
    }

    /// The covered cards in alphabetical order, which tells nothing of their colours.
    pub fn table(&self) -> Table {
        let mut cards: Vec<Card> = self.lists().flat_map(|(_, cards)| cards).cloned().collect();
        cards.sort_by(|a, b| a.word.cmp(&b.word));
        Table(cards)
    }
}

/// The index among the [`HEADINGS`].
fn colour_named(heading: &str) -> Option<usize> {
    let other = OTHER_HEADINGS.iter().find(|(other, _)| other.eq_ignore_ascii_case(heading));
    HEADINGS.iter().position(|known| known.eq_ignore_ascii_case(other.map_or(heading, |(_, usual)| usual)))
}

/// `green` and `black` are more often cards, or start one.
fn is_likely_heading(word: &str) -> bool {
    colour_named(word).is_some() && !["green", "black"].iter().any(|colour| colour.eq_ignore_ascii_case(word))
}

/// Whether a line is a colour's, and lacks only its colon.
fn starts_with_heading(line: &Line) -> bool {
    line.tokens().next().is_some_and(is_likely_heading)
}

impl Serialize for Key {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.lists())
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (heading, cards) in self.lists() {
            writeln!(f, "{heading}: {}", cards.iter().map(|card| &*card.typed).collect::<Vec<_>>().join(", "))?;
        }
        Ok(())
    }
}

impl Table {
    /// Reads cards between commas or on lines of their own, or the covered cards of a [`Key`].
    ///
    /// # Errors
    /// If there is no card, at one that is listed twice, at the 101st, and at what may be a title or a colour.
    pub fn read(text: &Text) -> Result<Self, InputError> {
        let mut cards = Vec::new();
        let mut reader = CardReader::default();
        let mut lines = text.lines();
        if text.to_str()?.contains(':') {
            cards = Key::read(text)?.table().0;
        } else {
            while let Some(line) = lines.next()? {
                // Excel takes such a first line for the delimiter.
                if line.number > 1 || !line.trimmed().starts_with("sep=") {
                    reader.read(&line, line.text, &mut cards)?;
                }
            }
            check_all_are_cards(&cards)?;
        }
        if cards.is_empty() {
            return Err(InputError::new(Place::line(text.name(), 1), "no covered card", "cards between commas"));
        }
        Ok(Self(cards))
    }

    #[cfg(feature = "api")]
    pub(crate) fn words(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|card| &*card.word)
    }
}

/// Refuses a grid's title and a key's colours, which would pass for cards.
fn check_all_are_cards(cards: &[Card]) -> Result<(), InputError> {
    let refused = |card: &Card, what: &str, expected: &str| {
        Err(InputError::new(card.place.clone(), format_args!("{}, {what}", quoted(&card.word)), expected))
    };
    let colours: Vec<&Card> = cards.iter().filter(|card| is_likely_heading(&card.word)).collect();
    if let [first, _, _, ..] = colours[..] {
        return refused(first, "and other colours of a key", "cards alone, or a key's lines such as `red: apple, owl`");
    }
    let widths: Vec<usize> = cards.chunk_by(|a, b| a.place.line == b.place.line).map(<[_]>::len).collect();
    let grid = &widths[widths.iter().take_while(|&&width| width == 1).count()..];
    if grid.len() < widths.len() && grid.len() > 1 && grid.iter().all(|&width| width == grid[0]) {
        return refused(
            &cards[0],
            "which could be a card or the grid's title",
            "no title, and a card on a line with others",
        );
    }
    Ok(())
}

#[derive(Default)]
struct CardReader {
    /// The line of each card so far.
    lines: HashMap<String, usize>,
}

impl CardReader {
    /// Adds the cards of `list`, which is a part of `line`.
    fn read(&mut self, line: &Line, list: &str, cards: &mut Vec<Card>) -> Result<(), InputError> {
        for typed in list.split(SEPARATORS).map(|card| card.trim_matches(is_blank)).filter(|card| !card.is_empty()) {
            if let Some((_, odd)) = typed.match_indices(|c: char| c == ':' || c.is_control()).next() {
                return Err(line.unexpected(odd, "cards between commas, and each colour on a line of its own"));
            }
            let word = shown_form(typed.trim_matches('"'));
            if word.chars().count() > LONGEST_CARD || !word.contains(char::is_alphanumeric) {
                return Err(
                    line.unexpected(typed, format_args!("a card of 1 to {LONGEST_CARD} letters, between commas"))
                );
            }
            if let Some(earlier) = self.lines.insert(lookup_form(&word).into_owned(), line.number) {
                let found = format_args!("{} again, after line {earlier}", quoted(typed));
                return Err(line.error(typed, found, "each card once, in one colour"));
            }
            if self.lines.len() > MOST_CARDS {
                return Err(line.error(typed, "another card", format_args!("at most {MOST_CARDS}")));
            }
            cards.push(Card { word, typed: single_spaced(typed.trim_matches('"')), place: line.place(typed) });
        }
        Ok(())
    }
}
