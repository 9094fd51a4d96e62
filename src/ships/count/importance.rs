//! Sequential importance sampling of whole fleets, with the weights of Rosenbluth and Rosenbluth (1955).
//!
//! A sample lays the ships one at a time, first over the hits, and weighs as much as the product of the choices that
//! it had. The board is a vector with a word for each row and a bit for each column, from bit 1, so all the places of
//! a ship are tested in a few instructions.

use fearless_simd::Level;
use rand::prelude::*;
use rand_chacha::ChaCha8Rng;

use super::Problem;
use crate::ships::sea::{Placement, Sea};
use crate::simd::{dispatch, from_fn};

/// A board's rows, and blank ones below for shifted reads to run into.
type Rows = [u32; 64];
/// The row of an [`Orientation`]'s drawings in which the ship's top row lies.
const TOP: usize = 32;

/// A kind of ship, turned one way.
struct Orientation {
    kind: usize,
    /// As (row, column) from its corner.
    cells: Vec<(usize, u32)>,
    /// Where that corner may be in open water.
    corners: Rows,
    /// Drawn against the left edge: its cells, and those that it keeps other ships off.
    body: Rows,
    footprint: Rows,
}

/// A placement, as an orientation and its corner.
#[derive(Clone, Copy)]
struct Pose {
    orientation: u16,
    top: u8,
    left: u8,
    /// Its index in [`ImportanceSampler::placements`].
    index: u32,
}

/// The sums over some samples.
pub(super) struct Sums {
    pub weight: f64,
    pub squared_weight: f64,
    pub cells: Vec<f64>,
}

pub(super) struct ImportanceSampler<'a> {
    sea: &'a Sea,
    orientations: Vec<Orientation>,
    placements: Vec<&'a Placement>,
    /// For each kind: its orientations, and its poses in open water.
    free: Vec<(Vec<usize>, Vec<Pose>)>,
    /// For each hit: its row, its bit, and the poses through it.
    required: Vec<(usize, u32, Vec<Pose>)>,
}

impl<'a> ImportanceSampler<'a> {
    pub fn new(problem: &Problem<'a>) -> Self {
        let sea = problem.sea;
        let free = vec![Default::default(); problem.free.len()];
        let mut sampler = Self { sea, orientations: Vec::new(), placements: Vec::new(), free, required: Vec::new() };
        for placement in problem.free.iter().flatten() {
            let pose = sampler.pose(placement);
            sampler.orientations[usize::from(pose.orientation)].corners[usize::from(pose.top)] |= 2 << pose.left;
            sampler.free[placement.kind].1.push(pose);
        }
        for (spot, through) in &problem.required {
            let cell = sea.cell(*spot);
            let poses = through.iter().map(|placement| sampler.pose(placement)).collect();
            sampler.required.push((cell.row, 2 << cell.col, poses));
        }
        sampler
    }

    fn pose(&mut self, placement: &'a Placement) -> Pose {
        let cells = || placement.cells.iter().map(|&spot| self.sea.cell(spot));
        let top = cells().map(|cell| cell.row).min().unwrap_or(0);
        let left = cells().map(|cell| cell.col).min().unwrap_or(0);
        let shape = || cells().map(|cell| (cell.row - top, (cell.col - left) as u32));
        let orientations = &mut self.free[placement.kind].0;
        let known = orientations
            .iter()
            .copied()
            .find(|&orientation| shape().eq(self.orientations[orientation].cells.iter().copied()));
        let orientation = known.unwrap_or_else(|| {
            orientations.push(self.orientations.len());
            self.orientations.push(Orientation::new(placement.kind, shape().collect(), self.sea.rules.touching));
            self.orientations.len() - 1
        });
        self.placements.push(placement);
        Pose {
            orientation: orientation as u16,
            top: top as u8,
            left: left as u8,
            index: self.placements.len() as u32 - 1,
        }
    }

    /// About how much work one sample is.
    pub fn work(&self) -> u64 {
        let ship_work = |kind: usize| 12 + self.free[kind].0.len() * self.sea.size(kind) * self.sea.height.div_ceil(16);
        let in_open_water = (0..).zip(self.sea.copies()).map(|(kind, copies)| usize::from(copies) * ship_work(kind));
        let on_hits = self.required.iter().map(|(_, _, through)| through.len() / 4);
        in_open_water.chain(on_hits).sum::<usize>() as u64
    }

