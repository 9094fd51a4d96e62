//! Maps large inputs instead of copying them. Faulting in fresh memory for a copy costs about 1 ms a megabyte,
//! which is a quarter of the whole job for `chat solve` and `codenames solve`.

use std::fs::File;
use std::path::Path;

use ruleout::text::MAX_BYTES;

const SMALLEST: u64 = 1 << 20;

/// The bytes of a large regular file, for the rest of the run. `None` leaves the file, and any error, to a plain read.
#[allow(unsafe_code)]
pub fn large_file(path: &Path) -> Option<&'static [u8]> {
    path.metadata().ok().filter(|metadata| metadata.is_file() && (SMALLEST..=MAX_BYTES).contains(&metadata.len()))?;
    let file = File::open(path).ok()?;
    // SAFETY: the map is read-only and never unmapped, and this program replaces files rather than writing into
    // them. What remains is another process changing the input during the run, which the manual rules out.
    let map = unsafe { memmap2::MmapOptions::new().populate().map(&file) }.ok()?;
    Some(Box::leak(Box::new(map)))
}
