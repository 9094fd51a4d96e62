//! The types of number that a pixel can be.
//!
//! Pixels of every type are held as bytes in the machine's order, with a [`Kind`] beside them. Only the innermost
//! loops are then compiled for each type.

use bytemuck::Pod;

/// A type of number that a [`Bitmap`](super::Bitmap) can view: any integer of 8 to 64 bits, `f32` or `f64`.
pub trait Sample: Typed {}

/// Private, which closes [`Sample`].
pub trait Typed: Pod + PartialOrd {
    const KIND: Kind;
    const LEAST: Self;
    const MOST: Self;

    fn to_f64(self) -> f64;

    /// The nearest value.
    fn from_f64(value: f64) -> Self;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    U8,
    I8,
    U16,
    I16,
    U32,
    I32,
    U64,
    I64,
    F32,
    F64,
}

macro_rules! samples {
    ($($type:ty: $kind:ident),*) => {$(
        impl Sample for $type {}

        impl Typed for $type {
            const KIND: Kind = Kind::$kind;
            const LEAST: Self = Self::MIN;
            const MOST: Self = Self::MAX;

            #[inline(always)]
            fn to_f64(self) -> f64 {
                self as f64
            }

            #[inline(always)]
            fn from_f64(value: f64) -> Self {
                (if Self::KIND.is_float() { value } else { value + 0.5_f64.copysign(value) }) as Self
            }
        }
    )*};
}
samples!(u8: U8, i8: I8, u16: U16, i16: I16, u32: U32, i32: I32, u64: U64, i64: I64, f32: F32, f64: F64);

/// Calls a function that is generic over [`Typed`] with the type of a [`Kind`].
macro_rules! typed {
    ($kind:expr, $function:ident($($argument:expr),*)) => {
        match $kind {
            Kind::U8 => $function::<u8>($($argument),*),
            Kind::I8 => $function::<i8>($($argument),*),
            Kind::U16 => $function::<u16>($($argument),*),
            Kind::I16 => $function::<i16>($($argument),*),
            Kind::U32 => $function::<u32>($($argument),*),
            Kind::I32 => $function::<i32>($($argument),*),
            Kind::U64 => $function::<u64>($($argument),*),
            Kind::I64 => $function::<i64>($($argument),*),
            Kind::F32 => $function::<f32>($($argument),*),
            Kind::F64 => $function::<f64>($($argument),*),
        }
    };
}

/// The sum and the range of some finite values.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Spread {
    pub count: u64,
    pub sum: f64,
    pub least: f64,
    pub most: f64,
}

impl Spread {
    pub const NONE: Self = Self { count: 0, sum: 0.0, least: f64::INFINITY, most: f64::NEG_INFINITY };

    #[inline]
    pub fn with(self, other: Self) -> Self {
        Self {
            count: self.count + other.count,
            sum: self.sum + other.sum,
            least: self.least.min(other.least),
            most: self.most.max(other.most),
        }
    }
}

#[inline(always)]
fn values<T: Typed>(bytes: &[u8]) -> impl Iterator<Item = T> {
    bytes.chunks_exact(size_of::<T>()).map(bytemuck::pod_read_unaligned)
}

impl Kind {
    pub(super) const fn bytes(self) -> usize {
        match self {
            Self::U8 | Self::I8 => 1,
            Self::U16 | Self::I16 => 2,
            Self::U32 | Self::I32 | Self::F32 => 4,
            Self::U64 | Self::I64 | Self::F64 => 8,
        }
    }

    pub(super) const fn is_float(self) -> bool {
        matches!(self, Self::F32 | Self::F64)
    }

    /// The usual values of black and white.
    pub(super) fn full_range(self) -> [f64; 2] {
        fn of<T: Typed>() -> [f64; 2] {
            [T::LEAST.to_f64(), T::MOST.to_f64()]
        }
        if self.is_float() { [0.0, 1.0] } else { typed!(self, of()) }
    }

