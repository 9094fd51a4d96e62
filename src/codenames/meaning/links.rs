//! What goes together: a weighted, undirected graph of free associations, definitions, compounds and set phrases.

use std::f32::consts::FRAC_1_SQRT_2;

/// The links of each word lie together, as in a compressed sparse row matrix.
#[derive(Clone)]
pub(super) struct Links {
    starts: Vec<u32>,
    others: Vec<u16>,
    /// How many times each weight is divided by √2.
    weaknesses: Vec<u8>,
    weights: [f32; 256],
}

fn for_each_link(
    counts: &[u32],
    [low_bytes, high_bytes, weaknesses]: [&[u8]; 3],
    mut visit: impl FnMut(usize, usize, u8),
) {
    let mut links = low_bytes.iter().zip(high_bytes).zip(weaknesses);
    for (word, &count) in counts.iter().enumerate() {
        let mut other = 0;
        for ((&low, &high), &weakness) in links.by_ref().take(count as usize) {
            other += usize::from(u16::from_le_bytes([low, high]));
            visit(word, other, weakness);
        }
    }
}

impl Links {
    /// From the built-in table, which has each link once, under its rarer word.
    pub fn unpacked(counts: &[u32], blocks: [&[u8]; 3]) -> Self {
        // Each word's part is filled from its end, which leaves its start.
        let mut starts = [counts, &[0]].concat();
        for_each_link(counts, blocks, |_, other, _| starts[other] += 1);
        (1..starts.len()).for_each(|word| starts[word] += starts[word - 1]);
        let mut links = Self {
            starts,
            others: vec![0; 2 * blocks[0].len()],
            weaknesses: vec![0; 2 * blocks[0].len()],
            weights: [1.0; 256],
        };
        for_each_link(counts, blocks, |word, other, weakness| {
            for (from, to) in [(word, other), (other, word)] {
                links.starts[from] -= 1;
                let at = links.starts[from] as usize;
                (links.others[at], links.weaknesses[at]) = (to as u16, weakness);
            }
        });
        (1..256).for_each(|weakness| links.weights[weakness] = links.weights[weakness - 1] * FRAC_1_SQRT_2);
        links
    }

    pub fn of(&self, word: usize) -> impl Iterator<Item = (usize, f32)> {
        let own = self.starts[word] as usize..self.starts[word + 1] as usize;
        let links = self.others[own.clone()].iter().zip(&self.weaknesses[own]);
        links.map(|(&other, &weakness)| (other.into(), self.weights[usize::from(weakness)]))
    }

    /// For every word, the weight of all paths of one link or two to it, on average over `words`.
    pub fn reach(&self, words: &[usize]) -> Vec<f32> {
        let mut reach = vec![0.0; self.starts.len() - 1];
        for (near, weight) in words.iter().flat_map(|&word| self.of(word)) {
            let weight = weight / words.len() as f32;
            reach[near] += weight;
            self.of(near).for_each(|(far, onward)| reach[far] += weight * onward);
        }
        reach
    }
}
