//! The letter sets of all word prefixes, as one bit for each of the 2^25 sets, and the search among them.
//!
//! A board is won by a set that holds its covered red cells and otherwise only revealed ones. The table is halved
//! one letter at a time, from `y` down. A board that forbids the letter goes on in the lower half, one that needs it
//! in the upper half, and those to which it makes no difference share the OR of both. The last eight letters are one
//! 256-bit block, tested with a single AND.
//!
//! A set, read as a number, is the address of its bit:
//!
//! ```text
//! y x w v u t s r q p o n m l k j i   h g   f e d c b a
//! └──────────── block ────────────┘   u64   └── bit ──┘
//! ```

use fearless_simd::{Level, Simd, prelude::*, u64x4};

use super::batches::for_each_batch;
use super::words::Words;
use crate::codenames::board::{Board, Goal};
use crate::codenames::letters::{ALL, CELLS, Letters};
use crate::simd::dispatch;
use crate::zeroed::Zeroed;

/// The letters that one block spans.
const BLOCK_LETTERS: u32 = 8;
/// The letters that one `u64` of a block spans.
const WORD_LETTERS: u32 = 6;
/// Groups of fewer boards are not worth another thread.
const PARALLEL_BOARDS: usize = 4096;
/// The most times that the table is halved.
const MOST_HALVINGS: u32 = 10;
/// Most boards are won long before their last block, so halving stops where they have this many left on average.
const BLOCKS_LEFT: usize = 128;
/// How many boards are looked at to decide whether to halve.
const SAMPLED_BOARDS: usize = 8;
/// What going through one more halving costs a board, in block tests.
const HALVING_TESTS: usize = 4;

type Block = [u64; 4];

pub(super) struct LetterSets {
    blocks: Zeroed<Block>,
}

impl LetterSets {
    pub fn of_prefixes(words: &Words) -> Self {
        let mut table = Self { blocks: Zeroed::cached(1 << (CELLS - BLOCK_LETTERS)) };
        // Sets share a byte less often than a `u64`, and a write would wait for the last one to the same place.
        let bytes: &mut [u8] = bytemuck::cast_slice_mut(&mut table.blocks);
        let bytes = &mut bytes[..(1 << CELLS) / 8];
        for_each_batch(words, |_, batch| {
            for set in batch.iter().map(|prefix| prefix.letters()) {
                bytes[set as usize / 8] |= 1 << (set % 8);
            }
        });
        if cfg!(target_endian = "big") {
            for word in table.blocks.as_flattened_mut() {
                *word = word.swap_bytes();
            }
        }
        table
    }

    /// For each board, a set that wins it.
    pub fn find(&self, level: Level, boards: &[Board]) -> Vec<Option<Letters>> {
        let halvings = halvings_for(boards);
        let mut queries = sorted_queries(boards, halvings);
        let mut spare = Zeroed::new(self.blocks.len());
        dispatch!(level, simd => search(simd, &self.blocks, halvings, &mut queries, &mut spare));
        let mut found = vec![None; boards.len()];
        for query in &queries {
            found[query.index as usize] = (query.found <= ALL).then_some(query.found);
        }
        found
    }
}

#[derive(Clone, Copy)]
struct Query {
    board: Goal,
    index: u32,
    /// The winning set, within the table being searched.
    found: Letters,
}

impl Query {
    /// Above every set, and still so after any letters are added.
    const NOTHING: Letters = !ALL;
}

/// How many times the table may be halved, going by a sample of the boards.
fn halvings_for(boards: &[Board]) -> u32 {
    const SAMPLE: usize = 512;
    let sample = boards.iter().step_by(boards.len() / SAMPLE + 1);
    let is_enough = |&halvings: &u32| {
        let blocks = |board: &Board| 1 << ((board.revealed & ALL >> halvings) >> BLOCK_LETTERS).count_ones();
        sample.clone().map(blocks).sum::<usize>() <= BLOCKS_LEFT * sample.len()
    };
    (0..MOST_HALVINGS).find(is_enough).unwrap_or(MOST_HALVINGS)
}

/// A counting sort by this many top `letters` in turn: forbidden, then needed, then revealed.
fn sorted_queries(boards: &[Board], letters: u32) -> Vec<Query> {
    // Each number with its binary digits read in base 3.
    let ternary: [u16; 1 << MOST_HALVINGS] = std::array::from_fn(|bits| {
        (0..MOST_HALVINGS).rev().fold(0, |digits, bit| 3 * digits + (bits >> bit & 1) as u16)
    });
    let digits = |set: Letters| usize::from(ternary[(set >> (CELLS - letters)) as usize]);
    let key = |board: &Board| digits(board.red) + 2 * digits(board.revealed);
    let mut next = vec![0u32; 3usize.pow(letters)];
    for board in boards {
        next[key(board)] += 1;
    }
    // Each key's count becomes its first place.
    let mut start = 0;
    for count in &mut next {
        start += std::mem::replace(count, start);
    }

    let mut queries =
        vec![Query { board: Goal { red: 0, revealed: 0 }, index: 0, found: Query::NOTHING }; boards.len()];
    for (index, &board) in (0..).zip(boards) {
        let at = &mut next[key(&board)];
        queries[*at as usize] = Query { board: board.goal(), index, found: Query::NOTHING };
        *at += 1;
    }
    queries
}

