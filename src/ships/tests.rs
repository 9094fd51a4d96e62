use std::collections::{BTreeMap, BTreeSet};

use rand::prelude::*;

use super::count::{Heat, Problem, estimate, profile, walk};
use super::population::Breeder;
use super::*;
use crate::budget::Meter;
use crate::testing::{for_seeds, with_threads};
use crate::text::Text;
use crate::{Budget, Contestant, Foul};

type Ship = BTreeSet<Cell>;

fn rules(fleet: &str, size: Option<(usize, usize)>, touching: bool) -> Rules {
    let fleet =
        if fleet.contains('x') { Fleet::read(&Text::new("fleet", fleet)).unwrap() } else { fleet.parse().unwrap() };
    Rules { size, touching, ..Rules::new(fleet) }
}

fn hinted(rules: &Rules, input: &str) -> Result<Hint, Error> {
    hint(&Position::read(&Text::new("f", input), rules)?, Policy::Best, &Budget::default())
}

/// Every arrangement on an empty board.
fn plain_arrangements(rules: &Rules) -> BTreeSet<BTreeSet<Ship>> {
    let (width, height) = rules.size.unwrap();
    let gap = usize::from(!rules.touching);
    let clash = |a: &Ship, b: &Ship| {
        a.iter().any(|a| b.iter().any(|b| a.row.abs_diff(b.row).max(a.col.abs_diff(b.col)) <= gap))
    };
    let shapes = rules.fleet.kinds.iter().flat_map(|(shape, copies)| std::iter::repeat_n(shape, usize::from(*copies)));
    shapes.fold(BTreeSet::from([BTreeSet::new()]), |partial, shape| {
        let mut longer = BTreeSet::new();
        for (turned, at) in shape.rotations().iter().flat_map(|turned| (0..width * height).map(move |at| (turned, at)))
        {
            let ship: Ship =
                turned.cells().iter().map(|(row, col)| Cell { row: row + at / width, col: col + at % width }).collect();
            if ship.iter().all(|cell| cell.row < height && cell.col < width) {
                let fitting = partial.iter().filter(|laid| !laid.iter().any(|other| clash(&ship, other)));
                longer.extend(fitting.map(|laid| laid.iter().chain([&ship]).cloned().collect()));
            }
        }
        longer
    })
}

fn plain_report(fleet: &BTreeSet<Ship>, shots: &[Cell], announced: bool) -> Report {
    match fleet.iter().find(|ship| ship.contains(&shots[shots.len() - 1])) {
        None => Report::Miss,
        Some(ship) if announced && ship.iter().all(|cell| shots.contains(cell)) => {
            Report::Sunk(Some(ship.len() as u16))
        }
        Some(_) => Report::Hit,
    }
}

/// The position after `shots` as a picture, or as a log that leaves out the lengths at the `vague` cells.
fn plain_text(rules: &Rules, fleet: &BTreeSet<Ship>, shots: &[Cell], vague: Option<&[Cell]>) -> String {
    if let Some(vague) = vague {
        let line = |count: usize| match plain_report(fleet, &shots[..count], rules.announced) {
            Report::Sunk(_) if vague.contains(&shots[count - 1]) => format!("{} sunk\n", shots[count - 1]),
            report => format!("{} {report}\n", shots[count - 1]),
        };
        return (1..=shots.len()).map(line).collect();
    }
    let symbol = |cell: Cell| match plain_report(fleet, &[shots, &[cell]].concat(), rules.announced) {
        _ if !shots.contains(&cell) => '.',
        Report::Miss => 'o',
        Report::Hit => 'x',
        Report::Sunk(_) => '#',
    };
    let (width, height) = rules.size.unwrap();
    (0..height).flat_map(|row| (0..width).map(move |col| symbol(Cell { row, col })).chain(['\n'])).collect()
}

