//! Solitaire puzzles on a sheet to print, drawn as magazines draw them.

use ruleout::ships::solitaire::{Mark, Puzzle};

use crate::canvas::Colour;
use crate::drawing::{Drawing, Figure, INK};

/// More would make no sheet, and a PNG of hundreds of megabytes.
pub const MOST_PUZZLES: usize = 24;
const SIDE: u32 = 48;
/// The side of a cell of the fleet below a puzzle.
const SMALL_SIDE: u32 = 28;
const ACROSS: usize = 2;
const GREY: Colour = [140; 3];

type Figures = Vec<(Figure, Colour)>;

/// Each puzzle with its heading.
pub fn draw(puzzles: &[(String, Puzzle)]) -> Drawing {
    let mut figures = Figures::new();
    let widest = puzzles.iter().map(|(_, puzzle)| width_of(puzzle)).max().unwrap_or(0) + 2 * SIDE;
    let mut top = SIDE / 2;
    for row in puzzles.chunks(ACROSS) {
        let placed = (0..).zip(row);
        let bottoms =
            placed.map(|(at, (heading, puzzle))| draw_puzzle(puzzle, heading, [SIDE + at * widest, top], &mut figures));
        top = bottoms.max().unwrap_or(top) + SIDE;
    }
    let width = widest * puzzles.len().min(ACROSS) as u32 + SIDE / 2;
    Drawing { width, height: top, title: "Solitaire Battleships".to_owned(), figures }
}

/// A small board still has room for its heading.
fn width_of(puzzle: &Puzzle) -> u32 {
    SIDE * (puzzle.grid().size().0 as u32).max(6)
}

/// Returns its bottom.
fn draw_puzzle(puzzle: &Puzzle, heading: &str, [left, top]: [u32; 2], figures: &mut Figures) -> u32 {
    figures.push((Figure::Caption([left, top + SIDE / 2], heading.to_owned()), INK));
    let top = top + SIDE;
    let (columns, rows) = puzzle.grid().size();
    let (columns, rows) = (columns as u32, rows as u32);
    let thickness = |line: u32, last: u32| if line == 0 || line == last { 3 } else { 1 };
    for column in 0..=columns {
        let thick = thickness(column, columns);
        figures.push((Figure::Box([left + column * SIDE - thick / 2, top - 1, thick, rows * SIDE + 3]), INK));
    }
    for row in 0..=rows {
        let thick = thickness(row, rows);
        figures.push((Figure::Box([left, top + row * SIDE - thick / 2, columns * SIDE, thick]), INK));
    }
    let middle = |column: u32, row: u32| [left + column * SIDE + SIDE / 2, top + row * SIDE + SIDE / 2];
    // A solution's water is left blank.
    let is_solved = puzzle.grid().cells().all(|(_, mark)| mark != Mark::Unknown);
    for (cell, mark) in puzzle.grid().cells().filter(|&(_, mark)| !(is_solved && mark == Mark::Water)) {
        draw_mark(mark, middle(cell.col as u32, cell.row as u32), SIDE, figures);
    }
    let counts = ((0..).map(|row| middle(columns, row)).zip(puzzle.row_counts()))
        .chain((0..).map(|column| middle(column, rows)).zip(puzzle.column_counts()));
    figures.extend(counts.filter_map(|(at, count)| Some((Figure::Label(at, count?.to_string()), INK))));
    draw_fleet(&puzzle.fleet(), [left, top + (rows + 1) * SIDE + SIDE / 4], width_of(puzzle), figures)
}

/// Ships follow each other as words do. Returns the bottom.
fn draw_fleet(lengths: &[usize], [left, mut top]: [u32; 2], width: u32, figures: &mut Figures) -> u32 {
    let mut used = 0;
    for &length in lengths {
        let length = length as u32;
        // A ship that is longer than the board is wide is drawn smaller.
        let side = SMALL_SIDE.min(width / length);
        if used + length * side > width {
            (used, top) = (0, top + SMALL_SIDE + SMALL_SIDE / 4);
        }
        for part in 0..length {
            let mark = match (part == 0, part + 1 == length) {
                (true, true) => Mark::Single,
                (true, false) => Mark::Left,
                (false, true) => Mark::Right,
                (false, false) => Mark::Middle,
            };
            draw_mark(mark, [left + used + part * side + side / 2, top + SMALL_SIDE / 2], side, figures);
        }
        used += length * side + SMALL_SIDE / 2;
    }
    top + SMALL_SIDE
}

/// In a cell of this side, around `[x, y]`.
fn draw_mark(mark: Mark, [x, y]: [u32; 2], side: u32, figures: &mut Figures) {
    let radius = side * 2 / 5;
    let (left, top, whole) = (x - radius, y - radius, 2 * radius);
    let square_part = match mark {
        Mark::Unknown => return,
        Mark::Water => return figures.extend([y - 5, y + 5].map(|y| (Figure::Label([x, y], "~~".to_owned()), INK))),
        Mark::Left => Some([x, top, radius, whole]),
        Mark::Right => Some([left, top, radius, whole]),
        Mark::Top => Some([left, y, whole, radius]),
        Mark::Bottom => Some([left, top, whole, radius]),
        Mark::Middle => Some([left, top, whole, whole]),
        Mark::Single => None,
        _ => return figures.push((Figure::Box([x - radius / 2, y - radius / 2, radius, radius]), GREY)),
    };
    figures.push((Figure::Disc([x, y], radius), INK));
    figures.extend(square_part.map(|sides| (Figure::Box(sides), INK)));
}
