use std::collections::{BTreeSet, HashSet};

use rand::prelude::*;
use rand_chacha::ChaCha8Rng;

use super::cells::{Axis, ByLine, Cells, Line};
use super::marginals::Marginals;
use super::search::{Order, Search};
use super::*;
use crate::Budget;
use crate::budget::Meter;
use crate::ships::Cell;
use crate::testing::{assert_errors, for_seeds};
use crate::text::Text;

type Ship = Vec<(Cell, Mark)>;

fn puzzle(lines: &str) -> Puzzle {
    read(&Text::new("f", lines.replace('/', "\n"))).next().unwrap().unwrap().1
}

fn plain_placements((width, height): (usize, usize), length: usize) -> Vec<Ship> {
    let ways = [(0, 1, Mark::Left, Mark::Right), (1, 0, Mark::Top, Mark::Bottom)];
    let mut ships = BTreeSet::new();
    for ((down, right, first, last), at) in
        ways.into_iter().flat_map(|way| (0..width * height).map(move |at| (way, at)))
    {
        let mark = |step: usize| match step {
            _ if length == 1 => Mark::Single,
            0 => first,
            _ if step + 1 == length => last,
            _ => Mark::Middle,
        };
        let ship = (0..length)
            .map(|step| (Cell { row: at / width + step * down, col: at % width + step * right }, mark(step).symbol()));
        ships.extend(
            Some(ship.collect::<Vec<_>>())
                .filter(|ship| ship.iter().all(|(cell, _)| cell.row < height && cell.col < width)),
        );
    }
    let marked = |ship: Vec<(Cell, char)>| {
        ship.into_iter().map(|(cell, symbol)| (cell, Mark::from_symbol(symbol).unwrap())).collect()
    };
    ships.into_iter().map(marked).collect()
}

fn are_apart(ship: &Ship, laid: &[(Cell, Mark)]) -> bool {
    ship.iter().all(|(own, _)| {
        laid.iter().all(|(other, _)| own.row.abs_diff(other.row) > 1 || own.col.abs_diff(other.col) > 1)
    })
}

fn drawn((width, height): (usize, usize), laid: &[(Cell, Mark)]) -> Grid {
    let mut grid = Grid::new(width, vec![Mark::Water; width * height]);
    laid.iter().for_each(|&(cell, mark)| grid.set(cell, mark));
    grid
}

fn count_in(line: Line, laid: &[(Cell, Mark)]) -> u8 {
    laid.iter().filter(|(cell, _)| Line::through(*cell, line.axis).0 == line).count() as u8
}

fn agrees(given: Mark, found: Mark) -> bool {
    given == Mark::Unknown || given == found || given == Mark::Ship && found.is_ship()
}

/// Lays each ship everywhere, and then checks the counts and the given cells.
fn plain_solutions(puzzle: &Puzzle) -> HashSet<Grid> {
    fn lay(puzzle: &Puzzle, places: &[Vec<Ship>], from: usize, laid: &mut Ship, found: &mut HashSet<Grid>) {
        let Some((own, others)) = places.split_first() else {
            let grid = drawn(puzzle.grid.size(), laid);
            let has_counts =
                puzzle.lines().all(|line| puzzle.counts[line].is_none_or(|count| count == count_in(line, laid)));
            found.extend(
                (has_counts && puzzle.grid.cells().all(|(cell, mark)| agrees(mark, grid.mark(cell)))).then_some(grid),
            );
            return;
        };
        for (index, ship) in own.iter().enumerate().skip(from) {
            if are_apart(ship, laid) {
                laid.extend(ship);
                if puzzle.lines().all(|line| puzzle.counts[line].is_none_or(|count| count >= count_in(line, laid))) {
                    lay(puzzle, others, if others.first() == Some(own) { index } else { 0 }, laid, found);
                }
                laid.truncate(laid.len() - ship.len());
            }
        }
    }
    let places: Vec<_> =
        puzzle.fleet().into_iter().map(|length| plain_placements(puzzle.grid.size(), length)).collect();
    let mut found = HashSet::new();
    lay(puzzle, &places, 0, &mut Vec::new(), &mut found);
    found
}

