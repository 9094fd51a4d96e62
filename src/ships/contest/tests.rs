use std::collections::BTreeSet;

use rand::prelude::*;

use super::options::FLEET_CELLS;
use super::*;
use crate::ships::shape::Shape;
use crate::ships::{Cell, Mark};
use crate::testing::{assert_errors, for_seeds, simd_levels};
use crate::text::Text;
use crate::{Budget, Exhausted};

type Layout = BTreeSet<(usize, usize)>;
type Grid = Vec<Vec<char>>;

fn placements(shape: &Shape, grid: &Grid) -> Vec<Layout> {
    let mut all = Vec::new();
    for turned in shape.rotations() {
        for (top, left) in (0..grid.len()).flat_map(|top| (0..grid[0].len()).map(move |left| (top, left))) {
            let cells: Layout = turned.cells().iter().map(|(row, col)| (top + row, left + col)).collect();
            if cells.iter().all(|&(row, col)| grid.get(row).and_then(|row| row.get(col)).is_some_and(|&c| c != 'o')) {
                all.push(cells);
            }
        }
    }
    all
}

/// Places the ships one after another, everywhere.
fn plain_layouts(grid: &Grid) -> Vec<Layout> {
    let as_bits = |cells: &Layout| cells.iter().fold(0u128, |bits, (row, col)| bits | 1 << (row * grid[0].len() + col));
    let mut partial = BTreeSet::from([0]);
    for shape in Shape::tetrominoes() {
        let options: Vec<u128> = placements(&shape, grid).iter().map(as_bits).collect();
        let extend = |taken: u128| options.iter().filter(move |&ship| ship & taken == 0).map(move |ship| ship | taken);
        partial = partial.into_iter().flat_map(extend).collect();
    }
    let cells = |bits: u128| {
        (0..128).filter(|at| bits >> at & 1 != 0).map(|at| (at / grid[0].len(), at % grid[0].len())).collect()
    };
    let hits = grid.iter().flatten().filter(|&&cell| cell == 'x').count();
    let covers_hits = |layout: &Layout| layout.iter().filter(|&&(row, col)| grid[row][col] == 'x').count() == hits;
    partial.into_iter().map(cells).filter(covers_hits).collect()
}

fn plain_wins(layouts: &[&Layout], misses: u8) -> bool {
    let cells: Layout = layouts.iter().flat_map(|layout| layout.iter().copied()).collect();
    layouts.len() == 1
        || misses > 0
            && cells.iter().any(|cell| {
                let (hit, missed): (Vec<_>, Vec<_>) = layouts.iter().partition(|layout| layout.contains(cell));
                !missed.is_empty() && plain_wins(&missed, misses - 1) && plain_wins(&hit, misses)
            })
}

/// A real fleet, partly hidden, with some open water beside it and now and then a wrong cell.
fn random_grid(rng: &mut impl Rng) -> Grid {
    let (height, width) = *[(7, 7), (8, 16), (16, 8), (4, 16), (9, 9)].choose(rng).unwrap();
    let mut open = vec![vec!['.'; width]; height];
    for shape in Shape::tetrominoes() {
        let ship = placements(&shape, &open).choose(rng).cloned().unwrap_or_default();
        ship.into_iter().for_each(|(row, col)| open[row][col] = 'o');
    }
    let shown = rng.random_range(0.0..1.0f64).sqrt();
    let mut ship_cell = |cell| {
        if cell == '.' {
            'o'
        } else if rng.random_bool(shown) {
            'x'
        } else {
            '.'
        }
    };
    let mut grid: Grid = open.iter().map(|row| row.iter().map(|&cell| ship_cell(cell)).collect()).collect();
    for _ in 0..rng.random_range(0..16) {
        grid[rng.random_range(0..height)][rng.random_range(0..width)] =
            *['.'; 15].iter().chain(&['x', 'o']).choose(rng).unwrap();
    }
    grid
}

fn board(grid: &Grid) -> Board {
    let rows: Vec<String> = grid.iter().map(String::from_iter).collect();
    read(&Text::new("f", format!("{} {}\n{}", grid[0].len(), grid.len(), rows.join("\n")))).next().unwrap().unwrap()
}

fn check_evidence(evidence: &Evidence, grid: &Grid, all: &[Layout], misses: u8) {
    let unshot =
        |layout: &Layout| layout.iter().copied().filter(|&(row, col)| grid[row][col] == '.').collect::<Layout>();
    let all: BTreeSet<Layout> = all.iter().map(unshot).collect();
    let shown: Vec<Layout> =
        evidence.layouts.iter().map(|cells| cells.iter().map(|cell| (cell.row, cell.col)).collect()).collect();
    assert!(shown.iter().all(|layout| all.contains(layout)) && shown.is_empty() == all.is_empty());
    match &evidence.shots {
        Some(shots) => {
            for secret in &all {
                let (mut shot, mut missed) = (shots, 0);
                while let Shot::Try { cell, hit, miss } = shot {
                    missed += u8::from(!secret.contains(&(cell.row, cell.col)));
                    shot = if secret.contains(&(cell.row, cell.col)) { hit } else { miss };
                }
                assert!(missed <= misses && matches!(*shot, Shot::Known { layout } if shown[layout] == *secret));
            }
        }
        None if evidence.answer.winnable => {
            assert!(grid.iter().flatten().filter(|&&cell| cell == '.').count() <= shown[0].len() + usize::from(misses));
        }
        None => {
            let wins_without = |dropped| {
                plain_wins(
                    &(0..shown.len()).filter(|&at| at != dropped).map(|at| &shown[at]).collect::<Vec<_>>(),
                    misses,
                )
            };
            assert!(!wins_without(usize::MAX) && (0..shown.len()).all(wins_without));
        }
    }
}

