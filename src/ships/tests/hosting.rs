use super::*;
use crate::testing::for_seeds;

/// Random rules, a fleet that keeps them, and every cell in a random order.
fn random_game(rng: &mut impl Rng) -> Option<(Game, Vec<Cell>)> {
    let opening = Position::opening(&random_rules(rng)).unwrap();
    let fleet = Placer::new(&opening, rng.random(), &Budget::default()).ok()?.next()?;
    let (width, height) = opening.size();
    let mut cells: Vec<Cell> = (0..width * height).map(|at| Cell { row: at / width, col: at % width }).collect();
    cells.shuffle(rng);
    Some((Game::new(&opening, fleet), cells))
}

#[test]
fn every_answer_fits_the_hidden_fleet_and_a_slip_changes_nothing() {
    for_seeds(200, |rng| {
        let Some((mut game, cells)) = random_game(rng) else { return };
        let fleet: BTreeSet<Ship> = game.fleet().ships.iter().map(|ship| ship.iter().copied().collect()).collect();
        let last = cells.iter().rposition(|cell| fleet.iter().any(|ship| ship.contains(cell))).unwrap();
        let mut log = String::new();
        for &cell in &cells[..=last] {
            assert!(!game.is_over());
            log += &format!("{cell} {}\n", game.shoot(cell).unwrap());
            let before = game.clone();
            assert!(game.shoot(cell).is_err() && game.shoot(Cell { row: 9, col: 0 }).is_err() && game == before);
        }
        assert_eq!(log, plain_text(game.position().rules(), &fleet, &cells[..=last], Some(&[])));
        assert!(game.is_over() && cells[last + 1..].iter().all(|&cell| game.shoot(cell).is_err()));
        assert!(game.undo() && !game.is_over());
    });
}

#[test]
fn a_reviews_chances_are_those_of_the_hints() {
    for_seeds(60, |rng| {
        let Some((mut game, cells)) = random_game(rng) else { return };
        let mut hints = Vec::new();
        for &cell in &cells {
            let before = hint(game.position(), Policy::Best, &Budget::default()).unwrap();
            hints.extend(game.shoot(cell).ok().map(|_| before));
        }
        let review = review(game.position(), &Tactics::default(), &Budget::default()).unwrap();
        assert_eq!((review.shots.len(), review.hits), (hints.len(), game.position().rules().fleet.cells()));
        for (shot, hint) in review.shots.iter().zip(hints) {
            let chance = |cell: Cell| hint.probabilities[cell.row][cell.col];
            assert_eq!(
                (shot.chance, Some(shot.best), shot.best_chance),
                (chance(shot.cell), hint.shot, chance(shot.best))
            );
            assert_eq!(shot.impossible, shot.chance == 0.0);
        }
        let worst = review.shots.iter().map(Reviewed::cost).fold(0.0, f64::max);
        assert!(review.costliest.first().map_or(worst < 0.01, |number| review.shots[number - 1].cost() == worst));
    });
}

#[test]
fn sixteen_seeds_give_at_least_six_classic_openings() {
    let opening = |seed| {
        let tactics = Tactics { seed: Some(seed), ..Tactics::default() };
        Player::with_tactics(&Rules::default(), &tactics, Budget::default()).unwrap().shot()
    };
    for first in [0, 1, 100] {
        assert!(BTreeSet::from_iter((first..first + 16).map(opening)).len() >= 6);
    }
}