/// The counts of up to `ships` random ships, some of them hidden, and a few cells, of which one may be wrong.
fn random_puzzle(
    rng: &mut ChaCha8Rng,
    sides: std::ops::Range<usize>,
    lengths: std::ops::Range<usize>,
    ships: usize,
) -> Puzzle {
    let size = (rng.random_range(sides.clone()), rng.random_range(sides));
    let (mut laid, mut fleet) = (Vec::new(), Vec::new());
    while fleet.is_empty() {
        for _ in 0..ships {
            let mut places = plain_placements(size, rng.random_range(lengths.clone()));
            places.retain(|ship| are_apart(ship, &laid));
            if let Some(ship) = places.choose(rng) {
                laid.extend(ship);
                fleet.push(ship.len());
            }
        }
    }
    let (solution, shown) = (drawn(size, &laid), rng.random_range(0.0..0.12));
    let given = |(_, mark): (Cell, Mark)| match rng.random_bool(shown) {
        true if mark.is_ship() && rng.random_bool(0.3) => Mark::Ship,
        true => mark,
        false => Mark::Unknown,
    };
    let mut puzzle = Puzzle::new(&fleet, ByLine::default(), Grid::new(size.0, solution.cells().map(given).collect()));
    let hidden = if ships < 7 && rng.random_bool(0.3) { 0.25 } else { 0.0 };
    puzzle.lines().for_each(|line| puzzle.counts[line] = (!rng.random_bool(hidden)).then(|| count_in(line, &laid)));
    if rng.random_bool(0.2) {
        let cell = Cell { row: rng.random_range(0..size.1), col: rng.random_range(0..size.0) };
        puzzle.grid.set(cell, Mark::from_symbol(char::from(*b"ox<>^v#@".choose(rng).unwrap())).unwrap());
    }
    puzzle
}

fn small_puzzle(rng: &mut ChaCha8Rng) -> Puzzle {
    if rng.random_bool(0.2) { random_puzzle(rng, 1..6, 1..4, 4) } else { random_puzzle(rng, 6..8, 1..5, 6) }
}

#[track_caller]
fn assert_solved_plainly(puzzle: &Puzzle) -> Verdict {
    let (plain, solved) = (plain_solutions(puzzle), solve(puzzle, &Budget::default()).unwrap());
    assert_eq!(count(puzzle, &Budget::default()), Ok(plain.len() as u64), "{puzzle}");
    let shown: HashSet<Grid> = solved.grid.into_iter().chain(solved.other).collect();
    assert!(shown.is_subset(&plain) && shown.len() == plain.len().min(2), "{puzzle}");
    assert_eq!(solved.verdict, [Verdict::None, Verdict::Unique, Verdict::Several][shown.len()]);
    solved.verdict
}

#[test]
fn verdicts_and_counts_are_those_of_a_plain_solver() {
    let mut verdicts = HashSet::new();
    for_seeds(300, |rng| {
        verdicts.insert(assert_solved_plainly(&small_puzzle(rng)));
    });
    assert_eq!(verdicts.len(), 3);
}

#[test]
fn large_fleets_lose_no_solution_to_their_extra_checks_in_any_order() {
    let mut large = 0;
    for_seeds(25, |rng| {
        let puzzle = random_puzzle(rng, 9..11, 3..7, 7);
        large += usize::from(puzzle.ship_cells() > 24);
        assert_solved_plainly(&puzzle);
        let mut guided = Search::new(&puzzle, Order::Guided(rng.clone(), Marginals::new().into()));
        let found = std::iter::from_fn(|| guided.next(&mut Meter::unlimited()).unwrap());
        assert_eq!(Ok(found.count() as u64), count(&puzzle, &Budget::default()));
    });
    assert!(large > 10);
}