/// `spare` is room for the unions, at least as large as `table`.
fn search<S: Simd>(simd: S, table: &[Block], halvings: u32, queries: &mut [Query], spare: &mut [Block]) {
    debug_assert!(table.len().is_power_of_two() && spare.len() >= table.len());
    simd.vectorize(
        #[inline(always)]
        || {
            if halvings == 0 || !is_worth_halving(table, queries) {
                for query in queries {
                    query.found = probe(simd, table, query.board);
                }
                return;
            }
            let (lower, upper) = table.split_at(table.len() / 2);
            let letter = (lower.len() as Letters) << BLOCK_LETTERS;
            let parallel = queries.len() >= PARALLEL_BOARDS && rayon::current_num_threads() > 1;
            let (decided, either) = queries.split_at_mut(queries.partition_point(|q| q.board.revealed & letter == 0));
            let (forbidding, needing) = decided.split_at_mut(decided.partition_point(|q| q.board.red & letter == 0));
            let mut search_halves = |spare: &mut [Block]| {
                search(simd, lower, halvings - 1, forbidding, spare);
                search(simd, upper, halvings - 1, needing, spare);
                for query in needing.iter_mut() {
                    query.found |= letter;
                }
            };
            if parallel {
                let halves = || search_halves(&mut Zeroed::new(lower.len()));
                rayon::join(|| search_union(simd, lower, upper, halvings - 1, either, spare), halves);
            } else {
                search_union(simd, lower, upper, halvings - 1, either, spare);
                search_halves(spare);
            }
        },
    );
}

/// Whether a sample of the boards suggests that an OR would save more block tests than it costs.
#[inline(always)]
fn is_worth_halving(table: &[Block], queries: &[Query]) -> bool {
    let above_block = (table.len() as Letters - 1) << BLOCK_LETTERS;
    let step = queries.len() / SAMPLED_BOARDS + 1;
    let tests = queries.iter().step_by(step).map(|query| step << (query.board.revealed & above_block).count_ones());
    tests.sum::<usize>() > HALVING_TESTS * queries.len() + table.len()
}

fn search_union<S: Simd>(
    simd: S,
    lower: &[Block],
    upper: &[Block],
    halvings: u32,
    queries: &mut [Query],
    spare: &mut [Block],
) {
    if queries.is_empty() {
        return;
    }
    let (union, spare) = spare.split_at_mut(lower.len());
    let halves = lower.as_flattened().iter().zip(upper.as_flattened());
    simd.vectorize(
        #[inline(always)]
        || {
            for (both, (a, b)) in union.as_flattened_mut().iter_mut().zip(halves) {
                *both = a | b;
            }
        },
    );
    search(simd, union, halvings, queries, spare);
    let letter = (lower.len() as Letters) << BLOCK_LETTERS;
    for query in queries {
        // A query that found nothing stays so whatever is added, which spares a branch.
        let set = query.found & (letter - 1);
        query.found |= letter * Letters::from(lower.as_flattened()[set as usize / 64] >> (set % 64) & 1 == 0);
    }
}

/// Tries every block that the board's revealed letters allow.
#[inline(always)]
fn probe<S: Simd>(simd: S, table: &[Block], board: Goal) -> Letters {
    let wanted = winning_sets(board);
    let wanted_lanes = u64x4::from_slice(simd, &wanted);
    let in_table = |letters: Letters| (letters >> BLOCK_LETTERS) as usize & (table.len() - 1);
    let needed = in_table(board.red);
    let optional = in_table(board.revealed);
    let mut chosen = 0;
    loop {
        let block = &table[needed | chosen];
        let lanes = (u64x4::from_slice(simd, block) & wanted_lanes).simd_ne(0).to_bitmask();
        if lanes != 0 {
            let lane = lanes.trailing_zeros() as usize;
            let within = (lane as Letters) << WORD_LETTERS | (block[lane] & wanted[lane]).trailing_zeros();
            return ((needed | chosen) as Letters) << BLOCK_LETTERS | within;
        }
        chosen = next_subset(chosen, optional);
        if chosen == 0 {
            return Query::NOTHING;
        }
    }
}

/// The carry-rippler: the next larger subset of `set`, and 0 after the last.
///
/// Subtracting `set` is adding 1 with every bit outside it turned on, so the carry ripples across those bits. For
/// `101` that gives `000`, `001`, `100`, `101` and `000` again.
#[inline(always)]
fn next_subset(subset: usize, set: usize) -> usize {
    debug_assert_eq!(subset & !set, 0);
    subset.wrapping_sub(set) & set
}

/// The sets of the first eight letters that suit a board.
#[inline(always)]
fn winning_sets(board: Goal) -> Block {
    /// For each set of six letters, a bit for each of its subsets.
    const SUBSETS: [u64; 64] = {
        let mut subsets = [1u64; 64];
        let mut set = 1usize;
        while set < 64 {
            let without_lowest = subsets[set & (set - 1)];
            subsets[set] = without_lowest | without_lowest << (1 << set.trailing_zeros());
            set += 1;
        }
        subsets
    };
    // Red and revealed letters are disjoint, so adding the red ones is a shift.
    debug_assert_eq!(board.red & board.revealed, 0);
    let word = SUBSETS[board.revealed as usize % 64] << (board.red % 64);
    let lanes = SUBSETS[(board.revealed >> WORD_LETTERS) as usize % 4] << ((board.red >> WORD_LETTERS) % 4);
    std::array::from_fn(|lane| if lanes >> lane & 1 != 0 { word } else { 0 })
}
