//! Some slices, labelled with no knowledge of the others but the one before them.

use serde::{Deserialize, Serialize};

use super::contacts::Finder;
use super::gaps::{Gaps, NO_OWNER, OUTSIDE};
use super::labeller::Labeller;
use super::slice::Slice;
use super::sums::{self, Sums};
use crate::glyphs::Options;
use crate::glyphs::forest::Label;

/// For each run of a slice, the number of its piece, and that of the gap after it.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Face {
    pub pieces: Vec<Label>,
    pub gaps: Vec<Label>,
}

/// The pieces of shapes that some slices hold. It is small beside their voxels, and can be sent to another machine.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Slab {
    pub(super) pieces: Vec<Sums>,
    /// For each set of gaps, the piece before its first.
    pub(super) owners: Vec<Label>,
    /// Of the slice before its own, and of its last.
    pub(super) top: Face,
    pub(super) bottom: Face,
    /// The width, the height, and the depth of the volume up to its end.
    pub(super) size: [usize; 3],
    pub(super) has_labels: bool,
    channels: usize,
}

impl Slab {
    /// How many channels its slices have intensities of, beside their own.
    pub fn channels(&self) -> usize {
        self.channels
    }

    /// Labels `slices`, of which the first is at `z`, and is the next after `before`. Also gives the piece of each run.
    ///
    /// # Panics
    /// If there are none.
    pub fn scan(z: usize, before: Option<&Slice>, slices: &[Slice], options: &Options) -> (Self, Vec<Vec<u32>>) {
        let (slab, faces) = Self::with_faces(z, before, slices, options, true);
        (slab, faces.into_iter().map(|face| face.pieces).collect())
    }

    /// Without `topology`, cavities are not looked for, and tunnels mean nothing.
    pub(super) fn with_faces(
        z: usize,
        before: Option<&Slice>,
        slices: &[Slice],
        options: &Options,
        topology: bool,
    ) -> (Self, Vec<Face>) {
        let nothing = Slice::empty(0);
        let before = before.unwrap_or(&nothing);
        let (mut finder, mut labeller, mut gaps) = (Finder::default(), Labeller::default(), Gaps::new());
        // A run makes at most one label. Room that is never used costs nothing, where growing would copy.
        labeller.sums.reserve(slices.iter().chain([before]).map(|slice| slice.runs.len()).sum());
        let shared = before.runs.iter().map(|run| labeller.new_label(run)).collect();
        let mut faces = vec![Face { pieces: shared, gaps: gaps.label_shared(before) }];
        for (index, (slice, before)) in slices.iter().zip([before].into_iter().chain(slices)).enumerate() {
            let contacts = finder.contacts(slice, before);
            let pieces = labeller.label(slice, (z + index) as u32, (before, &faces[index].pieces), contacts, options);
            let gaps = match topology {
                true => gaps.label(slice, &pieces, (before, &faces[index].gaps), contacts, options.connectivity),
                false => vec![OUTSIDE; pieces.len()],
            };
            faces.push(Face { pieces, gaps });
        }

        let (piece_of, gap_set_of) = (labeller.forest.numbered().0, gaps.forest.numbered().0);
        for face in &mut faces {
            face.pieces.iter_mut().for_each(|label| *label = piece_of[*label as usize]);
            face.gaps.iter_mut().for_each(|label| *label = gap_set_of[*label as usize]);
        }
        let (width, height) = slices[0].size();
        let slab = Self {
            pieces: sums::merged(labeller.sums, &piece_of),
            owners: first_owners(&gaps.owners, &gap_set_of, &piece_of),
            bottom: faces[slices.len()].clone(),
            top: faces.remove(0),
            size: [width, height, z + slices.len()],
            has_labels: slices.iter().all(|slice| slice.has_labels),
            channels: slices[0].channels.len().saturating_sub(1),
        };
        (slab, faces)
    }
}

/// For each set of gaps, the set of pieces that owns its first gap.
pub(super) fn first_owners(owners: &[Label], gap_sets: &[Label], piece_sets: &[Label]) -> Vec<Label> {
    let mut firsts = Vec::new();
    for (&owner, &set) in owners.iter().zip(gap_sets) {
        if set as usize == firsts.len() {
            firsts.push(piece_sets.get(owner as usize).copied().unwrap_or(NO_OWNER));
        }
    }
    firsts
}
