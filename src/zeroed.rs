use std::ops::{Deref, DerefMut};

use bytemuck::Pod;
use memmap2::MmapMut;

const HUGE_PAGE: usize = 2 << 20;
const CACHE_LINE: usize = 64;

/// A table of zeros for random access. A large one asks for huge pages, which on Linux are several times cheaper
/// to touch first and to look up than the allocator's small ones.
pub(crate) enum Zeroed<T> {
    Small(Vec<T>),
    Large(MmapMut, usize),
}

impl<T: Pod> Zeroed<T> {
    pub fn new(length: usize) -> Self {
        Self::huge_from(HUGE_PAGE, length)
    }

    /// Takes a huge page even where it fills only half, which spends memory to save time.
    pub fn roomy(length: usize) -> Self {
        Self::huge_from(HUGE_PAGE / 2, length)
    }

    fn huge_from(least_bytes: usize, length: usize) -> Self {
        let bytes = length * size_of::<T>();
        match (bytes >= least_bytes).then(|| MmapMut::map_anon(bytes.next_multiple_of(HUGE_PAGE))) {
            Some(Ok(map)) => {
                // Only advice: without it the table works the same.
                #[cfg(target_os = "linux")]
                let _ = map.advise(memmap2::Advice::HugePage);
                Self::Large(map, bytes)
            }
            _ => Self::Small(bytemuck::zeroed_vec(length)),
        }
    }

    /// For a table that will be used all over. Fresh pages are not in the processor's cache, and it fetches them far
    /// faster in order than at random.
    pub fn cached(length: usize) -> Self {
        let mut table = Self::new(length);
        let bytes: &mut [u8] = bytemuck::cast_slice_mut(&mut table);
        for byte in bytes.iter_mut().step_by(CACHE_LINE) {
            *byte = std::hint::black_box(0);
        }
        table
    }
}

impl<T: Pod> Deref for Zeroed<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        match self {
            Self::Small(items) => items,
            Self::Large(map, bytes) => bytemuck::cast_slice(&map[..*bytes]),
        }
    }
}

impl<T: Pod> DerefMut for Zeroed<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        match self {
            Self::Small(items) => items,
            Self::Large(map, bytes) => bytemuck::cast_slice_mut(&mut map[..*bytes]),
        }
    }
}
