use std::hash::{BuildHasher, RandomState};

/// A seed that is different each time.
pub fn fresh_seed() -> u64 {
    RandomState::new().hash_one(0)
}
