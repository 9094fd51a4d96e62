//! The habits that depend on earlier games: going back to what worked, and away from our shots.

use std::collections::VecDeque;

use super::habits::Habit;
use crate::ships::Position;
use crate::ships::particle_filter::{Numbering, Weights};
use crate::ships::sea::Placement;

const DODGES: &str = "dodges our earlier shots";
/// Nobody is taken to remember more games than this.
const MOST_GAMES: usize = 20;

/// The latest games, the last one first.
#[derive(Clone, Debug, Default)]
pub(super) struct Past(VecDeque<Game>);

/// One finished game, with a value for each placement.
#[derive(Clone, Debug)]
struct Game {
    /// Whether a ship may have lain just there.
    was_used: Vec<bool>,
    /// The share of its cells that held a ship.
    overlap: Vec<f32>,
    /// How long a ship there would have stayed hidden, squared: 1 if for the whole game, and about 1/3 on average.
    lateness: Vec<f32>,
}

impl Past {
    /// `fleets` are the arrangements that fit the finished game.
    pub fn add(&mut self, game: &Position, fleets: &[Vec<&Placement>]) {
        let sea = &game.sea;
        let mut was_used = vec![false; sea.placements.len()];
        for ship in fleets.iter().flatten() {
            was_used[ship.index] = true;
        }
        // A cell that was never shot would have come up, on average, halfway through those that were left.
        let never = (game.log.len() + sea.area()) as f32 / 2.0;
        let mut times = vec![1.0; sea.area()];
        for (time, &(spot, _)) in game.log.iter().enumerate() {
            times[usize::from(spot)] = time as f32 / never;
        }
        let mut overlap = Vec::new();
        let mut lateness = Vec::new();
        for Placement { cells, .. } in &sea.placements {
            let ship_cells = cells.iter().filter(|&&spot| game.seen[usize::from(spot)].is_ship()).count();
            overlap.push(ship_cells as f32 / cells.len() as f32);
            let found = cells.iter().map(|&spot| times[usize::from(spot)]).fold(1.0, f32::min);
            lateness.push(found * found);
        }
        self.0.push_front(Game { was_used, overlap, lateness });
        self.0.truncate(MOST_GAMES);
    }

    /// Always the same habits in the same order. Before any game they have no effect and no name.
    pub fn habits(&self, numbering: &Numbering) -> Vec<Habit<Weights>> {
        let mean = |games: usize, value: &dyn Fn(&Game, usize) -> f32| {
            let mut means = vec![0.0; numbering.sea.placements.len()];
            for game in self.0.iter().take(games) {
                for (index, mean) in means.iter_mut().enumerate() {
                    *mean += f64::from(value(game, index)) / games.min(self.0.len()) as f64;
                }
            }
            means
        };
        let [last_used, used] = [1, MOST_GAMES].map(|games| mean(games, &|game, at| game.was_used[at].into()));
        let [last_overlap, overlap] = [1, MOST_GAMES].map(|games| mean(games, &|game, at| game.overlap[at]));
        let [last_late, late] = [1, MOST_GAMES].map(|games| mean(games, &|game, at| game.lateness[at]));
        let habit = |name, chance, values: &[f64], weight: fn(f64) -> f64| Habit {
            name: (!self.0.is_empty()).then_some(name),
            chance,
            effect: Weights::new(numbering, |placement| weight(values[placement.index])),
        };
        vec![
            habit("repeats the last fleet", 0.025, &last_used, |used| 1.0 + 20_000.0 * used),
            habit("puts ships where they were before", 0.025, &used, |used| 1.0 + 200.0 * used),
            habit("has favourite cells", 0.02, &overlap, |share| 0.02 + share * share),
            habit("moves ships off their last cells", 0.02, &last_overlap, |share| if share > 0.0 { 0.1 } else { 1.0 }),
            habit(DODGES, 0.02, &last_late, |late| 0.03 + late),
            habit(DODGES, 0.035, &late, |late| 0.05 + late),
            habit(DODGES, 0.025, &late, |late| 0.03 + late * late),
            habit(DODGES, 0.01, &late, |late| 0.002 + late * late),
        ]
    }
}
