//! A game's outcomes, laid out so that one pass over a set of candidates looks at every probe at once.

use std::hash::Hash;
use std::ops::{AddAssign, BitOrAssign, BitXor};

use rustc_hash::FxHashMap;

use super::{Error, Game, MAX_WEIGHT, Outcome};

/// Probes come in groups of this many, so that a group's outcomes fill whole vectors.
pub(super) const GROUP: usize = 32;

/// Numbers an outcome among those of its probe, with 0 for the miss. Also counts candidates.
pub(super) trait Class:
    Copy + Default + Eq + Hash + Send + Sync + From<bool> + Into<u32> + AddAssign + BitOrAssign + BitXor<Output = Self>
{
    fn new(number: usize) -> Self;
}

impl Class for u16 {
    fn new(number: usize) -> Self {
        number as Self
    }
}

impl Class for u32 {
    fn new(number: usize) -> Self {
        number as Self
    }
}

/// A set of probes. Probe `p` is bit `p % 32` of group `p / 32`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Probes<const G: usize> {
    pub groups: [u32; G],
}

impl<const G: usize> Probes<G> {
    pub const NONE: Self = Self { groups: [0; G] };

    #[inline(always)]
    pub fn insert(&mut self, probe: u8) {
        debug_assert!(usize::from(probe) < G * GROUP);
        self.groups[usize::from(probe) / GROUP % G] |= 1 << (usize::from(probe) % GROUP);
    }

    #[inline(always)]
    pub fn and(self, other: Self) -> Self {
        Self { groups: std::array::from_fn(|group| self.groups[group] & other.groups[group]) }
    }

    #[inline(always)]
    pub fn for_each(self, mut visit: impl FnMut(usize)) {
        for (group, mut bits) in self.groups.into_iter().enumerate() {
            while bits != 0 {
                visit(group * GROUP + bits.trailing_zeros() as usize % GROUP);
                bits &= bits - 1;
            }
        }
    }
}

/// One candidate's outcome for every probe.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[repr(align(64))]
struct Row<C, const G: usize> {
    classes: [[C; GROUP]; G],
}

/// What one pass over a set of candidates shows.
pub(super) struct Survey<C, const G: usize> {
    /// The probes that split the set.
    pub live: Probes<G>,
    hits: [[C; GROUP]; G],
}

/// A set's live probes, likeliest hit first and then by number.
#[derive(Default)]
pub(super) struct Ranking {
    /// `weight hit << 8 | !probe`, so that one descending sort gives both orders.
    keys: Vec<u64>,
    pub total: u64,
    heaviest: u64,
}

impl Ranking {
    /// Each probe, with the weight that it hits.
    #[inline(always)]
    pub fn iter(&self) -> impl Iterator<Item = (u8, u64)> {
        self.keys.iter().map(|key| (!(*key as u8), key >> 8))
    }

    pub fn likeliest(&self) -> u8 {
        !(self.keys[0] as u8)
    }

    /// The most weight that can be won before `misses` misses: it is hit by one of the probes on the path where
    /// all miss, or it is the one candidate left at that path's end.
    #[inline(always)]
    pub fn reach(&self, misses: u8) -> u64 {
        let Some(last) = usize::from(misses).checked_sub(1) else { return 0 };
        let before: u64 = self.keys.iter().take(last).map(|key| key >> 8).sum();
        before + self.keys.get(last).map_or(0, |key| key >> 8).max(self.heaviest)
    }
}

/// A set split by one probe. Every part is ascending.
#[derive(Default)]
pub(super) struct Split {
    missed: Vec<u32>,
    missed_count: usize,
    hit: Vec<u32>,
    hit_count: usize,
    grouped: Vec<u32>,
    /// Each hit class, and where it ends in `grouped`.
    classes: Vec<(u32, u32)>,
}

impl Split {
    #[inline(always)]
    pub fn missed(&self) -> &[u32] {
        &self.missed[..self.missed_count]
    }

    #[inline(always)]
    pub fn hit(&self) -> &[u32] {
        &self.hit[..self.hit_count]
    }

    /// The candidates that were hit, by outcome. Needs [`Table::group`].
    #[inline(always)]
    pub fn hit_parts(&self) -> impl Iterator<Item = &[u32]> {
        let mut start = 0;
        self.classes
            .iter()
            .map(move |&(_, end)| &self.grouped[std::mem::replace(&mut start, end as usize)..end as usize])
    }

    /// Every part that is not empty, with the lives left in it.
    pub fn parts(&self, lives: u8) -> impl Iterator<Item = (&[u32], u8)> {
        let missed = (self.missed_count > 0).then(|| (self.missed(), lives - 1));
        self.hit_parts().map(move |part| (part, lives)).chain(missed)
    }
}

/// Candidates that no probe tells apart are merged, so any two rows differ.
pub(super) struct Table<C, const G: usize> {
    rows: Vec<Row<C, G>>,
    hit_by: Vec<Probes<G>>,
    /// Empty when every weight is 1.
    weights: Vec<u64>,
    /// For each probe, the outcome of each class.
    outcomes: Vec<Vec<Outcome>>,
    /// See [`Game::hits_identify`].
    pub hits_identify: bool,
}

