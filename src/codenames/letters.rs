//! Sets of letters, which are also sets of cells.

/// A set of the letters a to y, and so of cells. Each has this bit:
///
/// ```text
/// a b c d e      0  1  2  3  4
/// f g h i j      5  6  7  8  9
/// k l m n o     10 11 12 13 14
/// p q r s t     15 16 17 18 19
/// u v w x y     20 21 22 23 24
/// ```
///
/// So the letters of `bad` are `0b1011`.
pub(super) type Letters = u32;

/// The cells in a row, and the rows on a board.
pub(super) const SIDE: usize = 5;
pub(super) const CELLS: u32 = 25;
pub(super) const ALL: Letters = (1 << CELLS) - 1;

/// The cell that a letter of either case stands for; none for `z`.
pub(super) const CELL_OF: [Letters; 256] = {
    let mut cells = [0; 256];
    let mut cell = 0;
    while cell < CELLS as usize {
        cells[b'a' as usize + cell] = 1 << cell;
        cells[b'A' as usize + cell] = 1 << cell;
        cell += 1;
    }
    cells
};
