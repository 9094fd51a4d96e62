//! The party game and the spelling code. Colours are written as on a contest board, with `.` for an unknown one.

use serde::{Deserialize, Serialize};

use super::view::show;
use crate::api::codenames::{Clue, Deal, Guess, Hint};
use crate::api::exchange::Exchange;
use crate::api::{Error, ErrorKind, Warning, WarningKind, Words};
use crate::codenames::meaning::{self, Key, Meanings, Table, Team};
use crate::codenames::{Cell, Colour, Course, Move};
use crate::text::{Text, counted};

const CARDS: usize = 25;
const HEADINGS: [(Colour, &str); 4] =
    [(Colour::Red, "red"), (Colour::Blue, "blue"), (Colour::Neutral, "neutral"), (Colour::Assassin, "assassin")];

#[derive(Default, Serialize, Deserialize)]
struct Layout {
    cards: Vec<String>,
    colours: String,
}

fn symbol(colour: Colour) -> char {
    Cell { colour, revealed: false }.symbol()
}

/// Reads a list of cards or a key. Empty input gets a deal.
pub(in crate::api) fn cards(exchange: &mut Exchange) -> Result<(), Error> {
    show(exchange, |exchange, layout: &mut Layout| {
        let deal: Deal = exchange.call.take_request()?;
        let input = exchange.input()?;
        let typed = input.to_str()?;
        let key = match typed.trim() {
            "" => meaning::deal(meaning::cards(), deal.seed.unwrap_or_default()).ok(),
            typed => typed.contains(':').then(|| Key::read(&input)).transpose()?,
        };
        let words: Vec<&str> = typed.split_whitespace().collect();
        let table = match &key {
            Some(key) => key.table(),
            None if words.len() == CARDS && !typed.contains([',', ';']) => {
                Table::read(&Text::new(input.name(), words.join(",")))?
            }
            None => Table::read(&input)?,
        };
        layout.cards = table.words().map(str::to_owned).collect();
        if layout.cards.len() != CARDS {
            let cause = format_args!("found {} cards, expected {CARDS} between commas", layout.cards.len());
            return Err(Error::new(ErrorKind::Input, cause));
        }
        let colour = |word| key.as_ref().and_then(|key| key.colour_of(word)).map_or('.', symbol);
        layout.colours = table.words().map(colour).collect();
        Ok(())
    })
}

#[derive(Deserialize)]
struct Played {
    #[serde(flatten)]
    layout: Layout,
    moves: Vec<Move>,
}

#[derive(Default, Serialize)]
struct Party {
    turn: Option<char>,
    winner: Option<char>,
    has_met_assassin: bool,
    is_picked: Vec<bool>,
    red_left: usize,
    blue_left: usize,
    given: Option<Move>,
    picks_left: Option<usize>,
    /// For a spymaster who has the whole key and has yet to speak.
    clues: Option<Vec<meaning::Clue>>,
    /// What the setting `clue` points at, or else this turn's clue.
    picks: Option<Vec<meaning::Pick>>,
    /// Why the setting `clue` may not be given.
    illegal: Option<String>,
    /// Whether the typed clue would be the other team's.
    has_picked: bool,
}

#[derive(Clone, clap::Args)]
struct Asked {
    #[arg(long, default_value = "")]
    clue: String,
}

