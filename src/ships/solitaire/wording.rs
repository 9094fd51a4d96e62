//! A sentence for each rule and fault, which a reader can check on the board.

use std::fmt::Display;

use super::Mark;
use super::board::Board;
use super::cells::{Axis, Line, corners};
use super::faults::Fault;
use super::rules::Focus;
use super::trial::Split;
use super::view::View;
use crate::text::counted;

/// `A1, B2 or C3`.
fn listed(items: impl IntoIterator<Item = impl Display>, last_word: &str) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match items.split_last() {
        Some((last, others)) if !others.is_empty() => format!("{} {last_word} {last}", others.join(", ")),
        _ => items.concat(),
    }
}

pub(super) fn capitalised(text: impl Display) -> String {
    let mut text = text.to_string();
    text[..1].make_ascii_uppercase();
    text
}

fn shape_name(mark: Mark) -> &'static str {
    match mark {
        Mark::Left => "a ship's left end",
        Mark::Right => "a ship's right end",
        Mark::Top => "a ship's top end",
        Mark::Bottom => "a ship's bottom end",
        Mark::Middle => "a ship's middle",
        _ => "a ship of one cell",
    }
}

impl View<'_> {
    /// Why a rule turns this board into `after`.
    pub fn because(&self, focus: Focus, after: &Board) -> String {
        let Board { ships, unknown } = &self.board;
        capitalised(match focus {
            Focus::FullLine(line) if ships.of(line) == 0 => format!("{line} has no ship cells, so it is all water."),
            Focus::FullLine(line) => format!("{line} has its {}, so the rest of it is water.", self.count_of(line)),
            Focus::Shape(cell, Mark::Single) => format!("{cell} is a ship of one cell, so water is all around it."),
            Focus::Shape(cell, mark) => {
                let (line, part, _) = self.shape_of(cell, mark).expect("the rule applied");
                let way = match (mark, line.axis) {
                    (Mark::Middle, Axis::Across) => " that can only lie across",
                    (Mark::Middle, Axis::Down) => " that can only lie down",
                    _ => "",
                };
                let others = listed(line.cells(part).filter(|&other| other != cell), "and");
                format!("{cell} is {}{way}, so the ship goes on to {others}, with water along it.", shape_name(mark))
            }
            Focus::Corners => {
                let sources = ships.iter().filter(|&cell| corners(cell).any(|corner| unknown.has(corner)));
                format!("ships never touch, so the corners of {} are water.", listed(sources, "and"))
            }
            Focus::JustEnough(line) => {
                let cells = counted(unknown.of(line).count_ones() as usize, "more ship cell");
                format!("{line} needs {cells}, and has just that many left.")
            }
            Focus::LongestShip(run) => format!("{run} is as long as the longest ship that is left, so it ends there."),
            Focus::NoShipFits if self.lengths_left().next().is_none() => "every ship is found.".to_owned(),
            Focus::NoShipFits => {
                format!("no ship that is left ({}) fits there within the counts.", self.lengths_in_words())
            }
            Focus::OnlyPlaces(kind) => {
                format!("{} only at {}.", self.ships_fit(kind), listed(&self.places()[kind], "and"))
            }
            Focus::MustCover(cell) => match &self.places_over(cell)[..] {
                [only] => format!("the ship on {cell} can only be {only}."),
                places => format!(
                    "the ship on {cell} can only be {}, and each {} these cells.",
                    listed(places, "or"),
                    self.effect(after)
                ),
            },
            Focus::Overlap(kind) => {
                let places = listed(&self.places()[kind], "or");
                format!(
                    "{} only at {places}, and every choice {} these cells.",
                    self.ships_fit(kind),
                    self.effect(after)
                )
            }
            Focus::CrowdedLine(line) => {
                format!(
                    "a ship there would have water at its corners, and leave {line} no room for its {}.",
                    self.count_of(line)
                )
            }
        })
    }

    pub fn fault_in_words(&self, fault: Fault) -> String {
        match fault {
            Fault::TooManyCells(line) => format!("{line} has more than its {}", self.count_of(line)),
            Fault::TooFewCells(line) => format!("{line} has no room for its {}", self.count_of(line)),
            Fault::Touching(one, other) => format!("{one} and {other} touch at a corner"),
            Fault::Misshapen(cell) => format!("{cell} cannot be {}", shape_name(self.sheet.puzzle.grid.mark(cell))),
            Fault::SurplusShip(ship) => format!("{ship} is one ship of {} more than the fleet has", ship.length),
            Fault::TooLong(run) => format!("{run} is longer than any ship that is left"),
            Fault::NoPlace(kind) if self.places()[kind].is_empty() => format!("{} nowhere", self.ships_fit(kind)),
            Fault::NoPlace(kind) => format!("{} only at {}", self.ships_fit(kind), listed(&self.places()[kind], "and")),
            Fault::Stranded(cell) => format!("no ship that is left ({}) fits on {cell}", self.lengths_in_words()),
        }
    }

    pub fn split_in_words(&self, split: Split) -> String {
        let places = listed(self.cases(split), "or");
        match split {
            Split::Kind(kind) => format!("a ship of {} lies at {places}", self.sheet.puzzle.kinds[kind].length),
            Split::Over(cell) => format!("the ship on {cell} is {places}"),
        }
    }

    fn count_of(&self, line: Line) -> String {
        counted(self.sheet.puzzle.counts[line].unwrap_or_default().into(), "ship cell")
    }

    fn lengths_in_words(&self) -> String {
        let mut lengths: Vec<usize> = self.lengths_left().collect();
        lengths.dedup();
        format!("of {}", listed(lengths, "or"))
    }

    fn ships_fit(&self, kind: usize) -> String {
        let (own, left) = (self.sheet.puzzle.kinds[kind], self.runs().left[kind]);
        let last = if left < own.copies { "last " } else { "" };
        if left == 1 {
            format!("the {last}ship of {} fits", own.length)
        } else {
            format!("the {last}{left} ships of {} fit", own.length)
        }
    }

    fn effect(&self, after: &Board) -> &'static str {
        let mut marked = self.board.unknown.iter().filter(|&cell| !after.unknown.has(cell));
        match (after.ships != self.board.ships, marked.any(|cell| !after.ships.has(cell))) {
            (true, true) => "covers or touches",
            (true, false) => "covers",
            (false, _) => "touches",
        }
    }
}