    pub fn sample(&self, samples: u64, rng: &mut ChaCha8Rng) -> Sums {
        let mut sums = Sums { weight: 0.0, squared_weight: 0.0, cells: vec![0.0; self.sea.area()] };
        let mut uses = vec![0.0; self.placements.len()];
        let copies = self.sea.copies();
        let mut fleet = Fleet { blocked: [0; 64], left: copies.clone(), laid: Vec::new(), fitting: Vec::new() };
        dispatch!(Level::new(), _ => for _ in 0..samples {
            fleet.left.copy_from_slice(&copies);
            let weight =
                if self.sea.height <= 16 { self.lay::<16>(&mut fleet, rng) } else { self.lay::<32>(&mut fleet, rng) };
            sums.weight += weight;
            sums.squared_weight += weight * weight;
            for index in fleet.laid.drain(..) {
                uses[index as usize] += weight;
            }
        });
        for (placement, uses) in self.placements.iter().zip(uses) {
            for &spot in &placement.cells {
                sums.cells[usize::from(spot)] += uses;
            }
        }
        sums
    }

    /// Lays one fleet on a board of at most `R` rows, and returns its weight: 0 at a dead end.
    #[inline(always)]
    fn lay<const R: usize>(&self, fleet: &mut Fleet, rng: &mut ChaCha8Rng) -> f64 {
        fleet.blocked[..R].fill(0);
        let mut weight = 1.0;
        for (row, bit, through) in &self.required {
            if fleet.blocked[*row] & bit != 0 {
                continue;
            }
            fleet.fitting.resize(through.len(), 0);
            let mut choices = 0;
            for (index, &pose) in through.iter().enumerate() {
                let orientation = &self.orientations[usize::from(pose.orientation)];
                fleet.fitting[choices] = index;
                choices += usize::from((fleet.left[orientation.kind] > 0) & fleet.has_room::<R>(orientation, pose));
            }
            if choices == 0 {
                return 0.0;
            }
            weight *= choices as f64;
            let pose = through[fleet.fitting[rng.random_range(0..choices as u32) as usize]];
            fleet.put::<R>(&self.orientations[usize::from(pose.orientation)], pose);
        }
        for (kind, (orientations, poses)) in self.free.iter().enumerate() {
            while fleet.left[kind] > 0 {
                let mut choices = 0;
                for &orientation in orientations {
                    choices += fleet.places_of::<R>(&self.orientations[orientation]);
                }
                if choices == 0 {
                    return 0.0;
                }
                // Dividing by the ships left counts each set of equal ships once, whatever their order.
                weight *= f64::from(choices) / f64::from(fleet.left[kind]);
                loop {
                    let pose = poses[rng.random_range(0..poses.len() as u32) as usize];
                    let orientation = &self.orientations[usize::from(pose.orientation)];
                    if fleet.has_room::<R>(orientation, pose) {
                        break fleet.put::<R>(orientation, pose);
                    }
                }
            }
        }
        weight
    }
}

impl Orientation {
    fn new(kind: usize, cells: Vec<(usize, u32)>, touching: bool) -> Self {
        let mut body = [0; 64];
        for &(row, col) in &cells {
            body[TOP + row] |= 2 << col;
        }
        let mut footprint = body;
        if !touching {
            for (row, near) in footprint[1..].iter_mut().zip(body.windows(3)) {
                let near = near[0] | near[1] | near[2];
                *row = near >> 1 | near | near << 1;
            }
        }
        Self { kind, cells, corners: [0; 64], body, footprint }
    }
}

/// The ships of one sample.
struct Fleet {
    blocked: Rows,
    /// For each kind, how many are still to be laid.
    left: Vec<u8>,
    laid: Vec<u32>,
    fitting: Vec<usize>,
}

impl Fleet {
    #[inline(always)]
    fn has_room<const R: usize>(&self, orientation: &Orientation, pose: Pose) -> bool {
        let body = &orientation.body[TOP - usize::from(pose.top) % TOP..][..R];
        (0..R).fold(0, |clashes, row| clashes | body[row] << pose.left & self.blocked[row]) == 0
    }

    #[inline(always)]
    fn put<const R: usize>(&mut self, orientation: &Orientation, pose: Pose) {
        let footprint = &orientation.footprint[TOP - usize::from(pose.top) % TOP..][..R];
        let blocked: [u32; R] = from_fn(|row| self.blocked[row] | footprint[row] << pose.left);
        self.blocked[..R].copy_from_slice(&blocked);
        self.left[orientation.kind] -= 1;
        self.laid.push(pose.index);
    }

    /// How many places in open water an orientation has.
    #[inline(always)]
    fn places_of<const R: usize>(&self, orientation: &Orientation) -> u32 {
        let mut corners: [u32; R] = from_fn(|row| orientation.corners[row]);
        for &(down, right) in &orientation.cells {
            let blocked = &self.blocked[down % TOP..][..R];
            corners = from_fn(|row| corners[row] & !(blocked[row] >> right));
        }
        corners.iter().map(|row| row.count_ones()).sum()
    }
}
