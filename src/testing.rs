//! What the property tests of every module share.

use fearless_simd::Level;
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use crate::text::{InputError, Text};

/// Runs `check` once per seed, and names the seed of a failure.
pub fn for_seeds(seeds: u64, mut check: impl FnMut(&mut ChaCha8Rng)) {
    struct NameOnFailure(u64);
    impl Drop for NameOnFailure {
        fn drop(&mut self) {
            if std::thread::panicking() {
                eprintln!("failed with seed {}", self.0);
            }
        }
    }
    for seed in 0..seeds {
        let _guard = NameOnFailure(seed);
        check(&mut ChaCha8Rng::seed_from_u64(seed));
    }
}

/// A level for each copy of a kernel, as far as this processor can run them.
pub fn simd_levels() -> [Level; 3] {
    let best = Level::new();
    #[cfg(target_arch = "x86_64")]
    let middle = best.as_avx2().map_or(best, Level::Avx2);
    #[cfg(not(target_arch = "x86_64"))]
    let middle = best;
    [Level::baseline(), middle, best]
}

pub fn with_threads<T: Send>(threads: usize, work: impl FnOnce() -> T + Send) -> T {
    rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(work)
}

/// Each input, read as the file `f`, must give its error, which is written from the line number on.
#[track_caller]
pub fn assert_errors(first_error: fn(&Text) -> Option<InputError>, cases: &[(&str, &str)]) {
    for &(input, expected) in cases {
        let error = first_error(&Text::new("f", input)).map(|error| error.to_string());
        assert_eq!(error, Some(format!("f:{expected}")), "{input:?}");
    }
}
