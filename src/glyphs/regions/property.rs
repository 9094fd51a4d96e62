//! scikit-image's names for what is measured.

use super::Error;

/// Of a region's pixels alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Geometric {
    Area,
    AreaBbox,
    AreaConvex,
    AreaFilled,
    AxisMajorLength,
    AxisMinorLength,
    Bbox,
    Centroid,
    Eccentricity,
    EquivalentDiameterArea,
    EulerNumber,
    Extent,
    FeretDiameterMax,
    NumPixels,
    Orientation,
    Perimeter,
    PerimeterCrofton,
    Solidity,
}

/// Of the intensity image under a region.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Weighted {
    Centroid,
    Max,
    Mean,
    Median,
    Min,
    Std,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Property {
    Label,
    Geometric(Geometric),
    Weighted(Weighted),
}

/// Each with its name, and then any older one that scikit-image still takes.
const PROPERTIES: [(Property, &[&str]); 25] = [
    (Property::Geometric(Geometric::Area), &["area"]),
    (Property::Geometric(Geometric::AreaBbox), &["area_bbox", "bbox_area"]),
    (Property::Geometric(Geometric::AreaConvex), &["area_convex", "convex_area"]),
    (Property::Geometric(Geometric::AreaFilled), &["area_filled", "filled_area"]),
    (Property::Geometric(Geometric::AxisMajorLength), &["axis_major_length", "major_axis_length"]),
    (Property::Geometric(Geometric::AxisMinorLength), &["axis_minor_length", "minor_axis_length"]),
    (Property::Geometric(Geometric::Bbox), &["bbox"]),
    (Property::Geometric(Geometric::Centroid), &["centroid"]),
    (Property::Weighted(Weighted::Centroid), &["centroid_weighted", "weighted_centroid"]),
    (Property::Geometric(Geometric::Eccentricity), &["eccentricity"]),
    (Property::Geometric(Geometric::EquivalentDiameterArea), &["equivalent_diameter_area", "equivalent_diameter"]),
    (Property::Geometric(Geometric::EulerNumber), &["euler_number"]),
    (Property::Geometric(Geometric::Extent), &["extent"]),
    (Property::Geometric(Geometric::FeretDiameterMax), &["feret_diameter_max"]),
    (Property::Weighted(Weighted::Max), &["intensity_max", "max_intensity"]),
    (Property::Weighted(Weighted::Mean), &["intensity_mean", "mean_intensity"]),
    (Property::Weighted(Weighted::Median), &["intensity_median"]),
    (Property::Weighted(Weighted::Min), &["intensity_min", "min_intensity"]),
    (Property::Weighted(Weighted::Std), &["intensity_std", "std_intensity"]),
    (Property::Label, &["label"]),
    (Property::Geometric(Geometric::NumPixels), &["num_pixels"]),
    (Property::Geometric(Geometric::Orientation), &["orientation"]),
    (Property::Geometric(Geometric::Perimeter), &["perimeter"]),
    (Property::Geometric(Geometric::PerimeterCrofton), &["perimeter_crofton"]),
    (Property::Geometric(Geometric::Solidity), &["solidity"]),
];

impl Property {
    pub fn named(name: &str) -> Result<Self, Error> {
        let found = PROPERTIES.iter().find(|(_, names)| names.contains(&name));
        found.map(|&(property, _)| property).ok_or_else(|| Error::UnknownProperty {
            name: name.to_owned(),
            known: PROPERTIES.map(|(_, names)| names[0]).join(", "),
        })
    }

    pub fn is_whole(self) -> bool {
        matches!(self, Self::Label | Self::Geometric(Geometric::Bbox | Geometric::EulerNumber | Geometric::NumPixels))
    }

    /// Whether it has no meaning in a volume, or needs a convex hull.
    pub fn is_only_flat(self) -> bool {
        use Geometric::*;
        matches!(
            self,
            Self::Geometric(
                AreaConvex | Eccentricity | FeretDiameterMax | Orientation | Perimeter | PerimeterCrofton | Solidity
            )
        )
    }

    /// How many numbers it has in an array of so many axes, unless it is one number.
    pub fn parts(self, axes: usize) -> Option<usize> {
        match self {
            Self::Geometric(Geometric::Bbox) => Some(2 * axes),
            Self::Geometric(Geometric::Centroid) | Self::Weighted(Weighted::Centroid) => Some(axes),
            _ => None,
        }
    }
}