fn random_rules(rng: &mut impl Rng) -> Rules {
    let fleets = [
        "3,2",
        "2,2,1",
        "3,1,1",
        "4,2,2",
        "2,2,2,1",
        "3,2,2,1,1",
        "2,2,1,1,1,1",
        "2",
        "xx.x\nx..x",
        "xx.\n.xx\n\nxxx.x",
    ];
    let size = *[(4, 3), (3, 4), (4, 4), (7, 1), (2, 5)].choose(rng).unwrap();
    let fleet = fleets.choose(rng).unwrap();
    Rules {
        announced: rng.random_bool(0.7),
        ..rules(fleet, Some(if fleet.len() > 8 && size == (4, 4) { (3, 4) } else { size }), rng.random_bool(0.7))
    }
}

fn largest_gap(chances: &[f64], others: &[f64]) -> f64 {
    chances.iter().zip(others).map(|(one, other)| (one - other).abs()).fold(0.0, f64::max)
}

/// Within five of the estimate's own standard errors, and its rounding to whole arrangements.
#[track_caller]
fn assert_is_near(estimate: &Heat, exact: &Heat) {
    let (relative, absolute) = estimate.error.unwrap();
    let total = exact.total.to_f64();
    assert!((estimate.total.to_f64() - total).abs() <= 5.0 * relative * total + 1.0, "{estimate:?} {exact:?}");
    assert!(
        largest_gap(&estimate.chances(), &exact.chances()) <= 5.0 * absolute + 2.0 / total,
        "{estimate:?} {exact:?}"
    );
}

#[test]
fn every_method_agrees_with_brute_force() {
    let mut with_sinkings = 0;
    let mut gaps = Vec::new();
    for_seeds(250, |rng| {
        let rules = random_rules(rng);
        let ((width, height), all) = (rules.size.unwrap(), plain_arrangements(&rules));
        let Some(secret) = all.iter().choose(rng) else {
            return assert!(hinted(&rules, "").unwrap_err().to_string().starts_with("the fleet does not fit"));
        };
        let mut cells: Vec<Cell> = (0..width * height).map(|at| Cell { row: at / width, col: at % width }).collect();
        let in_order = cells.clone();
        cells.shuffle(rng);
        let shots = &cells[..rng.random_range(0..=cells.len())];
        let vague = rng.random_bool(0.6).then(|| &in_order[..in_order.len() / 2]);
        let text = plain_text(&rules, secret, shots, vague);
        with_sinkings += usize::from(text.contains("sunk") || text.contains('#'));

        let fitting: Vec<_> = all.iter().filter(|fleet| plain_text(&rules, fleet, shots, vague) == text).collect();
        let covering = |cell: &Cell| {
            Count(fitting.iter().filter(|fleet| fleet.iter().any(|ship| ship.contains(cell))).count().into())
        };
        let expected =
            Heat { total: Count(fitting.len().into()), cells: in_order.iter().map(covering).collect(), error: None };
        let position = Position::read(&Text::new("f", &text[..]), &rules).unwrap();
        let problem = Problem::new(&position);
        assert_eq!(walk::heat(&problem, &mut Meter::unlimited()).unwrap(), expected, "{text}");
        assert_eq!(walk::shared_heat(&problem, &mut Meter::unlimited()).unwrap(), expected, "{text}");
        assert_eq!(profile::heat(&problem, &mut Meter::unlimited()).unwrap(), expected, "{text}");
        assert_eq!(walk::list(&problem, usize::MAX, &mut Meter::unlimited()).unwrap().len(), fitting.len());

        assert_is_near(&estimate::heat(&problem, &Budget::effort(0.01)).unwrap(), &expected);
        assert_is_near(&estimate::crowded_heat(&problem, &Budget::effort(0.002)).unwrap(), &expected);

        // One population is laid from nothing, and one is carried over from a shot before.
        let mut breeder = Breeder::new(&position, &Budget::effort(2.0));
        let mut before = position.clone();
        before.pop();
        for earlier in [None, breeder.breed(&before, None, 1)] {
            let population = breeder.breed(&position, earlier.as_ref(), 2).unwrap();
            let gap = largest_gap(&population.chances, &expected.chances());
            assert!(gap < 0.15, "{gap} in {rules:?}\n{text}");
            gaps.push(gap);
        }

        let shot = hint(&position, Policy::Best, &Budget::default()).unwrap().shot;
        assert_eq!(shot.is_none(), secret.iter().flatten().all(|cell| shots.contains(cell)));
        assert!(shot.is_none_or(|cell| !shots.contains(&cell) && covering(&cell) > Count::default()));
    });
    assert!(with_sinkings > 40, "{with_sinkings}");
    assert!(gaps.iter().sum::<f64>() < 0.015 * gaps.len() as f64, "{gaps:?}");
}

