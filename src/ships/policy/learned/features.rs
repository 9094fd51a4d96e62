//! What the learned policy sees of a classic game. The trainer in `tools/train` compiles this file too.

use std::sync::LazyLock;

use crate::bits::members;

pub const SIDE: usize = 10;
/// Each row is followed by a cell that is never open, so that a shift does not wrap.
pub const STRIDE: usize = SIDE + 1;
pub const CELLS: usize = SIDE * STRIDE;
pub const FEATURES: usize = 32;
pub const HIDDEN: usize = 24;
/// The network's output counts for this much beside the logarithm of a cell's chance.
pub const SCALE: f32 = 0.1;
const MOST_CANDIDATES: usize = 14;
/// A cell with less than this share of the best chance is no candidate.
const LEAST_SHARE: f32 = 0.55;
/// A cell this likely will be shot soon in any case, so the places through it need no hunting.
const LIKELY: [f32; 2] = [0.3, 0.6];
/// The neighbourhoods of a cell, each as one offset that stands for its turns and mirror images.
const RINGS: [(usize, usize); 8] = [(0, 1), (1, 1), (0, 2), (1, 2), (2, 2), (0, 3), (1, 3), (0, 4)];

pub type Cells = u128;
pub type Features = [f32; FEATURES];

pub struct View {
    /// Each cell's chance of a ship, or 0 once it is shot.
    pub chances: [f32; CELLS],
    /// How many ships of each length are not yet sunk.
    pub afloat: [u8; 6],
    /// The hits on those ships.
    pub live_hits: usize,
}

struct Masks {
    rings: Vec<[Cells; RINGS.len()]>,
    /// Every second diagonal, and every third one in either direction.
    halves: [Cells; 2],
    thirds: [Cells; 6],
}

static MASKS: LazyLock<Masks> = LazyLock::new(|| {
    let ring = |cell: usize, (near, far)| {
        cells_where(|row, col| {
            let (down, across) = (row.abs_diff(cell / STRIDE), col.abs_diff(cell % STRIDE));
            (down.min(across), down.max(across)) == (near, far)
        })
    };
    Masks {
        rings: (0..CELLS).map(|cell| RINGS.map(|offset| ring(cell, offset))).collect(),
        halves: [0, 1].map(|phase| cells_where(|row, col| (row + col) % 2 == phase)),
        thirds: [0, 1, 2, 3, 4, 5].map(|at| cells_where(|row, col| (row + col * (1 + at / 3)) % 3 == at % 3)),
    }
});

pub fn cells_where(holds: impl Fn(usize, usize) -> bool) -> Cells {
    (0..CELLS).filter(|cell| cell % STRIDE < SIDE && holds(cell / STRIDE, cell % STRIDE)).map(|cell| 1 << cell).sum()
}

/// The first cells of the places of a ship within `water`, across and down.
pub fn starts(water: Cells, length: usize) -> [Cells; 2] {
    [1, STRIDE].map(|step| (1..length).fold(water, |starts, cell| starts & water >> (cell * step)))
}

fn covered(water: Cells, length: usize) -> Cells {
    let [across, down] = starts(water, length);
    (0..length).fold(0, |cells, cell| cells | across << cell | down << (cell * STRIDE))
}

fn beside(cells: Cells) -> Cells {
    cells << 1 | cells >> 1 | cells << STRIDE | cells >> STRIDE
}

/// The cells that belong to some smallest set which meets every place of a 2-ship, and such a set's size. By König's
/// theorem those are the cells that every maximum matching uses.
pub fn cover(water: Cells) -> (Cells, u32) {
    fn augment(cell: usize, unseen: &mut Cells, unmatched: &mut Cells, partner: &mut [u8; 128]) -> bool {
        let around = beside(1 << cell);
        let next = members(around & *unmatched).next().or_else(|| {
            let fresh = around & *unseen;
            *unseen ^= fresh;
            members(fresh).find(|&next| augment(partner[next].into(), unseen, unmatched, partner))
        });
        let Some(next) = next else { return false };
        (partner[cell], partner[next]) = (next as u8, cell as u8);
        *unmatched &= !(1 << next);
        true
    }
    let (mut partner, mut unmatched) = ([0; 128], water);
    for cell in members(water & MASKS.halves[0]) {
        if augment(cell, &mut { water }, &mut unmatched, &mut partner) {
            unmatched ^= 1 << cell;
        }
    }
    let (mut spared, mut fresh) = (unmatched, unmatched);
    while fresh != 0 {
        fresh = members(beside(fresh) & water).fold(0, |cells, cell| cells | 1 << partner[cell]) & !spared;
        spared |= fresh;
    }
    (water & !spared, (water ^ unmatched).count_ones() / 2)
}

