//! Files of our own making, read as their makers mean them.

mod channels;
mod sizes;
mod values;

use std::io::Cursor;

use super::{Channel, ChannelChoice, Error, Limits, Page, Reading, Source};
use crate::glyphs::Bitmap;

#[derive(Clone)]
enum Value {
    Numbers(Vec<u32>),
    Text(Vec<u8>),
    Fraction(u32, u32),
}

fn number(value: u32) -> Value {
    Value::Numbers(vec![value])
}

fn description(text: &str) -> (u16, Value) {
    (270, Value::Text(format!("{text}\0").into()))
}

fn imagej(lines: &str) -> (u16, Value) {
    description(&format!("ImageJ=1.54f\n{}\n", lines.replace(' ', "\n")))
}

/// Each image is the attributes and the content of its `Pixels`.
fn ome(images: &[(&str, &str)]) -> (u16, Value) {
    let images = images.iter().map(|(sizes, content)| format!("<Image><Pixels {sizes}>{content}</Pixels></Image>"));
    description(&format!(r#"<OME UUID="here">{}</OME>"#, images.collect::<Vec<_>>().concat()))
}

/// A directory for each strip, which unless `tags` say otherwise is one row of two bytes.
fn tiff(strips: &[impl AsRef<[u8]>], tags: &[(u16, Value)]) -> Vec<u8> {
    let mut file = b"II*\0\0\0\0\0".to_vec();
    let mut link = 4;
    for strip in strips.iter().map(AsRef::as_ref) {
        let usual = [(256, 2), (257, 1), (258, 8), (262, 1), (273, file.len() as u32), (279, strip.len() as u32)];
        let mut all = std::collections::BTreeMap::from(usual.map(|(tag, value)| (tag, number(value))));
        all.extend(tags.iter().cloned());
        file.extend(strip);
        let mut directory = (all.len() as u16).to_le_bytes().to_vec();
        for (tag, value) in all {
            let (kind, count, mut bytes): (u16, _, _) = match value {
                Value::Numbers(numbers) => (4, numbers.len(), numbers.iter().flat_map(|n| n.to_le_bytes()).collect()),
                Value::Text(text) => (2, text.len(), text),
                Value::Fraction(above, below) => (5, 1, [above.to_le_bytes(), below.to_le_bytes()].concat()),
            };
            if bytes.len() > 4 {
                let offset = (file.len() as u32).to_le_bytes().to_vec();
                file.extend(std::mem::replace(&mut bytes, offset));
            }
            bytes.resize(4, 0);
            directory
                .extend([&tag.to_le_bytes()[..], &kind.to_le_bytes(), &(count as u32).to_le_bytes(), &bytes].concat());
        }
        let start = file.len() as u32;
        file[link..link + 4].copy_from_slice(&start.to_le_bytes());
        file.extend(directory);
        link = file.len();
        file.extend([0; 4]);
    }
    file
}

/// Planes of which each holds its own index.
fn numbered(count: u8, tags: &[(u16, Value)]) -> Vec<u8> {
    tiff(&(0..count).map(|index| [index; 2]).collect::<Vec<_>>(), tags)
}

/// With all channels.
fn read(file: &[u8], channel: Channel, choice: Option<&str>) -> Result<Vec<Page<'static>>, Error> {
    let choice: Option<ChannelChoice> = choice.map(|choice| choice.parse().unwrap());
    let limits = Limits::default();
    let mut reading = Reading { choice: choice.as_ref(), with_channels: true, ..Reading::new(channel, &limits) };
    let mut pages = Vec::new();
    reading.for_each_page::<Error>(Source::File(&mut Cursor::new(file)), &mut |page| {
        pages.push(page);
        Ok(())
    })?;
    Ok(pages)
}

fn only_page(file: &[u8], choice: Option<&str>) -> Page<'static> {
    let [page] = read(file, Channel::Auto, choice).unwrap().try_into().unwrap();
    page
}

fn values(bitmap: &Bitmap) -> Vec<f64> {
    let row = |y| {
        let mut row = Vec::new();
        bitmap.grid.read(y, &mut row);
        row
    };
    (0..bitmap.size().1).flat_map(row).collect()
}
