//! Rollouts (Tesauro and Galperin, 1996): compares shots by playing each to the end, greedily, in every arrangement
//! that is left. With very few arrangements, an exact expectimax search takes their place.
//!
//! The cost of a strategy is its misses, added up over the arrangements: the hits are the same whatever it does.

use rustc_hash::FxHashMap;

use crate::Exhausted;
use crate::bits::members;
use crate::budget::Meter;
use crate::ships::count::Problem;
use crate::ships::sea::Placement;

/// A set of the cells that may still hold a ship, numbered best first.
type Cells = u128;

pub(super) const MOST_CELLS: usize = Cells::BITS as usize;
/// With at most this many arrangements every shot is tried at every turn.
const MOST_EXACT: usize = 10;
/// How many shots are played out.
const CANDIDATES: usize = 6;
const EXACT_WORK: u64 = 100_000;

/// One arrangement.
#[derive(Clone, Copy)]
struct World {
    cells: Cells,
    /// Which of the listed arrangements it is.
    index: u32,
}

struct Game<'a> {
    /// Each arrangement's ships in turn: the cells not yet hit, and the ship's size.
    ships: Vec<(Cells, u16)>,
    fleet_size: usize,
    announced: bool,
    named: bool,
    solved: FxHashMap<(u32, Cells), u32>,
    meter: &'a mut Meter,
}

/// The index in `spots`, which are ranked, of the best shot.
pub(super) fn best(problem: &Problem, listed: &[Vec<&Placement>], spots: &[usize], meter: &mut Meter) -> usize {
    let mut bit_of = vec![0; problem.sea.area()];
    spots.iter().enumerate().for_each(|(bit, &spot)| bit_of[spot] = 1 << bit);
    let ship = |ship: &&Placement| {
        (ship.cells.iter().fold(0, |cells, &spot| cells | bit_of[usize::from(spot)]), ship.cells.len() as u16)
    };
    let mut game = Game {
        ships: listed.iter().flatten().map(ship).collect(),
        fleet_size: listed[0].len(),
        announced: problem.sea.rules.announced,
        named: problem.sea.rules.named,
        solved: FxHashMap::default(),
        meter,
    };
    let world = |(index, ships): (u32, &[(Cells, u16)])| World {
        index,
        cells: ships.iter().fold(0, |cells, ship| cells | ship.0),
    };
    let mut worlds: Vec<World> = (0..).zip(game.ships.chunks(game.fleet_size)).map(world).collect();
    if let Some(shot) = game.harmless(&worlds, 0) {
        return shot;
    }
    if worlds.len() <= MOST_EXACT {
        let share = game.meter.share(EXACT_WORK);
        let all = std::mem::replace(game.meter, share);
        let exact = game.exact(&worlds, 0);
        *game.meter = all;
        if let Ok((_, shot)) = exact {
            return shot;
        }
    }
    let heat = heat(&worlds, 0);
    let costs = (0..spots.len().min(CANDIDATES))
        .map_while(|shot| Some((game.rollout(&mut worlds, 0, heat, Some(shot)).ok()?, shot)));
    costs.min().map_or(0, |(_, shot)| shot)
}

fn heat(worlds: &[World], shot: Cells) -> [u32; MOST_CELLS] {
    let mut heat = [0; MOST_CELLS];
    worlds.iter().for_each(|world| members(world.cells & !shot).for_each(|cell| heat[cell] += 1));
    heat
}

