//! What ImageJ, OME and `tifffile` write in the first page's description: the pixels' size, and a stack's.

use tiff::tags::Tag;

use super::tags::Tags;
use crate::glyphs::Scale;
use crate::glyphs::decode::page::Calibration;

/// Sides that differ by less than this share are taken to be equal, since files round them.
const SQUARE_TOLERANCE: f64 = 1e-4;

#[derive(Default)]
pub(super) struct Description {
    pub is_imagej: bool,
    pub calibration: Calibration,
    /// ImageJ's number of planes.
    images: u64,
    /// The samples of the whole stack, if `tifffile` wrote only its first directory.
    truncated_samples: u64,
}

impl Description {
    /// One that cannot be understood says nothing, since any text may stand there.
    pub fn read(tags: &mut Tags) -> Self {
        let bytes = tags.bytes(Tag::ImageDescription).unwrap_or_default();
        let text = String::from_utf8_lossy(bytes.split(|&byte| byte == 0).next().unwrap_or_default());
        match text.trim() {
            text if text.starts_with("ImageJ=") || text.starts_with("SCIFIO=") => imagej(text, tags),
            text if text.starts_with('<') => Self { calibration: ome(text), ..Self::default() },
            text => Self { truncated_samples: truncated_samples(text).unwrap_or(0), ..Self::default() },
        }
    }

    /// How many planes of `samples` each the stack is said to have, or 0.
    pub fn planes(&self, samples: u64) -> u64 {
        self.images.max(self.truncated_samples.checked_div(samples).unwrap_or(0))
    }
}

fn imagej(text: &str, tags: &mut Tags) -> Description {
    let value = |key: &str| text.lines().find_map(|line| line.strip_prefix(key)?.strip_prefix('=')).map(str::trim);
    let mut side = |resolution: Tag, unit: &str| {
        let (pixels, units) = tags.fraction(resolution)?;
        // ImageJ escapes what is not ASCII.
        let unit = unit.replace("\\u00B5", "u").replace("\\u03BC", "u").replace("\\u00C5", "Å");
        Scale::new(f64::from(units) / f64::from(pixels), &unit)
    };
    let calibration = match value("unit") {
        None | Some("" | "pixel" | "pixels") => Calibration::Unstated,
        Some(unit) => agreed(&[side(Tag::XResolution, unit), side(Tag::YResolution, value("yunit").unwrap_or(unit))]),
    };
    let images = value("images").and_then(|images| images.parse().ok()).unwrap_or(0);
    Description { is_imagej: true, calibration, images, truncated_samples: 0 }
}

fn ome(text: &str) -> Calibration {
    let Ok(document) = roxmltree::Document::parse(text) else { return Calibration::Unstated };
    let images: Vec<_> = document.descendants().filter(|node| node.tag_name().name() == "Pixels").collect();
    if !images.iter().any(|image| image.has_attribute("PhysicalSizeX")) {
        return Calibration::Unstated;
    }
    let side = |image: &roxmltree::Node, size: &str, unit: &str| {
        Scale::new(image.attribute(size)?.parse().ok()?, image.attribute(unit).unwrap_or("um"))
    };
    let sides = images.iter().flat_map(|image| {
        [side(image, "PhysicalSizeX", "PhysicalSizeXUnit"), side(image, "PhysicalSizeY", "PhysicalSizeYUnit")]
    });
    agreed(&sides.collect::<Vec<_>>())
}

/// The one scale that all of `sides` give.
fn agreed(sides: &[Option<Scale>]) -> Calibration {
    let Some(Some(first)) = sides.first() else { return Calibration::Unusable };
    let agrees =
        |other: &Scale| other.unit() == first.unit() && (other.side() / first.side() - 1.0).abs() < SQUARE_TOLERANCE;
    if sides.iter().all(|side| side.as_ref().is_some_and(agrees)) {
        Calibration::Square(first.clone())
    } else {
        Calibration::Unusable
    }
}

fn truncated_samples(text: &str) -> Option<u64> {
    let fields: serde_json::Value = serde_json::from_str(text).ok()?;
    let shape = fields["shape"].as_array().filter(|_| fields["truncated"] == true)?;
    shape.iter().try_fold(1u64, |samples, length| samples.checked_mul(length.as_u64()?))
}
