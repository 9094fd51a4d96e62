//! Words as vectors of small integers, and the cosines between them.
//!
//! A vector has one or more *views* side by side, each from other sources. Where the views disagree, so may people.

use std::borrow::Cow;

use fearless_simd::{Level, Simd, i16x32, i32x16, prelude::*};

use crate::simd::dispatch;

/// A view's length is a multiple of this.
pub(super) const LANES: usize = 32;
/// A probe's views are this long. That is fine enough, and its product with any stored view fits 32 bits.
const PROBE_LENGTH: f32 = 4096.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Packing {
    /// Each half of a byte is an odd number from -15 to 15, stored as 0 to 15.
    Nibbles,
    /// Each byte is an `i8`.
    Bytes,
}

#[derive(Clone)]
pub(super) struct Vectors {
    pub data: Cow<'static, [u8]>,
    pub packing: Packing,
    pub view_length: usize,
    pub view_count: usize,
}

/// Vectors to compare many words with, one after another, each with views of [`PROBE_LENGTH`].
#[derive(Default)]
pub(super) struct Probes(Vec<i16>);

impl Vectors {
    fn length(&self) -> usize {
        self.view_length * self.view_count
    }

    #[inline(always)]
    pub fn expand(&self, word: usize, out: &mut [i16]) {
        match self.packing {
            Packing::Bytes => {
                for (number, &byte) in out.iter_mut().zip(&self.data[word * self.length()..]) {
                    *number = byte.cast_signed().into();
                }
            }
            Packing::Nibbles => {
                for (pair, &byte) in out.as_chunks_mut().0.iter_mut().zip(&self.data[word * self.length() / 2..]) {
                    *pair = [byte & 15, byte >> 4].map(|step| 2 * i16::from(step) - 15);
                }
            }
        }
    }

    /// Adds the mean direction of some words.
    pub fn add_probe(&self, words: &[usize], probes: &mut Probes) {
        let mut sum = vec![0.0; self.length()];
        let mut numbers = vec![0; self.length()];
        for &word in words {
            self.expand(word, &mut numbers);
            let mut own: Vec<f32> = numbers.iter().copied().map(f32::from).collect();
            own.chunks_mut(self.view_length).for_each(normalise);
            sum.iter_mut().zip(own).for_each(|(sum, own)| *sum += own);
        }
        sum.chunks_mut(self.view_length).for_each(normalise);
        probes.0.extend(sum.iter().map(|part| (part * PROBE_LENGTH).round() as i16));
    }

    /// For each word, for each view, the cosine with each probe.
    pub fn cosines(&self, level: Level, words: &[u32], probes: &Probes) -> Vec<f32> {
        let mut cosines = Vec::with_capacity(words.len() * probes.0.len() / self.view_length);
        let mut numbers = vec![0; self.length()];
        dispatch!(level, simd => for &word in words {
            self.expand(word as usize, &mut numbers);
            for (index, view) in numbers.chunks_exact(self.view_length).enumerate() {
                let scale = 1.0 / (PROBE_LENGTH * (product(simd, view, view).max(1) as f32).sqrt());
                for probe in probes.0.chunks_exact(self.length()) {
                    cosines.push(scale * product(simd, view, &probe[index * self.view_length..]) as f32);
                }
            }
        });
        cosines
    }
}

fn normalise(vector: &mut [f32]) {
    let length = vector.iter().map(|part| part * part).sum::<f32>().sqrt().max(f32::MIN_POSITIVE);
    vector.iter_mut().for_each(|part| *part /= length);
}

/// As far as the shorter one goes, in whole [`LANES`].
#[inline(always)]
pub(super) fn product<S: Simd>(simd: S, one: &[i16], other: &[i16]) -> i32 {
    let mut sums = i32x16::splat(simd, 0);
    for (one, other) in one.as_chunks::<LANES>().0.iter().zip(other.as_chunks::<LANES>().0) {
        sums += simd.pairwise_dot_product_i16x32(i16x32::from_slice(simd, one), i16x32::from_slice(simd, other));
    }
    sums.reduce_sum()
}
