//! The heat map, cell by cell, and as text.

use std::io::{self, Write};

use ruleout::ships::{Cell, Hint, Mark, Position, Style};

use crate::canvas::Colour;
use crate::percent::percent;

const MODELLED: &str = "The chances rest on a model of how people hide ships.";
const MOST_STYLES: usize = 3;
/// The map shows whole percents.
const VISIBLE_GAP: f64 = 0.01;

/// How one cell looks. The label says everything, and the colour only helps.
pub struct Tile {
    pub label: String,
    pub fill: Colour,
    pub ink: Colour,
    pub is_shot: bool,
}

fn chance(hint: &Hint, cell: Cell) -> f64 {
    hint.probabilities[cell.row][cell.col]
}

fn unshot(position: &Position) -> impl Iterator<Item = Cell> {
    let (width, height) = position.size();
    let cells = (0..height).flat_map(move |row| (0..width).map(move |col| Cell { row, col }));
    cells.filter(|&cell| position.mark(cell) == Some(Mark::Unshot))
}

pub fn tiles(position: &Position, hint: &Hint) -> Vec<Vec<Tile>> {
    let chance = |cell: Cell| chance(hint, cell);
    let (width, height) = position.size();
    let row = |row| (0..width).map(move |col| Cell { row, col });
    let hottest = unshot(position).map(chance).fold(1e-9, f64::max);
    let tile = |cell: Cell| {
        let (label, fill) = match position.mark(cell) {
            Some(Mark::Miss) => ("o".to_owned(), [226, 229, 233]),
            Some(Mark::Hit) => ("x".to_owned(), [24, 82, 160]),
            Some(Mark::Sunk) => ("#".to_owned(), [52, 58, 66]),
            _ if chance(cell) == 0.0 => ("-".to_owned(), heat_colour(0.0)),
            _ if hint.certain.contains(&cell) => ("100".to_owned(), heat_colour(1.0)),
            _ => (format!("{:.0}", (100.0 * chance(cell)).min(99.0)), heat_colour(chance(cell) / hottest)),
        };
        Tile { label, fill, ink: if fill[1] < 110 { [255; 3] } else { [0; 3] }, is_shot: hint.shot == Some(cell) }
    };
    (0..height).map(|index| row(index).map(tile).collect()).collect()
}

fn heat_colour(heat: f64) -> Colour {
    const STOPS: [[f64; 3]; 4] =
        [[255.0, 252.0, 235.0], [254.0, 217.0, 130.0], [246.0, 140.0, 64.0], [178.0, 24.0, 38.0]];
    let stop = ((3.0 * heat) as usize).min(2);
    let part = 3.0 * heat - stop as f64;
    [0, 1, 2].map(|channel| (STOPS[stop][channel] * (1.0 - part) + STOPS[stop + 1][channel] * part) as u8)
}

pub fn column_names(width: usize) -> impl Iterator<Item = char> {
    ('A'..='Z').take(width)
}

pub fn print(position: &Position, hint: &Hint, has_colour: bool, out: &mut impl Write) -> io::Result<()> {
    writeln!(out, "  {}", column_names(position.size().0).map(|name| format!("{name:>4}")).collect::<String>())?;
    for (number, row) in (1..).zip(tiles(position, hint)) {
        let mut line = format!("{number:>2} ");
        for Tile { label, fill: [r, g, b], ink: [ink, ..], is_shot } in row {
            let cell = format!("{label:>3}{}", if is_shot { '*' } else { ' ' });
            line +=
                &if has_colour { format!("\x1b[48;2;{r};{g};{b};38;2;{ink};{ink};{ink}m{cell}\x1b[0m") } else { cell };
        }
        writeln!(out, "{}", line.trim_end())?;
    }
    match hint.shot {
        Some(cell) => {
            writeln!(out, "\nShoot {cell} (*): {} chance of a hit.", percent(chance(hint, cell)))?;
            let likeliest = unshot(position).max_by(|&a, &b| chance(hint, a).total_cmp(&chance(hint, b)));
            if let Some(other) = likeliest.filter(|&other| chance(hint, other) >= chance(hint, cell) + VISIBLE_GAP) {
                let odds = percent(chance(hint, other));
                writeln!(out, "{other} is likelier, at {odds}, but {cell} should end the game sooner.")?;
            }
        }
        None => writeln!(out, "\nEvery ship cell is hit.")?,
    }
    if !hint.certain.is_empty() {
        writeln!(out, "Certain: {}.", hint.certain.iter().map(Cell::to_string).collect::<Vec<_>>().join(", "))?;
    }
    writeln!(out, "{}", count_in_words(hint))?;
    if !hint.styles.is_empty() {
        let likely = hint.styles.iter().take(MOST_STYLES).filter(|style| style.chance >= hint.styles[0].chance / 3.0);
        // A model is never certain.
        let named = |style: &Style| format!("{} ({:.0}%)", style.name, (100.0 * style.chance).min(99.0));
        writeln!(out, "{MODELLED}\nThis opponent: {}.", likely.map(named).collect::<Vec<_>>().join(", "))?;
    }
    Ok(())
}

/// What the chances are worth, in one line.
pub fn summary(hint: &Hint) -> String {
    if hint.styles.is_empty() { count_in_words(hint) } else { MODELLED.to_owned() }
}

fn count_in_words(hint: &Hint) -> String {
    match hint.relative_error.zip(hint.probability_error) {
        Some((total, cell)) => format!(
            "An estimate: about {:.2e} arrangements (standard error {:.2}%, and at most {:.2} points in a cell).",
            hint.arrangements.to_f64(),
            100.0 * total,
            100.0 * cell
        ),
        None if hint.arrangements.to_u128() == Some(1) => "Exactly 1 arrangement fits.".to_owned(),
        None => {
            let digits = hint.arrangements.to_string();
            let groups: Vec<_> = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect();
            format!("Exactly {} arrangements fit.", groups.join(","))
        }
    }
}
