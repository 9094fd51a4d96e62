//! Joins slabs from the first down, and puts each shape aside once it has ended.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::gaps::{NO_OWNER, OUTSIDE};
use super::slab::{Face, Slab, first_owners};
use super::slice::Slice;
use super::solid::{Maker, Solid, Volume};
use super::sums::{self, Sums};
use crate::glyphs::forest::{Forest, Label};
use crate::glyphs::{Options, Scale};
use crate::memory::{Claim, Memory, OutOfMemory};

/// A shape's name, its sums and its number of pieces.
type Whole = (Label, Sums, u64);

/// Makes one volume of its slabs.
#[derive(Debug)]
pub struct Joiner {
    /// The shapes that reach the last slice, and for each set of gaps that does, the one of those that owns it.
    open: Vec<Sums>,
    owners: Vec<Label>,
    bottom: Face,
    /// The name of each open shape. A piece's name is its number among the pieces of all slabs.
    names: Vec<Label>,
    ended: Vec<(Label, Sums)>,
    /// Which names are of one shape, and the first name of each slab.
    aliases: Forest,
    first_names: Vec<usize>,
    size: [usize; 3],
    has_labels: bool,
    claim: Claim,
    /// An open shape grows with each new value under it.
    open_claim: Option<Claim>,
}

/// For each piece of one slab, its shape's number from 1, or 0 if that was erased.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Numbering(Vec<u32>);

impl Numbering {
    /// Writes the numbers of a slice of its slab into `out`. `pieces` is what [`Slab::scan`] gave for that slice.
    pub fn paint(&self, slice: &Slice, pieces: &[u32], out: &mut [u32]) {
        slice.paint(|run| self.0[pieces[run] as usize], out);
    }

    /// The slices of its slab, with their shapes' numbers as values. The arguments are those that made the slab.
    pub fn numbered(&self, before: Option<&Slice>, slices: &[Slice], options: &Options) -> Vec<Slice> {
        let (_, faces) = Slab::with_faces(0, before, slices, &Options { measure: false, ..*options }, false);
        let number = |(slice, face): (&Slice, Face)| slice.renumbered(|run| self.0[face.pieces[run] as usize]);
        slices.iter().zip(faces).map(number).collect()
    }
}

/// The sets of the labels above and below a face, with those below counted on from `above`.
fn joined<'a>(above: usize, below: usize, pairs: impl Iterator<Item = (&'a Label, &'a Label)>) -> Vec<Label> {
    let mut forest = Forest::default();
    forest.grow_to(above + below);
    for (&upper, &lower) in pairs {
        forest.join(upper, above as Label + lower);
    }
    forest.numbered().0
}

/// Numbers the sets that `labels` has anew, from 0 and in their order, and gives each set's new number if it has one.
fn renumbered(labels: &mut [Label], sets: usize) -> Vec<Option<Label>> {
    let mut numbers = vec![None; sets];
    labels.iter().for_each(|&label| numbers[label as usize] = Some(0));
    numbers.iter_mut().flatten().zip(0..).for_each(|(number, next)| *number = next);
    labels.iter_mut().for_each(|label| *label = numbers[*label as usize].expect("it was marked"));
    numbers
}

impl Joiner {
    /// It keeps its shapes within `memory`.
    pub fn new(memory: &Memory) -> Self {
        let (open, bottom, names, ended, aliases, first_names) = Default::default();
        let claim = memory.open_claim();
        Self {
            open,
            owners: vec![NO_OWNER],
            bottom,
            names,
            ended,
            aliases,
            first_names,
            size: [0; 3],
            has_labels: true,
            claim,
            open_claim: None,
        }
    }

