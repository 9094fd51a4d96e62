//! Every choice among the seven ships at once, one bit each.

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
    const TABLE: [Fleets; 9] = {
        let (mut table, mut at) = ([0; 9], 0usize);
        while at < 9 * 128 {
            table[at / 128] |= ((((at % 128).count_ones() as usize) < at / 128) as Fleets) << (at % 128);
            at += 1;
        }
        table
    };
    TABLE[ships.min(8) as usize]
}

/// What is left of `fleets` once any one of `ships` is taken out.
#[inline(always)]
pub(super) fn without_one(fleets: Fleets, ships: Fleet) -> Fleets {
    let (halves, mut left) = ([fleets as u64, (fleets >> 64) as u64], [0; 2]);
    let chosen = |ship: usize| u64::from(ships >> ship & 1).wrapping_neg();
    for (ship, lacking) in LACKING.into_iter().enumerate() {
        (0..2).for_each(|half| left[half] |= halves[half] >> (1 << ship) & lacking & chosen(ship));
    }
    Fleets::from(left[0] | halves[1] & chosen(6)) | Fleets::from(left[1]) << 64
}

/// What `fleets` become once any one of `ships` is put in.
#[inline(always)]
pub(super) fn with_one(fleets: Fleets, ships: Fleet) -> Fleets {
    // Reversing the bits swaps each fleet for the ships that it lacks.
    without_one(fleets.reverse_bits(), ships).reverse_bits()
}