/// The cells worth a look, likeliest first, each with its features. The weights rest on their order and scale, so any
/// change here needs a new training.
pub fn candidates(view: &View) -> Vec<(usize, Features)> {
    let View { chances, afloat, live_hits } = view;
    let top = chances.iter().copied().fold(0.0, f32::max);
    let below = |most: f32| {
        (0..CELLS)
            .fold(0, |cells: Cells, cell| cells | Cells::from(chances[cell] > 0.0 && chances[cell] < most) << cell)
    };
    let mut cells: Vec<usize> = (0..CELLS).filter(|&cell| chances[cell] > LEAST_SHARE * top).collect();
    cells.sort_by(|&a, &b| chances[b].total_cmp(&chances[a]));
    cells.truncate(MOST_CANDIDATES);

    let (smallest, largest) = (
        (2..5).find(|&length| afloat[length] > 0).unwrap_or(5),
        (3..=5).rfind(|&length| afloat[length] > 0).unwrap_or(2),
    );
    let (quiet, water) = (below(LIKELY[0]), below(LIKELY[1]));
    let quiet_cover = if smallest == 2 { cover(quiet).0 } else { 0 };
    let water_cover = if smallest == 2 && water != quiet { cover(water).0 } else { quiet_cover };
    let places = [smallest, largest].map(|length| (length, starts(water, length)));
    let (small_area, long_area) = (covered(water, smallest), covered(water, smallest.max(3)));
    let halves = MASKS.halves.map(|half| (half & small_area).count_ones() as f32);
    let thirds = MASKS.thirds.map(|third| (third & long_area).count_ones() as f32);
    let fewest_third = thirds.into_iter().fold(f32::MAX, f32::min);

    let describe = |cell: usize| {
        let (chance, rings, has) =
            (chances[cell], &MASKS.rings[cell], |cells: Cells| f32::from(cells >> cell & 1 != 0));
        let shares = places.map(|(length, [across, down])| {
            let through = (0..length).map(|back| has(across << back) + has(down << (back * STRIDE))).sum::<f32>();
            through / (across.count_ones() + down.count_ones()).max(1) as f32 / chance
        });
        let around = |ring: usize| members(rings[ring]).map(|other| chances[other] / chance);
        let half = usize::from(MASKS.halves[1] >> cell & 1 != 0);
        let own_third = (0..6).filter(|&at| has(MASKS.thirds[at]) > 0.0).map(|at| thirds[at]).fold(f32::MAX, f32::min);
        let dead_ends =
            members(rings[0] & small_area).filter(|&next| (beside(1 << next) & small_area).count_ones() <= 2);
        let open = rings.map(|ring| (ring & small_area).count_ones() as f32 / 2.0 - 1.0);
        let own = [
            3.0 * (chance / top).ln(),
            // How it corners the ships that are left.
            has(quiet_cover),
            has(water_cover),
            2.0 * shares[0].min(1.5),
            2.0 * shares[1].min(1.5),
            ((halves[1 - half] - halves[half]) / 5.0).clamp(-2.0, 2.0),
            (own_third - fewest_third).min(6.0) / 3.0,
            // What lies around it, the edges included.
            around(0).sum::<f32>() / 2.0,
            around(1).sum::<f32>() / 2.0,
            around(2).sum::<f32>() / 2.0,
            around(0).filter(|&share| share > 0.0).fold(1.0, f32::min),
            around(0).fold(0.0, f32::max),
            dead_ends.count() as f32 / 2.0,
            4.0 - rings[0].count_ones() as f32,
            4.0 - rings[2].count_ones() as f32,
            3.0 * chance,
        ];
        let game = [
            f32::from(afloat[2]),
            f32::from(afloat[3]) / 2.0,
            f32::from(afloat[4] + afloat[5]) / 2.0,
            f32::from(smallest > 3),
            f32::from(*live_hits == 0),
            (*live_hits).min(4) as f32 / 3.0,
            small_area.count_ones() as f32 / 50.0 - 1.0,
            1.0,
        ];
        let mut features = own.into_iter().chain(open).chain(game);
        (cell, std::array::from_fn(|_| features.next().unwrap_or(0.0)))
    };
    cells.into_iter().map(describe).collect()
}
