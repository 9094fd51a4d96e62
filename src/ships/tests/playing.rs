use std::collections::BTreeMap;

use super::*;
use crate::{Contestant, Foul};

#[test]
fn a_player_with_a_particle_filter_repeats_itself_and_sinks_every_ship() {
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
fn one_cell_ships_that_keep_apart_are_swept_for_from_the_edge() {
    let opening = Position::opening(&rules("3,2,1,1", Some((10, 10)), false)).unwrap();
    let is_on_border = |policy| {
        let shot = hint(&opening, policy, &Budget::default()).unwrap().shot.unwrap();
        opening.sea.is_on_border(shot)
    };
    assert!(is_on_border(Policy::Best) && !is_on_border(Policy::Greedy));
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
        let mut fleets = Placer::new(&opening, 0, &Budget::default()).unwrap().take(1);
        let result = referee_fleets(&opening, &mut fleets, &mut script, |_, game| {
            assert_eq!(game.is_over(), game.shots().len() == 3);
        });
        result.map_or_else(|foul| foul.to_string(), |()| script.1.join(","))
    };
    assert_eq!(play(&["b1", " A1 ", "C1"]), "hit,hit,sunk 3,END");
    assert_eq!(play(&["A1", "A1"]), "the player shot at A1 twice in one game");
    assert_eq!(play(&["A2"]), "the player said `A2`, which is not a cell from A1 to C1");
}

#[test]
fn a_seed_varies_the_play_and_repeats_it() {
    let openings = |seed| {
        let tactics = Tactics { seed, ..Tactics::default() };
        let mut player = Player::with_tactics(&rules("3,2", Some((6, 6)), true), &tactics, Budget::default()).unwrap();
        let mut opening = || {
            player.restart();
            player.shot()
        };
        (0..20).map(|_| opening()).collect::<Vec<_>>()
    };
    assert_eq!(BTreeSet::from_iter(openings(None)).len(), 1);
    assert!(BTreeSet::from_iter(openings(Some(1))).len() >= 4);
    assert!(openings(Some(1)) == openings(Some(1)) && openings(Some(1)) != openings(Some(2)));
}

#[test]
fn a_player_takes_a_shot_that_it_did_not_choose() {
    let mut player = Player::new(&rules("2", Some((4, 1)), true), Policy::Best, Budget::default()).unwrap();
    let cell = |name: &str| name.parse::<Cell>().unwrap();
    // The same report at two cells must not be taken for one remembered position.
    for (shot, next) in [("A1", "B1"), ("D1", "C1")] {
        player.record(cell(shot), Report::Hit).unwrap();
        assert_eq!(player.shot(), Some(cell(next)));
        assert!(player.record(cell(shot), Report::Miss).is_err() && player.record(cell("E1"), Report::Miss).is_err());
        player.restart();
    }
}

#[test]
fn evasive_fleets_keep_the_rules_and_fill_the_corners() {
    for preset in ["classic", "russian", "tetrominoes", "sea-battle-9"] {
        let opening = Position::opening(&Rules::new(preset.parse().unwrap())).unwrap();
        let placer = Placer::new(&opening, 1, &Budget::default()).unwrap().hiding(Hiding::Evasive);
        let fleets: Vec<Arrangement> = placer.take(if preset == "classic" { 400 } else { 10 }).collect();
        assert_eq!(BTreeSet::from_iter(&fleets).len(), fleets.len());
        for fleet in &fleets {
            assert_eq!(Arrangement::new(&fleet.ships, &opening).as_ref(), Ok(fleet));
        }
        // A uniform classic fleet covers 0.32 corners.
        let cells = fleets.iter().flat_map(|fleet| fleet.ships.iter().flatten());
        let corners = cells.filter(|cell| cell.row % 9 == 0 && cell.col % 9 == 0).count();
        assert!(preset != "classic" || corners > 240, "{corners}");
    }
}