    /// Replaces `out` with the values in `bytes`.
    pub(super) fn read(self, bytes: &[u8], out: &mut Vec<f64>) {
        fn read<T: Typed>(bytes: &[u8], out: &mut Vec<f64>) {
            out.extend(values(bytes).map(T::to_f64));
        }
        out.clear();
        typed!(self, read(bytes, out));
    }

    /// Fills `out` with the nearest values of this kind.
    #[cfg(feature = "decode")]
    pub(super) fn write(self, values: &[f64], out: &mut [u8]) {
        fn write<T: Typed>(values: &[f64], out: &mut [u8]) {
            for (bytes, &value) in out.chunks_exact_mut(size_of::<T>()).zip(values) {
                bytes.copy_from_slice(bytemuck::bytes_of(&T::from_f64(value)));
            }
        }
        typed!(self, write(values, out));
    }

    /// The nearest value of this kind.
    pub(super) fn nearest(self, value: f64) -> f64 {
        fn nearest<T: Typed>(value: f64) -> f64 {
            T::from_f64(value).to_f64()
        }
        typed!(self, nearest(value))
    }

    /// Infinities, and values that are not numbers, are left out.
    pub(super) fn spread(self, bytes: &[u8]) -> Spread {
        fn spread<T: Typed>(bytes: &[u8]) -> Spread {
            let mut least = T::MOST;
            let mut most = T::LEAST;
            let mut count = 0;
            let mut sum = 0.0;
            // Short integers add up exactly, and many at a time.
            let mut short_sum = 0;
            for value in values::<T>(bytes).filter(|value| !T::KIND.is_float() || value.to_f64().is_finite()) {
                least = if value < least { value } else { least };
                most = if value > most { value } else { most };
                count += 1;
                match T::KIND {
                    Kind::U8 => short_sum += u64::from(bytemuck::cast::<T, u8>(value)),
                    Kind::U16 => short_sum += u64::from(bytemuck::cast::<T, u16>(value)),
                    _ => sum += value.to_f64(),
                }
            }
            match count {
                0 => Spread::NONE,
                _ => Spread { count, sum: sum + short_sum as f64, least: least.to_f64(), most: most.to_f64() },
            }
        }
        typed!(self, spread(bytes))
    }

    /// The first finite value that is neither of the `known` ones, which may be not a number.
    pub(super) fn first_other(self, bytes: &[u8], known: [f64; 2]) -> Option<f64> {
        fn first_other<T: Typed>(bytes: &[u8], known: [f64; 2]) -> Option<f64> {
            let [one, other] = known.map(T::from_f64);
            let is_new = |value: f64| value.is_finite() && !known.contains(&value);
            // Many pixels are compared at once, and most blocks have nothing new.
            let may_differ = |block: &&[u8]| {
                known[0].is_nan()
                    || values::<T>(block).fold(false, |any, value| any | (value != one) & (value != other))
            };
            bytes
                .chunks(1024)
                .filter(may_differ)
                .find_map(|block| values(block).map(T::to_f64).find(|&value| is_new(value)))
        }
        typed!(self, first_other(bytes, known))
    }

    /// Calls `visit` with the start, the end and the bits of each run of one value that is neither 0 nor not a number.
    pub(super) fn for_each_run(self, bytes: &[u8], visit: &mut dyn FnMut(u32, u32, u64)) {
        fn runs<T: Typed>(bytes: &[u8], visit: &mut dyn FnMut(u32, u32, u64)) {
            let size = size_of::<T>();
            let mut start = 0;
            while let Some(first) = values::<T>(&bytes[start * size..]).next() {
                let end =
                    start + values::<T>(&bytes[start * size..]).take_while(|&value| value == first).count().max(1);
                if first.to_f64().abs() > 0.0 {
                    let mut bits = [0; 8];
                    bits[..size].copy_from_slice(bytemuck::bytes_of(&first));
                    visit(start as u32, end as u32, u64::from_ne_bytes(bits));
                }
                start = end;
            }
        }
        typed!(self, runs(bytes, visit));
    }
}
