use super::*;
use crate::budget::Meter;
use crate::ships::count::{Heat, Problem, estimate, profile, walk};
use crate::ships::particle_filter::ParticleFilter;
use crate::testing::{for_seeds, with_threads};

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

        // One set of particles is laid from nothing, and one is carried over from a shot before.
        let mut filter = ParticleFilter::new(&position, 2, &Budget::default());
        let mut before = position.clone();
        before.pop();
        for earlier in [None, filter.update(&before, None, None, 1).map(|bred| bred.0)] {
            let (_, posterior) = filter.update(&position, None, earlier.as_ref(), 2).unwrap();
            let gap = largest_gap(&posterior.chances, &expected.chances());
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
fn presets_bring_their_own_size_and_rules() {
    for (preset, expected) in
        [("sploosh-kaboom", 604_584), ("sea-battle-8", 382_820_608), ("sea-battle-9", 213_723_152)]
    {
        assert_eq!(hinted(&Rules::new(preset.parse().unwrap()), "").unwrap().arrangements.to_u128(), Some(expected));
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
fn a_symmetric_position_has_the_counts_of_the_plain_walk() {
    for_seeds(150, |rng| {
        let fleet = ["4,3,2", "3,2,2,1", "2,2,1", "3,3,2", "xx.\n.xx\n\nxxx\n.x.\n\nxx"].choose(rng).unwrap();
        let (width, height) = *[(5, 5), (6, 6), (4, 6), (5, 6)].choose(rng).unwrap();
        let mirrors: Vec<bool> = (0..4).map(|_| rng.random_bool(0.5)).collect();
        let mut marks = vec![vec!['.'; width]; height];
        for _ in 0..rng.random_range(0..3) {
            let mark = *['o', 'o', 'x'].choose(rng).unwrap();
            let mut cells = vec![(rng.random_range(0..height), rng.random_range(0..width))];
            while let Some((row, col)) = cells.pop() {
                if std::mem::replace(&mut marks[row][col], mark) != mark {
                    let (other_row, other_col) = (height - 1 - row, width - 1 - col);
                    let diagonal = if width == height { (col, row) } else { (row, col) };
                    let images = [(other_row, col), (row, other_col), (other_row, other_col), diagonal];
                    cells.extend(images.into_iter().zip(&mirrors).filter(|(_, is_on)| **is_on).map(|(cell, _)| cell));
                }
            }
        }
        let text: String = marks.iter().flat_map(|row| row.iter().chain(&['\n'])).collect();
        let position = Position::read(&Text::new("f", &text[..]), &rules(fleet, None, rng.random())).unwrap();
        let (problem, meter) = (Problem::new(&position), &mut Meter::unlimited());
        assert_eq!(profile::heat(&problem, meter), walk::heat(&problem, meter), "{fleet}\n{text}");
    });
}

#[test]
fn a_graph_that_threads_share_has_the_same_counts_and_work() {
    let position = Position::read(&Text::new("f", "B5 miss"), &rules("classic", Some((9, 9)), false)).unwrap();
    let count = || {
        let mut meter = Meter::unlimited();
        (profile::heat(&Problem::new(&position), &mut meter).unwrap(), meter.spent())
    };
    let alone = with_threads(1, count);
    assert_eq!([with_threads(2, count), with_threads(5, count)], [alone.clone(), alone]);
}

#[test]
fn the_formula_rounds_nothing_on_its_largest_boards() {
    // 256 choose 6, and 676 choose 5.
    for (fleet, side, expected) in [("1,1,1,1,1,1", 16, 368_532_802_176), ("1,1,1,1,1", 26, 1_159_080_118_560)] {
        let position = Position::opening(&rules(fleet, Some((side, side)), true)).unwrap();
        let heat = walk::heat(&Problem::new(&position), &mut Meter::unlimited()).unwrap();
        let through_a_cell = expected * fleet.split(',').count() as u128 / (side * side) as u128;
        assert_eq!(heat, Heat::exact(expected, vec![through_a_cell; side * side]));
    }
}

#[test]
fn an_estimate_stops_at_half_a_point_unless_effort_buys_more() {
    let position = Position::opening(&Rules::new("tetrominoes".parse().unwrap())).unwrap();
    let error = |effort| estimate::heat(&Problem::new(&position), &Budget::effort(effort)).unwrap().error.unwrap().1;
    assert!((0.003..=0.005).contains(&error(1.0)), "{}", error(1.0));
    assert!(error(4.0) <= 0.0025);
}
