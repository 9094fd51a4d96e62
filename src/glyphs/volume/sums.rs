//! What is known of a shape so far. Every field adds up over its pieces, and exactly.

use serde::{Deserialize, Serialize};

use super::histogram::Histogram;
use super::slice::Run;
use super::surface::DIRECTIONS;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Sums {
    pub value: i64,
    /// Its first voxel's z, y and x.
    pub first: [u32; 3],
    /// The least x, y and z, and one more than the greatest.
    pub low: [u32; 3],
    pub high: [u32; 3],
    pub volume: u64,
    /// Of twice each voxel's x, and of its y and its z.
    pub coordinates: [u64; 3],
    /// The Euler number: pieces, less tunnels, plus cavities.
    pub euler: i64,
    pub cavities: u64,
    pub measured: Option<Box<Measured>>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Measured {
    /// Of xx, yy, zz, xy, xz and yz.
    pub products: [u128; 6],
    /// For each direction, how many of its voxels' two neighbours along it have its value.
    pub neighbours: [u64; DIRECTIONS.len()],
    pub channels: Vec<Histogram>,
}

impl Sums {
    pub fn new(value: i64) -> Self {
        let (none, zero) = ([u32::MAX; 3], [0; 3]);
        Self {
            value,
            first: none,
            low: none,
            high: zero,
            volume: 0,
            coordinates: [0; 3],
            euler: 0,
            cavities: 0,
            measured: None,
        }
    }

    #[inline(always)]
    pub fn add(&mut self, run: &Run, y: u32, z: u32) {
        let length = u64::from(run.len());
        if self.volume == 0 {
            self.first = [z, y, run.start];
        }
        self.widen([run.start, y, z], [run.end, y + 1, z + 1]);
        self.volume += length;
        for (sum, each) in self.coordinates.iter_mut().zip([run.start + (run.end - 1), y, z]) {
            *sum += length * u64::from(each);
        }
    }

    #[inline(always)]
    fn widen(&mut self, low: [u32; 3], high: [u32; 3]) {
        for axis in 0..3 {
            self.low[axis] = self.low[axis].min(low[axis]);
            self.high[axis] = self.high[axis].max(high[axis]);
        }
    }

    /// Moves it out of its place.
    #[inline]
    pub fn take(&mut self) -> Self {
        Self { measured: self.measured.take(), ..*self }
    }

    pub fn absorb(&mut self, other: Self) {
        self.first = self.first.min(other.first);
        self.widen(other.low, other.high);
        self.volume += other.volume;
        add_each(&mut self.coordinates, other.coordinates);
        self.euler += other.euler;
        self.cavities += other.cavities;
        match (&mut self.measured, other.measured) {
            (Some(own), Some(more)) => own.absorb(*more),
            (own @ None, more) => *own = more,
            (Some(_), None) => {}
        }
    }

    pub fn bytes(&self) -> u64 {
        let measured = self.measured.as_ref().map_or(0, |measured| {
            size_of::<Measured>() + measured.channels.iter().map(Histogram::bytes).sum::<usize>()
        });
        (size_of::<Self>() + measured) as u64
    }
}

impl Measured {
    #[inline]
    pub fn add(&mut self, run: &Run, y: u32, z: u32) {
        let [length, start, y, z] = [run.len(), run.start, y, z].map(u64::from);
        let wide = |a: u64, b: u64| u128::from(a) * u128::from(b);
        // The sums of the offsets from its start, and of their squares.
        let steps = length * (length - 1) / 2;
        let squares =
            if length < 1 << 20 { (steps * (2 * length - 1) / 3).into() } else { wide(steps, 2 * length - 1) / 3 };
        let xs = length * start + steps;
        let xxs = wide(start, xs + steps) + squares;
        add_each(
            &mut self.products,
            [xxs, wide(length, y * y), wide(length, z * z), wide(xs, y), wide(xs, z), wide(length, y * z)],
        );
        self.neighbours[0] += 2 * (length - 1);
    }

    fn absorb(&mut self, other: Self) {
        add_each(&mut self.products, other.products);
        add_each(&mut self.neighbours, other.neighbours);
        self.channels.resize_with(self.channels.len().max(other.channels.len()), Histogram::default);
        self.channels.iter_mut().zip(other.channels).for_each(|(own, more)| own.absorb(more));
    }
}

#[inline(always)]
fn add_each<T: std::ops::AddAssign, const N: usize>(sums: &mut [T; N], more: [T; N]) {
    sums.iter_mut().zip(more).for_each(|(sum, more)| *sum += more);
}

/// Adds up `pieces` by their `sets`, which are numbered in the order of their first pieces.
pub(super) fn merged(mut pieces: Vec<Sums>, sets: &[u32]) -> Vec<Sums> {
    let mut count = 0;
    for (index, &set) in sets.iter().enumerate() {
        if set as usize == count {
            pieces.swap(count, index);
            count += 1;
        } else {
            let piece = pieces[index].take();
            pieces[set as usize].absorb(piece);
        }
    }
    pieces.truncate(count);
    pieces
}
