//! What counting gives.

use std::fmt;

use num_bigint::BigUint;
use num_traits::ToPrimitive;
use serde::{Serialize, Serializer};

/// A number of arrangements, of any size. Displays and serialises in decimal.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Count(pub(in crate::ships) BigUint);

impl Count {
    /// The number, if it fits.
    pub fn to_u128(&self) -> Option<u128> {
        self.0.to_u128()
    }

    /// The nearest float.
    pub fn to_f64(&self) -> f64 {
        self.0.to_f64().unwrap_or(f64::INFINITY)
    }
}

impl fmt::Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl Serialize for Count {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(in crate::ships) struct Heat {
    pub total: Count,
    pub cells: Vec<Count>,
    /// For an estimate, its standard errors: relative in `total`, and the largest in any cell's chance.
    pub error: Option<(f64, f64)>,
}

impl Heat {
    pub fn exact<T: Into<BigUint>>(total: T, cells: Vec<T>) -> Self {
        Self {
            total: Count(total.into()),
            cells: cells.into_iter().map(|count| Count(count.into())).collect(),
            error: None,
        }
    }

    pub fn is_empty(&self) -> bool {
        self.total == Count::default()
    }

    pub fn chances(&self) -> Vec<f64> {
        let total = self.total.to_f64();
        self.cells.iter().map(|count| count.to_f64() / total).collect()
    }
}