    /// Takes the next slab.
    ///
    /// # Errors
    /// If the shapes do not fit in memory.
    pub fn push(&mut self, mut slab: Slab) -> Result<(), OutOfMemory> {
        let (pieces_above, gaps_above) = (self.open.len(), self.owners.len());
        let shape_of = joined(pieces_above, slab.pieces.len(), self.bottom.pieces.iter().zip(&slab.top.pieces));
        let gap_pairs = self.bottom.gaps.iter().zip(&slab.top.gaps).chain([(&OUTSIDE, &OUTSIDE)]);
        let gap_set_of = joined(gaps_above, slab.owners.len(), gap_pairs);

        let names = self.name(&shape_of, slab.pieces.len());
        self.open.append(&mut slab.pieces);
        let mut shapes = sums::merged(std::mem::take(&mut self.open), &shape_of);
        self.owners.extend(slab.owners.iter().map(|owner| owner.saturating_add(pieces_above as Label)));
        let owners = first_owners(&self.owners, &gap_set_of, &shape_of);

        let Face { pieces, gaps } = slab.bottom;
        self.bottom.pieces = pieces.into_iter().map(|piece| shape_of[pieces_above + piece as usize]).collect();
        // The outside stays open, and so keeps its number.
        self.bottom.gaps = gaps.into_iter().map(|gap| gap_set_of[gaps_above + gap as usize]).chain([OUTSIDE]).collect();
        let open_shapes = renumbered(&mut self.bottom.pieces, shapes.len());
        let open_gaps = renumbered(&mut self.bottom.gaps, owners.len());
        self.bottom.gaps.pop();

        self.owners.clear();
        for (owner, is_open) in owners.into_iter().zip(open_gaps) {
            match is_open {
                Some(_) => self.owners.push(open_shapes.get(owner as usize).copied().flatten().unwrap_or(NO_OWNER)),
                None => shapes[owner as usize].cavities += 1,
            }
        }
        let mut ended_bytes = 0;
        for ((sums, name), is_open) in shapes.into_iter().zip(names).zip(open_shapes) {
            if is_open.is_some() {
                self.open.push(sums);
                self.names.push(name);
            } else {
                ended_bytes += sums.bytes() + size_of::<Solid>() as u64;
                self.ended.push((name, sums));
            }
        }
        self.size = slab.size;
        self.has_labels &= slab.has_labels;
        self.open_claim = None;
        self.open_claim = Some(self.claim.memory().claim(self.open.iter().map(Sums::bytes).sum())?);
        self.claim.add(ended_bytes)
    }

    /// Names a slab's pieces, and gives the name of each shape that they and the open ones make.
    fn name(&mut self, shape_of: &[Label], pieces: usize) -> Vec<Label> {
        let first = self.aliases.len();
        self.first_names.push(first);
        self.aliases.grow_to(first + pieces);
        let mut names: Vec<Label> = Vec::new();
        for (name, &shape) in self.names.drain(..).chain(first as Label..).zip(shape_of) {
            match names.get(shape as usize) {
                Some(&earlier) => drop(self.aliases.join(earlier, name)),
                None => names.push(name),
            }
        }
        names
    }

    /// The shapes that `options` keep, with a numbering for each slab.
    pub fn finish(mut self, options: &Options, scale: &Scale) -> (Volume, Vec<Numbering>) {
        self.ended.extend(self.names.into_iter().zip(self.open));
        // Their indexes are far quicker to sort than they are, and come in long sorted stretches.
        let mut order: Vec<([u32; 3], u32)> = self.ended.iter().map(|(_, sums)| sums.first).zip(0..).collect();
        order.sort();
        let in_order = order.iter().map(|&(_, index)| {
            let (name, sums) = &mut self.ended[index as usize];
            (*name, sums.take(), 1)
        });
        let shapes: Box<dyn ExactSizeIterator<Item = Whole>> = match options.by_label {
            true => Box::new(by_value(in_order, &mut self.aliases).into_iter()),
            false => Box::new(in_order),
        };

        let maker = Maker::new(self.size, options, scale);
        let mut numbers = vec![0; self.aliases.len()];
        let mut solids = Vec::with_capacity(shapes.len());
        for (name, sums, pieces) in shapes {
            let number = solids.len() as u32 + 1;
            let label = if self.has_labels { sums.value } else { number.into() };
            if let Some(solid) = maker.solid(label, sums, pieces) {
                numbers[self.aliases.root(name) as usize] = number;
                solids.push(solid);
            }
        }
        let roots = self.aliases.flatten();
        self.first_names.push(roots.len());
        let numbering =
            |names: &[usize]| Numbering(roots[names[0]..names[1]].iter().map(|&root| numbers[root as usize]).collect());
        (maker.volume(solids), self.first_names.windows(2).map(numbering).collect())
    }
}

/// Makes one shape of all those of each value, and counts its pieces.
fn by_value(shapes: impl Iterator<Item = Whole>, aliases: &mut Forest) -> Vec<Whole> {
    let mut wholes: Vec<Whole> = Vec::new();
    let mut indexes = BTreeMap::new();
    for (name, sums, pieces) in shapes {
        let next = wholes.len();
        match wholes.get_mut(*indexes.entry(sums.value).or_insert(next)) {
            Some(whole) => {
                aliases.join(whole.0, name);
                whole.1.absorb(sums);
                whole.2 += pieces;
            }
            None => wholes.push((name, sums, pieces)),
        }
    }
    wholes
}
