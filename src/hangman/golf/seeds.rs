//! Chooses the seed bytes.
//!
//! A pattern's seed is a hash of all the seed bytes before its bucket, so the bytes form a tree code, and a beam
//! search (the M-algorithm) chooses them. An easy bucket is won by many values of its bytes. The beam keeps several of
//! them, so that a hard bucket later on has more seeds to choose from than its own bytes could give.

use std::collections::BTreeMap;

use fearless_simd::{Level, Simd, f32x8, prelude::*};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::design::Design;
use super::game::{Game, LETTERS};
use super::model::Model;
use crate::Exhausted;
use crate::budget::Meter;
use crate::simd::dispatch;

/// Buckets whose tables are built as one parallel batch.
const BATCH: usize = 32;
/// One lost word outweighs any number of misses.
const LOSS: u64 = 1 << 32;
/// Added to an open letter's score, so that it outranks a guessed one even if it scores nothing.
const OPEN_BONUS: f32 = 0.125;
/// The work of training on one word, of playing it under one seed, and of extending one path by every byte.
const TRAINING_WORK: u64 = 20_000;
const GAME_WORK: u64 = 12;
const PATH_WORK: u64 = 200;

/// One value for each letter, padded to whole vectors.
type Lanes = [[f32; 8]; 4];

/// Roughly the work of one round.
pub(super) fn work(design: &Design, words: usize, width: usize) -> u64 {
    (words as u64) * (TRAINING_WORK + GAME_WORK * design.modulus) + PATH_WORK * (width * design.buckets) as u64
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Path {
    cost: u64,
    /// The hash of its bytes so far.
    state: u64,
    last: Step,
}

/// How a path grew: its index in the beam before, and the byte that it added.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Step {
    parent: u16,
    byte: u8,
}

/// How some words fare under one seed.
#[derive(Clone, Copy, Default)]
struct Outcome {
    lost: u16,
    misses: u32,
}

/// The words that show one pattern when the seed is drawn, and so share a seed.
struct Clump {
    key: u64,
    /// One for each seed.
    outcomes: Vec<Outcome>,
}

pub(super) fn choose(
    design: &Design,
    model: &Model,
    words: &[String],
    width: usize,
    clock: &Meter,
) -> Result<Vec<u8>, Exhausted> {
    debug_assert!(u16::try_from(width).is_ok() && u16::try_from(words.len()).is_ok(), "both are counted in 16 bits");
    let language = design.language;
    let mut buckets = vec![BTreeMap::<u64, Vec<Game>>::new(); design.buckets];
    for game in words.iter().map(|word| design.opening(model, word)).filter(|game| !game.is_over()) {
        let (bucket, key) = language.bucket_and_key(&game.cells(), design.buckets);
        buckets[bucket].entry(key).or_default().push(game);
    }
    let boosts: Vec<Lanes> = (0..design.modulus as usize)
        .into_par_iter()
        .map(|seed| lanes(design.handicaps(seed).map(|handicap| 1.0 / handicap as f32)))
        .collect();
    let bytes: Vec<u8> = (0..=u8::MAX).filter(|&byte| language.allows(byte)).collect();

    // Bucket 0 has no byte before it, and so nothing to choose.
    let mut beam = vec![Path { cost: 0, state: language.hash_start(), last: Step::default() }];
    let mut history: Vec<Vec<Step>> = Vec::new();
    for batch in buckets[1..].chunks(BATCH) {
        let clump = |(&key, games): (&u64, &Vec<Game>)| {
            Ok(Clump { key, outcomes: outcomes(design, model, games, &boosts, clock)? })
        };
        let tables = batch.par_iter().with_max_len(1).map(|bucket| bucket.iter().map(clump).collect());
        for clumps in tables.collect::<Result<Vec<Vec<Clump>>, Exhausted>>()? {
            clock.check()?;
            beam = extend(design, &beam, &bytes, history.len() + 1, &clumps, width);
            history.push(beam.iter().map(|path| path.last).collect());
        }
    }
    let mut chosen = vec![0; history.len()];
    let mut at = 0;
    for (byte, steps) in chosen.iter_mut().zip(history).rev() {
        *byte = steps[at].byte;
        at = steps[at].parent.into();
    }
    Ok(chosen)
}

