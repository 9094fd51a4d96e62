//! Lists the distinct sets of cells that the fleet can cover.
//!
//! Every ship, and every hit, takes exactly one placement. The search branches on whichever has the fewest, and
//! counts the placements through all 256 cells at once.

use std::sync::LazyLock;

use fearless_simd::{Level, dispatch};
use rustc_hash::{FxBuildHasher, FxHashSet};

use super::Board;
use super::cells::{Cells, SIDE};
use super::cover::{Cover, Fleet, Hits};
use crate::Exhausted;
use crate::budget::Meter;
use crate::ships::shape::Shape;

const SHIPS: usize = 7;
const ROTATIONS: usize = 19;
const NODE_WORK: usize = 150;
/// Bounds the memory that one board takes.
const MOST_REMEMBERED: usize = 14_000;
/// With at most this many cells to spare, packing the fleet cell by cell beats placing it ship by ship.
const TIGHT: usize = 8;

/// One way to turn one ship. A placement is a rotation and its anchor, the top left of its bounding box.
struct Rotation {
    ship: usize,
    offsets: [(usize, usize); 4],
}

static FLEET: LazyLock<Vec<Rotation>> = LazyLock::new(|| {
    let rotation = |ship, shape: Shape| Rotation { ship, offsets: std::array::from_fn(|cell| shape.cells()[cell]) };
    let shapes = Shape::tetrominoes().into_iter().enumerate();
    shapes.flat_map(|(ship, shape)| shape.rotations().into_iter().map(move |shape| rotation(ship, shape))).collect()
});

/// Up to `enough` layouts of a board with at most 28 hits, in a fixed order.
pub(super) fn find(level: Level, board: &Board, enough: usize, meter: &mut Meter) -> Result<Vec<Cells>, Exhausted> {
    let mut search = Search {
        level,
        fleet: &FLEET,
        hits: board.hits,
        hit_at: [[0; SIDE]; SIDE],
        cover: Cover::new(),
        visited: FxHashSet::with_capacity_and_hasher(100, FxBuildHasher),
        found: FxHashSet::default(),
        enough,
        meter,
    };
    let mut start = State { taken: Cells::NONE, free: board.hits | board.unshot, needed: 0, unused: (1 << SHIPS) - 1 };
    for (number, (row, col)) in clustered(board.hits).enumerate() {
        search.hit_at[row][col] = 1 << number;
        start.needed |= 1 << number;
    }
    search.prepare_cover(start.free);
    search.visit(start)?;
    let mut layouts: Vec<Cells> = search.found.into_iter().collect();
    layouts.sort_unstable();
    Ok(layouts)
}

/// One group of touching hits after another, so that a [`Cover`] finishes each before it starts the next.
fn clustered(mut hits: Cells) -> impl Iterator<Item = (usize, usize)> {
    let next_cluster = move || {
        let cluster = hits.component(hits.iter().next()?);
        hits = hits ^ cluster;
        Some(cluster.iter())
    };
    std::iter::from_fn(next_cluster).flatten()
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct State {
    taken: Cells,
    /// Where the unused ships may still go.
    free: Cells,
    /// The hits not yet taken.
    needed: Hits,
    unused: Fleet,
}

struct Search<'a> {
    level: Level,
    fleet: &'a [Rotation],
    hits: Cells,
    hit_at: [[Hits; SIDE]; SIDE],
    cover: Cover,
    /// Many tilings take the same cells with the same ships.
    visited: FxHashSet<State>,
    found: FxHashSet<Cells>,
    enough: usize,
    meter: &'a mut Meter,
}

