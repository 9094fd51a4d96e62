//! Labels the runs that land in one word: each inherits from the run above its first contact, or takes a fresh label.

use fearless_simd::Simd;

use crate::glyphs::forest::Label;

/// Ink and paper by turns.
pub(super) const MOST_RUNS_A_WORD: usize = 32;
/// The last run before a word, and those of the word.
pub(super) const WINDOW: usize = MOST_RUNS_A_WORD + 1;

/// One word of two rows, in the terms of a [`layer`](super::layer).
#[derive(Clone, Copy)]
pub(super) struct Word {
    pub upper_starts: u64,
    pub contacts: u64,
    pub landings: u64,
}

impl Word {
    /// Fills the start of `labels`, and may spoil the rest. `upper` has the upper runs' labels by their rank in the
    /// word. Fresh labels count from `fresh`.
    #[inline(always)]
    pub fn label(self, simd: impl Simd, upper: &[Label; WINDOW], fresh: Label, labels: &mut [Label; WINDOW]) {
        #[cfg(target_arch = "x86_64")]
        if let Some(avx512) = simd.level().as_avx512()
            && avx512::RUNS.contains(&self.landings.count_ones())
            && self.upper_starts.count_ones() < avx512::RUNS.end
        {
            return avx512::label(avx512, self, upper, fresh, labels);
        }
        let _ = simd;
        self.label_one_by_one(upper, fresh, labels);
    }

    #[inline(always)]
    fn label_one_by_one(self, upper: &[Label; WINDOW], mut fresh: Label, labels: &mut [Label; WINDOW]) {
        let mut pending = self.landings;
        for label in labels {
            if pending == 0 {
                break;
            }
            let touches = self.contacts & pending & pending.wrapping_neg() != 0;
            *label = std::hint::select_unpredictable(touches, upper[rank(self.upper_starts, pending)], fresh);
            fresh += Label::from(!touches);
            pending &= pending - 1;
        }
    }
}

/// How many of `bits` lie at or before the lowest bit of `pending`.
#[inline(always)]
pub(super) fn rank(bits: u64, pending: u64) -> usize {
    debug_assert_ne!(pending, 0);
    (bits & (pending ^ (pending - 1))).count_ones() as usize
}

#[cfg(target_arch = "x86_64")]
mod avx512 {
    use std::arch::x86_64::*;
    use std::ops::Range;

    use bytemuck::cast;

    use super::{Label, WINDOW, Word};

    /// Fewer are quicker one by one, and the labels of more would not fit two vectors.
    pub(super) const RUNS: Range<u32> = 9..32;
    const LANES: usize = 16;
    /// A vector has a byte for each pixel, and so 64 bits for each byte of the word. These are those bytes' shifts.
    const SHIFTS: [u64; 8] = [0, 8, 16, 24, 32, 40, 48, 56];
    /// A shuffle that fills each 64 bits with their lowest byte.
    const SPREAD: [[[u8; 8]; 2]; 4] = [[[0; 8], [8; 8]]; 4];
    const LANE_INDEXES: [u32; LANES] = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15];
    /// For each pixel of a byte, the bits up to its own.
    const UP_TO_PIXEL: u64 = 0xff7f_3f1f_0f07_0301;

    fearless_simd::kernel!(
        #[inline(always)]
        pub(super) fn label(
            avx512: Avx512,
            word: Word,
            upper: &[Label; WINDOW],
            fresh: Label,
            labels: &mut [Label; WINDOW],
        ) {
            // A pixel's rank is the starts in the bytes before its own, and those in its own up to it.
            let starts = _mm512_set1_epi64(word.upper_starts as i64);
            let from_own_byte = _mm512_srlv_epi64(starts, cast(SHIFTS));
            let before = _mm512_sub_epi64(_mm512_popcnt_epi64(starts), _mm512_popcnt_epi64(from_own_byte));
            let own_byte = _mm512_shuffle_epi8(from_own_byte, cast(SPREAD));
            let within = _mm512_popcnt_epi8(_mm512_and_si512(own_byte, cast([UP_TO_PIXEL; 8])));
            let ranks = _mm512_add_epi8(_mm512_shuffle_epi8(before, cast(SPREAD)), within);

            let landed_ranks: [__m128i; 4] = cast(_mm512_maskz_compress_epi8(word.landings, ranks));
            let untouched = _pext_u64(!word.contacts, word.landings);
            let upper = upper.as_chunks::<LANES>().0;
            let mut fresh = fresh;
            for (half, labels) in labels.as_chunks_mut::<LANES>().0.iter_mut().enumerate() {
                let ranks = _mm512_cvtepu8_epi32(landed_ranks[half]);
                let inherited = _mm512_permutex2var_epi32(cast(upper[0]), ranks, cast(upper[1]));
                let takes_fresh = (untouched >> (LANES * half)) as u16;
                let fresh_ones = _mm512_add_epi32(_mm512_set1_epi32(fresh as i32), cast(LANE_INDEXES));
                *labels = cast(_mm512_mask_expand_epi32(inherited, takes_fresh, fresh_ones));
                fresh += takes_fresh.count_ones();
            }
        }
    );
}

#[cfg(test)]
#[test]
fn vectors_label_as_the_loop_does() {
    use rand::RngExt;

    use crate::simd::dispatch;
    use crate::testing::for_seeds;

    for_seeds(2000, |rng| {
        let starts = |pixels: u64| pixels & !(pixels << 1);
        // Stripes have the most runs that a word can.
        let mut pixels = || match rng.random_range(0..4) {
            0 => (0x5555_5555_5555_5555 << rng.random_range(0..2)) ^ (1 << rng.random_range(0..64) >> 1),
            _ => rng.random(),
        };
        let word = Word { upper_starts: starts(pixels()), contacts: pixels(), landings: starts(pixels()) };
        let upper = std::array::from_fn(|rank| 100 + rank as Label);
        let [mut found, mut expected] = [[0; WINDOW]; 2];
        dispatch!(fearless_simd::Level::new(), simd => word.label(simd, &upper, 200, &mut found));
        word.label_one_by_one(&upper, 200, &mut expected);
        let runs = word.landings.count_ones() as usize;
        assert_eq!(found[..runs], expected[..runs]);
    });
}
