//! The course of a game: whose turn it is, and who has won.

use serde::{Deserialize, Serialize};

use super::board::Colour;

/// In a key that is not all known, the team that starts has this many cards, and the other has one fewer.
const STARTERS_CARDS: usize = 9;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Move {
    Clue {
        word: String,
        number: usize,
    },
    /// A card's index.
    Pick(usize),
    Pass,
}

#[derive(Clone, Debug)]
pub(crate) struct Course {
    /// Guessers learn a card's colour only when it is picked.
    colours: Vec<Option<Colour>>,
    pub is_picked: Vec<bool>,
    /// Red or blue.
    pub turn: Colour,
    starter: Option<Colour>,
    /// This turn's, if one was given.
    pub clue: Option<Move>,
    /// How many more cards that clue allows.
    pub picks_left: Option<usize>,
    /// In this turn.
    pub has_picked: bool,
    pub used_clues: Vec<String>,
    pub winner: Option<Colour>,
    pub has_met_assassin: bool,
}

impl Course {
    /// The team with more cards starts, or else red. A pass before any other move lets the other start.
    pub fn new(colours: Vec<Option<Colour>>) -> Self {
        let count = |team| colours.iter().filter(|&&colour| colour == Some(team)).count();
        let is_blue_first = !colours.contains(&None) && count(Colour::Blue) > count(Colour::Red);
        Self {
            is_picked: vec![false; colours.len()],
            turn: if is_blue_first { Colour::Blue } else { Colour::Red },
            starter: None,
            clue: None,
            picks_left: None,
            has_picked: false,
            used_clues: Vec::new(),
            winner: None,
            has_met_assassin: false,
            colours,
        }
    }

    /// A board of the spelling code, on which red has picked every revealed cell.
    #[cfg(feature = "api")]
    pub fn of_reds_picks(cells: &[super::board::Cell]) -> Self {
        let mut game = Self::new(cells.iter().map(|cell| Some(cell.colour)).collect());
        for card in (0..cells.len()).filter(|&card| cells[card].revealed) {
            game.turn = Colour::Red;
            game.play(&Move::Pick(card));
        }
        game
    }

    pub fn has_whole_key(&self) -> bool {
        !self.colours.contains(&None)
    }

    /// A move after the end, or a pick of a card that is picked or of unknown colour, changes nothing.
    pub fn play(&mut self, next: &Move) {
        match *next {
            _ if self.winner.is_some() => {}
            Move::Clue { ref word, number } => {
                // After a pick it is the other team's clue. Before one, it corrects this team's.
                if self.has_picked {
                    self.end_turn();
                }
                self.starter.get_or_insert(self.turn);
                self.used_clues.push(word.clone());
                self.clue = Some(next.clone());
                // A clue for 0 allows any number.
                self.picks_left = (number > 0).then(|| number.saturating_add(1));
            }
            Move::Pick(card) => self.pick(card),
            Move::Pass => self.end_turn(),
        }
    }

    fn pick(&mut self, card: usize) {
        let Some(&Some(colour)) = self.colours.get(card).filter(|_| !self.is_picked[card]) else { return };
        self.starter.get_or_insert(self.turn);
        (self.is_picked[card], self.has_picked) = (true, true);
        self.picks_left = self.picks_left.map(|picks| picks - 1);
        self.has_met_assassin = colour == Colour::Assassin;
        self.winner = match colour {
            Colour::Assassin => Some(rival(self.turn)),
            Colour::Red | Colour::Blue if self.cards_left(colour) == 0 => Some(colour),
            _ => None,
        };
        if colour != self.turn || self.picks_left == Some(0) {
            self.end_turn();
        }
    }

    fn end_turn(&mut self) {
        (self.turn, self.clue, self.picks_left, self.has_picked) = (rival(self.turn), None, None, false);
    }

    pub fn cards_left(&self, team: Colour) -> usize {
        let own = self.colours.iter().zip(&self.is_picked).filter(|(colour, _)| **colour == Some(team));
        let found = own.clone().filter(|(_, is_picked)| **is_picked).count();
        let dealt = match self.has_whole_key() {
            true => own.count(),
            false => STARTERS_CARDS - usize::from(self.starter.unwrap_or(self.turn) != team),
        };
        dealt.saturating_sub(found)
    }
}

fn rival(team: Colour) -> Colour {
    if team == Colour::Red { Colour::Blue } else { Colour::Red }
}

#[cfg(test)]
mod tests {
    use super::Colour::{Assassin, Blue, Neutral, Red};
    use super::Move::{Pass, Pick};
    use super::*;

    fn played(colours: &[Option<Colour>], moves: &[Move]) -> Course {
        let mut game = Course::new(colours.to_vec());
        moves.iter().for_each(|next| game.play(next));
        game
    }

    #[test]
    fn turns_and_endings_follow_the_rules() {
        let key = [Red, Red, Red, Blue, Neutral, Assassin].map(Some);
        let clue = Move::Clue { word: "sea".into(), number: 1 };
        let cases = [
            (vec![Pick(0), Pick(0)], Red, None),
            (vec![Pick(4)], Blue, None),
            (vec![clue.clone(), Pick(0)], Red, None),
            (vec![clue.clone(), Pick(0), clue.clone(), Pick(5)], Red, Some(Red)),
            (vec![Move::Clue { word: "sea".into(), number: 0 }, Pick(0), Pick(1)], Red, None),
            (vec![clue, Pick(0), Pick(1)], Blue, None),
            (vec![Pick(3), Pick(5)], Blue, Some(Blue)),
            (vec![Pass, Pick(5)], Red, Some(Red)),
            (vec![Pick(0), Pick(1), Pick(2)], Red, Some(Red)),
        ];
        for (moves, turn, winner) in cases {
            let game = played(&key, &moves);
            assert_eq!((game.turn, game.winner), (turn, winner), "{moves:?}");
        }
        assert_eq!(played(&[Red, Blue, Blue].map(Some), &[]).turn, Blue);
    }

    #[test]
    fn without_the_key_the_starter_needs_nine_cards() {
        let mut colours = [None; 25];
        colours[..9].fill(Some(Blue));
        let moves: Vec<Move> = [Pass].into_iter().chain((0..9).map(Pick)).collect();
        assert_eq!(played(&colours, &moves[..9]).winner, None);
        assert_eq!(played(&colours, &moves).winner, Some(Blue));
    }
}
