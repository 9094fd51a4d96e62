//! The chance of winning from a score, if both teams go on as people usually play.

/// The chances that a turn finds no card, one, two and three.
const USUAL_TURN: [f64; 4] = [0.12, 0.33, 0.40, 0.15];
/// A clue for a team's last card seldom fails.
const LAST_TURN: [f64; 2] = [0.05, 0.95];
const ASSASSIN_A_TURN: f64 = 0.02;
/// Each card that is still to be found multiplies the chance of winning by this, since any clue can go astray. It keeps a
/// team that is far ahead, or has no rival, from dawdling.
const A_CARD_LEFT: f64 = 0.85;

pub(super) struct Outlook {
    /// For each number of own cards left, and of the other team's, the chance of winning with the other team to play.
    waiting: Vec<Vec<f64>>,
}

impl Outlook {
    /// For scores of up to `most` cards a team.
    pub fn new(most: usize) -> Self {
        // The chance that the team to play wins, by its cards and the other's.
        let mut playing = vec![vec![0.0; most + 1]; most + 1];
        for total in 2..=2 * most {
            for own in total.saturating_sub(most).max(1)..=total / 2 {
                let other = total - own;
                // Each is `gain - stall × the other`, since a turn that finds nothing only changes whose turn it is.
                let [(gain, stall), (other_gain, other_stall)] = [(own, other), (other, own)].map(|(own, other)| {
                    let turn = if own == 1 { &LAST_TURN[..] } else { &USUAL_TURN };
                    let after =
                        |found: usize| if found == 0 || found >= own { 1.0 } else { 1.0 - playing[other][own - found] };
                    let gain: f64 = turn.iter().enumerate().map(|(found, chance)| chance * after(found)).sum();
                    ((1.0 - ASSASSIN_A_TURN) * gain, (1.0 - ASSASSIN_A_TURN) * turn[0])
                });
                playing[own][other] = (gain - stall * other_gain) / (1.0 - stall * other_stall);
                playing[other][own] = other_gain - other_stall * playing[own][other];
            }
        }
        let waiting = |own: usize, other: usize| match (own, other) {
            (0, _) => 1.0,
            (_, 0) => 0.0,
            _ => 1.0 - playing[other][own],
        };
        Self { waiting: (0..=most).map(|own| (0..=most).map(|other| waiting(own, other)).collect()).collect() }
    }

    /// The chance of winning once a turn has left these cards. `other` is `None` if there is no other team.
    pub fn after_turn(&self, own: usize, other: Option<usize>) -> f64 {
        A_CARD_LEFT.powi(own as i32) * other.map_or(1.0, |other| self.waiting[own][other])
    }
}
