//! Runs a kernel with the best vector instructions of a [`Level`](fearless_simd::Level).

/// As `fearless_simd::dispatch!`, but with no copy of the kernel for SSE4.2. That would lengthen every build for the
/// few processors that have it without AVX2, and they can run the copy for SSE2.
#[cfg(target_arch = "x86_64")]
macro_rules! dispatch {
    (@on $token:expr, $simd:pat => $kernel:expr) => {{
        let token = $token;
        let $simd = token;
        fearless_simd::Simd::vectorize(
            token,
            #[inline(always)]
            || $kernel,
        )
    }};
    ($level:expr, $simd:pat => $kernel:expr) => {{
        let level: fearless_simd::Level = $level;
        match level {
            fearless_simd::Level::Avx512(token) => dispatch!(@on token, $simd => $kernel),
            fearless_simd::Level::Avx2(token) => dispatch!(@on token, $simd => $kernel),
            _ => dispatch!(@on $crate::simd::sse2(), $simd => $kernel),
        }
    }};
}

#[cfg(target_arch = "x86_64")]
pub(crate) use dispatch;
#[cfg(not(target_arch = "x86_64"))]
pub(crate) use fearless_simd::dispatch;

#[cfg(target_arch = "x86_64")]
#[inline(always)]
pub(crate) fn sse2() -> fearless_simd::Sse2 {
    fearless_simd::Level::baseline().as_sse2().expect("every x86-64 processor has SSE2")
}

/// Asks for `items` to be brought into the cache, without waiting for them. It is only advice, and only x86-64 gets it.
#[inline(always)]
pub(crate) fn prefetch<T>(items: &[T]) {
    #[cfg(target_arch = "x86_64")]
    {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};

        const CACHE_LINE: usize = 64;
        fearless_simd::kernel!(
            #[inline(always)]
            fn fetch(sse2: Sse2, address: *const i8) {
                _mm_prefetch::<_MM_HINT_T0>(address);
            }
        );
        for line in 0..size_of_val(items).div_ceil(CACHE_LINE) {
            fetch(sse2(), items.as_ptr().cast::<i8>().wrapping_add(line * CACHE_LINE));
        }
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = items;
}

/// As `std::array::from_fn`, which the compiler may leave as a call in a kernel, without the kernel's instructions.
#[inline(always)]
pub(crate) fn from_fn<T: Copy + Default, const N: usize>(item: impl Fn(usize) -> T) -> [T; N] {
    let mut items = [T::default(); N];
    for (index, each) in items.iter_mut().enumerate() {
        *each = item(index);
    }
    items
}

/// A table of every set of so many bits, with its bits as the floats 0.0 and 1.0, lowest first.
macro_rules! bits_as_floats {
    ($bits:expr) => {{
        let mut table = [[0.0; $bits]; 1 << $bits];
        let mut at = 0;
        while at < $bits << $bits {
            if (at / $bits) >> (at % $bits) & 1 != 0 {
                table[at / $bits][at % $bits] = 1.0;
            }
            at += 1;
        }
        table
    }};
}
pub(crate) use bits_as_floats;

#[cfg(all(test, target_arch = "aarch64"))]
#[test]
fn kernels_use_neon() {
    use fearless_simd::{Level, Simd};

    assert!(matches!(dispatch!(Level::new(), simd => simd.level()), Level::Neon(_)));
}
