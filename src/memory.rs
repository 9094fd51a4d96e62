//! Work that can grow large claims its memory first, so that it ends in an error and not in an abort.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, OnceLock};

use crate::interrupt::Interrupt;

/// Why work under the default [`Memory`] cannot be refused.
pub(crate) const UNLIMITED: &str = "no limit was set";

/// How much memory may be in use at once. Clones share the one allowance. The default sets no limit.
#[derive(Clone, Debug, Default)]
pub struct Memory {
    pool: Option<Arc<Pool>>,
    /// What one piece of work holds, if it has several claims.
    job: Option<Arc<AtomicU64>>,
    interrupt: Interrupt,
}

#[derive(Debug)]
struct Pool {
    limit: OnceLock<u64>,
    find_limit: fn() -> u64,
    claimed: AtomicU64,
}

impl Pool {
    /// Finding the limit takes longer than a small job, and no machine is too small for one.
    fn limit_for(&self, bytes: u64) -> u64 {
        const SURELY_FREE: u64 = 4 << 20;
        match self.limit.get() {
            None if self.claimed.load(Ordering::Relaxed).saturating_add(bytes) <= SURELY_FREE => u64::MAX,
            _ => *self.limit.get_or_init(self.find_limit),
        }
    }
}

/// Why work was refused its [`Memory`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum OutOfMemory {
    /// It would not fit even alone.
    #[error("the work needs more than the {} MiB of memory that it may use", .limit >> 20)]
    #[non_exhaustive]
    TooLarge {
        /// The allowance, in bytes.
        limit: u64,
    },
    /// It might fit once other work has ended.
    #[error("other work is using the memory that this needs")]
    Busy,
}

/// Bytes of a [`Memory`], until this is dropped.
#[derive(Debug)]
pub(crate) struct Claim {
    memory: Memory,
    bytes: u64,
}

impl Memory {
    /// An allowance of this many bytes.
    pub fn limited(bytes: u64) -> Self {
        Self::of(Pool { limit: bytes.into(), find_limit: || u64::MAX, claimed: AtomicU64::new(0) })
    }

    /// An allowance of as many bytes as `find_limit` says, once the work grows large.
    #[cfg(feature = "os")]
    pub(crate) fn limited_by(find_limit: fn() -> u64) -> Self {
        Self::of(Pool { limit: OnceLock::new(), find_limit, claimed: AtomicU64::new(0) })
    }

    fn of(pool: Pool) -> Self {
        Self { pool: Some(Arc::new(pool)), ..Self::default() }
    }

    /// The same allowance, for one piece of work. Its claims do not take each other for other work.
    #[cfg(all(feature = "api", feature = "decode"))]
    pub(crate) fn for_one_job(&self) -> Self {
        Self { job: Some(Arc::default()), ..self.clone() }
    }

    /// Refuses every claim once `flag` is set.
    #[cfg(feature = "api")]
    pub(crate) fn interrupted_by(&self, flag: Arc<std::sync::atomic::AtomicBool>) -> Self {
        Self { interrupt: Interrupt::by(flag), ..self.clone() }
    }

    /// For a long loop that claims nothing.
    #[inline]
    pub(crate) fn unless_interrupted(&self) -> Result<(), OutOfMemory> {
        if self.interrupt.is_set() { Err(OutOfMemory::Busy) } else { Ok(()) }
    }

    /// A claim of no bytes yet.
    pub(crate) fn open_claim(&self) -> Claim {
        Claim { memory: self.clone(), bytes: 0 }
    }

    pub(crate) fn claim(&self, bytes: u64) -> Result<Claim, OutOfMemory> {
        let mut claim = self.open_claim();
        claim.add(bytes)?;
        Ok(claim)
    }
}

impl Claim {
    pub fn memory(&self) -> &Memory {
        &self.memory
    }

    pub fn add(&mut self, bytes: u64) -> Result<(), OutOfMemory> {
        self.memory.unless_interrupted()?;
        let Some(pool) = &self.memory.pool else { return Ok(()) };
        let held = self.memory.job.as_ref().map_or(self.bytes, |job| job.load(Ordering::Relaxed));
        let limit = pool.limit_for(bytes);
        if held.saturating_add(bytes) > limit {
            return Err(OutOfMemory::TooLarge { limit });
        }
        let grown = |claimed: u64| claimed.checked_add(bytes).filter(|&total| total <= limit);
        pool.claimed.fetch_update(Ordering::Relaxed, Ordering::Relaxed, grown).map_err(|_| OutOfMemory::Busy)?;
        if let Some(job) = &self.memory.job {
            job.fetch_add(bytes, Ordering::Relaxed);
        }
        self.bytes += bytes;
        Ok(())
    }

    /// Makes room for `length` items, and claims what that takes.
    #[inline]
    pub fn reserve<T>(&mut self, items: &mut Vec<T>, length: usize) -> Result<(), OutOfMemory> {
        if length <= items.capacity() {
            return Ok(());
        }
        let capacity = length.max(items.capacity() + items.capacity() / 2);
        self.add((capacity - items.capacity()) as u64 * size_of::<T>() as u64)?;
        items.reserve_exact(capacity - items.len());
        Ok(())
    }
}

impl Drop for Claim {
    fn drop(&mut self) {
        for claimed in self.memory.pool.iter().map(|pool| &pool.claimed).chain(self.memory.job.as_deref()) {
            claimed.fetch_sub(self.bytes, Ordering::Relaxed);
        }
    }
}
