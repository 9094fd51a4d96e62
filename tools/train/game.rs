//! One game, with all that learning from it needs.

use std::sync::LazyLock;

use rand::prelude::*;

use crate::belief::{Belief, LENGTHS, place};
use crate::features::{CELLS, Cells, Features, HIDDEN, SCALE, STRIDE, View, candidates, cells_where, cover, starts};
use crate::{Actor, SIGNS};

pub struct Turn {
    /// Each candidate: its features, its hidden layer, and its chance of being picked.
    pub options: Vec<(Features, [f32; HIDDEN], f32)>,
    pub chosen: usize,
    /// What the critic sees, which includes which ships were really hit.
    pub signs: [f32; SIGNS],
    /// What happened less its chance: finding each ship, and hitting a wounded one.
    pub luck: [f32; 6],
    pub missed: bool,
}

fn random_fleet(rng: &mut impl Rng) -> [Cells; 5] {
    static BOARD: LazyLock<Cells> = LazyLock::new(|| cells_where(|_, _| true));
    loop {
        let fleet = LENGTHS.map(|length| {
            loop {
                let (start, down) = (rng.random_range(0..CELLS), rng.random_range(0..2));
                if starts(*BOARD, length)[down] >> start & 1 != 0 {
                    break place(start, [1, STRIDE][down], length);
                }
            }
        });
        if fleet.iter().fold(0, |cells, ship| cells | ship).count_ones() == 17 {
            return fleet;
        }
    }
}

/// The higher the `sharpness`, the more surely the best rated cell is shot.
pub fn play(actor: &Actor, sharpness: f32, rng: &mut impl Rng) -> Vec<Turn> {
    let (fleet, mut belief, mut turns) = (random_fleet(rng), Belief::new(), Vec::new());
    while fleet.iter().any(|ship| ship & belief.unshot != 0) {
        let mut view = View { chances: belief.chances, afloat: [0; 6], live_hits: 0 };
        for (ship, length) in fleet.iter().zip(LENGTHS).filter(|(ship, _)| *ship & belief.unshot != 0) {
            view.afloat[length] += 1;
            view.live_hits += (ship & !belief.unshot).count_ones() as usize;
        }
        let cells = candidates(&view);
        let top = view.chances[cells[0].0];
        let rate = |&(cell, features): &(usize, Features)| {
            let hidden = actor.hidden(&features);
            (features, hidden, (view.chances[cell] / top).ln() + SCALE * actor.outputs(&hidden)[0])
        };
        let mut options: Vec<_> = cells.iter().take(if top > 0.999 { 1 } else { usize::MAX }).map(rate).collect();
        let best = options.iter().map(|option| option.2).fold(f32::MIN, f32::max);
        options.iter_mut().for_each(|option| option.2 = (sharpness * (option.2 - best)).exp());
        let total: f32 = options.iter().map(|option| option.2).sum();
        options.iter_mut().for_each(|option| option.2 /= total);
        let mut left: f32 = rng.random();
        let chosen = options
            .iter()
            .position(|option| {
                left -= option.2;
                left < 0.0
            })
            .unwrap_or(0);
        let cell = cells[chosen].0;

        let is_hidden = fleet.map(|ship| f32::from(ship & !belief.unshot == 0));
        let found = fleet.iter().position(|ship| ship >> cell & 1 != 0);
        let mut signs = [0.0; SIGNS];
        let mut luck = [0.0; 6];
        for ship in 0..5 {
            signs[ship] = is_hidden[ship];
            signs[5 + ship] = is_hidden[ship] * belief.free[ship].1 / 80.0;
            luck[ship] = is_hidden[ship] * (f32::from(found == Some(ship)) - belief.free[ship].0[cell]);
        }
        luck[5] = f32::from(found.is_some_and(|ship| is_hidden[ship] == 0.0)) - belief.wounded[cell];
        let doubt: f32 = belief.wounded.iter().map(|chance| chance * (1.0 - chance)).sum();
        let cover_size = if is_hidden[0] > 0.0 { cover(belief.unshot).1 as f32 / 30.0 } else { 0.0 };
        signs[10..].copy_from_slice(&[
            cover_size,
            doubt / 2.0,
            top,
            f32::from(view.live_hits == 0),
            view.live_hits as f32 / 3.0,
            belief.unshot.count_ones() as f32 / 70.0,
            f32::from(view.afloat[2]),
            f32::from(view.afloat[3]) / 2.0,
            f32::from(view.afloat[4] + view.afloat[5]) / 2.0,
            1.0,
        ]);
        turns.push(Turn { options, chosen, signs, luck, missed: found.is_none() });
        belief.shoot(cell, &fleet);
    }
    turns
}
