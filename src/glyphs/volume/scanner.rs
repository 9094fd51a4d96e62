//! Takes a volume's slices in turn, and labels them a slab to a thread.

use rayon::prelude::*;

use super::joiner::{Joiner, Numbering};
use super::slab::Slab;
use super::slice::Slice;
use super::solid::{Volume, voxel_sides};
use super::{fill, split};
use crate::glyphs::{Options, Scale};
use crate::memory::{Claim, Memory, OutOfMemory};

/// A slab ends once its slices take this much. Joining costs about as much as one slice.
const SLAB_BYTES: u64 = if cfg!(test) { 1 << 10 } else { 2 << 20 };
const LEAST_SLICES: usize = if cfg!(test) { 1 } else { 4 };
/// While a slab is labelled, it takes at most this many times its slices.
const WORK_FACTOR: u64 = 8;

/// Scans a volume that arrives a slice at a time.
#[derive(Debug)]
pub struct Scanner {
    options: Options,
    topology: bool,
    joiner: Joiner,
    /// The slabs that wait for a thread, of which the last is still growing, and the slice before them.
    waiting: Vec<Vec<Slice>>,
    growing_bytes: u64,
    before: Option<Slice>,
    labelled_depth: usize,
    /// Each slice with its slab and the pieces of its runs, if labels are wanted.
    kept: Option<Vec<(Slice, usize, Vec<u32>)>>,
    slab_count: usize,
    claim: Claim,
}

/// Each voxel's shape. It holds runs, and paints a slice when asked.
#[derive(Debug)]
pub struct Labels {
    slices: Vec<(Slice, usize, Vec<u32>)>,
    numberings: Vec<Numbering>,
    _claim: Claim,
}

impl Labels {
    /// Writes each voxel of the slice at `z` into `out`, in reading order: its shape's number from 1, or 0 for paper.
    ///
    /// # Panics
    /// If there is no such slice.
    pub fn paint(&self, z: usize, out: &mut [u32]) {
        let (slice, slab, pieces) = &self.slices[z];
        self.numberings[*slab].paint(slice, pieces, out);
    }
}

impl Scanner {
    /// It neither fills nor splits: see [`reshape`].
    pub fn new(options: Options, with_labels: bool, memory: &Memory) -> Self {
        Self {
            options,
            topology: true,
            joiner: Joiner::new(memory),
            waiting: vec![Vec::new()],
            growing_bytes: 0,
            before: None,
            labelled_depth: 0,
            kept: with_labels.then(Vec::new),
            slab_count: 0,
            claim: memory.open_claim(),
        }
    }

    /// Looks for no cavities, which is quicker. The shapes' `tunnels` and `cavities` then mean nothing.
    #[must_use]
    pub fn without_topology(self) -> Self {
        Self { topology: false, ..self }
    }

    /// Takes the next slice, which is of the same size as the others.
    ///
    /// # Errors
    /// If the work does not fit in memory.
    pub fn push(&mut self, slice: Slice) -> Result<(), OutOfMemory> {
        let growing = self.waiting.last_mut().expect("there is always one");
        self.growing_bytes += slice.bytes();
        growing.push(slice);
        // A slab that could not be labelled is refused before it grows further.
        self.claim.memory().claim(WORK_FACTOR * self.growing_bytes)?;
        if growing.len() >= LEAST_SLICES && self.growing_bytes >= SLAB_BYTES {
            self.growing_bytes = 0;
            if self.waiting.len() == rayon::current_num_threads() {
                self.label_waiting()?;
            }
            self.waiting.push(Vec::new());
        }
        Ok(())
    }

    fn label_waiting(&mut self) -> Result<(), OutOfMemory> {
        let mut waiting = std::mem::take(&mut self.waiting);
        waiting.retain(|slices| !slices.is_empty());
        let bytes: u64 = waiting.iter().flatten().map(Slice::bytes).sum();
        let _claim = self.claim.memory().claim(WORK_FACTOR * bytes)?;
        let scan = |index: usize| {
            let z = self.labelled_depth + waiting[..index].iter().map(Vec::len).sum::<usize>();
            let before = waiting[..index].last().map_or(self.before.as_ref(), |slices| slices.last());
            Slab::with_faces(z, before, &waiting[index], &self.options, self.topology)
        };
        let slabs: Vec<_> = (0..waiting.len()).into_par_iter().map(scan).collect();
        self.before = waiting.last().and_then(|slices| slices.last()).cloned();
        for ((slab, faces), slices) in slabs.into_iter().zip(waiting) {
            self.joiner.push(slab)?;
            self.labelled_depth += slices.len();
            if let Some(kept) = &mut self.kept {
                for (mut slice, face) in slices.into_iter().zip(faces) {
                    slice.channels.clear();
                    self.claim.add(slice.bytes() + size_of_val(&face.pieces[..]) as u64)?;
                    kept.push((slice, self.slab_count, face.pieces));
                }
            }
            self.slab_count += 1;
        }
        Ok(())
    }

    /// Ends the volume, whose voxels are of this size.
    ///
    /// # Errors
    /// If the work does not fit in memory.
    pub fn finish(mut self, scale: &Scale) -> Result<(Volume, Option<Labels>), OutOfMemory> {
        self.label_waiting()?;
        let (volume, numberings) = self.joiner.finish(&self.options, scale);
        Ok((volume, self.kept.map(|slices| Labels { slices, numberings, _claim: self.claim })))
    }
}

/// Fills and splits as `options` say, which needs all the slices at once. Intensities are sampled afterwards.
///
/// # Errors
/// If the work does not fit in memory.
pub fn reshape(slices: &mut [Slice], options: &Options, scale: &Scale, memory: &Memory) -> Result<(), OutOfMemory> {
    if slices.is_empty() {
        return Ok(());
    }
    let _claim = memory.claim(WORK_FACTOR * slices.iter().map(Slice::bytes).sum::<u64>())?;
    let options = Options { measure: false, ..*options };
    if options.fill_holes {
        fill::cavities(slices, &options, u64::MAX, 0);
    } else if options.min_hole > 1 {
        fill::cavities(slices, &options, options.min_hole, options.min_area);
    }
    if options.split {
        split::part(slices, &options, voxel_sides(scale), memory)?;
    }
    Ok(())
}
