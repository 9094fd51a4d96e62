//! The ways to fill one line so that it has its count, by dynamic programming forward and backward over sets of sums.

/// Each of the `pieces` is a length and the places where it may start. Any number of them are laid with water between, so
/// as to cover `need` cells, among them all of `loose`. No cell past those of `open` matters.
///
/// Keeps only the starts that are part of some such filling. Returns the cells that are water in one, if there is any.
pub(super) fn narrow(pieces: &mut [(usize, u32)], loose: u32, open: u32, need: u32) -> Option<u32> {
    let end = (u32::BITS - open.leading_zeros()) as usize;
    // For each place at which a piece could start, as bits, the numbers of cells that can be covered before it.
    let mut before = [0u32; 32];
    before[0] = 1;
    for at in 0..end {
        if loose >> at & 1 == 0 {
            before[at + 1] |= before[at];
        }
        for &(length, _) in pieces.iter().filter(|(_, starts)| starts >> at & 1 == 1) {
            before[at + length + 1] |= before[at] << length;
        }
    }
    if (before[end] | before[end + 1]) >> need & 1 == 0 {
        return None;
    }

    // The same, for the numbers that the rest of the line can bring to `need`.
    let mut enough = [0u32; 32];
    enough[end..end + 2].fill(1 << need);
    let mut water = 0;
    for at in (0..end).rev() {
        if loose >> at & 1 == 0 {
            enough[at] = enough[at + 1];
            water |= u32::from(enough[at] & before[at] != 0) << at;
        }
        for (length, starts) in pieces.iter_mut().filter(|(_, starts)| starts >> at & 1 == 1) {
            let sums = enough[at + *length + 1] >> *length;
            enough[at] |= sums;
            if sums & before[at] == 0 {
                *starts ^= 1 << at;
            } else {
                water |= 1 << (at + *length);
            }
        }
    }
    Some(water)
}
