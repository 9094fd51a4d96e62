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

    /// A `u64` wraps.
    fn to_i64(self) -> i64;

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
            fn to_i64(self) -> i64 {
                self as i64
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
        out.clear();
        self.append(bytes, out);
    }

    /// Adds the values in `bytes` to `out`.
    pub(super) fn append(self, bytes: &[u8], out: &mut Vec<f64>) {
        fn append<T: Typed>(bytes: &[u8], out: &mut Vec<f64>) {
            out.extend(values(bytes).map(T::to_f64));
        }
        typed!(self, append(bytes, out));
    }

    /// One value, if it is a whole number that fits. One that is not a number is paper, and so 0.
    pub(super) fn whole(self, bytes: &[u8]) -> Option<i64> {
        fn whole<T: Typed>(bytes: &[u8]) -> Option<i64> {
            let value: T = bytemuck::pod_read_unaligned(bytes);
            (value.to_i64() as f64 == value.to_f64() || value.to_f64().is_nan()).then(|| value.to_i64())
        }
        typed!(self, whole(bytes))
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

    /// Calls `visit` with the start, the end and the value of each run of one value other than `paper`. A float is
    /// given as its bits, and is paper if it is 0 or not a number.
    pub(super) fn for_each_run(self, bytes: &[u8], paper: i64, visit: &mut dyn FnMut(u32, u32, i64)) {
        fn runs<T: Typed>(bytes: &[u8], paper: i64, visit: &mut dyn FnMut(u32, u32, i64)) {
            let size = size_of::<T>();
            let mut start = 0;
            while let Some(first) = values::<T>(&bytes[start * size..]).next() {
                // The run goes on for as long as each pixel is like the next.
                let rest = &bytes[start * size..];
                let end = start + 1 + common_length(rest, &rest[size..]) / size;
                if T::KIND.is_float() && first.to_f64().abs() > 0.0 {
                    visit(start as u32, end as u32, first.to_f64().to_bits() as i64);
                } else if !T::KIND.is_float() && first.to_i64() != paper {
                    visit(start as u32, end as u32, first.to_i64());
                }
                start = end;
            }
        }
        typed!(self, runs(bytes, paper, visit));
    }
}

/// The number of bytes with which both start.
#[inline(always)]
fn common_length(one: &[u8], other: &[u8]) -> usize {
    let mut length = 0;
    for (&ours, &theirs) in one.as_chunks().0.iter().zip(other.as_chunks().0) {
        let differences = u128::from_le_bytes(ours) ^ u128::from_le_bytes(theirs);
        if differences != 0 {
            return length + differences.trailing_zeros() as usize / 8;
        }
        length += size_of::<u128>();
    }
    length + one[length..].iter().zip(&other[length..]).take_while(|(ours, theirs)| ours == theirs).count()
}