impl<C: Class, const G: usize> Table<C, G> {
    pub fn new(game: &impl Game) -> Result<Self, Error> {
        let mut table = Self {
            rows: Vec::with_capacity(game.candidates()),
            hit_by: Vec::new(),
            weights: Vec::new(),
            outcomes: vec![vec![Outcome::Miss]; game.probes()],
            hits_identify: game.hits_identify(),
        };
        let mut classes = vec![FxHashMap::default(); game.probes()];
        // Keyed by a row's hash, to spare a copy of each row. Rows that collide take the following keys.
        let mut seen: FxHashMap<u64, usize> = FxHashMap::default();
        let mut total = 0u64;
        for candidate in 0..game.candidates() {
            let mut row = Row { classes: [[C::default(); GROUP]; G] };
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

    #[inline(always)]
    fn class(&self, candidate: u32, probe: u8) -> u32 {
        self.rows[candidate as usize].classes[usize::from(probe) / GROUP % G][usize::from(probe) % GROUP].into()
    }

    pub fn outcome(&self, candidate: u32, probe: u8) -> Outcome {
        self.outcomes[usize::from(probe)][self.class(candidate, probe) as usize]
    }

    #[inline(always)]
    pub fn weight(&self, set: &[u32]) -> u64 {
        if self.weights.is_empty() {
            return set.len() as u64;
        }
        set.iter().map(|&candidate| self.weights[candidate as usize]).sum()
    }

    #[inline(always)]
    pub fn survey(&self, set: &[u32]) -> Survey<C, G> {
        let first = self.rows[set[0] as usize].classes;
        let mut hits = [[C::default(); GROUP]; G];
        let mut differs = hits;
        for &candidate in set {
            let row = &self.rows[candidate as usize].classes;
            for group in 0..G {
                for lane in 0..GROUP {
                    hits[group][lane] += C::from(row[group][lane] != C::default());
                    differs[group][lane] |= row[group][lane] ^ first[group][lane];
                }
            }
        }
        let bits =
            |lanes: [C; GROUP]| (0..GROUP).fold(0, |bits, lane| bits | u32::from(lanes[lane] != C::default()) << lane);
        Survey { live: Probes { groups: differs.map(bits) }, hits }
    }

    #[inline(always)]
    pub fn rank(&self, set: &[u32], survey: &Survey<C, G>, ranking: &mut Ranking) {
        let key = |probe: usize, weight: u64| weight << 8 | u64::from(!(probe as u8));
        ranking.keys.clear();
        ranking.total = self.weight(set);
        ranking.heaviest = 1;
        if self.weights.is_empty() {
            let hits = survey.hits.as_flattened();
            survey.live.for_each(|probe| ranking.keys.push(key(probe, u64::from(hits[probe].into()))));
        } else {
            let mut weights = [[0; GROUP]; G];
            let weights = weights.as_flattened_mut();
            for &candidate in set {
                let weight = self.weights[candidate as usize];
                self.hit_by[candidate as usize].and(survey.live).for_each(|probe| weights[probe] += weight);
                ranking.heaviest = ranking.heaviest.max(weight);
            }
            survey.live.for_each(|probe| ranking.keys.push(key(probe, weights[probe])));
        }
        ranking.keys.sort_unstable_by(|a, b| b.cmp(a));
    }

    /// Separates the candidates that `probe` hits from those that it misses.
    #[inline(always)]
    pub fn separate(&self, set: &[u32], probe: u8, split: &mut Split) {
        if split.hit.len() < set.len() {
            for part in [&mut split.hit, &mut split.missed, &mut split.grouped] {
                part.resize(set.len(), 0);
            }
        }
        let hit = &mut split.hit[..];
        let missed = &mut split.missed[..];
        let mut hits = 0;
        for (index, &candidate) in set.iter().enumerate() {
            // Writing to both spares a branch. The wrong one is written over next time.
            hit[hits] = candidate;
            missed[index - hits] = candidate;
            hits += usize::from(self.class(candidate, probe) != 0);
        }
        split.hit_count = hits;
        split.missed_count = set.len() - hits;
    }

    /// The probes that hit every one of these candidates.
    #[inline(always)]
    pub fn sure_hits(&self, set: &[u32]) -> Probes<G> {
        set.iter().fold(Probes { groups: [!0; G] }, |sure, &candidate| sure.and(self.hit_by[candidate as usize]))
    }

    /// Groups the separated hits by outcome, with a counting sort. `tally` is all zeros before and after.
    #[inline(always)]
    pub fn group(&self, probe: u8, split: &mut Split, tally: &mut [u32]) {
        let hit = &split.hit[..split.hit_count];
        split.classes.clear();
        for &candidate in hit {
            let class = self.class(candidate, probe);
            if tally[class as usize] == 0 {
                split.classes.push((class, 0));
            }
            tally[class as usize] += 1;
        }
        let mut start = 0;
        for (class, end) in &mut split.classes {
            *end = start + std::mem::replace(&mut tally[*class as usize], start);
            start = *end;
        }
        for &candidate in hit {
            let next = &mut tally[self.class(candidate, probe) as usize];
            split.grouped[*next as usize] = candidate;
            *next += 1;
        }
        for &(class, _) in &split.classes {
            tally[class as usize] = 0;
        }
    }
}
