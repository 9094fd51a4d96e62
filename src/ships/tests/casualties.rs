//! What the page says of sunk ships, beside every arrangement that fits.

use super::*;
use crate::ships::casualties::Fate;
use crate::testing::for_seeds;

#[test]
fn wreckage_and_doubts_are_those_of_the_arrangements_that_fit() {
    for_seeds(250, |rng| {
        let rules = Rules { announced: true, ..random_rules(rng) };
        let all = plain_arrangements(&rules);
        let Some(secret) = all.iter().choose(rng) else { return };
        let (width, height) = rules.size.unwrap();
        let mut shots: Vec<Cell> = (0..width * height).map(|at| Cell { row: at / width, col: at % width }).collect();
        shots.shuffle(rng);
        shots.truncate(rng.random_range(1..=shots.len()));
        let told = |fleet| plain_text(&rules, fleet, &shots, Some(&shots));
        let log = told(secret);
        let fitting: Vec<_> = all.iter().filter(|fleet| told(fleet) == log).collect();

        let (mut wreckage, mut doubts) = (BTreeSet::new(), BTreeSet::new());
        for (&cell, _) in shots.iter().zip(log.lines()).filter(|(_, line)| line.ends_with("sunk")) {
            let ships: Vec<&Ship> =
                fitting.iter().flat_map(|fleet| fleet.iter().find(|ship| ship.contains(&cell))).collect();
            wreckage.extend(ships[0].iter().filter(|part| ships.iter().all(|ship| ship.contains(part))));
            let lengths = BTreeSet::from_iter(ships.iter().map(|ship| ship.len()));
            if lengths.len() > 1 {
                doubts.insert((cell, Vec::from_iter(lengths)));
            }
        }
        if secret.iter().flatten().all(|cell| shots.contains(cell)) {
            (wreckage, doubts) = (secret.iter().flatten().copied().collect(), BTreeSet::new());
        }
        let found = Casualties::of(&Position::read(&Text::new("f", &log[..]), &rules).unwrap(), &Budget::default());
        assert_eq!(found.wreckage, Vec::from_iter(wreckage), "{log}");
        assert_eq!(
            BTreeSet::from_iter(found.doubts.into_iter().map(|doubt| (doubt.cell, doubt.lengths))),
            doubts,
            "{log}"
        );

        for length in 1..=4 {
            let fates = || {
                rules.fleet.ships().zip(&found.fates).filter(|(ship, _)| ship.len() == length).map(|(_, &fate)| fate)
            };
            let possible = fates().filter(|&fate| fate == Fate::Sunk).count()
                ..=fates().filter(|&fate| fate != Fate::Afloat).count();
            for fleet in &fitting {
                let sunk =
                    fleet.iter().filter(|ship| ship.len() == length && ship.iter().all(|cell| shots.contains(cell)));
                assert!(possible.contains(&sunk.count()), "{log}");
            }
        }
    });
}
