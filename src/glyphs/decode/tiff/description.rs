//! What ImageJ, OME and `tifffile` write in the first page's description: the pixels' size, and a stack's.

use roxmltree::Node;
use tiff::tags::Tag;

use super::tags::Tags;
use crate::glyphs::Scale;
use crate::glyphs::decode::error::{Decoded, Error};
use crate::glyphs::decode::page::Calibration;

/// Sides that differ by less than this share are taken to be equal, since files round them.
const SQUARE_TOLERANCE: f64 = 1e-4;

#[derive(Default)]
pub(super) struct Description {
    pub is_imagej: bool,
    pub calibration: Calibration,
    /// How many planes the file is said to have, or 0.
    pub planes: u64,
    /// Whether they may all follow the first, with no directories of their own.
    pub is_contiguous: bool,
}

impl Description {
    /// One of another kind says nothing, since any text may stand there.
    pub fn read(tags: &mut Tags) -> Decoded<Self> {
        let bytes = tags.bytes(Tag::ImageDescription)?;
        let text = String::from_utf8_lossy(bytes.split(|&byte| byte == 0).next().unwrap_or_default());
        match text.trim() {
            text if text.starts_with("ImageJ=") || text.starts_with("SCIFIO=") => imagej(text, tags),
            _ if (bytes.len() as u64) < tags.count(Tag::ImageDescription) => {
                Ok(Self { calibration: Calibration::Unusable, ..Self::default() })
            }
            text if text.starts_with('<') => ome(text),
            text => {
                let page = [tags.number(Tag::ImageLength, 0)?, tags.number(Tag::ImageWidth, 0)?].map(u64::from);
                Ok(shaped(text, page, tags.number(Tag::SamplesPerPixel, 1)?.into()).unwrap_or_default())
            }
        }
    }
}

fn imagej(text: &str, tags: &mut Tags) -> Decoded<Description> {
    let value = |key: &str| text.lines().find_map(|line| line.strip_prefix(key)?.strip_prefix('=')).map(str::trim);
    let side = |resolution: Option<(u32, u32)>, unit: &str| {
        let (pixels, units) = resolution?;
        // ImageJ escapes what is not ASCII.
        let unit = unit.replace("\\u00B5", "u").replace("\\u03BC", "u").replace("\\u00C5", "Å");
        Scale::new(f64::from(units) / f64::from(pixels), &unit)
    };
    let calibration = match value("unit") {
        None | Some("" | "pixel" | "pixels") => Calibration::Unstated,
        Some(unit) => agreed(&[
            side(tags.fraction(Tag::XResolution)?, unit),
            side(tags.fraction(Tag::YResolution)?, value("yunit").unwrap_or(unit)),
        ]),
    };
    let planes = value("images").and_then(|images| images.parse().ok()).unwrap_or(0);
    Ok(Description { is_imagej: true, calibration, planes, is_contiguous: true })
}

fn ome(text: &str) -> Decoded<Description> {
    let document = match roxmltree::Document::parse(text) {
        Ok(document) => document,
        Err(error) if text.contains("openmicroscopy.org") => {
            return Err(Error::unreadable(format_args!("the TIFF's OME metadata is cut short or damaged: {error}")));
        }
        Err(_) => return Ok(Description::default()),
    };
    let images: Vec<_> = document.descendants().filter(|node| node.tag_name().name() == "Pixels").collect();
    let file = document.root_element().attribute("UUID");
    let planes = images.iter().filter_map(|&image| ome_planes(image, file)).max().unwrap_or(0);
    Ok(Description { calibration: ome_calibration(&images), planes, ..Description::default() })
}

fn children<'a, 'x>(node: Node<'a, 'x>, name: &'static str) -> impl Iterator<Item = Node<'a, 'x>> {
    node.children().filter(move |child| child.tag_name().name() == name)
}

/// How many directories an image needs `file` to have. Its other planes are in other files of the set.
fn ome_planes(image: Node, file: Option<&str>) -> Option<u64> {
    let number = |node: Node, name: &str| node.attribute(name)?.parse::<u64>().ok();
    let all_planes = || {
        let samples = children(image, "Channel").find_map(|channel| number(channel, "SamplesPerPixel"));
        let channels = number(image, "SizeC")?.checked_div(samples?)?;
        channels.checked_mul(number(image, "SizeZ")?)?.checked_mul(number(image, "SizeT")?)
    };
    let is_here = |run: &Node| children(*run, "UUID").all(|uuid| uuid.text().map(str::trim) == file);
    let end = |run: Node| match (number(run, "IFD"), number(run, "PlaneCount")) {
        (None, None) if run.attributes().len() == 0 && children(image, "TiffData").count() == 1 => all_planes(),
        (first, count) => first.unwrap_or(0).checked_add(count.unwrap_or(1)),
    };
    children(image, "TiffData").filter(is_here).filter_map(end).max()
}

fn ome_calibration(images: &[Node]) -> Calibration {
    if !images.iter().any(|image| image.has_attribute("PhysicalSizeX")) {
        return Calibration::Unstated;
    }
    let side = |image: &Node, size: &str, unit: &str| {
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

/// `tifffile` gives an array's shape. One that lacks the `page`'s height and width was copied from another picture.
fn shaped(text: &str, page: [u64; 2], samples: u64) -> Option<Description> {
    let fields: serde_json::Value = serde_json::from_str(text).ok()?;
    let shape: Vec<u64> = fields["shape"].as_array()?.iter().map(serde_json::Value::as_u64).collect::<Option<_>>()?;
    let is_contiguous = fields["truncated"] == true;
    if !is_contiguous && !shape.windows(2).any(|sides| sides == page) {
        return None;
    }
    let total = shape.into_iter().try_fold(1, u64::checked_mul)?;
    let planes = total.checked_div((page[0] * page[1]).checked_mul(samples)?)?;
    Some(Description { planes, is_contiguous, ..Description::default() })
}
