//! Most games end in a hunt for the smallest ship, while the larger ones turn up on the way. So a shot is worth more
//! than its chance of a hit where it also corners that ship.

use super::afloat::Afloat;
use crate::ships::Cell;
use crate::ships::count::Problem;
use crate::ships::sea::{Placement, Spot};

/// What cornering adds to a cell's chance, as a fraction: in open water, and while a hit ship is being finished off.
const HUNTING_BONUS: f64 = 0.3;
const FINISHING_BONUS: f64 = 0.12;
/// A cell at least this likely will be shot soon in any case, so the places through it need no cornering.
const LIKELY: f64 = 0.3;
/// What a cell's chance is multiplied by in a sweep, for each open cell at one of its corners, and at one of its sides.
const OPEN_CORNER_FACTOR: f64 = 0.83;
const OPEN_SIDE_FACTOR: f64 = 0.94;

/// Each cell's chance, scaled by what it does for the hunt.
pub(super) fn merits(problem: &Problem, afloat: &Afloat, chances: &[f64]) -> Vec<f64> {
    let Some(smallest) = afloat.ships.iter().rposition(|&left| left > 0) else { return chances.to_vec() };
    if problem.sea.size(smallest) == 1 && !problem.sea.rules.touching {
        return sweeping(problem, chances);
    }
    let is_open = |ship: &&Placement| {
        ship.cells.iter().all(|&spot| (f64::MIN_POSITIVE..LIKELY).contains(&chances[usize::from(spot)]))
    };
    let places: Vec<&Placement> = problem.free[smallest].iter().copied().filter(is_open).collect();
    let bonus = if afloat.live_hits == 0 { HUNTING_BONUS } else { FINISHING_BONUS };
    let (cornering, bonus) = match problem.sea.size(smallest) {
        2 => (in_a_smallest_cover(&places, chances.len(), problem.sea.width), bonus),
        _ => (on_the_best_lattice(&places, problem), bonus / 2.0),
    };
    let merit = |(chance, corners): (&f64, bool)| if corners { chance * (1.0 + bonus) } else { *chance };
    chances.iter().zip(cornering).map(merit).collect()
}

/// A ship of one cell cannot be cornered: every cell must be shot, unless a ship that is found beside it clears it
/// first. So this sweeps in from the edges of the open water, and leaves the cells that a find could yet clear.
fn sweeping(problem: &Problem, chances: &[f64]) -> Vec<f64> {
    let sea = problem.sea;
    let is_open = |spot: Spot| problem.unshot[usize::from(spot)] && chances[usize::from(spot)] > 0.0;
    let merit = |(spot, chance): (Spot, &f64)| {
        let Cell { row, col } = sea.cell(spot);
        let open_among = |steps: [(isize, isize); 4]| {
            let cells = steps
                .map(|(down, right)| Cell { row: row.wrapping_add_signed(down), col: col.wrapping_add_signed(right) });
            cells.into_iter().filter(|&cell| sea.spot(cell).is_some_and(is_open))
        };
        let corners = open_among([(-1, -1), (-1, 1), (1, -1), (1, 1)]).map(|_| OPEN_CORNER_FACTOR);
        let sides = open_among([(-1, 0), (0, -1), (0, 1), (1, 0)]).map(|_| OPEN_SIDE_FACTOR);
        chance * corners.chain(sides).product::<f64>()
    };
    (0..).zip(chances).map(merit).collect()
}

/// The cells of any minimum vertex cover: a smallest set that meets every place of a 2-ship. By König's theorem those
/// are the cells that every maximum matching of the places uses.
pub(super) fn in_a_smallest_cover(places: &[&Placement], area: usize, width: usize) -> Vec<bool> {
    let mut neighbours = vec![Vec::new(); area];
    for ship in places {
        let (a, b) = (usize::from(ship.cells[0]), usize::from(ship.cells[1]));
        neighbours[a].push(b);
        neighbours[b].push(a);
    }
    let mut partner = vec![None; area];
    let mut visited = vec![usize::MAX; area];
    for spot in (0..area).filter(|spot| (spot / width + spot % width).is_multiple_of(2)) {
        augment(spot, spot, &neighbours, &mut partner, &mut visited);
    }
    // A cell can be left out of the matching just if an alternating path leads to it from one that is.
    let mut is_needed: Vec<bool> = partner.iter().map(Option::is_some).collect();
    let mut stack: Vec<usize> = (0..area).filter(|&spot| !is_needed[spot]).collect();
    while let Some(spot) = stack.pop() {
        let freed = neighbours[spot].iter().filter_map(|&next| partner[next]);
        stack.extend(freed.filter(|&next| std::mem::take(&mut is_needed[next])));
    }
    is_needed
}

/// Looks for an augmenting path from `spot`, as in Kuhn's algorithm.
fn augment(
    spot: usize,
    round: usize,
    neighbours: &[Vec<usize>],
    partner: &mut [Option<usize>],
    visited: &mut [usize],
) -> bool {
    let unmatched = neighbours[spot].iter().find(|&&next| partner[next].is_none());
    let found = unmatched.or_else(|| {
        neighbours[spot].iter().find(|&&next| {
            std::mem::replace(&mut visited[next], round) != round
                && partner[next].is_some_and(|other| augment(other, round, neighbours, partner, visited))
        })
    });
    found.map(|&next| (partner[spot], partner[next]) = (Some(next), Some(spot))).is_some()
}

/// Every n-th diagonal meets each place of a straight n-ship once. These are the cells of such sets that are smallest.
fn on_the_best_lattice(places: &[&Placement], problem: &Problem) -> Vec<bool> {
    let (width, period) = (problem.sea.width, places.first().map_or(1, |ship| ship.cells.len()));
    let lattices =
        |spot: usize| [(spot / width + spot % width) % period, period + (spot / width + width - spot % width) % period];
    let mut is_used = vec![false; problem.sea.area()];
    places.iter().flat_map(|ship| &ship.cells).for_each(|&spot| is_used[usize::from(spot)] = true);
    let mut sizes = vec![0; 2 * period];
    (0..is_used.len()).filter(|&spot| is_used[spot]).flat_map(lattices).for_each(|lattice| sizes[lattice] += 1);
    let least = sizes.iter().copied().min();
    (0..is_used.len()).map(|spot| lattices(spot).iter().any(|&lattice| Some(sizes[lattice]) == least)).collect()
}
