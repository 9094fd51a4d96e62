//! What ImageJ writes: lines of `key=value` in the description, and the planes' labels in tags of its own.

use tiff::tags::{ByteOrder, Tag};

use super::description::{Description, Dialect};
use super::function::Function;
use super::pixel_size::{self, CENTIMETRE, Length, MICROMETRES_PER_CENTIMETRE};
use super::stack::{Series, Stacks};
use super::tags::Tags;
use crate::glyphs::decode::error::Decoded;
use crate::glyphs::decode::page::Calibration;

const BLOCK_LENGTHS: Tag = Tag::Unknown(50_838);
const BLOCKS: Tag = Tag::Unknown(50_839);

struct Properties<'a>(&'a str);

impl Properties<'_> {
    fn text(&self, key: &str) -> Option<String> {
        let value = self.0.lines().find_map(|line| line.strip_prefix(key)?.strip_prefix('='))?;
        Some(unescaped(value.trim()))
    }

    fn number(&self, key: &str) -> Option<f64> {
        self.text(key)?.parse().ok()
    }

    fn count(&self, key: &str) -> u64 {
        self.number(key).map_or(1, |count| count as u64).max(1)
    }
}

/// Java writes what is not ASCII as `\u` and four hexadecimal digits.
fn unescaped(value: &str) -> String {
    let mut parts = value.split("\\u");
    let mut text = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        match part.get(..4).and_then(|digits| char::from_u32(u32::from_str_radix(digits, 16).ok()?)) {
            Some(letter) => text.extend([letter].into_iter().chain(part[4..].chars())),
            None => text.extend(["\\u", part]),
        }
    }
    text
}

/// Of the directory at `index`.
pub(super) fn read(text: &str, tags: &mut Tags, index: u64) -> Decoded<Description> {
    let properties = Properties(text);
    let planes = properties.count("images");
    let mut sizes = ["channels", "slices", "frames"].map(|key| properties.count(key));
    // ImageJ then shows a plain stack.
    if sizes.into_iter().try_fold(1, u64::checked_mul) != Some(planes) {
        sizes = [1, planes, 1];
    }
    let stacks = Series::new(sizes, "CZT").map(|mut series| {
        series.names = channel_names(tags, sizes[0] as usize).unwrap_or_default();
        Stacks::of(series, index)
    });
    Ok(Description {
        dialect: Dialect::ImageJ,
        calibration: Some(calibration(&properties, tags, sizes[1] > 1)?),
        function: function(&properties)?,
        stacks: stacks.unwrap_or_default(),
        planes,
        is_contiguous: true,
    })
}

fn calibration(properties: &Properties, tags: &mut Tags, has_slices: bool) -> Decoded<Calibration> {
    let Some(unit) = properties.text("unit").filter(|unit| !["", "pixel", "pixels"].contains(&&**unit)) else {
        return Ok(Calibration::Unstated);
    };
    // The resolution is in the description's unit, but for this one pair.
    let is_in_centimetres = unit == "um" && tags.number(Tag::ResolutionUnit, 0)? == CENTIMETRE;
    let factor = if is_in_centimetres { MICROMETRES_PER_CENTIMETRE } else { 1.0 };
    let length = |value: f64, unit_key: &str| Length::new(value, properties.text(unit_key).as_ref().unwrap_or(&unit));
    let side = |resolution: Option<(u32, u32)>, unit_key: &str| {
        resolution.and_then(|(pixels, units)| length(factor * f64::from(units) / f64::from(pixels), unit_key))
    };
    // A spacing of 1 is not written.
    let spacing = properties.number("spacing").or(has_slices.then_some(1.0));
    let depth = spacing.and_then(|spacing| length(spacing.abs(), "zunit"));
    Ok(match side(tags.fraction(Tag::XResolution)?, "unit") {
        // ImageJ keeps the resolution of whatever it opened.
        Some(width) if width.is_a_screen_s() || unit == "inch" && width.is_a_printer_s() => Calibration::Unstated,
        width => pixel_size::of_sides(width, side(tags.fraction(Tag::YResolution)?, "yunit"), depth),
    })
}

/// ImageJ heeds a function only if its values have a unit.
fn function(properties: &Properties) -> Decoded<Option<Function>> {
    let (Some(code), Some(_)) = (properties.number("cf"), properties.text("vunit")) else { return Ok(None) };
    let coefficients: Vec<f64> = (0..5).map_while(|index| properties.number(&format!("c{index}"))).collect();
    Function::new(code as u32, &coefficients, properties.text("zeroclip").as_deref() == Some("true"))
}

/// The first planes' labels, if every later slice and time point repeats them.
fn channel_names(tags: &mut Tags, channels: usize) -> Option<Vec<Option<String>>> {
    let labels = labels(tags)?;
    let first = labels.get(..channels)?;
    labels.chunks(channels).all(|later| later == first).then(|| first.iter().cloned().map(Some).collect())
}

/// The first line of each plane's label. The first block lists the kinds of the others, with a count of each.
fn labels(tags: &mut Tags) -> Option<Vec<String>> {
    let (lengths, bytes) = (tags.numbers(BLOCK_LENGTHS).ok()?, tags.bytes(BLOCKS).ok()?);
    let is_big_endian = tags.decoder.byte_order() == ByteOrder::BigEndian;
    let word = if is_big_endian { u32::from_be_bytes } else { u32::from_le_bytes };
    let encoding = if is_big_endian { encoding_rs::UTF_16BE } else { encoding_rs::UTF_16LE };
    let mut rest = &bytes[..];
    let mut blocks = lengths.iter().map_while(|&length| rest.split_off(..usize::try_from(length).ok()?));
    let (&magic, kinds) = blocks.next()?.as_chunks::<4>().0.split_first()?;
    if word(magic).to_be_bytes() != *b"IJIJ" {
        return None;
    }
    let kinds = kinds.as_chunks().0.iter().map(|&[kind, count]| (word(kind).to_be_bytes(), word(count) as usize));
    let before = kinds.clone().take_while(|(kind, _)| kind != b"labl").map(|(_, count)| count);
    let (_, count) = kinds.clone().find(|(kind, _)| kind == b"labl")?;
    let label = |block| encoding.decode_without_bom_handling(block).0.lines().next().unwrap_or_default().to_owned();
    Some(blocks.skip(before.fold(0, usize::saturating_add)).take(count).map(label).collect())
}
