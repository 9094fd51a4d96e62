use crate::OutOfMemory;
use crate::text::quoted;

/// Why regions cannot be labelled or measured. Each message starts with scikit-image's name for the argument.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// No property has this name here.
    #[error("properties: found {}, expected one of {known}", quoted(.name))]
    #[non_exhaustive]
    UnknownProperty {
        /// As it was asked for.
        name: String,
        /// The names that there are, between commas.
        known: String,
    },
    /// This property is of an intensity image, and there is none.
    #[error("properties: found {}, which needs an intensity_image", quoted(.0))]
    NoIntensity(String),
    /// This property is not measured of a volume.
    #[error("properties: found {}, which is measured in two dimensions only", quoted(.0))]
    OnlyFlat(String),
    /// The intensity image is not of the labels' size.
    #[error(
        "intensity_image: found another shape than the label_image's, expected the same, and perhaps channels last"
    )]
    IntensitySize,
    /// The spacing is not one usable length, or one for each axis.
    #[error("spacing: found {0:?}, expected a number from 1e-50 to 1e50, or one for each axis")]
    Spacing(Vec<f64>),
    /// The property `perimeter` is defined for square pixels only.
    #[error("spacing: found oblong pixels, for which `perimeter` is not defined; use `perimeter_crofton`")]
    OblongPerimeter,
    /// The connectivity is 0, or more than the number of axes.
    #[error("connectivity: found {found}, expected 1 to {axes}")]
    #[non_exhaustive]
    Connectivity {
        /// As it was asked for.
        found: i64,
        /// The array's number of axes.
        axes: usize,
    },
    /// The labels are not integers that fit 64 bits with a sign.
    #[error("label_image: found other values than integers below 2^63")]
    NotLabels,
    /// The work does not fit its memory.
    #[error(transparent)]
    OutOfMemory(#[from] OutOfMemory),
}
