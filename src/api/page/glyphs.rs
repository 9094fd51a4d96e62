//! One page of a picture, with its shapes.

use std::io::{Cursor, Write};
use std::num::NonZeroU32;

use serde::Serialize;

use super::view::show;
use crate::api::exchange::Exchange;
use crate::api::glyphs::{Found, Ink, Input, Page, Scan, VolumeScan};
use crate::api::{Error, Warning, WarningKind};
use crate::glyphs::{self, Threshold, decode};
use crate::text::Text;

/// A larger picture is shown by every second pixel, or every third, and so on. It is measured whole.
const LONGEST_SIDE: usize = 1200;
const LISTED_SHAPES: usize = 2000;

#[derive(Default, Serialize)]
struct Scanned {
    /// The file is no picture, but a contest's input.
    is_contest: bool,
    pages: usize,
    /// With the first shapes only.
    scan: Option<glyphs::Scan>,
    /// In its place, where the pages are counted as one: the volume that the page is a slice of.
    volume: Option<Box<VolumeScan>>,
    /// The least and the greatest value.
    range: Option<[f64; 2]>,
    /// The width and the height of what follows the JSON.
    shown_size: [usize; 2],
}

/// After the line of JSON come each shown pixel's red, green, blue and opacity, and then each one's label, as four
/// bytes with the lowest first.
pub(in crate::api) fn scanned(exchange: &mut Exchange) -> Result<(), Error> {
    let mut pixels = Vec::new();
    show(exchange, |exchange, scanned: &mut Scanned| {
        let mut request: Scan = exchange.call.take_request()?;
        (request.picture, request.options.measure, request.skips_channels) = (true, true, true);
        request.page.get_or_insert(NonZeroU32::MIN);
        let file = exchange.input_bytes()?;
        scanned.is_contest = !decode::is_image(&file)
            && glyphs::read(&Text::new("contest", &file[..])).next().is_some_and(|picture| picture.is_ok());
        let is_damaged;
        (scanned.pages, is_damaged) = decode::page_count(&file, &request.limits);
        let page = if request.volume {
            slice_of_volume(request, &file, scanned, &mut exchange.warnings)?
        } else {
            let mut page = one_page(&request, &file, &mut exchange.warnings)?;
            page.scan.shapes.iter_mut().for_each(|shapes| shapes.truncate(LISTED_SHAPES));
            scanned.scan = Some(page.scan.clone());
            page
        };
        (scanned.shown_size, pixels) = thinned(&page);
        scanned.range = page.range;
        if is_damaged {
            let cause = format_args!("the file is cut short or damaged at page {}", scanned.pages);
            exchange.warnings.push(Warning::new(WarningKind::DamagedStack, cause));
        }
        Ok(())
    })?;
    exchange.body.media_type = "application/octet-stream";
    exchange.write(|out| out.write_all(&pixels))
}

fn one_page(request: &Scan, file: &[u8], warnings: &mut Vec<Warning>) -> Result<Page, Error> {
    let mut scanned = None;
    request.run_on_file("picture", Cursor::new(file), |page| {
        scanned = Some(page.noting(warnings));
        Ok::<(), Error>(())
    })?;
    Ok(scanned.expect("a page that is missing is an error"))
}

/// The request's page to look at, with the labels of its volume.
fn slice_of_volume(
    mut request: Scan,
    file: &[u8],
    scanned: &mut Scanned,
    warnings: &mut Vec<Warning>,
) -> Result<Page, Error> {
    let mut looking = Scan::default();
    (looking.picture, looking.ink, looking.threshold) = (true, Ink::Dark, Threshold::default());
    (looking.page, looking.crop) = (request.page.take(), request.crop);
    (looking.channel, looking.limits) = (request.channel.clone(), request.limits.clone());
    let mut page = one_page(&looking, file, &mut Vec::new())?;
    (request.picture, request.paintable) = (false, true);
    request.run_on(Input::file("picture", &mut Cursor::new(file)), None, |mut reply| {
        if let Found::Volume(mut scan) = reply.answer
            && let Ok(z) = scan.pages.binary_search(&page.page.unwrap_or(1))
            && let (Some(labels), Some(shown)) = (scan.labels.take(), &mut page.labels)
        {
            labels.paint(z, shown);
            scan.volume.shapes.truncate(LISTED_SHAPES);
            warnings.append(&mut reply.warnings);
            scanned.volume = Some(scan);
        }
        Ok::<(), Error>(())
    })?;
    Ok(page)
}

fn thinned(page: &Page) -> ([usize; 2], Vec<u8>) {
    let (width, height) = (page.scan.width, page.scan.height);
    let (picture, labels) = (page.picture.as_deref().unwrap_or_default(), page.labels.as_deref().unwrap_or_default());
    let step = width.max(height).div_ceil(LONGEST_SIDE).max(1);
    let shown = || (0..height).step_by(step).flat_map(|y| (0..width).step_by(step).map(move |x| y * width + x));
    let colours = shown().flat_map(|at| [picture[3 * at], picture[3 * at + 1], picture[3 * at + 2], u8::MAX]);
    let labels = shown().flat_map(|at| labels[at].to_le_bytes());
    ([width.div_ceil(step), height.div_ceil(step)], colours.chain(labels).collect())
}
