//! Counts the last two ships in open water without laying either.
//!
//! The places of a kind are a set of bits. The arrangements that use one place are the other ship's open places, less
//! those that clash with it.

use std::sync::OnceLock;

use fearless_simd::Level;

use super::Problem;
use crate::bits::members;
use crate::ships::sea::Placement;
use crate::simd::dispatch;

/// A set is padded to a multiple of this many words.
const VECTOR: usize = 4;

/// The tables of one position, each made when first needed.
pub(super) struct Pairs<'a, 'p> {
    problem: &'p Problem<'a>,
    /// For each kind and each cell, the set of its places through that cell.
    through: Vec<OnceLock<Vec<u64>>>,
    /// For two kinds and each place of the first, the set of the second's places that clash with it.
    clashes: Vec<OnceLock<Vec<u64>>>,
}

impl<'a, 'p> Pairs<'a, 'p> {
    /// Bounds the tables' memory: 32 MiB.
    const MOST_PLACES: usize = 16_384;

    pub fn new(problem: &'p Problem<'a>) -> Self {
        let kinds = problem.free.len();
        Self { problem, through: vec![OnceLock::new(); kinds], clashes: vec![OnceLock::new(); kinds * kinds] }
    }

    pub fn suits(problem: &Problem) -> bool {
        problem.free.iter().map(Vec::len).sum::<usize>() <= Self::MOST_PLACES
    }

    pub fn work(problem: &Problem, kinds: [usize; 2]) -> usize {
        let [one, other] = kinds.map(|kind| problem.free[kind].len());
        60 + one + other + one * other / 256
    }

    /// Returns the ways to lay two more ships beside `laid`, and adds those that use each place to `uses`. The first
    /// ship's kind keeps to its places from `first_place` on.
    pub fn count(&self, laid: &[&Placement], kinds: [usize; 2], first_place: usize, uses: &mut [Vec<u128>]) -> u128 {
        let [one, other] = kinds;
        let open = self.open(one, first_place, laid);
        if one == other {
            return self.count_from(kinds, &open, &open, &mut uses[one]) / 2;
        }
        let other_open = self.open(other, 0, laid);
        self.count_from([other, one], &other_open, &open, &mut uses[other]);
        self.count_from(kinds, &open, &other_open, &mut uses[one])
    }

    fn count_from(&self, kinds: [usize; 2], open: &[u64], other_open: &[u64], uses: &mut [u128]) -> u128 {
        let clashes = self.clashes(kinds);
        let mut total = 0;
        dispatch!(Level::new(), _ => for (word, &places) in open.iter().enumerate() {
            for place in members(places).map(|bit| 64 * word + bit) {
                let clashes = clashes[place * other_open.len()..].as_chunks::<VECTOR>().0;
                let mut partners = 0;
                for (open, clashing) in other_open.as_chunks::<VECTOR>().0.iter().zip(clashes) {
                    for word in 0..VECTOR {
                        partners += u64::from((open[word] & !clashing[word]).count_ones());
                    }
                    // Sets are short, so unrolling this loop would only slow it.
                    std::hint::black_box(());
                }
                uses[place] += u128::from(partners);
                total += partners;
            }
        });
        total.into()
    }

    fn words(&self, kind: usize) -> usize {
        self.problem.free[kind].len().div_ceil(64).next_multiple_of(VECTOR)
    }

    /// The places of a kind from `first` on that keep clear of `laid`.
    fn open(&self, kind: usize, first: usize, laid: &[&Placement]) -> Vec<u64> {
        let mut set = vec![0; self.words(kind)];
        for ship in laid {
            self.add_clashing(&mut set, kind, ship);
        }
        let below = |place: usize, word: usize| !u64::MAX.unbounded_shl(place.saturating_sub(64 * word) as u32);
        for (word, places) in set.iter_mut().enumerate() {
            *places = !*places & below(self.problem.free[kind].len(), word) & !below(first, word);
        }
        set
    }

    fn add_clashing(&self, set: &mut [u64], kind: usize, ship: &Placement) {
        let through = self.through(kind);
        let words = set.len();
        for spot in ship.footprint() {
            for (clashing, places) in
                set.as_chunks_mut::<VECTOR>().0.iter_mut().zip(through[spot * words..].as_chunks::<VECTOR>().0)
            {
                for word in 0..VECTOR {
                    clashing[word] |= places[word];
                }
            }
        }
    }

    fn through(&self, kind: usize) -> &[u64] {
        self.through[kind].get_or_init(|| {
            let words = self.words(kind);
            let mut through = vec![0; self.problem.sea.area() * words];
            for (place, placement) in self.problem.free[kind].iter().enumerate() {
                for &spot in &placement.cells {
                    through[usize::from(spot) * words + place / 64] |= 1 << (place % 64);
                }
            }
            through
        })
    }

    fn clashes(&self, [one, other]: [usize; 2]) -> &[u64] {
        self.clashes[one * self.through.len() + other].get_or_init(|| {
            let words = self.words(other);
            let mut clashes = vec![0; self.problem.free[one].len() * words];
            for (place, placement) in self.problem.free[one].iter().enumerate() {
                self.add_clashing(&mut clashes[place * words..][..words], other, placement);
            }
            clashes
        })
    }
}
