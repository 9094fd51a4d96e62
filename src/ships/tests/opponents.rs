use super::*;
use crate::ships::count::{Problem, walk};
use crate::ships::particle_filter::{Component, Mixture, ParticleFilter, Reach, Spacing, Weights};
use crate::testing::for_seeds;

fn place_weight(ship: &Ship, component: usize) -> f64 {
    1.0 + ship.iter().map(|cell| ((cell.row * 3 + cell.col) * component % 4) as f64).sum::<f64>()
}

fn plain_weight(fleet: &BTreeSet<Ship>, component: usize, spacing: Option<Spacing>) -> f64 {
    let is_near = |a: &Cell, b: &Cell| {
        let (rows, cols) = (a.row.abs_diff(b.row), a.col.abs_diff(b.col));
        match spacing.map(|spacing| spacing.reach) {
            Some(Reach::Side) => rows + cols == 1,
            Some(Reach::Corner) => rows.max(cols) == 1,
            _ => rows.max(cols) <= 2,
        }
    };
    let weight = |ship: &Ship| {
        let mut others = fleet.iter().filter(|&other| other != ship).flatten();
        let is_crowded = others.any(|cell| ship.iter().any(|own| is_near(own, cell)));
        place_weight(ship, component) * spacing.filter(|_| is_crowded).map_or(1.0, |spacing| spacing.factor.into())
    };
    fleet.iter().map(weight).product()
}

#[test]
fn a_mixture_is_weighed_as_bayes_rule_says() {
    let spacings = [None, Some((Reach::Side, 3.0)), Some((Reach::Corner, 0.3)), Some((Reach::Gap, 0.5))]
        .map(|spacing| spacing.map(|(reach, factor)| Spacing { reach, factor }));
    let priors = [0.4, 0.1, 0.3, 0.2];
    let mut gaps = Vec::new();
    for_seeds(60, |rng| {
        let rules =
            rules(["3,2", "2,2,1", "3,2,1", "xx.x\nx..x"].choose(rng).unwrap(), Some((4, 4)), rng.random_bool(0.8));
        let all = plain_arrangements(&rules);
        let cells: Vec<Cell> = (0..16).map(|at| Cell { row: at / 4, col: at % 4 }).collect();
        let count = rng.random_range(0..12);
        let shots: Vec<Cell> = cells.sample(rng, count).copied().collect();
        let log = |fleet| plain_text(&rules, fleet, &shots, Some(&[]));
        let text = log(all.iter().choose(rng).unwrap());

        let mut shares = [0.0; 4];
        let mut chances = vec![0.0; 16];
        for (component, share) in shares.iter_mut().enumerate() {
            let total: f64 = all.iter().map(|fleet| plain_weight(fleet, component, spacings[component])).sum();
            for fleet in all.iter().filter(|fleet| log(fleet) == text) {
                let joint = priors[component] * plain_weight(fleet, component, spacings[component]) / total;
                *share += joint;
                fleet.iter().flatten().for_each(|cell| chances[4 * cell.row + cell.col] += joint);
            }
        }
        let evidence: f64 = shares.iter().sum();
        shares.iter_mut().chain(&mut chances).for_each(|chance| *chance /= evidence);

        let position = Position::read(&Text::new("f", text), &rules).unwrap();
        let mut filter = ParticleFilter::new(&position, 3, &Budget::default());
        let component = |component: usize| {
            let ship = |cells: &[u16]| cells.iter().map(|&spot| position.sea.cell(spot)).collect();
            let weights = Weights::new(&filter.numbering, |placement| place_weight(&ship(&placement.cells), component));
            Component { weights, spacing: spacings[component], normaliser: 0.0 }
        };
        let mut mixture = Mixture { components: (0..4).map(component).collect(), chances: priors.to_vec() };
        filter.estimate_normalisers(&position.cleared(), &mut mixture.components);
        let listed = walk::list(&Problem::new(&position), usize::MAX, &mut crate::budget::Meter::unlimited()).unwrap();
        let weighed = filter.weigh(&listed, &mixture).unwrap();
        let (_, bred) = filter.update(&position, Some(&mixture), None, 1).unwrap();
        for posterior in [weighed, bred] {
            gaps.push(largest_gap(&posterior.chances, &chances).max(largest_gap(&posterior.shares, &shares)));
        }
    });
    let mean = gaps.iter().sum::<f64>() / gaps.len() as f64;
    assert!(mean < 0.025 && gaps.iter().all(|&gap| gap < 0.1), "{mean} of {gaps:?}");
}

