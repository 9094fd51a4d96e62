use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::time::{Duration, Instant};

use rayon::prelude::*;

use crate::interrupt::Interrupt;

/// How long a search may go on.
///
/// A budget counts work, not seconds, so the same input gives the same answer on any machine and at any thread
/// count. [`Budget::timed`] is the one exception.
///
/// ```
/// use ruleout::Budget;
/// use ruleout::ships::{self, Policy, Position, Rules};
///
/// let opening = Position::opening(&Rules::new("classic".parse()?))?;
/// assert!(ships::hint(&opening, Policy::Greedy, &Budget::default())?.exact);
/// assert!(!ships::hint(&opening, Policy::Greedy, &Budget::effort(1e-6))?.exact);
/// # Ok::<(), ships::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Budget {
    effort: f64,
    time_limit: Option<Duration>,
    interrupt: Interrupt,
}

impl Default for Budget {
    fn default() -> Self {
        Self::effort(1.0)
    }
}

impl Budget {
    /// A multiple of the work that a search does by default. `f64::INFINITY` sets no limit.
    pub fn effort(effort: f64) -> Self {
        Self { effort, time_limit: None, interrupt: Interrupt::default() }
    }

    /// Any amount of work, for `limit` from the start of each search.
    pub fn timed(limit: Duration) -> Self {
        Self { time_limit: Some(limit), ..Self::effort(f64::INFINITY) }
    }

    /// Also ends the search soon after `flag` is set, from a signal handler or another thread.
    #[must_use]
    pub fn interrupted_by(self, flag: Arc<AtomicBool>) -> Self {
        Self { interrupt: Interrupt::by(flag), ..self }
    }

    /// A timed budget has no limit on its effort.
    #[cfg(feature = "api")]
    pub(crate) fn exceeds(&self, effort: f64) -> bool {
        self.effort > effort
    }

    /// The default effort in place of a time limit or of no limit.
    pub(crate) fn untimed(&self) -> Self {
        Self {
            effort: if self.effort.is_finite() { self.effort } else { 1.0 },
            time_limit: None,
            interrupt: self.interrupt.clone(),
        }
    }

    /// Starts the clock for a search that does `usual` work by default.
    pub(crate) fn meter(&self, usual: u64) -> Meter {
        Meter {
            deadline: self.time_limit.and_then(|limit| Instant::now().checked_add(limit)),
            interrupt: self.interrupt.clone(),
            spent: 0,
            next_check: 0,
            allowed: (usual as f64 * self.effort) as u64,
        }
    }
}

/// The budget ended before there was any answer to give.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the search reached its limit without an answer")]
#[non_exhaustive]
pub struct Exhausted;

/// Counts one search's work against its budget. A unit is a few nanoseconds.
#[derive(Debug)]
pub(crate) struct Meter {
    deadline: Option<Instant>,
    interrupt: Interrupt,
    spent: u64,
    next_check: u64,
    allowed: u64,
}

impl Meter {
    const CHECK_EVERY: u64 = 1 << 18;

    pub fn unlimited() -> Self {
        Budget::default().meter(u64::MAX)
    }

    /// A meter for up to `work` of what is left. [`charge`](Self::charge) this one with what it spends.
    pub fn share(&self, work: u64) -> Self {
        Self { interrupt: self.interrupt.clone(), spent: 0, next_check: 0, allowed: work.min(self.left()), ..*self }
    }

    /// Runs `task` on a [`share`](Self::share).
    pub fn lend<T>(&mut self, work: u64, task: impl FnOnce(&mut Self) -> T) -> T {
        let mut share = self.share(work);
        let result = task(&mut share);
        self.charge(share.spent);
        result
    }

    /// Like [`lend`](Self::lend), with a fraction of the work and of the time that are left.
    pub fn lend_fraction<T>(&mut self, fraction: f64, task: impl FnOnce(&mut Self) -> T) -> T {
        self.lend((self.left() as f64 * fraction) as u64, |share| {
            // The clock is read only for a deadline, since not every platform has one.
            if let Some(deadline) = &mut share.deadline {
                let now = Instant::now();
                *deadline = now + deadline.saturating_duration_since(now).mul_f64(fraction);
            }
            task(share)
        })
    }

    /// Runs `tasks` on every thread. It fails if together they need more work than is left, whatever their order.
    pub fn spread<T: Send>(
        &mut self,
        tasks: usize,
        task: &(dyn Fn(usize, &mut Self) -> Result<T, Exhausted> + Sync),
    ) -> Result<Vec<T>, Exhausted> {
        let spent = AtomicU64::new(0);
        let run = |index| {
            let mut share = self.share(self.left().saturating_sub(spent.load(Ordering::Relaxed)));
            let result = task(index, &mut share);
            spent.fetch_add(share.spent, Ordering::Relaxed);
            result
        };
        let results: Result<Vec<T>, Exhausted> = (0..tasks).into_par_iter().with_max_len(1).map(run).collect();
        let spent = spent.into_inner();
        let results = results.and_then(|results| if spent < self.left() { Ok(results) } else { Err(Exhausted) });
        self.charge(if results.is_ok() { spent } else { self.left() });
        results
    }

    pub fn charge(&mut self, work: u64) {
        self.spent += work;
    }

    pub fn left(&self) -> u64 {
        self.allowed.saturating_sub(self.spent)
    }

    pub fn is_over(&self) -> bool {
        self.left() == 0 || self.interrupt.is_set() || self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }

    pub fn check(&self) -> Result<(), Exhausted> {
        if self.is_over() { Err(Exhausted) } else { Ok(()) }
    }

    #[inline]
    pub fn spend(&mut self, work: usize) -> Result<(), Exhausted> {
        self.spent += work as u64;
        if self.spent < self.next_check { Ok(()) } else { self.check_and_plan() }
    }

    #[cold]
    fn check_and_plan(&mut self) -> Result<(), Exhausted> {
        self.check()?;
        self.next_check = self.allowed.min(self.spent + Self::CHECK_EVERY);
        Ok(())
    }

    pub fn spent(&self) -> u64 {
        self.spent
    }
}