/// The best `width` ways to add one byte, best first.
fn extend(design: &Design, beam: &[Path], bytes: &[u8], bucket: usize, clumps: &[Clump], width: usize) -> Vec<Path> {
    let threads = rayon::current_num_threads();
    let extend_share = |first: usize| {
        let mut paths = Vec::new();
        let mut worst = u64::MAX;
        for (parent, path) in beam.iter().enumerate().skip(first).step_by(threads) {
            for &byte in bytes {
                let state = design.language.hash_step(path.state, byte.into());
                let mut cost = path.cost;
                for clump in clumps {
                    let outcome = clump.outcomes[design.language.seed(state, bucket, clump.key, design.modulus)];
                    cost += LOSS * u64::from(outcome.lost) + u64::from(outcome.misses);
                }
                if cost <= worst {
                    paths.push(Path { cost, state, last: Step { parent: parent as u16, byte } });
                }
            }
            if paths.len() > 2 * width {
                worst = keep_best(&mut paths, width);
            }
            if path.cost > worst {
                break;
            }
        }
        paths
    };
    let mut paths: Vec<Path> = (0..threads).into_par_iter().flat_map_iter(extend_share).collect();
    keep_best(&mut paths, width);
    paths.sort_unstable();
    paths
}

/// Returns a cost above which no path can be among the best `width`.
fn keep_best(paths: &mut Vec<Path>, width: usize) -> u64 {
    if paths.len() <= width {
        return u64::MAX;
    }
    let (_, &mut best_dropped, _) = paths.select_nth_unstable(width);
    paths.truncate(width);
    best_dropped.cost
}

fn lanes(values: [f32; LETTERS]) -> Lanes {
    let mut lanes = [[0.0; 8]; 4];
    lanes.as_flattened_mut()[..LETTERS].copy_from_slice(&values);
    lanes
}

/// Plays each game out under every seed. Floats stand in for the entry's integers, which only steers the search.
fn outcomes(
    design: &Design,
    model: &Model,
    games: &[Game],
    boosts: &[Lanes],
    clock: &Meter,
) -> Result<Vec<Outcome>, Exhausted> {
    let mut outcomes = vec![Outcome::default(); boosts.len()];
    // The seeds take one word through the same positions over and over.
    let mut merits: FxHashMap<u32, Lanes> = FxHashMap::default();
    for start in games {
        clock.check()?;
        merits.clear();
        dispatch!(Level::new(), simd => for (boosts, outcome) in boosts.iter().zip(&mut outcomes) {
            let mut game = *start;
            while !game.is_over() {
                if let Some(merits) = merits.get(&game.guessed) {
                    game.guess(best_letter(simd, merits, boosts));
                    continue;
                }
                let scores = model.scores(&game);
                let merit = |letter: usize| scores[letter] as f32 + (!game.guessed >> letter & 1) as f32 * OPEN_BONUS;
                merits.insert(game.guessed, lanes(std::array::from_fn(merit)));
            }
            outcome.lost += u16::from(game.lives == 0);
            outcome.misses += u32::from(design.lives - game.lives);
        });
    }
    Ok(outcomes)
}

#[inline(always)]
fn best_letter<S: Simd>(simd: S, merits: &Lanes, boosts: &Lanes) -> usize {
    let mut parts = [f32x8::splat(simd, 0.0); 4];
    for (part, (merits, boosts)) in parts.iter_mut().zip(merits.iter().zip(boosts)) {
        *part = f32x8::from_slice(simd, merits) * f32x8::from_slice(simd, boosts);
    }
    let top = parts[0].max(parts[1]).max(parts[2].max(parts[3])).reduce_max();
    let mut at_top = 0;
    for (index, part) in parts.into_iter().enumerate() {
        at_top |= part.simd_eq(top).to_bitmask() << (8 * index);
    }
    at_top.trailing_zeros() as usize
}
