//! Which probes split a set, and how much each of them hits.

use fearless_simd::{Simd, prelude::*, u16x32};

use super::row::{Class, GROUP, Probes, Row};
use super::table::Table;
use crate::simd::dispatch;

/// In a set smaller than this, a count of hits and a probe of one group fit 16 bits together.
const FEW_CANDIDATES: usize = (1 << 16) / GROUP;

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
    #[inline(always)]
    pub fn len(&self) -> usize {
        self.keys.len()
    }

    /// A probe, with the weight that it hits.
    #[inline(always)]
    pub fn get(&self, rank: usize) -> (u8, u64) {
        let key = self.keys[rank];
        (!(key as u8), key >> 8)
    }

    /// The most weight below `limit` that a probe other than the likeliest hits.
    #[inline(always)]
    pub fn later_hit_below(&self, limit: u64) -> u64 {
        self.keys[1..].iter().map(|key| key >> 8).find(|&hit| hit < limit).unwrap_or(0)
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

#[inline(always)]
fn key(probe: usize, weight: u64) -> u64 {
    weight << 8 | u64::from(!(probe as u8))
}

impl<C: Class, const G: usize> Table<C, G> {
    #[inline(always)]
    pub fn survey(&self, set: &[u32]) -> Survey<C, G> {
        dispatch!(self.level, simd => {
            let first = self.rows[set[0] as usize].classes;
            let mut hits = [[C::default(); GROUP]; G];
            let mut differs = Row::<C, G>::zeros();
            for &candidate in set {
                let row = &self.rows[candidate as usize].classes;
                for group in 0..G {
                    for lane in 0..GROUP {
                        hits[group][lane] += C::from(row[group][lane] != C::default());
                        differs.classes[group][lane] |= row[group][lane] ^ first[group][lane];
                    }
                }
            }
            Survey { live: differs.differing(simd, &Row::zeros()), hits }
        })
    }

    #[inline(always)]
    pub fn rank(&self, set: &[u32], survey: &Survey<C, G>, ranking: &mut Ranking) {
        ranking.total = self.weight(set);
        ranking.heaviest = 1;
        if const { G == 1 } && self.weights.is_empty() && set.len() < FEW_CANDIDATES {
            let hits = survey.hits[0].map(|hits| hits.into() as u16);
            return dispatch!(self.level, simd => rank_few(simd, &hits, survey.live.groups[0], &mut ranking.keys));
        }
        ranking.keys.clear();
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
}

/// Sorts without a branch: a probe's rank is the number of probes that beat it. A live probe hits something, so
/// the others come last.
#[inline(always)]
fn rank_few<S: Simd>(simd: S, hits: &[u16; GROUP], live: u32, keys: &mut Vec<u64>) {
    let merits: [u16; GROUP] = std::array::from_fn(|probe| {
        (if live >> probe & 1 == 0 { 0 } else { hits[probe] * GROUP as u16 }) + (GROUP - 1 - probe) as u16
    });
    let all = u16x32::from_slice(simd, &merits);
    let mut ranks = u16x32::splat(simd, 0);
    for merit in merits {
        ranks += all.simd_lt(merit).select(u16x32::splat(simd, 1), u16x32::splat(simd, 0));
    }
    keys.resize(GROUP, 0);
    let sorted = &mut keys[..GROUP];
    for (probe, rank) in <[u16; GROUP]>::from(ranks).into_iter().enumerate() {
        sorted[usize::from(rank) % GROUP] = key(probe, hits[probe].into());
    }
    keys.truncate(live.count_ones() as usize);
}
