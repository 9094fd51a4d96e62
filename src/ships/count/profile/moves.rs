//! The ways to leave one cell, and where each leads.

use super::blocked::Blocked;
use super::digits::{Digit, Digits, Lanes};
use super::graph::Step;
use super::layout::Layout;

/// What matters of the ships laid before a cell.
#[derive(Clone, Copy)]
pub(super) struct State<const W: usize> {
    pub blocked: Blocked<W>,
    pub key: u32,
    /// The lanes that some path reaches.
    pub lanes: Lanes,
    pub keyed_cells: u16,
    /// The step and the node by which it was reached.
    pub step: u16,
    pub from: u32,
}

/// What a node may lay: its live lanes, [`NO_SHIP`], and its key in the high half. It is 0 if no lane is live.
type Stock = u64;
const NO_SHIP: Stock = 1 << 31;

/// Laying a ship that starts at the cell, or none.
#[derive(Clone, Copy)]
struct Move<const W: usize> {
    /// The cells that must be free.
    needs: Blocked<W>,
    /// The cells that other ships must then keep off.
    blocks: Blocked<W>,
    /// The bits of a [`Stock`] of which it needs one.
    takes: Stock,
    digit: Digit,
}

pub(super) struct Moves<'l, const W: usize> {
    moves: Vec<Move<W>>,
    /// The first one's number among the segment's steps.
    first_step: usize,
    is_required: bool,
    room: Room<'l, W>,
    /// Where an edge may end, with bit n for the cell n further on: the cells that need a ship or where one can start,
    /// and the segment's end.
    choices: u64,
    segment_end: u64,
}

impl<'l, const W: usize> Moves<'l, W> {
    /// Also adds them to the `steps` of a segment that ends at `end`.
    pub fn new<'a>(layout: &'l Layout<'a>, cell: usize, end: usize, steps: &mut Vec<Step<'a>>) -> Self {
        let first_step = steps.len();
        let mut moves = Vec::new();
        for ship in [None].into_iter().chain(layout.starting[cell].iter().copied().map(Some)) {
            let needs = layout.ahead(cell, ship.iter().flat_map(|ship| &ship.cells).map(|&spot| spot.into()));
            let blocks = layout.ahead(cell, ship.iter().flat_map(|ship| ship.footprint()));
            let digit = layout.digits.of(ship.map(|ship| ship.kind));
            let takes = match (ship, digit.field) {
                (None, _) => NO_SHIP,
                (_, 0) => digit.lanes.into(),
                (_, field) => Stock::from(field) << 32,
            };
            moves.push(Move { needs, blocks, takes, digit });
            steps.push(Step { cell, ship, digit });
        }
        let has_choice = |&at: &usize| layout.is_required[at] || !layout.starting[at].is_empty();
        Self {
            moves,
            first_step,
            is_required: layout.is_required[cell],
            room: Room::new(layout, cell),
            choices: (cell + 1..end).filter(has_choice).map(|at| 1 << (at - cell)).sum(),
            segment_end: 1 << (end - cell),
        }
    }

    pub fn len(&self) -> usize {
        self.moves.len()
    }

    /// Drops the lanes of `nodes` that cannot finish, and lists their open moves, each as the node's index and its own.
    /// It takes no branch, since none could be predicted.
    #[inline(always)]
    pub fn list_open<'o>(&self, nodes: &mut [State<W>], open: &'o mut Vec<(u16, u16)>) -> &'o [(u16, u16)] {
        open.resize(open.len().max(nodes.len() * self.len()), (0, 0));
        let open = &mut open[..];
        let mut count = 0;
        for (index, node) in nodes.iter_mut().enumerate() {
            node.lanes &= self.room.lanes_that_fit(node);
            let is_bare_hit = self.is_required & (node.blocked.nearest() & 1 == 0);
            let stock = Stock::from(node.key) << 32 | (Stock::from(!is_bare_hit) * NO_SHIP) | Stock::from(node.lanes);
            let (blocked, stock) = (node.blocked, stock * Stock::from(node.lanes != 0));
            for (step, candidate) in self.moves.iter().enumerate() {
                open[count] = (index as u16, step as u16);
                count += usize::from((stock & candidate.takes != 0) & !blocked.meets(candidate.needs));
            }
        }
        &open[..count]
    }

    /// Where a move leads from a node: how many cells on, and to what state.
    #[inline(always)]
    pub fn follow(&self, step: usize, from: &State<W>, node: usize) -> (usize, State<W>) {
        let Move { blocks, digit, .. } = &self.moves[step];
        let blocked = from.blocked.or(*blocks);
        let distance = (self.choices & !blocked.nearest() | self.segment_end).trailing_zeros();
        let to = State {
            blocked: blocked.advanced(distance),
            key: from.key - digit.unit,
            lanes: (from.lanes & digit.lanes) << digit.shift,
            keyed_cells: from.keyed_cells - digit.keyed_cells,
            step: (self.first_step + step) as u16,
            from: node as u32,
        };
        (distance as usize, to)
    }
}

/// What the ships that are left at a cell can and must cover.
pub(super) struct Room<'l, const W: usize> {
    digits: &'l Digits,
    usable: usize,
    required: usize,
    required_nearby: Blocked<W>,
}

impl<'l, const W: usize> Room<'l, W> {
    pub fn new(layout: &'l Layout, cell: usize) -> Self {
        let count = |flags: &[bool]| flags[cell..].iter().filter(|&&flag| flag).count();
        let nearby = layout.is_required[cell..].iter().take(64 * W).enumerate().filter(|(_, flag)| **flag);
        Self {
            digits: &layout.digits,
            usable: count(&layout.is_usable),
            required: count(&layout.is_required),
            required_nearby: nearby.fold(Blocked::NONE, |cells, (bit, _)| cells.with(bit)),
        }
    }

    #[inline(always)]
    pub fn open_cells(&self, node: &State<W>) -> usize {
        self.usable - node.blocked.count()
    }

    /// The lanes whose ships have cells enough for the hits ahead, and not too many for the open cells.
    #[inline(always)]
    pub fn lanes_that_fit(&self, node: &State<W>) -> Lanes {
        let bare_hits = self.required - node.blocked.count_among(self.required_nearby);
        self.digits.lanes_with_cells(bare_hits, self.open_cells(node), node.keyed_cells)
    }
}
