//! The ways to lay straight ships along one stretch of open water, as polynomials. A board keeps them between counts.

use std::array::from_fn;
use std::ops::{Add, Mul, Sub};
use std::sync::{Arc, Mutex, PoisonError};

use rustc_hash::FxHashMap;

/// One coefficient for each subset of the lying ships. They are whole numbers, held as floats because those multiply
/// in vectors. With five ships on 26×26 cells or six on 16×16, none passes 2^53, so nothing is rounded.
pub(super) type Poly<const N: usize> = [f64; N];

/// A coefficient, or a vector of them.
pub(super) trait Term: Copy + Add<Output = Self> + Sub<Output = Self> + Mul<Output = Self> {}
impl<T: Copy + Add<Output = T> + Sub<Output = T> + Mul<Output = T>> Term for T {}

#[inline(always)]
pub(super) fn add<T: Term, const N: usize>(mut a: [T; N], b: [T; N]) -> [T; N] {
    for set in 0..N {
        a[set] = a[set] + b[set];
    }
    a
}

#[inline(always)]
pub(super) fn sub<T: Term, const N: usize>(mut a: [T; N], b: [T; N]) -> [T; N] {
    for set in 0..N {
        a[set] = a[set] - b[set];
    }
    a
}

/// Adds to `sum` the ways to split `set` into a part with its lowest member and a rest that is not empty.
#[inline(always)]
fn with_splits<T: Term, const N: usize>(mut sum: T, set: usize, log: &[T; N], poly: &[T; N]) -> T {
    let others = set & (set - 1);
    let mut rest = others;
    while rest != 0 {
        sum = sum + log[(set ^ rest) % N] * poly[rest % N];
        // The next smaller subset: the borrow runs through the bits that are not in `others`.
        rest = (rest - 1) & others;
    }
    sum
}

/// `scale` times the exponential.
#[inline(always)]
pub(super) fn exp<T: Term, const N: usize>(log: [T; N], scale: T) -> [T; N] {
    let mut poly = log;
    poly[0] = scale;
    // The small subsets are spelled out, so that their loops fold away.
    macro_rules! subsets {
        ($($set:literal)*) => { $(if $set < N { poly[$set % N] = with_splits(log[$set % N] * scale, $set, &log, &poly); })* }
    }
    subsets!(1 2 3 4 5 6 7 8 9 10 11 12 13 14 15);
    for set in 16..N {
        poly[set] = with_splits(log[set] * scale, set, &log, &poly);
    }
    poly
}

/// The polynomials of stretches of each length, for each list of lying ships met so far.
#[derive(Debug, Default)]
pub(super) struct LineTables(Mutex<FxHashMap<Vec<usize>, Arc<Table>>>);

#[derive(Debug)]
pub(super) struct Table {
    pub logs: Vec<f64>,
    /// By length and offset: the share of a stretch's polynomial that covers that cell, with its subsets complemented.
    pub covers: Vec<f64>,
}

impl Table {
    fn new<const N: usize>(lying: &[usize], longest: usize) -> Self {
        let log = |length: usize| {
            let ways: Poly<N> = from_fn(|set| {
                let cells =
                    lying.iter().enumerate().filter(|(ship, _)| set >> ship & 1 != 0).map(|(_, cells)| cells).sum();
                let orders = |spare| (1..=set.count_ones()).map(|ship| spare as f64 + f64::from(ship)).product();
                length.checked_sub(cells).map_or(0.0, orders)
            });
            let mut log = [0.0; N];
            for set in 1..N {
                log[set] = ways[set] - with_splits(0.0, set, &log, &ways);
            }
            log
        };
        let logs: Vec<Poly<N>> = (0..=longest).map(log).collect();
        let cover = |(length, offset): (usize, usize)| -> Poly<N> {
            let avoiding = exp(sub(add(logs[offset], logs[length - 1 - offset]), logs[length]), 1.0);
            from_fn(|set| f64::from(set == N - 1) - avoiding[N - 1 - set])
        };
        let cells = (1..=longest).flat_map(|length| (0..length).map(move |offset| (length, offset)));
        Self { covers: cells.flat_map(cover).collect(), logs: logs.into_flattened() }
    }
}

impl LineTables {
    pub fn get<const N: usize>(&self, lying: &[usize], longest: usize) -> Arc<Table> {
        debug_assert_eq!(N, 1 << lying.len());
        let mut tables = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        Arc::clone(tables.entry(lying.to_vec()).or_insert_with(|| Arc::new(Table::new::<N>(lying, longest))))
    }
}
