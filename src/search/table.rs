//! A game's outcomes, laid out so that one pass over a set of candidates looks at every probe at once.

use fearless_simd::Level;
use rustc_hash::FxHashMap;

use super::row::{Class, GROUP, Probes, Row};
use super::{Error, Game, MAX_WEIGHT, Outcome};

/// Candidates that no probe tells apart are merged, so any two rows differ.
pub(super) struct Table<C, const G: usize> {
    pub rows: Vec<Row<C, G>>,
    pub hit_by: Vec<Probes<G>>,
    /// Empty when every weight is 1.
    pub weights: Vec<u64>,
    /// For each probe, the outcome of each class.
    outcomes: Vec<Vec<Outcome>>,
    /// See [`Game::hits_identify`].
    pub hits_identify: bool,
    pub level: Level,
}

impl<C: Class, const G: usize> Table<C, G> {
    pub fn new(game: &impl Game) -> Result<Self, Error> {
        let mut table = Self {
            rows: Vec::with_capacity(game.candidates()),
            hit_by: Vec::new(),
            weights: Vec::new(),
            outcomes: vec![vec![Outcome::Miss]; game.probes()],
            hits_identify: game.hits_identify(),
            level: Level::new(),
        };
        let mut classes = vec![FxHashMap::default(); game.probes()];
        // Keyed by a row's hash, to spare a copy of each row. Rows that collide take the following keys.
        let mut seen: FxHashMap<u64, usize> = FxHashMap::default();
        let mut total = 0u64;
        for candidate in 0..game.candidates() {
            let mut row = Row::zeros();
            let mut hit_by = Probes::NONE;
            for (probe, (classes, outcomes)) in classes.iter_mut().zip(&mut table.outcomes).enumerate() {
                if let Outcome::Hit(shown) = game.outcome(candidate, probe) {
                    row.classes[probe / GROUP][probe % GROUP] = *classes.entry(shown).or_insert_with(|| {
                        outcomes.push(Outcome::Hit(shown));
                        C::new(outcomes.len() - 1)
                    });
                    hit_by.insert(probe as u8);
                }
            }
            let weight = game.weight(candidate);
            if weight == 0 {
                return Err(Error::Weightless(candidate));
            }
            total = total.checked_add(weight).filter(|&total| total <= MAX_WEIGHT).ok_or(Error::TooLarge)?;

            let mut key = std::hash::BuildHasher::hash_one(seen.hasher(), row);
            while seen.get(&key).is_some_and(|&other| table.rows[other] != row) {
                key = key.wrapping_add(1);
            }
            let index = *seen.entry(key).or_insert(table.rows.len());
            if index == table.rows.len() {
                table.rows.push(row);
                table.hit_by.push(hit_by);
                table.weights.push(0);
            }
            table.weights[index] += weight;
        }
        if total == table.rows.len() as u64 {
            table.weights = Vec::new();
        }
        Ok(table)
    }

    pub fn everything(&self) -> Vec<u32> {
        (0..self.rows.len() as u32).collect()
    }

    pub fn most_classes(&self) -> usize {
        self.outcomes.iter().map(Vec::len).max().unwrap_or(0)
    }

    pub fn outcome(&self, candidate: u32, probe: u8) -> Outcome {
        self.outcomes[usize::from(probe)][self.rows[candidate as usize].class(probe)]
    }

    #[inline(always)]
    pub fn weight(&self, set: &[u32]) -> u64 {
        if self.weights.is_empty() {
            return set.len() as u64;
        }
        set.iter().map(|&candidate| self.weights[candidate as usize]).sum()
    }
}