#[test]
fn the_estimates_of_a_crowded_fleet_are_honest() {
    for (fleet, side, touching) in [("4,".repeat(11), 7, true), ("3,3,3,2,2,2,1,1".to_owned(), 7, false)] {
        let position = Position::opening(&rules(&fleet, Some((side, side)), touching)).unwrap();
        let problem = Problem::new(&position);
        let exact = profile::heat(&problem, &mut Meter::unlimited()).unwrap();
        let estimate = estimate::crowded_heat(&problem, &Budget::effort(0.05)).unwrap();
        assert!((1e-6..0.25).contains(&estimate.error.unwrap().0), "{estimate:?}");
        assert_is_near(&estimate, &exact);
    }
}

#[test]
fn a_board_that_the_fleet_fills_or_nearly_fills_gets_an_answer() {
    // The tilings of a square by straight pentominoes.
    let full = hinted(&rules(&"5,".repeat(20), None, true), "").unwrap();
    assert_eq!((full.arrangements.to_u128(), full.exact, full.certain.len()), (Some(144), true, 100));
    let opening = Position::opening(&rules(&"5,".repeat(18), None, true)).unwrap();
    let nearly = hint(&opening, Policy::Greedy, &Budget::effort(0.2)).unwrap();
    assert!((nearly.probabilities.iter().flatten().sum::<f64>() - 90.0).abs() < 0.01);
}

#[test]
fn a_forecast_is_near_the_work_of_the_walk() {
    for (fleet, log) in [("tetrominoes", "B2 hit\nB3 hit\nE5 hit\nD2 hit"), ("4,3,3,2,2,2", "C3 hit\nE5 hit")] {
        let size = if fleet == "tetrominoes" { (6, 5) } else { (7, 7) };
        let position = Position::read(&Text::new("f", log), &rules(fleet, Some(size), true)).unwrap();
        let problem = Problem::new(&position);
        let mut meter = Meter::unlimited();
        walk::heat(&problem, &mut meter).unwrap();
        let ratio = walk::forecast(&problem).work / meter.spent() as f64;
        assert!((0.5..3.0).contains(&ratio), "{fleet}: {ratio}");
    }
}

#[test]
fn a_player_with_a_population_repeats_itself_and_sinks_every_ship() {
    let rules = rules("4,3,2,2,1,1", Some((8, 8)), false);
    let opening = Position::opening(&rules).unwrap();
    let mut player = Player::new(&rules, Policy::Best, Budget::effort(0.2)).unwrap();
    let mut play = |fleet: &BTreeSet<Ship>| {
        let mut shots = Vec::new();
        while let Some(cell) = player.shot() {
            shots.push(cell);
            player.report(plain_report(fleet, &shots, true)).unwrap();
        }
        player.restart();
        shots
    };
    for fleet in Placer::new(&opening, 1, &Budget::default()).unwrap().take(5) {
        let fleet = fleet.ships.into_iter().map(Ship::from_iter).collect();
        let shots = play(&fleet);
        assert!(fleet.iter().flatten().all(|cell| shots.contains(cell)) && shots.len() < 50, "{shots:?}");
        assert_eq!(play(&fleet), shots);
    }
}

