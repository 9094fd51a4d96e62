//! The XML of an OME-TIFF.

use std::collections::HashSet;

use roxmltree::Node;

use super::description::{Description, Dialect};
use super::pixel_size::{self, Length};
use super::stack::{Series, Stacks};
use crate::glyphs::decode::error::{Decoded, Error};
use crate::glyphs::decode::page::Calibration;

pub(super) fn read(text: &str) -> Decoded<Description> {
    let document = match roxmltree::Document::parse(text) {
        Ok(document) => document,
        Err(error) if text.contains("openmicroscopy.org") => {
            return Err(Error::unreadable(format_args!("the TIFF's OME metadata is cut short or damaged: {error}")));
        }
        Err(_) => return Ok(Description::default()),
    };
    let images: Vec<_> = document.descendants().filter(|node| node.tag_name().name() == "Pixels").collect();
    let Some(&first) = images.first() else { return Ok(Description::default()) };
    // A file that does not name itself is the only one that it refers to.
    let named: HashSet<_> = document
        .descendants()
        .filter(|node| node.tag_name().name() == "UUID")
        .filter_map(|node| node.text().map(str::trim))
        .collect();
    let file = document.root_element().attribute("UUID").or(named.iter().copied().next().filter(|_| named.len() == 1));
    let mut stacks = Stacks::default();
    for &image in &images {
        if let Some(series) = series(image) {
            let runs: Vec<_> = match children(image, "TiffData").next() {
                None if images.len() == 1 => vec![[0, 0, u64::MAX]],
                _ => runs_in(file, image).filter_map(|node| run(node, &series)).collect(),
            };
            stacks.add(series, &runs);
        }
    }
    let shared = calibration(first);
    let is_shared = images.iter().all(|&image| calibration(image) == shared);
    Ok(Description {
        dialect: Dialect::Ome,
        calibration: match shared {
            _ if !is_shared => Some(Calibration::Unusable),
            Calibration::Unstated => None,
            stated => Some(stated),
        },
        stacks,
        planes: images.iter().filter_map(|&image| needed_directories(image, file)).max().unwrap_or(0),
        ..Description::default()
    })
}

fn children<'a, 'x>(node: Node<'a, 'x>, name: &'static str) -> impl Iterator<Item = Node<'a, 'x>> {
    node.children().filter(move |child| child.tag_name().name() == name)
}

fn number(node: Node, name: &str) -> Option<u64> {
    node.attribute(name)?.parse().ok()
}

/// How many of an image's channels each plane holds, as its samples.
fn samples(image: Node) -> Option<u64> {
    children(image, "Channel").find_map(|channel| number(channel, "SamplesPerPixel"))
}

fn series(image: Node) -> Option<Series> {
    let names: Vec<_> = children(image, "Channel").map(|node| node.attribute("Name").map(str::to_owned)).collect();
    let channels = number(image, "SizeC")?.checked_div(samples(image).unwrap_or(1))?;
    let order = image.attribute("DimensionOrder")?.strip_prefix("XY")?;
    let mut series = Series::new([channels, number(image, "SizeZ")?, number(image, "SizeT")?], order)?;
    series.names = names;
    series.calibration = Some(calibration(image));
    Some(series)
}

/// An image's other planes are in other files of the set.
fn runs_in<'a, 'x>(file: Option<&str>, image: Node<'a, 'x>) -> impl Iterator<Item = Node<'a, 'x>> {
    children(image, "TiffData").filter(move |run| children(*run, "UUID").all(|uuid| uuid.text().map(str::trim) == file))
}

/// With no count, a run is one plane if it names its directory, and otherwise the whole file.
fn run(node: Node, series: &Series) -> Option<[u64; 3]> {
    let first_plane = series.plane_at(["FirstC", "FirstZ", "FirstT"].map(|name| number(node, name).unwrap_or(0)))?;
    let directory = number(node, "IFD");
    let count = number(node, "PlaneCount").or(number(node, "NumPlanes"));
    Some([first_plane, directory.unwrap_or(0), count.unwrap_or(if directory.is_some() { 1 } else { u64::MAX })])
}

/// How many directories an image needs `file` to have.
fn needed_directories(image: Node, file: Option<&str>) -> Option<u64> {
    let all_planes = || {
        let channels = number(image, "SizeC")?.checked_div(samples(image)?)?;
        channels.checked_mul(number(image, "SizeZ")?)?.checked_mul(number(image, "SizeT")?)
    };
    let has_one_run = children(image, "TiffData").count() == 1;
    let end = |run: Node| match (number(run, "IFD"), number(run, "PlaneCount")) {
        (None, None) if run.attributes().len() == 0 && has_one_run => all_planes(),
        (first, count) => first.unwrap_or(0).checked_add(count.unwrap_or(1)),
    };
    runs_in(file, image).filter_map(end).max()
}

fn calibration(image: Node) -> Calibration {
    let length = |axis: char| {
        let unit = image.attribute(&*format!("PhysicalSize{axis}Unit")).unwrap_or("um");
        Length::new(image.attribute(&*format!("PhysicalSize{axis}"))?.parse().ok()?, unit)
    };
    match length('X') {
        _ if !image.has_attribute("PhysicalSizeX") => Calibration::Unstated,
        // Converters carry a picture's resolution over.
        Some(width) if width.is_a_screen_s() => Calibration::Unstated,
        width => pixel_size::of_sides(width, length('Y'), length('Z')),
    }
}