impl Game<'_> {
    fn ship_at(&self, world: &World, cell: usize) -> Option<(Cells, u16)> {
        self.ships[world.index as usize * self.fleet_size..][..self.fleet_size]
            .iter()
            .copied()
            .find(|ship| ship.0 >> cell & 1 != 0)
    }

    /// What a hit at `cell` is reported as, once `shot` includes it: whether it sinks the ship, and the size if told.
    fn report(&self, world: &World, cell: usize, shot: Cells) -> (bool, u16) {
        let (cells, size) = self.ship_at(world, cell).unwrap_or_default();
        let is_sunk = self.announced && cells & !shot == 0;
        (is_sunk, if is_sunk || self.named { size } else { 0 })
    }

    /// A sure hit that may as well come now, since no order of hits could tell more. Otherwise the order matters:
    /// it decides which shot sinks a ship, and so what the sinking reveals.
    fn harmless(&self, worlds: &[World], shot: Cells) -> Option<usize> {
        let (sure, any) = worlds.iter().fold((!shot, 0), |(sure, any), world| (sure & world.cells, any | world.cells));
        let is_same_ship =
            |&cell: &usize| worlds.iter().all(|world| self.ship_at(world, cell) == self.ship_at(&worlds[0], cell));
        members(sure).find(|cell| !self.announced || any & !shot == sure || is_same_ship(cell))
    }

    /// The misses of shooting `first`, and then always the likeliest cell.
    fn rollout(
        &mut self,
        mut worlds: &mut [World],
        mut shot: Cells,
        mut heat: [u32; MOST_CELLS],
        mut first: Option<usize>,
    ) -> Result<u32, Exhausted> {
        let mut misses = 0;
        while worlds.len() > 1 {
            let count = worlds.len() as u32;
            let open = worlds.iter().fold(0, |cells, world| cells | world.cells) & !shot;
            self.meter.spend(worlds.len() + 10)?;
            let merit = |cell: usize| heat[cell] << 8 | (255 - cell as u32);
            let Some(cell) =
                first.take().or_else(|| members(open).map(merit).max().map(|merit| 255 - merit as u8 as usize))
            else {
                break;
            };
            shot |= 1 << cell;

            let mut hits = 0;
            for at in 0..worlds.len() {
                let is_hit = worlds[at].cells >> cell & 1 != 0;
                worlds.swap(hits, at);
                hits += usize::from(is_hit);
            }
            misses += count - hits as u32;
            // The last group, which is the misses if there are any, goes on in this loop.
            let mut rest;
            (rest, worlds) = worlds.split_at_mut(hits);
            while let Some(leader) = rest.first() {
                let report = self.report(leader, cell, shot);
                let mut alike = 0;
                for at in 0..rest.len() {
                    let is_alike = self.report(&rest[at], cell, shot) == report;
                    rest.swap(alike, at);
                    alike += usize::from(is_alike);
                }
                let group;
                (group, rest) = rest.split_at_mut(alike);
                if rest.is_empty() && worlds.is_empty() {
                    worlds = group;
                    break;
                }
                group.iter().for_each(|world| members(world.cells & !shot).for_each(|cell| heat[cell] -= 1));
                if group.len() > 1 {
                    misses += self.rollout(group, shot, self::heat(group, shot), None)?;
                }
            }
        }
        Ok(misses)
    }

    /// The fewest misses, and the shot that gets them.
    fn exact(&mut self, worlds: &[World], shot: Cells) -> Result<(u32, usize), Exhausted> {
        self.meter.spend(20 * worlds.len())?;
        let open = worlds.iter().fold(0, |cells, world| cells | world.cells) & !shot;
        let hits = |cell: usize| worlds.iter().filter(|world| world.cells >> cell & 1 != 0).count();
        let mut shots: Vec<usize> =
            self.harmless(worlds, shot).map_or_else(|| members(open).collect(), |sure| vec![sure]);
        shots.sort_by_key(|&cell| std::cmp::Reverse(hits(cell)));
        let mut best = (if open == 0 { 0 } else { u32::MAX }, 0);
        for cell in shots {
            let (shot, mut misses) = (shot | 1 << cell, (worlds.len() - hits(cell)) as u32);
            let mut sorted = worlds.to_vec();
            let outcome =
                |game: &Self, world: &World| (world.cells >> cell & 1 != 0).then(|| game.report(world, cell, shot));
            sorted.sort_by_key(|world| outcome(self, world));
            for group in sorted.chunk_by(|a, b| outcome(self, a) == outcome(self, b)).collect::<Vec<_>>() {
                if misses < best.0 {
                    misses += self.fewest_misses(group, shot)?;
                }
            }
            if misses < best.0 {
                best = (misses, cell);
            }
        }
        Ok(best)
    }

    fn fewest_misses(&mut self, worlds: &[World], shot: Cells) -> Result<u32, Exhausted> {
        if worlds.iter().all(|world| world.cells == worlds[0].cells) {
            return Ok(0);
        }
        let (set, cells) =
            worlds.iter().fold((0, 0), |(set, cells), world| (set | 1 << world.index, cells | world.cells));
        if let Some(&misses) = self.solved.get(&(set, cells & shot)) {
            return Ok(misses);
        }
        let (misses, _) = self.exact(worlds, shot)?;
        self.solved.insert((set, cells & shot), misses);
        Ok(misses)
    }
}