fn against_a_person(history: History) -> Tactics {
    Tactics { opponent: Opponent::Person, history, ..Tactics::default() }
}

/// Plays a game against each fleet, and returns them as a history with the number of shots in each.
fn match_against(rules: &Rules, fleets: impl Iterator<Item = Arrangement>) -> (History, Vec<usize>) {
    let mut player = Player::with_tactics(rules, &against_a_person(History::default()), Budget::effort(0.2)).unwrap();
    let mut history = History::default();
    let mut lengths = Vec::new();
    for fleet in fleets {
        let fleet = fleet.ships.into_iter().map(Ship::from_iter).collect();
        let mut shots = Vec::new();
        while let Some(cell) = player.shot() {
            shots.push(cell);
            player.report(plain_report(&fleet, &shots, rules.announced)).unwrap();
        }
        history.add(player.position()).unwrap();
        lengths.push(shots.len());
        player.restart();
    }
    (history, lengths)
}

#[test]
fn a_habit_is_learned_and_named() {
    let rules = Rules::default();
    let opening = Position::opening(&rules).unwrap();
    let apart = Position::opening(&Rules { touching: false, ..Rules::default() }).unwrap();
    let fleets = |position| Placer::new(position, 2, &Budget::default()).unwrap();
    let upright = |fleet: &Arrangement| fleet.ships.iter().all(|ship| ship[0].col == ship[1].col);
    for (fleets, expected) in [
        (fleets(&apart).take(6).collect::<Vec<_>>(), "keeps ships apart"),
        (fleets(&opening).filter(upright).take(4).collect(), "lays ships upright"),
        (fleets(&opening).take(15).collect(), "hides ships at random"),
    ] {
        let (history, _) = match_against(&rules, fleets.into_iter());
        let hint = hint_with(&opening, &against_a_person(history), &Budget::default()).unwrap();
        assert!(hint.styles[0].name == expected && hint.styles[0].chance > 0.5, "{:?}", hint.styles);
        assert_eq!(hint.arrangements.to_u128(), Some(15_046_987_768));
        assert!((hint.probabilities.iter().flatten().sum::<f64>() - 17.0).abs() < 0.01);
    }
}

#[test]
fn a_fleet_that_is_used_again_is_soon_sunk_with_at_most_one_miss() {
    for preset in ["classic", "sea-battle-8", "tetrominoes"] {
        let rules = Rules::new(preset.parse().unwrap());
        let fleet = Placer::new(&Position::opening(&rules).unwrap(), 2, &Budget::default()).unwrap().next().unwrap();
        let (_, shots) = match_against(&rules, std::iter::repeat_n(fleet, 4));
        assert!(shots[3] <= rules.fleet.cells() + 1, "{preset}: {shots:?}");
    }
}

#[test]
fn a_history_reads_as_it_was_written_and_its_faults_have_a_line() {
    let rules = rules("2", Some((3, 1)), true);
    let opening = Position::opening(&rules).unwrap();
    let used = |games: &str| {
        let history = History::read(&Text::new("h", format!("ruleout ships history 1\n{games}")))?;
        assert_eq!(History::read(&Text::new("h", history.to_string())).as_ref(), Ok(&history));
        hint_with(&opening, &against_a_person(history), &Budget::default())
    };
    assert_eq!(used("9x9 apart silent xx/x.: A1 hit\n3x1 touching named 2: A1 hit 2, B1 sunk 2"), used(""));
    assert_ne!(used("3x1 touching announced 2: A1 hit, B1 sunk 2").unwrap(), used("").unwrap());
    for (games, expected) in [
        ("3x1 touching announced 2: A1 hit", "h:2:1: found a game that is not over"),
        ("3x1 touching announced 2: A1 hit, C1 sunk", "h:2:1: found a game that no arrangement"),
        ("3x1 touching announced 2: A1 hit, D1 sunk", "h:2:1: found `D1`, expected a cell from A1 to C1"),
        ("3x1 touching announced 2: A1 hit, B1 su", "h:2:38: found `su`"),
        ("3x1 toching announced 2: A1 hit", "h:2:1: found `3x1 toching announced 2`"),
    ] {
        let error = used(games).unwrap_err().to_string();
        assert!(error.starts_with(expected), "{error}");
    }
    let later = History::read(&Text::new("h", "ruleout ships history 2")).unwrap_err().to_string();
    assert!(later.starts_with("h:1:23: found `2`, expected version 1"), "{later}");
}
