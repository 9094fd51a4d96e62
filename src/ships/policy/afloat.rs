use crate::ships::count::Problem;
use crate::ships::sea::Placement;

/// The ships that are not known to be sunk.
pub(super) struct Afloat {
    /// How many of each kind.
    pub ships: Vec<u8>,
    /// The hits that the sunk ones leave to be explained.
    pub live_hits: usize,
}

impl Afloat {
    pub fn new(problem: &Problem) -> Self {
        let sea = problem.sea;
        // A ship is known to be sunk where every placement through some hit is a sunk one of its kind.
        let (mut counts, mut sunk) = (vec![0; problem.free.len()], Vec::<&Placement>::new());
        for (_, through) in &problem.required {
            let is_sunk = |ship: &Placement| ship.cells.iter().all(|&spot| !problem.unshot[usize::from(spot)]);
            let is_new =
                |ship: &Placement| !sunk.iter().any(|other| other.cells.iter().any(|spot| ship.cells.contains(spot)));
            if through.iter().all(|ship| is_sunk(ship) && ship.kind == through[0].kind && is_new(ship)) {
                counts[through[0].kind] += 1;
                sunk.extend(through);
            }
        }
        // Where sunk ships touch, their told lengths say more.
        let (mut ships, mut live_hits) = (sea.copies(), problem.required.len());
        for (kind, (ships, count)) in ships.iter_mut().zip(counts).enumerate() {
            let size = sea.size(kind);
            let is_only_kind = (0..problem.free.len()).all(|other| other == kind || sea.size(other) != size);
            let told = problem.told_sunk.iter().filter(|&&length| is_only_kind && usize::from(length) == size).count();
            let sunk = told.max(count).min(usize::from(*ships));
            *ships -= sunk as u8;
            live_hits = live_hits.saturating_sub(sunk * size);
        }
        Self { ships, live_hits }
    }
}