/// The input is the cards, their colours and the moves, as JSON.
pub(in crate::api) fn party(exchange: &mut Exchange) -> Result<(), Error> {
    show(exchange, |exchange, party: &mut Party| {
        let mut question = Guess { clue: exchange.call.take::<Asked>()?.clue };
        let Played { layout, moves } = serde_json::from_slice(&exchange.input_bytes()?)
            .map_err(|error| Error::new(ErrorKind::Input, format_args!("the game cannot be read: {error}")))?;
        let known = layout.colours.chars().map(|symbol| Cell::from_symbol(symbol).map(|cell| cell.colour));
        let colours: Vec<_> = known.chain(std::iter::repeat(None)).take(layout.cards.len()).collect();
        let mut game = Course::new(colours.clone());
        moves.iter().for_each(|next| game.play(next));
        *party = Party::of(&game);
        if game.winner.is_some() {
            return Ok(());
        }

        let covered = |wanted: &dyn Fn(Option<Colour>) -> bool| {
            let cards = (0..colours.len()).filter(|&card| !game.is_picked[card] && wanted(colours[card]));
            cards.map(|card| &*layout.cards[card]).collect::<Vec<_>>().join(", ")
        };
        if game.has_whole_key() {
            exchange.warnings.extend(odd_key(&colours));
        }
        if !question.clue.trim().is_empty() {
            let table = Table::read(&Text::new("cards", covered(&|_| true)))?;
            party.illegal = table.check_clue(&question.clue).err().map(|illegal| illegal.to_string());
        }
        if let (Some(Move::Clue { word, .. }), "") = (&game.clue, question.clue.trim()) {
            question.clue.clone_from(word);
        }
        let meanings = Meanings::english();
        if !question.clue.trim().is_empty() {
            // A guesser knows a card's colour only once it is turned over.
            let hidden = covered(&|colour| colour.is_none() || game.has_whole_key());
            let guess = question.run(&Text::new("cards", hidden), &meanings)?;
            party.picks = Some(guess.noting(&mut exchange.warnings).cards);
        } else if game.has_whole_key() && game.clue.is_none() {
            let key = HEADINGS.map(|(own, name)| format!("{name}: {}", covered(&|colour| colour == Some(own))));
            let team = if game.turn == Colour::Red { Team::Red } else { Team::Blue };
            let request = Clue { team, used: game.used_clues.clone(), ..Clue::default() };
            let clues = request.run(&Text::new("key", key.join("\n")), &meanings)?;
            party.clues = Some(clues.noting(&mut exchange.warnings).clues);
        }
        Ok(())
    })
}

/// Warns unless the key has the boxed game's numbers of cards.
fn odd_key(colours: &[Option<Colour>]) -> Option<Warning> {
    let counts = HEADINGS.map(|(own, _)| colours.iter().filter(|&&colour| colour == Some(own)).count());
    let [red, blue, neutral, assassins] = counts;
    let found = format!("{red} red, {blue} blue, {neutral} neutral and {}", counted(assassins, "assassin"));
    let cause = format!("this key has {found}, where a real one has 9 and 8 for the teams, 7 neutral and 1 assassin");
    (!matches!(counts, [9, 8, 7, 1] | [8, 9, 7, 1])).then(|| Warning::new(WarningKind::OddKey, cause))
}

impl Party {
    fn of(game: &Course) -> Self {
        Self {
            turn: Some(symbol(game.turn)),
            winner: game.winner.map(symbol),
            has_met_assassin: game.has_met_assassin,
            is_picked: game.is_picked.clone(),
            red_left: game.cards_left(Colour::Red),
            blue_left: game.cards_left(Colour::Blue),
            given: game.clue.clone(),
            picks_left: game.picks_left,
            clues: None,
            picks: None,
            illegal: None,
            has_picked: game.has_picked,
        }
    }
}

#[derive(Default, Serialize)]
struct Spelling {
    winner: Option<char>,
    has_met_assassin: bool,
    /// The hint's, which borrow from the words.
    clues: serde_json::Value,
}

/// The input is a contest board, on which red is always to play.
pub(in crate::api) fn spelling(exchange: &mut Exchange) -> Result<(), Error> {
    show(exchange, |exchange, spelling: &mut Spelling| {
        let board = exchange.input()?;
        let cells: Vec<Cell> = board.to_str()?.chars().filter_map(Cell::from_symbol).collect();
        let game = Course::of_reds_picks(&cells);
        (spelling.winner, spelling.has_met_assassin) = (game.winner.map(symbol), game.has_met_assassin);
        if game.winner.is_none() {
            let words = Words::default().vocabulary(None)?.answer;
            spelling.clues = serde_json::json!(Hint::default().run(&board, &words)?.answer.clues);
        }
        Ok(())
    })
}