#[test]
fn the_two_fast_methods_agree_on_larger_boards() {
    for_seeds(20, |rng| {
        let rules =
            rules(["4,3,3,2,2", "5,3,2,1", "3,3,3", "4,3,3,2,2,1", "3,3,2,2,2,2"].choose(rng).unwrap(), None, true);
        let (width, height) = *[(26, 3), (6, 7), (4, 13)].choose(rng).unwrap();
        let row =
            |_| (0..width).map(|_| if rng.random_bool(0.2) { 'o' } else { '.' }).chain(['\n']).collect::<String>();
        let text = (0..height).map(row).collect::<String>().replacen("..", ".x", 1);
        let position = Position::read(&Text::new("f", text), &rules).unwrap();
        let problem = Problem::new(&position);
        assert_eq!(walk::heat(&problem, &mut Meter::unlimited()), profile::heat(&problem, &mut Meter::unlimited()));
    });
}

#[test]
fn known_counts_are_reproduced() {
    for (fleet, side, touching, expected) in [
        ("classic", 10, true, "15046987768"),
        ("classic", 10, false, "1925751392"),
        ("russian", 10, false, "1855545978831780"),
        ("4,3,2", 8, true, "604584"),
        // 144 choose 11. Half of this board is past 32 bits.
        (&"1,".repeat(11), 12, true, "9349109217266832"),
        // 676 choose 12 and 676 choose 40 are past 64 and 128 bits.
        (&"1,".repeat(12), 26, true, "17233732595755454382594900"),
        (&"1,".repeat(40), 26, true, "59574167601292046504367984100224700173384951360966555404669352720"),
    ] {
        let hint = hinted(&rules(fleet, Some((side, side)), touching), "").unwrap();
        assert_eq!((hint.arrangements.to_string(), hint.exact), (expected.to_owned(), true));
        assert!(expected != "15046987768" || hint.counts[0][0].to_u128() == Some(1_203_741_932));
    }
}

#[test]
fn ships_are_counted_together_and_not_one_by_one() {
    for (fleet, touching, picture, arrangements, expected) in [
        ("3,1,1", false, "...\n...\n...", 4, "4 1 4 / 1 0 1 / 4 1 4"),
        ("2", true, "...\n.x.\n...", 4, "0 1 0 / 1 4 1 / 0 1 0"),
        (
            "4",
            false,
            ".....\n.....\n.xx..\n.....\n.....",
            2,
            "0 0 0 0 0 / 0 0 0 0 0 / 1 2 2 2 1 / 0 0 0 0 0 / 0 0 0 0 0",
        ),
        ("3,2", true, "......", 6, "4 6 5 5 6 4"),
    ] {
        let hint = hinted(&rules(fleet, None, touching), picture).unwrap();
        let rows: Vec<String> =
            hint.counts.iter().map(|row| row.iter().map(Count::to_string).collect::<Vec<_>>().join(" ")).collect();
        assert_eq!((hint.arrangements.to_u128(), rows.join(" / ")), (Some(arrangements), expected.to_owned()));
    }
}

#[test]
fn an_estimate_says_so_and_ignores_the_thread_count() {
    let position = Position::opening(&Rules::new("russian".parse().unwrap())).unwrap();
    let run = || hint(&position, Policy::Best, &Budget::effort(0.05)).unwrap();
    let (estimate, again) = (with_threads(1, run), with_threads(3, run));
    assert!(!estimate.exact && estimate == again);
    let error = estimate.arrangements.to_f64() / 1_855_545_978_831_780.0 - 1.0;
    assert!(
        error.abs() < 4.0 * estimate.relative_error.unwrap() && estimate.relative_error.unwrap() < 0.05,
        "{estimate:?}"
    );
}

