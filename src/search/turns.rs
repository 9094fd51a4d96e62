//! The order in which a node tries its probes.

use super::ranking::Ranking;
use super::row::Probes;

/// Gives the likeliest probe, and then the others in order or backwards.
pub(super) struct Turns<'a, const G: usize> {
    ranking: &'a Ranking,
    is_backward: bool,
    given: usize,
    end: usize,
    given_forwards: Probes<G>,
}

pub(super) struct Turn<const G: usize> {
    pub probe: u8,
    /// The weight that it hits.
    pub hit: u64,
    /// The probes that rank before it.
    pub likelier: Probes<G>,
}

impl<'a, const G: usize> Turns<'a, G> {
    #[inline(always)]
    pub fn new(ranking: &'a Ranking, is_backward: bool) -> Self {
        Self { ranking, is_backward, given: 0, end: ranking.len(), given_forwards: Probes::NONE }
    }

    /// Leaves out the probes that rank after the last one given.
    #[inline(always)]
    pub fn skip_rarer(&mut self) {
        if !self.is_backward || self.given == 1 {
            self.end = self.given;
        }
    }
}

impl<const G: usize> Iterator for Turns<'_, G> {
    type Item = Turn<G>;

    #[inline(always)]
    fn next(&mut self) -> Option<Turn<G>> {
        if self.given == self.end {
            return None;
        }
        let mut rank = self.given;
        let mut likelier = self.given_forwards;
        if self.is_backward && rank > 0 {
            rank = self.end - self.given;
            likelier = Probes::NONE;
            (0..rank).for_each(|before| likelier.insert(self.ranking.get(before).0));
        }
        let (probe, hit) = self.ranking.get(rank);
        self.given += 1;
        self.given_forwards.insert(probe);
        Some(Turn { probe, hit, likelier })
    }
}
