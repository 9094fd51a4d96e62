//! Trains the network of the classic Battleship policy, and prints its weights:
//!
//!     cargo run --release --example train > weights.txt
//!
//! The method is actor-critic on random fleets. A game's length is mostly luck, which would drown what one shot does.
//! So the critic also learns what each kind of luck is worth, and that is taken out of the signal.

mod belief;
#[path = "../../src/bits.rs"]
mod bits;
#[path = "../../src/ships/policy/learned/features.rs"]
mod features;
mod game;
mod net;

use features::{FEATURES, HIDDEN};
use game::Turn;
use net::Net;
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

const BATCHES: usize = 14_000;
const BATCH: usize = 100;
/// In these first batches only the critic learns.
const WARM_UP: usize = 200;
/// How much of each later surprise is put down to a shot.
const LAMBDA: f32 = 0.95;
const SIGNS: usize = 20;

type Actor = Net<FEATURES, HIDDEN, 1>;
/// Predicts the misses to come, and how finding each ship or hitting a wounded one changes them, in tens.
type Critic = Net<SIGNS, 32, 7>;

/// Returns the game's misses with the luck taken out. That reads about 0.1 low, since the critic knows which ships were
/// hit; pricing luck without that knowledge gave no better policy.
fn learn(turns: &[Turn], actor: &mut Actor, critic: &mut Critic) -> f32 {
    let (mut later, mut excess, mut misses) = (0.0, 0.0, 0.0);
    for turn in turns.iter().rev() {
        let hidden = critic.hidden(&turn.signs);
        let [value, effects @ ..] = critic.outputs(&hidden).map(|output| 10.0 * output);
        let luck: f32 = turn.luck.iter().zip(effects).map(|(luck, effect)| luck * effect).sum();
        let surprise = f32::from(turn.missed) + later - value - luck;
        (later, excess) = (value, surprise + LAMBDA * excess);
        misses += f32::from(turn.missed) - luck;
        critic.wish(
            &turn.signs,
            &hidden,
            std::array::from_fn(|at| if at == 0 { excess } else { 3.0 * surprise * turn.luck[at - 1] }),
        );
        for (index, (features, hidden, chance)) in turn.options.iter().enumerate() {
            let pull = f32::from(index == turn.chosen) - chance;
            if pull.abs() > 1e-3 {
                actor.wish(features, hidden, [-excess * pull]);
            }
        }
    }
    misses
}

fn main() {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    let (mut actor, mut critic, mut misses) = (Actor::new(&mut rng), Critic::new(&mut rng), 0.0);
    for batch in 0..BATCHES {
        let done = batch as f32 / BATCHES as f32;
        let (sharpness, rate) =
            if batch < WARM_UP { (300.0, 0.0) } else { (10.0 * (1.0 + 2.0 * done), 0.004 * (1.0 - done)) };
        for _ in 0..BATCH {
            misses += f64::from(learn(&game::play(&actor, sharpness, &mut rng), &mut actor, &mut critic));
        }
        actor.step(rate);
        critic.step(if batch < WARM_UP * 3 / 4 { 0.01 } else { 0.001 });
        if (batch + 1) % 500 == 0 {
            let shots = 17.0 + std::mem::take(&mut misses) / (500 * BATCH) as f64;
            eprintln!("batch {} of {BATCHES}: an estimate of {shots:.3} shots", batch + 1);
        }
    }
    actor.rows.iter().for_each(|row| println!("{}", row.map(|weight| format!("{weight:.4}")).join(" ")));
}