#[test]
fn agrees_with_placing_every_ship_everywhere() {
    let mut outcomes = BTreeSet::new();
    for_seeds(250, |rng| {
        let grid = random_grid(rng);
        let (board, expected) = (board(&grid), plain_layouts(&grid));
        for level in simd_levels().into_iter().filter(|_| board.hits.count() <= FLEET_CELLS) {
            let found = layouts::find(level, &board, usize::MAX, &mut Budget::default().meter(u64::MAX)).unwrap();
            let found: BTreeSet<Layout> = found.iter().map(|layout| layout.iter().collect()).collect();
            assert_eq!(found, expected.iter().cloned().collect());
        }
        for misses in (0..4).filter(|&misses| misses < 2 || expected.len() < 40) {
            let answer = solve(&board, misses, &Budget::default()).unwrap();
            assert_eq!(answer.winnable, plain_wins(&expected.iter().collect::<Vec<_>>(), misses));
            assert_eq!(answer.fleet_fits, !expected.is_empty());
            check_evidence(&explain(&board, misses, &Budget::default()).unwrap(), &grid, &expected, misses);
            if expected.len() > usize::from(misses) + 1 {
                outcomes.insert((misses, answer.winnable));
            }
        }
    });
    assert!([(1, true), (1, false), (2, true), (2, false)].iter().all(|case| outcomes.contains(case)), "{outcomes:?}");
}

#[test]
fn the_fleet_has_nineteen_turns_and_no_mirror_images() {
    assert_eq!(Shape::tetrominoes().map(|shape| shape.rotations().len()), [1, 2, 2, 4, 4, 4, 2]);
}

#[test]
fn an_empty_board_takes_a_miss_for_nearly_every_cell() {
    let empty = board(&vec![vec!['.'; 16]; 16]);
    let winnable = |misses| solve(&empty, misses, &Budget::default()).map(|answer| answer.winnable);
    assert_eq!([1, 3, 228].map(winnable), [Ok(false), Ok(false), Ok(true)]);
    assert_eq!(solve(&empty, 20, &Budget::effort(0.001)), Err(Exhausted));
}

#[test]
fn the_size_line_may_be_in_either_order() {
    let cells = |input| {
        read(&Text::new("f", input)).map(|board| board.unwrap()).map(|b| (b.hits, b.unshot)).collect::<Vec<_>>()
    };
    assert_eq!(cells("3 2\nx.o\n..x\n\n0 0"), cells("2 3\nX . O\n\n\t. . X"));
}

#[test]
fn bad_input_names_the_place_and_cause() {
    let cases = [
        ("", "1:1: found the end of the input, expected a board's width and height"),
        ("3 17", "1:3: found `17`, expected a side of 1 to 16 cells"),
        ("3 2\n....", "2:4: found a row of 4 cells, expected 3 or 2"),
        ("3 2\n...\n..", "3:3: found a row of 2 cells, expected 3"),
        ("3 2\n...\n0 0", "3:1: found `0`, expected `x`, `o` or `.` in row 2 of 2"),
        ("1 1\n.\n.", "3:1: found `.`, expected a board's width and height"),
        ("1 1\n.\n0 0\n1 1", "4:1: found `1 1`, expected the end of the input after `0 0`"),
    ];
    assert_errors(|text| read(text).find_map(Result::err), &cases);
}

#[test]
fn sets_of_fleets_change_as_each_fleet_does() {
    let those = |holds: &dyn Fn(u8) -> bool| (0..128).filter(|&fleet| holds(fleet)).map(|fleet| 1u128 << fleet).sum();
    for_seeds(50, |rng| {
        let (set, ships, size) =
            (rng.random::<u128>() & rng.random::<u128>(), rng.random_range(0..128u8), rng.random_range(0..12));
        let is_one_off =
            |fleet: u8, among: u8| (0..7).any(|ship| among >> ship & 1 != 0 && set >> (fleet ^ 1 << ship) & 1 != 0);
        assert_eq!(fleets::without_one(set, ships), those(&|fleet| is_one_off(fleet, ships & !fleet)));
        assert_eq!(fleets::with_one(set, ships), those(&|fleet| is_one_off(fleet, ships & fleet)));
        assert_eq!(fleets::smaller_than(size), those(&|fleet| fleet.count_ones() < size));
    });
}

#[test]
fn a_board_is_the_same_from_marks_and_from_text() {
    use Mark::{Hit, Miss, Unshot};
    let board = Board::new(&[[Hit, Miss, Unshot], [Unshot, Unshot, Hit]]).unwrap();
    assert_eq!(board, read(&Text::new("f", "3 2\nxo.\n..x\n")).next().unwrap().unwrap());
    assert_eq!(board.to_string(), "xo.\n..x\n");
    assert_eq!(board.size(), (3, 2));
    assert_eq!(board.mark(Cell { row: 0, col: 1 }), Some(Miss));
    assert_eq!(board.mark(Cell { row: 2, col: 0 }), None);
}

#[test]
fn plain_values_are_checked() {
    use Mark::{Hit, Sunk};
    assert_eq!(Board::new(&[[Hit; 3]; 0]), Err(BoardError::Size { width: 0, height: 0 }));
    assert_eq!(Board::new(&[[Hit; 17]]), Err(BoardError::Size { width: 17, height: 1 }));
    assert_eq!(Board::new(&[vec![Hit], vec![Hit; 20]]), Err(BoardError::Ragged { row: 1 }));
    assert_eq!(Board::new(&[[Hit, Sunk]]), Err(BoardError::Sunk { cell: Cell { row: 0, col: 1 } }));
}
