//! Which channel, slice and time point each plane of a file is.

use std::collections::BTreeMap;

use crate::glyphs::decode::Position;
use crate::glyphs::decode::page::Calibration;

/// More than any spectral camera has.
const MOST_CHANNELS: u64 = 4096;

/// One stack, whose planes are counted through its axes.
pub(super) struct Series {
    /// Of the channels, slices and time points.
    sizes: [u64; 3],
    strides: [u64; 3],
    pub names: Vec<Option<String>>,
    /// If the file's stacks each have their own.
    pub calibration: Option<Calibration>,
}

impl Series {
    /// `order` has the letters `C`, `Z` and `T`, the fastest first. `None` if the stack makes no sense.
    pub fn new(sizes: [u64; 3], order: &str) -> Option<Self> {
        let mut strides = [0; 3];
        let mut stride = 1u64;
        for letter in order.chars() {
            let axis = "CZT".find(letter).filter(|&axis| strides[axis] == 0)?;
            strides[axis] = stride;
            stride = stride.checked_mul(sizes[axis])?;
        }
        let is_sound = (1..=u32::MAX.into()).contains(&stride) && !strides.contains(&0) && sizes[0] <= MOST_CHANNELS;
        is_sound.then(|| Self { sizes, strides, names: Vec::new(), calibration: None })
    }

    pub fn plane_count(&self) -> u64 {
        self.sizes.iter().product()
    }

    /// The plane of a channel, slice and time point, if there is one.
    pub fn plane_at(&self, place: [u64; 3]) -> Option<u64> {
        (0..3).map(|axis| (place[axis] < self.sizes[axis]).then(|| place[axis] * self.strides[axis])).sum()
    }
}

/// Planes of a series that follow each other in the file.
#[derive(Clone, Copy)]
struct Run {
    series: usize,
    /// In the series.
    first_plane: u64,
    /// In the file.
    first_index: u64,
    count: u64,
}

/// The channels of one slice and time point.
pub(super) struct Group {
    /// Each one's index in the file. Some may be in other files of a set.
    pub indexes: Vec<Option<u64>>,
    pub position: Position,
}

#[derive(Default)]
pub(super) struct Stacks {
    series: Vec<Series>,
    by_index: BTreeMap<u64, Run>,
    by_plane: BTreeMap<(usize, u64), Run>,
}

impl Stacks {
    /// One series, whose planes are all in order from an index on.
    pub fn of(series: Series, first_index: u64) -> Self {
        let mut stacks = Self::default();
        stacks.add(series, &[[0, first_index, u64::MAX]]);
        stacks
    }

    /// Each run is a plane of the series, its index in the file, and how many follow on from there at most.
    pub fn add(&mut self, series: Series, runs: &[[u64; 3]]) {
        for &[first_plane, first_index, count] in runs.iter().filter(|[.., count]| *count > 0) {
            let count = count.min(series.plane_count() - first_plane);
            let run = Run { series: self.series.len(), first_plane, first_index, count };
            self.by_index.insert(first_index, run);
            self.by_plane.insert((run.series, first_plane), run);
        }
        self.series.push(series);
    }

    pub fn series(&self, position: Position) -> &Series {
        &self.series[position.series - 1]
    }

    /// The group of the plane at an index of the file, if it is in one.
    pub fn group(&self, index: u64) -> Option<Group> {
        let (_, run) = self.by_index.range(..=index).next_back().filter(|(first, run)| index - *first < run.count)?;
        let Series { sizes, strides, .. } = self.series[run.series];
        let plane = run.first_plane + (index - run.first_index);
        let [own, slice, time_point] = [0, 1, 2].map(|axis| plane / strides[axis] % sizes[axis]);
        let first = plane - own * strides[0];
        let index_of = |channel| match channel == own {
            true => Some(index),
            false => self.index_of(run.series, first + channel * strides[0]),
        };
        let position = Position {
            series: run.series + 1,
            slice: slice as usize + 1,
            depth: sizes[1] as usize,
            time_point: time_point as usize + 1,
            time_points: sizes[2] as usize,
        };
        Some(Group { indexes: (0..sizes[0]).map(index_of).collect(), position })
    }

    fn index_of(&self, series: usize, plane: u64) -> Option<u64> {
        let (_, run) = self.by_plane.range((series, 0)..=(series, plane)).next_back()?;
        let step = plane - run.first_plane;
        run.first_index.checked_add(step).filter(|_| step < run.count)
    }
}
