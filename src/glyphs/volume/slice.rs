//! One slice of a volume, as runs of ink.

use fearless_simd::Level;
use serde::{Deserialize, Serialize};

use crate::glyphs::Bitmap;
use crate::glyphs::label::row_words;

/// The voxels of a row from `start` up to `end`, which all have one value. Plain ink has the value 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(super) struct Run {
    pub value: i64,
    pub start: u32,
    pub end: u32,
}

impl Run {
    #[inline]
    pub fn len(&self) -> u32 {
        self.end - self.start
    }
}

/// The ink of one slice, and perhaps the intensities under it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Slice {
    pub(super) width: u32,
    /// Each row's are in the order of their values, and then from the left. Two of one value never meet end to end.
    pub(super) runs: Vec<Run>,
    /// Where each row's runs start, and where the last ends.
    starts: Vec<u32>,
    /// Whether the values are labels that shapes can keep.
    pub(super) has_labels: bool,
    /// For each channel, the intensities under the runs, in their order, as a value and how many voxels in a row have it.
    pub(super) channels: Vec<Vec<(f64, u32)>>,
}

impl Slice {
    /// The ink of a bitmap that has a plain cut.
    pub fn of(bitmap: &Bitmap) -> Self {
        Self::on_paper(bitmap, 0)
    }

    /// Among whole labels, `paper` is the value that is no ink.
    pub(in crate::glyphs) fn on_paper(bitmap: &Bitmap, paper: i64) -> Self {
        let (width, height) = bitmap.size();
        let mut slice = Self::empty(width as u32);
        let (level, mut words) = (Level::new(), vec![0; row_words(width)]);
        slice.has_labels = bitmap.label_kind().is_some();
        for y in 0..height {
            let Some(kind) = bitmap.label_kind() else {
                bitmap.pack(level, y, &mut words);
                push_ink(&words, &mut slice.runs);
                slice.starts.push(slice.runs.len() as u32);
                continue;
            };
            let row = bitmap.grid.row(y);
            kind.for_each_run(row, paper, &mut |start, end, stored| {
                let whole =
                    if kind.is_float() { kind.whole(&row[start as usize * kind.bytes()..]) } else { Some(stored) };
                slice.has_labels &= whole.is_some();
                slice.runs.push(Run { value: whole.unwrap_or(stored), start, end });
            });
            slice.end_row();
        }
        slice
    }

    /// Takes the intensities to measure. The first of `channels` gives a shape's own, and any others those of its
    /// channels.
    ///
    /// # Panics
    /// If one is smaller than the slice.
    pub fn sample(&mut self, channels: &[Bitmap]) {
        let mut values = Vec::new();
        let mut sampled = |channel: &Bitmap| {
            let mut stretches = Vec::with_capacity(self.runs.len());
            for (y, run) in (0..self.height()).flat_map(|y| self.row(y).iter().map(move |run| (y, run))) {
                values.clear();
                channel.grid.append(y, run.start as usize..run.end as usize, &mut values);
                stretches.extend(values.chunk_by(|a, b| a == b).map(|same| (same[0], same.len() as u32)));
            }
            stretches
        };
        self.channels = channels.iter().map(&mut sampled).collect();
    }

    /// The width and the height.
    pub fn size(&self) -> (usize, usize) {
        (self.width as usize, self.height())
    }

    /// Writes the number that each run has in `numbers` over its voxels, and 0 over the others.
    pub(super) fn paint(&self, numbers: impl Fn(usize) -> u32, out: &mut [u32]) {
        for (y, row) in out.chunks_exact_mut(self.width as usize).enumerate() {
            row.fill(0);
            for index in self.indexes(y) {
                row[self.runs[index].start as usize..self.runs[index].end as usize].fill(numbers(index));
            }
        }
    }

    /// Writes each voxel's value into `out`, in reading order. It is for slices that a [`Numbering`](super::Numbering) gave.
    pub fn paint_values(&self, out: &mut [u32]) {
        self.paint(|run| self.runs[run].value as u32, out);
    }

    /// Gives each run the value that it has in `numbers`, and erases those of 0.
    pub(super) fn renumbered(&self, numbers: impl Fn(usize) -> u32) -> Self {
        let mut numbered = Self::empty(self.width);
        for y in 0..self.height() {
            let runs = self.indexes(y).map(|index| Run { value: numbers(index).into(), ..self.runs[index] });
            numbered.runs.extend(runs.filter(|run| run.value != 0));
            numbered.end_row();
        }
        numbered
    }

    pub(super) fn empty(width: u32) -> Self {
        Self { width, runs: Vec::new(), starts: vec![0], has_labels: false, channels: Vec::new() }
    }

    /// Pushes the runs of a row's values, in which 0 is paper.
    pub(super) fn push_values(&mut self, values: &[i64]) {
        let mut start = 0;
        for same in values.chunk_by(|a, b| a == b) {
            let end = start + same.len() as u32;
            self.runs.extend((same[0] != 0).then_some(Run { value: same[0], start, end }));
            start = end;
        }
    }

    /// Makes a row of the runs that were pushed since the last, in any order.
    pub(super) fn end_row(&mut self) {
        let first = self.starts[self.height()] as usize;
        self.runs[first..].sort_unstable();
        let mut kept = first;
        for index in first..self.runs.len() {
            let run = self.runs[index];
            match self.runs[first..kept].last_mut() {
                Some(last) if (last.value, last.end) == (run.value, run.start) => last.end = run.end,
                _ => {
                    self.runs[kept] = run;
                    kept += 1;
                }
            }
        }
        self.runs.truncate(kept);
        self.starts.push(kept as u32);
    }

    #[inline]
    pub(super) fn height(&self) -> usize {
        self.starts.len() - 1
    }

    /// Those of a row's runs. Outside the slice there are none.
    #[inline]
    pub(super) fn indexes(&self, y: usize) -> std::ops::Range<usize> {
        if y < self.height() { self.starts[y] as usize..self.starts[y + 1] as usize } else { 0..0 }
    }

    #[inline]
    pub(super) fn row(&self, y: usize) -> &[Run] {
        &self.runs[self.indexes(y)]
    }

    pub(super) fn intensities(&self) -> Vec<&[(f64, u32)]> {
        self.channels.iter().map(Vec::as_slice).collect()
    }

    pub(crate) fn bytes(&self) -> u64 {
        let intensities: usize = self.channels.iter().map(|channel| size_of_val(&channel[..])).sum();
        (size_of_val(&self.runs[..]) + size_of_val(&self.starts[..]) + intensities) as u64
    }
}

/// Takes the next run's intensities off the front of a channel's.
#[inline]
pub(super) fn take_under<'a>(run: &Run, unread: &mut &'a [(f64, u32)]) -> &'a [(f64, u32)] {
    let (mut count, mut covered) = (0, 0);
    while covered < run.len() {
        covered += unread[count].1;
        count += 1;
    }
    unread.split_off(..count).expect("they were counted")
}

/// Adds the runs of a packed row, whose last bit is paper.
fn push_ink(words: &[u64], runs: &mut Vec<Run>) {
    let (mut carry, mut start) = (0, 0);
    for (word, first_x) in words.iter().zip((0..).step_by(64)) {
        let mut changes = word ^ (word << 1 | carry);
        while changes != 0 {
            let bit = changes.trailing_zeros();
            if word >> bit & 1 == 1 {
                start = first_x + bit;
            } else {
                runs.push(Run { value: 1, start, end: first_x + bit });
            }
            changes &= changes - 1;
        }
        carry = word >> 63;
    }
}