#[test]
fn every_arrangement_is_drawn_equally_often() {
    // The second fleet is too crowded for retrying.
    for (fleet, size) in [("2,2,1".to_owned(), (3, 2)), ("2,".repeat(16), (16, 2))] {
        let opening = Position::opening(&rules(&fleet, Some(size), true)).unwrap();
        let kinds = hint(&opening, Policy::Greedy, &Budget::default()).unwrap().arrangements.to_f64();
        let mut drawn = BTreeMap::<Arrangement, f64>::new();
        let draws = Placer::new(&opening, 1, &Budget::default()).unwrap().take(30 * kinds as usize);
        draws.for_each(|fleet| *drawn.entry(fleet).or_default() += 1.0);
        let chi_square: f64 = drawn.values().map(|count| (count - 30.0).powi(2) / 30.0).sum();
        assert!(
            drawn.len() == kinds as usize && chi_square < kinds + 4.0 * (2.0 * kinds).sqrt(),
            "{chi_square} of {kinds}"
        );
    }
}

fn plain_fewest_misses(fleets: &[&BTreeSet<Ship>], shots: &[Cell]) -> usize {
    let open: Ship = fleets.iter().copied().flatten().flatten().copied().filter(|cell| !shots.contains(cell)).collect();
    let misses = |&cell: &Cell| {
        let (shots, mut groups) = ([shots, &[cell]].concat(), BTreeMap::<String, Vec<_>>::new());
        fleets
            .iter()
            .for_each(|&fleet| groups.entry(plain_report(fleet, &shots, true).to_string()).or_default().push(fleet));
        groups.get("miss").map_or(0, Vec::len)
            + groups.values().map(|group| plain_fewest_misses(group, &shots)).sum::<usize>()
    };
    if fleets.len() == 1 { 0 } else { open.iter().map(misses).min().unwrap_or(0) }
}

/// The shots that a policy takes over every arrangement.
fn total_shots(rules: &Rules, policy: Policy) -> usize {
    let mut player = Player::new(rules, policy, Budget::default()).unwrap();
    let play = |fleet: &BTreeSet<Ship>| {
        let mut shots = Vec::new();
        while let Some(cell) = player.shot() {
            shots.push(cell);
            player.report(plain_report(fleet, &shots, rules.announced)).unwrap();
        }
        player.restart();
        shots.len()
    };
    plain_arrangements(rules).iter().map(play).sum()
}

#[test]
fn the_endgame_is_optimal_and_looking_ahead_beats_greed() {
    for (fleet, size) in [("2", (2, 4)), ("2,2", (7, 1)), ("3,2", (6, 1)), ("3", (3, 3)), ("2,1", (2, 2))] {
        let rules = rules(fleet, Some(size), true);
        let all = plain_arrangements(&rules);
        let fewest = plain_fewest_misses(&all.iter().collect::<Vec<_>>(), &[]);
        assert_eq!(total_shots(&rules, Policy::Best), fewest + all.len() * rules.fleet.cells(), "{fleet}");
    }
    let rules = rules("3,2", Some((5, 5)), true);
    assert!(total_shots(&rules, Policy::Best) < total_shots(&rules, Policy::Greedy));
}

#[test]
fn a_player_refuses_an_impossible_report_and_takes_one_back() {
    let mut player = Player::new(&rules("2", Some((3, 1)), true), Policy::Best, Budget::default()).unwrap();
    let middle = player.shot();
    assert!(
        player.report(Report::Miss).is_err() && player.report(Report::Sunk(None)).is_err() && player.shot() == middle
    );
    player.report(Report::Hit).unwrap();
    assert!(player.shot() != middle && player.undo() && player.shot() == middle && !player.undo());
}

