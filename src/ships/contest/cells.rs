//! Sets of cells, and moving them about.

use std::array::from_fn;
use std::hash::{Hash, Hasher};
use std::ops::{BitAnd, BitOr, BitXor, Not};

pub(super) const SIDE: usize = 16;
/// The furthest that one cell of a tetromino is from another, along a row or a column.
const REACH: usize = 3;

/// A set of cells of a 16×16 board. Bit `col` of element `row` is a cell, so a shift never wraps between rows, and
/// every operation compiles to a couple of vector instructions.
///
/// Column 0 is the lowest bit, so moving right is `<<`:
///
/// ```text
/// x x x .     rows[0] = 0b0111
/// . . x .     rows[1] = 0b0100
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[repr(align(16))]
pub(super) struct Cells {
    rows: [u16; SIDE],
}

impl Cells {
    pub const NONE: Self = Self { rows: [0; SIDE] };

    /// Four rows to a word, the first in its lowest bits.
    #[inline(always)]
    fn words(self) -> [u64; 4] {
        from_fn(|word| (0..4).fold(0, |bits, row| bits | u64::from(self.rows[4 * word + row]) << (16 * row)))
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self == Self::NONE
    }

    #[inline(always)]
    pub fn count(self) -> usize {
        self.words().iter().map(|word| word.count_ones() as usize).sum()
    }

    #[inline(always)]
    pub fn contains(&self, (row, col): (usize, usize)) -> bool {
        self.rows[row] >> col & 1 != 0
    }

    #[inline(always)]
    pub fn insert(&mut self, (row, col): (usize, usize)) {
        self.rows[row] |= 1 << col;
    }

    /// In reading order.
    #[inline(always)]
    pub fn iter(self) -> impl Iterator<Item = (usize, usize)> {
        let mut words = self.words();
        let mut word = 0;
        std::iter::from_fn(move || {
            while *words.get(word)? == 0 {
                word += 1;
            }
            let cell = 64 * word + words[word].trailing_zeros() as usize;
            words[word] &= words[word] - 1;
            Some((cell / SIDE, cell % SIDE))
        })
    }

    /// Prepares the set to be moved by several offsets.
    #[inline(always)]
    pub fn padded(self) -> Padded {
        let mut rows = [0; SIDE + 2 * REACH];
        rows[REACH..][..SIDE].copy_from_slice(&self.rows);
        Padded { rows }
    }

    /// The cells of this set that are joined to `seed` through their sides.
    pub fn component(self, seed: (usize, usize)) -> Self {
        debug_assert!(self.contains(seed));
        let mut reached = Self::NONE;
        reached.insert(seed);
        loop {
            let from = reached.padded();
            let sideways = Self { rows: reached.rows.map(|row| row | row << 1 | row >> 1) };
            let grown = (sideways | from.moved((1, 0)) | from.moved_back((1, 0))) & self;
            if grown == reached {
                return reached;
            }
            reached = grown;
        }
    }
}

/// A set with [`REACH`] empty rows above and below, so that moving it up or down is one load from another start.
///
/// An offset is at most [`REACH`] each way. Taking it `% 4` changes nothing, but spares a bounds check.
pub(super) struct Padded {
    rows: [u16; SIDE + 2 * REACH],
}

impl Padded {
    /// Moved down and right.
    #[inline(always)]
    pub fn moved(&self, (rows, cols): (usize, usize)) -> Cells {
        debug_assert!(rows <= REACH && cols <= REACH);
        let source = &self.rows[REACH - rows % 4..][..SIDE];
        Cells { rows: from_fn(|row| source[row] << (cols % 4)) }
    }

    /// Moved up and left.
    #[inline(always)]
    pub fn moved_back(&self, (rows, cols): (usize, usize)) -> Cells {
        debug_assert!(rows <= REACH && cols <= REACH);
        let source = &self.rows[REACH + rows % 4..][..SIDE];
        Cells { rows: from_fn(|row| source[row] >> (cols % 4)) }
    }
}

impl Hash for Cells {
    fn hash<H: Hasher>(&self, state: &mut H) {
        // Folding lets a word's upper rows reach the low bits of a multiplicative hash.
        for word in self.words() {
            state.write_u64(word ^ word >> 32);
        }
    }
}

macro_rules! set_operator {
    ($operator:ident, $method:ident) => {
        impl $operator for Cells {
            type Output = Self;
            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self { rows: from_fn(|row| self.rows[row].$method(other.rows[row])) }
            }
        }
    };
}
set_operator!(BitAnd, bitand);
set_operator!(BitOr, bitor);
set_operator!(BitXor, bitxor);

impl Not for Cells {
    type Output = Self;
    #[inline(always)]
    fn not(self) -> Self {
        Self { rows: self.rows.map(|row| !row) }
    }
}