#[test]
fn past_its_budget_nothing_is_claimed() {
    let open = puzzle(&format!("{}??????????", "..........?/".repeat(10)));
    assert!(count(&open, &Budget::effort(1e-4)).is_err() && solve(&open, &Budget::effort(1e-9)).is_err());
    assert_eq!(solve(&open, &Budget::default()).unwrap().verdict, Verdict::Several);
}

#[test]
fn every_explained_step_is_true_in_every_solution() {
    let mut rules = BTreeSet::new();
    for_seeds(400, |rng| {
        let puzzle = small_puzzle(rng);
        let (plain, explanation) = (plain_solutions(&puzzle), explain(&puzzle, &Budget::default()).unwrap());
        let mut known = puzzle.grid.clone();
        for step in &explanation.steps {
            rules.insert(step.rule);
            assert!(!step.cells.is_empty() && step.because.ends_with('.'));
            for Marked { cell, mark } in step.cells.iter().copied() {
                assert!(plain.iter().all(|solution| agrees(mark, solution.mark(cell))), "{puzzle}{step}");
                assert_eq!(known.mark(cell), Mark::Unknown);
                known.set(cell, mark);
            }
        }
        assert!(explanation.fault.is_none() || plain.is_empty());
        assert_eq!(explanation.level.is_some(), plain.len() == 1);
        assert!(plain.len() != 1 || known.cells().all(|(_, mark)| mark != Mark::Unknown));
    });
    assert_eq!(rules.len(), 11, "{rules:?}");
}

#[test]
fn a_trial_goes_through_cases_only_where_it_must() {
    fn has_cases(step: &Step) -> bool {
        step.failure.as_ref().is_some_and(|failure| !failure.cases.is_empty())
    }
    let deep = puzzle(
        "fleet 4,3,3,2,2,2,1,1,1/........1/........3/........2/.......@1/........5/........0/........2/........5/41323312",
    );
    let (solution, steps) =
        (solve(&deep, &Budget::default()).unwrap().grid.unwrap(), explain(&deep, &Budget::default()).unwrap().steps);
    assert!(steps.iter().any(has_cases));
    assert!(steps.iter().flat_map(|step| &step.cells).all(|each| agrees(each.mark, solution.mark(each.cell))));
    let expert = composed(8, Level::Expert, 1).puzzle;
    assert!(!explain(&expert, &Budget::default()).unwrap().steps.iter().any(has_cases));
}

fn composed(side: usize, level: Level, seed: u64) -> Composed {
    compose((side, side), &usual_fleet((side, side)), level, (seed, 0), &Budget::default()).unwrap()
}

#[test]
fn a_composed_puzzle_has_one_solution_and_its_level_and_reads_back() {
    for level in [Level::Easy, Level::Medium, Level::Hard, Level::Expert] {
        for_seeds(4, |rng| {
            let Composed { puzzle: made, solution } = composed(7, level, rng.random());
            assert_eq!(plain_solutions(&made), HashSet::from([solution]));
            assert_eq!(explain(&made, &Budget::default()).unwrap().level, Some(level));
            assert_eq!(puzzle(&made.to_string()), made);
        });
    }
    let refusal = |size, fleet: &str| {
        compose(size, &fleet.parse().unwrap(), Level::Easy, (0, 0), &Budget::default()).unwrap_err().to_string()
    };
    assert!(refusal((4, 4), "5").contains("does not fit") && refusal((9, 9), "tetrominoes").contains("not straight"));
}

#[test]
fn a_hint_is_the_next_step_or_the_first_wrong_mark() {
    for_seeds(12, |rng| {
        let Composed { puzzle: printed, solution } = composed(7, Level::Hard, rng.random());
        let steps = explain(&printed, &Budget::default()).unwrap().steps;
        let mut half = printed.clone();
        let marks: Vec<Marked> = steps[..steps.len() / 2].iter().flat_map(|step| step.cells.clone()).collect();
        marks.iter().for_each(|each| half.grid.set(each.cell, each.mark));
        assert_eq!(hint(&half, None, &Budget::default()).unwrap().step.as_ref(), Some(&steps[steps.len() / 2]));

        let slips: BTreeSet<Cell> = marks.sample(rng, 2).map(|each| each.cell).collect();
        for &cell in &slips {
            half.grid.set(cell, if solution.mark(cell).is_ship() { Mark::Water } else { Mark::Ship });
        }
        let blamed = hint(&half, Some(&printed.grid), &Budget::default()).unwrap();
        assert_eq!((blamed.wrong.map(|wrong| wrong.marked.cell), blamed.step), (slips.first().copied(), None));
        assert!(hint(&half, None, &Budget::default()).unwrap().wrong.is_some());
    });
    let slip = hint(&puzzle("fleet 3,2,1/o... 3/.... 0/...@ 2/.... 1/3 1 1 1"), None, &Budget::default()).unwrap();
    assert_eq!(slip.wrong.unwrap().marked.cell.to_string(), "A1");
}