impl Search<'_> {
    fn prepare_cover(&mut self, free: Cells) {
        let (free, hits) = (free.padded(), self.hits.padded());
        for rotation in self.fleet {
            let fitting = rotation.offsets.iter().fold(!Cells::NONE, |anchors, &at| anchors & free.moved_back(at));
            let on_hits = rotation.offsets.iter().fold(Cells::NONE, |anchors, &at| anchors | hits.moved_back(at));
            for anchor in (fitting & on_hits).iter() {
                self.cover.add(rotation.ship, self.hits_under(rotation, anchor));
            }
        }
    }

    fn hits_under(&self, rotation: &Rotation, (top, left): (usize, usize)) -> Hits {
        rotation.offsets.iter().fold(0, |hits, (row, col)| hits | self.hit_at[top + row][left + col])
    }

    fn visit(&mut self, mut state: State) -> Result<(), Exhausted> {
        self.meter.spend(NODE_WORK)?;
        let ships = state.unused.count_ones() as usize;
        if !self.cover.is_possible(state.needed, state.unused) {
            return Ok(());
        }
        if state.needed.count_ones() as usize == 4 * ships {
            // The hits take every cell that is left, and the cover keeps ships from overlapping on hits.
            self.found.insert(state.taken | self.hits);
            return Ok(());
        }
        if self.visited.len() == MOST_REMEMBERED {
            self.visited.clear();
        }
        if ships > 1 && !self.visited.insert(state) {
            return Ok(());
        }

        let options = dispatch!(self.level, _ => Options::new(self.fleet, state));
        state.free = options.coverable();
        let needed = self.hits & !state.taken;
        let (ship, placements) = options.tightest_ship(state.unused);
        if placements == 0 || !(needed & !state.free).is_empty() || !has_room(state.free, ships) {
            return Ok(());
        }
        let spare = state.free.count() - 4 * ships;
        let must_cover = if spare == 0 { state.free } else { needed };
        match options.tightest_cell(must_cover) {
            Some((cell, through)) if through <= placements => self.cover_cell(state, &options, cell),
            None if spare <= TIGHT && ships > 1 => {
                let (cell, _) = options.tightest_cell(state.free).expect("there is room for a ship");
                self.cover_cell(state, &options, cell)?;
                let mut left_empty = Cells::NONE;
                left_empty.insert(cell);
                if self.is_done() { Ok(()) } else { self.visit(State { free: state.free ^ left_empty, ..state }) }
            }
            _ => self.place_ship(state, &options, ship),
        }
    }

    fn is_done(&self) -> bool {
        self.found.len() >= self.enough
    }

    fn cover_cell(&mut self, state: State, options: &Options, (row, col): (usize, usize)) -> Result<(), Exhausted> {
        // Listing them first keeps unpredictable branches out of the loop over all 76 ways.
        let (mut open, mut count) = ([0u8; 4 * ROTATIONS + 1], 0);
        for (index, (rotation, anchors)) in self.fleet.iter().zip(&options.anchors).enumerate() {
            for (cell, (down, right)) in rotation.offsets.into_iter().enumerate() {
                open[count] = (4 * index + cell) as u8;
                // An anchor off the top or left wraps to the far edge, where this rotation cannot fit.
                count += usize::from(anchors.contains(((row + SIDE - down) % SIDE, (col + SIDE - right) % SIDE)));
            }
        }
        for &way in &open[..count] {
            let rotation = &self.fleet[usize::from(way / 4)];
            let (down, right) = rotation.offsets[usize::from(way % 4)];
            if !self.is_done() {
                self.place(state, rotation, (row - down, col - right))?;
            }
        }
        Ok(())
    }

    fn place_ship(&mut self, state: State, options: &Options, ship: usize) -> Result<(), Exhausted> {
        for (rotation, anchors) in self.fleet.iter().zip(options.anchors).filter(|(rotation, _)| rotation.ship == ship)
        {
            for anchor in anchors.iter() {
                if self.is_done() {
                    return Ok(());
                }
                self.place(state, rotation, anchor)?;
            }
        }
        Ok(())
    }

    fn place(&mut self, state: State, rotation: &Rotation, (top, left): (usize, usize)) -> Result<(), Exhausted> {
        let mut cells = Cells::NONE;
        rotation.offsets.iter().for_each(|(row, col)| cells.insert((top + row, left + col)));
        self.visit(State {
            taken: state.taken | cells,
            free: state.free ^ cells,
            needed: state.needed ^ self.hits_under(rotation, (top, left)),
            unused: state.unused ^ 1 << rotation.ship,
        })
    }
}

/// Whether the separate regions of `free` are large enough for this many ships between them.
fn has_room(mut free: Cells, ships: usize) -> bool {
    // Each region holds a ship and wastes at most three cells, so this many cells are enough however they lie.
    if free.count() > 7 * ships.saturating_sub(1) {
        return true;
    }
    let mut room = 0;
    while let Some(seed) = free.iter().next().filter(|_| room < ships) {
        let region = free.component(seed);
        room += region.count() / 4;
        free = free ^ region;
    }
    room >= ships
}

/// The placements that are still open.
struct Options {
    anchors: [Cells; ROTATIONS],
    per_ship: [usize; SHIPS],
    /// How many pass through each cell, one binary digit a plane, lowest first. The top plane sticks once set.
    through: [Cells; 5],
}

impl Options {
    #[inline(always)]
    fn new(fleet: &[Rotation], state: State) -> Self {
        let mut options = Self { anchors: [Cells::NONE; ROTATIONS], per_ship: [0; SHIPS], through: [Cells::NONE; 5] };
        let free = state.free.padded();
        for (rotation, anchors) in fleet.iter().zip(&mut options.anchors) {
            if state.unused >> rotation.ship & 1 == 0 {
                continue;
            }
            *anchors = rotation.offsets.iter().fold(!Cells::NONE, |anchors, &at| anchors & free.moved_back(at));
            options.per_ship[rotation.ship] += anchors.count();
            let anchors = anchors.padded();
            for offset in rotation.offsets {
                let [digits @ .., many] = &mut options.through;
                let carry = digits.iter_mut().fold(anchors.moved(offset), |carry, digit| {
                    let next = *digit & carry;
                    *digit = *digit ^ carry;
                    next
                });
                *many = *many | carry;
            }
        }
        options
    }

    fn coverable(&self) -> Cells {
        self.through.iter().fold(Cells::NONE, |cells, &plane| cells | plane)
    }

    fn tightest_ship(&self, unused: Fleet) -> (usize, usize) {
        let ships = self.per_ship.into_iter().enumerate().filter(|(ship, _)| unused >> ship & 1 != 0);
        ships.min_by_key(|&(_, placements)| placements).expect("a ship is unused")
    }

    /// The cell of `among` with the fewest placements through it, and roughly how many.
    fn tightest_cell(&self, mut among: Cells) -> Option<((usize, usize), usize)> {
        let mut count = 0;
        for (digit, &plane) in self.through.iter().enumerate().rev() {
            if (among & !plane).is_empty() {
                count |= 1 << digit;
                if digit == self.through.len() - 1 {
                    break;
                }
            } else {
                among = among & !plane;
            }
        }
        Some((among.iter().next()?, count))
    }
}
