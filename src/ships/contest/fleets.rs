//! Every choice among the seven ships at once, one bit each.
//!
//! A fleet, read as a number, is the place of its bit in a set of fleets. For three ships A, B and C:
//!
//! ```text
//! bit        7    6    5    4    3    2    1    0
//! fleet     ABC   BC   AC   C    AB   B    A   none
//! lacks A    0    1    0    1    0    1    0    1     0x55
//! lacks B    0    0    1    1    0    0    1    1     0x33
//! lacks C    0    0    0    0    1    1    1    1     0x0f
//! ```
//!
//! Taking ship `n` out of a fleet lowers its number by `1 << n`. So one shift takes it out of all of them, and a mask
//! of the fleets that lack it clears away those that never had it. The seventh ship's shift is a whole `u64`.

/// A set of the seven ships.
pub(super) type Fleet = u8;
/// A set of [`Fleet`]s.
pub(super) type Fleets = u128;

/// For each of the first six ships, the fleets that lack it, in either half of a [`Fleets`].
const LACKING: [u64; 6] = [
    0x5555_5555_5555_5555,
    0x3333_3333_3333_3333,
    0x0f0f_0f0f_0f0f_0f0f,
    0x00ff_00ff_00ff_00ff,
    0x0000_ffff_0000_ffff,
    0x0000_0000_ffff_ffff,
];

/// The fleets of fewer ships than this.
#[inline(always)]
pub(super) fn smaller_than(ships: u32) -> Fleets {
    /// Every fleet is smaller than this.
    const TOO_MANY: u32 = 8;
    const TABLE: [Fleets; TOO_MANY as usize + 1] = {
        let mut table = [0; TOO_MANY as usize + 1];
        let mut fleet = 0;
        while fleet < Fleets::BITS {
            let mut larger = fleet.count_ones() + 1;
            while larger <= TOO_MANY {
                table[larger as usize] |= 1 << fleet;
                larger += 1;
            }
            fleet += 1;
        }
        table
    };
    TABLE[ships.min(TOO_MANY) as usize]
}

/// What is left of `fleets` once any one of `ships` is taken out.
#[inline(always)]
pub(super) fn without_one(fleets: Fleets, ships: Fleet) -> Fleets {
    debug_assert!(u32::from(ships) < Fleets::BITS);
    let halves = [fleets as u64, (fleets >> 64) as u64];
    let mut left = [0; 2];
    // All ones or all zeros, which spares a branch.
    let chosen = |ship: usize| u64::from(ships >> ship & 1).wrapping_neg();
    for (ship, lacking) in LACKING.into_iter().enumerate() {
        for half in 0..2 {
            left[half] |= halves[half] >> (1 << ship) & lacking & chosen(ship);
        }
    }
    Fleets::from(left[0] | halves[1] & chosen(6)) | Fleets::from(left[1]) << 64
}

/// What `fleets` become once any one of `ships` is put in.
#[inline(always)]
pub(super) fn with_one(fleets: Fleets, ships: Fleet) -> Fleets {
    // Reversing the bits swaps each fleet for the ships that it lacks.
    without_one(fleets.reverse_bits(), ships).reverse_bits()
}