#[test]
fn cells_are_the_same_by_rows_and_by_columns() {
    let mut cells = Cells::default();
    cells.add(Line { axis: Axis::Down, index: 25 }, 0b101);
    cells.remove(Line { axis: Axis::Across, index: 0 }, u32::MAX);
    assert_eq!(cells.iter().collect::<Vec<_>>(), [Cell { row: 2, col: 25 }]);
    assert_eq!(cells.of(Line { axis: Axis::Down, index: 25 }), 0b100);
}

#[test]
fn puzzles_read_alike_however_they_are_typed() {
    let plain = puzzle("fleet 3,2,1/. . . o 3/. . . . 0/. . . @ ?/v x . . 1/3 1 1 1");
    for typed in [
        "FLEET: 1 2 3/...O3/....0/...@?/VX..1/3111",
        "fleet 3, 2, 1//  A B C D/1 . . . o 3/2 . . . . 0/3 . . . @ ?/4 v x . . 1/  3 1 1 1",
        "fleet 3,2,1/ 1234/a...o 3/b.... 0/c...@ ?/dvx.. 1/ 3111",
        "fleet,3,2,1,/.,.,.,o,3/.,.,.,.,0/.,.,.,@,?/v,x,.,.,1/3,1,1,1,",
        "fleet 3,2,1/|.|.|.|o|3|/|-|-|-|-|-|/|.|.|.|.|0|/|.|.|.|@|?|/|v|x|.|.|1|/|3|1|1|1||",
    ] {
        assert_eq!(puzzle(typed), plain, "{typed}");
    }
    assert_eq!(read(&Text::new("f", format!("{plain}\n{plain}{plain}"))).flatten().count(), 3);
}

#[test]
fn a_bad_puzzle_names_the_line_and_the_cause() {
    assert_errors(
        |text| read(text).find_map(Result::err),
        &[
            ("", "1:1: found no puzzle, expected rows such as `. . o . 2`"),
            ("fleet 2\n.. 2\n... 0\n1 1", "3:5: found a row of 3 cells, expected 2, as above"),
            ("fleet 2\n.k 2\n1 1", "2:2: found `k`, expected one of `. o x < > ^ v # @`"),
            ("fleet 2\n0. 2\n1 1", "2:1: found the digit `0` in a cell, expected the letter `o` for water"),
            ("fleet 2\n..\n1 1", "2:3: found the end of the line, expected the row's count of ship cells, or `?`"),
            ("fleet 2\n.. 3\n1 1", "2:4: found a count of 3, expected at most the 2 cells in its line"),
            ("fleet 2\n.. 1\n1 1", "3:1: found rows whose counts add up to 1, expected the 2 cells that the fleet has"),
            (
                "fleet 2\n.. 2\n1 0",
                "3:1: found columns whose counts add up to 1, expected the 2 cells that the fleet has",
            ),
            ("fleet 2\n.. 2\n", "3:1: found the end of the input, expected a line of the columns' counts"),
            ("fleet two\n", "1:7: found `two`, expected up to 64 lengths of 1 to 26, such as `4,3,2`"),
            (
                ".. 2\n1 1",
                "2:1: found rows whose counts add up to 2, expected the 20 cells that the usual fleet has; name another as in `fleet 3,2,1`",
            ),
        ],
    );
}
