//! Lists the distinct sets of cells that the fleet can cover.
//!
//! Every ship, and every hit, takes exactly one placement. The search branches on whichever has the fewest.

use fearless_simd::Level;
use rustc_hash::{FxBuildHasher, FxHashSet};

use super::board::Board;
use super::cells::{Cells, SIDE};
use super::cover::{Cover, Hits};
use super::fleets::Fleet;
use super::options::{FLEET, FLEET_CELLS, Options, ROTATIONS, Rotation, SHIP_CELLS, SHIPS};
use crate::Exhausted;
use crate::budget::Meter;
use crate::simd::dispatch;

/// What visiting one state is charged.
const NODE_WORK: usize = 150;
/// Bounds the memory that one board takes.
const MOST_REMEMBERED: usize = 14_000;
/// With at most this many cells to spare, packing the fleet cell by cell beats placing it ship by ship.
const TIGHT: usize = 8;
/// Room for a typical board, so that these seldom grow.
const USUAL_STATES: usize = 100;
const USUAL_PLACEMENTS: usize = 512;

/// Up to `enough` layouts of a board with at most 28 hits, in a fixed order.
pub(super) fn find(level: Level, board: &Board, enough: usize, meter: &mut Meter) -> Result<Vec<Cells>, Exhausted> {
    debug_assert!(board.hits.count() <= FLEET_CELLS);
    let mut start = State { taken: Cells::NONE, free: board.hits | board.unshot, needed: 0, unused: (1 << SHIPS) - 1 };
    let mut hit_at = [[0; SIDE]; SIDE];
    for (number, (row, col)) in clustered(board.hits).enumerate() {
        hit_at[row][col] = 1 << number;
        start.needed |= 1 << number;
    }
    let mut search = Search {
        level,
        fleet: &FLEET,
        hits: board.hits,
        cover: Cover::new(&placements_on_hits(board, &hit_at)),
        hit_at,
        visited: FxHashSet::with_capacity_and_hasher(USUAL_STATES, FxBuildHasher),
        found: FxHashSet::default(),
        enough,
        meter,
    };
    search.visit(start)?;
    let mut layouts: Vec<Cells> = search.found.into_iter().collect();
    layouts.sort_unstable();
    Ok(layouts)
}

/// Each cell as a set of hits.
type HitMap = [[Hits; SIDE]; SIDE];

fn hits_under(hit_at: &HitMap, rotation: &Rotation, (top, left): (usize, usize)) -> Hits {
    rotation.offsets.iter().fold(0, |hits, (row, col)| hits | hit_at[top + row][left + col])
}

fn placements_on_hits(board: &Board, hit_at: &HitMap) -> Vec<(Hits, Fleet)> {
    let free = (board.hits | board.unshot).padded();
    let hits = board.hits.padded();
    let mut placements = Vec::with_capacity(USUAL_PLACEMENTS);
    for rotation in FLEET.iter() {
        let fitting = rotation.offsets.iter().fold(!Cells::NONE, |anchors, &at| anchors & free.moved_back(at));
        let on_hits = rotation.offsets.iter().fold(Cells::NONE, |anchors, &at| anchors | hits.moved_back(at));
        for anchor in (fitting & on_hits).iter() {
            placements.push((hits_under(hit_at, rotation, anchor), 1 << rotation.ship));
        }
    }
    placements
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
    hit_at: HitMap,
    cover: Cover,
    /// Many tilings take the same cells with the same ships.
    visited: FxHashSet<State>,
    found: FxHashSet<Cells>,
    enough: usize,
    meter: &'a mut Meter,
}

impl Search<'_> {
    fn visit(&mut self, mut state: State) -> Result<(), Exhausted> {
        self.meter.spend(NODE_WORK)?;
        let ships = state.unused.count_ones() as usize;
        if !self.cover.is_possible(state.needed, state.unused) {
            return Ok(());
        }
        if state.needed.count_ones() as usize == SHIP_CELLS * ships {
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

        let options = dispatch!(self.level, _ => Options::new(self.fleet, state.free, state.unused));
        state.free = options.coverable();
        let needed = self.hits & !state.taken;
        let (ship, placements) = options.tightest_ship(state.unused);
        if placements == 0 || !(needed & !state.free).is_empty() || !has_room(state.free, ships) {
            return Ok(());
        }
        let spare = state.free.count() - SHIP_CELLS * ships;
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
        let mut open = [0u8; SHIP_CELLS * ROTATIONS + 1];
        let mut count = 0;
        for (index, (rotation, anchors)) in self.fleet.iter().zip(&options.anchors).enumerate() {
            for (cell, (down, right)) in rotation.offsets.into_iter().enumerate() {
                open[count] = (SHIP_CELLS * index + cell) as u8;
                // An anchor off the top or left wraps to the far edge, where this rotation cannot fit.
                count += usize::from(anchors.contains(((row + SIDE - down) % SIDE, (col + SIDE - right) % SIDE)));
            }
        }
        for &way in &open[..count] {
            let rotation = &self.fleet[usize::from(way) / SHIP_CELLS];
            let (down, right) = rotation.offsets[usize::from(way) % SHIP_CELLS];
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
        for (row, col) in &rotation.offsets {
            cells.insert((top + row, left + col));
        }
        self.visit(State {
            taken: state.taken | cells,
            free: state.free ^ cells,
            needed: state.needed ^ hits_under(&self.hit_at, rotation, (top, left)),
            unused: state.unused ^ 1 << rotation.ship,
        })
    }
}

/// Whether the separate regions of `free` are large enough for this many ships between them.
fn has_room(mut free: Cells, ships: usize) -> bool {
    // Each region holds a ship and wastes at most three cells, so this many cells are enough however they lie.
    if free.count() > (2 * SHIP_CELLS - 1) * ships.saturating_sub(1) {
        return true;
    }
    let mut room = 0;
    while room < ships
        && let Some(seed) = free.iter().next()
    {
        let region = free.component(seed);
        room += region.count() / SHIP_CELLS;
        free = free ^ region;
    }
    room >= ships
}