#[test]
fn the_referee_reports_as_the_rules_say() {
    struct Script(Vec<&'static str>, Vec<String>);
    impl Contestant for Script {
        fn tell(&mut self, line: &str) -> Result<(), Foul> {
            self.1.push(line.to_owned());
            Ok(())
        }
        fn listen(&mut self) -> Result<String, Foul> {
            Ok(self.0.remove(0).to_owned())
        }
    }
    let opening = Position::opening(&rules("3", Some((3, 1)), true)).unwrap();
    let play = |shots: &[&'static str]| {
        let mut script = Script(shots.to_vec(), Vec::new());
        let result = referee(&mut Placer::new(&opening, 0, &Budget::default()).unwrap(), 1, &mut script, |shots| {
            assert_eq!(shots, 3)
        });
        result.map_or_else(|foul| foul.to_string(), |()| script.1.join(","))
    };
    assert_eq!(play(&["b1", " A1 ", "C1"]), "hit,hit,sunk 3,END");
    assert_eq!(play(&["A1", "A1"]), "the player shot at A1 twice in one game");
    assert_eq!(play(&["A2"]), "the player said `A2`, which is not a cell from A1 to C1");
}

#[test]
fn positions_and_fleets_read_alike_however_they_are_written() {
    let read = |input| hinted(&rules("2,1", Some((3, 2)), true), input).unwrap();
    for input in ["3 2\nX . O\n. . .\n0 0", "2x3\nx,.,o\n.,.,.", "a1 HIT\nC1 miss", "A1,hit\n,\n\"C1\";\"miss\""] {
        assert_eq!(read(input), read("x.o\n..."), "{input}");
    }
    assert_eq!(rules("xxx x\n    x\n\n# . . .\n# . . .\n# . . .", None, true), rules("2, 3,3", None, true));
}

#[test]
fn bad_input_names_the_likely_mistake() {
    for (input, expected) in [
        (
            "A1 miss\nB1 hit\nC1 miss\nB2 miss\nC3 miss",
            "f:4:1: found `B2 miss`, which no arrangement of the fleet gives",
        ),
        ("A1 hit\nA2 sunk 3", "f:2:1: found `A2 sunk 3`"),
        ("A1 hit\nA1 hit", "f:2:1: found a second shot at A1"),
        ("D1 hit", "f:1:1: found `D1`, expected a cell from A1 to C3"),
        ("A1 splash", "f:1:4: found `splash`, expected `miss`"),
        (
            "...\n.#x\n...",
            "f:2:3: found a picture that no arrangement of the fleet fits, expected a change: `#` at C2 would mend it",
        ),
        ("x.x\n...\nx.x", "f:1:1: found a picture that no arrangement of the fleet fits, expected another fleet"),
        ("...\n..", "f:2:3: found a row of 2 cells, expected 3, as above"),
        ("....", "f:1:1: found a picture of 4x1, expected 3x3, as the chosen size says"),
    ] {
        let error = hinted(&rules("2", Some((3, 3)), true), input).unwrap_err().to_string();
        assert!(error.starts_with(expected), "{error}");
    }
}

#[test]
fn every_row_of_a_spaced_fleet_is_read_as_spaced() {
    let tee = rules("x x x\n. x .", Some((3, 2)), true);
    assert_eq!(tee, rules("xxx\n.x.", Some((3, 2)), true));
    assert_eq!(hinted(&tee, "").unwrap().arrangements.to_u128(), Some(2));
    assert_eq!(rules("x x x\n\nx .\nx x", None, true), rules("x.x.x\n\nx.\nxx", None, true));
}

#[test]
fn plain_values_make_what_text_does() {
    let fleet: Fleet = "tetrominoes".parse().unwrap();
    assert_eq!(Fleet::shaped(fleet.ships()).unwrap().kinds, fleet.kinds);
    assert_eq!(Fleet::straight([3, 27]), Err(Mistake::Ship(1)));
    assert_eq!(Fleet::straight([]), Err(Mistake::ShipCount(0)));
    assert_eq!(Fleet::shaped([[Cell { row: 0, col: 0 }, Cell { row: 1, col: 1 }]]), Err(Mistake::Ship(0)));

    let rules = rules("2,1", None, true);
    let marks = [vec![Mark::Hit, Mark::Unshot], vec![Mark::Miss, Mark::Sunk]];
    assert_eq!(Position::from_marks(&marks, &rules).ok(), Position::read(&Text::new("f", "x.\no#"), &rules).ok());
    assert_eq!(Position::from_marks(&[&marks[0][..], &[]], &rules), Err(Mistake::RaggedRow(1)));
    assert_eq!(Position::from_marks(&marks, &Rules { announced: false, ..rules }), Err(Mistake::SilentSinking));
}
