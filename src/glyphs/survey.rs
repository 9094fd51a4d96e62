//! Scans a whole picture: finds its shapes, then cleans, splits and measures them.

use fearless_simd::Level;

use super::label::row_words;
use super::labelling::Labelling;
use super::measure::Measuring;
use super::photo::Photo;
use super::runs::Runs;
use super::scan::{Coverage, histogram};
use super::{Bitmap, Options, Scale, Scan, Scanner, Shape, measure, split, touching};
use crate::memory::UNLIMITED;
use crate::memory::{Claim, Memory, OutOfMemory};

/// Scans a whole picture, on all threads if it is large.
pub fn scan(bitmap: &Bitmap, options: Options) -> Scan {
    scan_scaled(bitmap, options, &Scale::default())
}

/// Like [`scan`], with any measures for pixels of this size.
pub fn scan_scaled(bitmap: &Bitmap, options: Options, scale: &Scale) -> Scan {
    let measuring = Measuring { scale: Some(scale), ..Measuring::default() };
    survey(bitmap, options, measuring, false, &mut Memory::default().open_claim()).expect(UNLIMITED).0
}

/// Keeps within the memory of `result`, and adds what it returns to that claim.
pub(crate) fn survey(
    bitmap: &Bitmap,
    options: Options,
    measuring: Measuring,
    with_runs: bool,
    result: &mut Claim,
) -> Result<(Scan, Option<Labelling>), OutOfMemory> {
    let (width, height) = bitmap.size();
    if !(with_runs || options.needs_whole_picture() || bitmap.label_kind().is_some() || bitmap.as_photo().is_some()) {
        let mut scanner = Scanner::within(width, height, options, result.memory())?;
        scanner.feed(bitmap);
        return Ok((scanner.try_finish(result)?, None));
    }

    let photo = bitmap.as_photo().map(|is_high| Photo::new(&bitmap.grid, is_high, result.memory())).transpose()?;
    let photo_ink = photo.as_ref().map(|photo| bitmap.ink_on_side(photo.is_high));
    let (mut shapes, runs, coverage) = cleaned(bitmap, photo, options, result)?;
    let mut scan = Scan::new((width, height), bitmap.level(), coverage, histogram(&shapes));
    scan.photo_ink = photo_ink;
    if options.measure {
        scan.scale = Some(measuring.scale.cloned().unwrap_or_default());
        scan.sizes = Some(measure::sizes(&shapes, measuring));
    }
    if !options.summary {
        if let (Some(kind), Labelling::Listed(runs)) = (bitmap.label_kind(), &runs) {
            touching::name_by_value(&mut shapes, runs, &bitmap.grid, kind);
        }
        if options.measure {
            let has_one_ink = scan.has_paper && !options.fills() && !options.split && bitmap.is_mask();
            measure::all(&mut shapes, &runs, &bitmap.grid, has_one_ink, measuring, result)?;
        }
        scan.shapes = Some(shapes);
    }
    Ok((scan, with_runs.then_some(runs)))
}

/// Shapes that paper keeps apart are the tracer's work. Those that may touch take a slower way.
fn cleaned(
    bitmap: &Bitmap,
    photo: Option<Photo>,
    options: Options,
    result: &mut Claim,
) -> Result<(Vec<Shape>, Labelling, Coverage), OutOfMemory> {
    let (width, height) = bitmap.size();
    let Options { connectivity, min_area, min_hole, .. } = options;
    let memory = result.memory().clone();
    let scanner = |options| Scanner::within(width, height, options, &memory);
    let found = match (&photo, bitmap.label_kind()) {
        (Some(photo), _) => {
            let runs = photo.shapes(connectivity, &memory)?;
            Some((Coverage::of_photo(!runs.all.is_empty()), runs))
        }
        (_, kind) if kind.is_some() || options.by_label => {
            Some((coverage_of(bitmap), labelled_runs(bitmap, options, &memory)?))
        }
        _ => None,
    };
    let (mut runs, coverage) = if let Some((coverage, mut runs)) = found {
        if options.fill_holes {
            touching::fill(&mut runs, connectivity, u64::MAX)?;
        }
        touching::erase(&mut runs, |area, _| area < min_area);
        if min_hole > 1 {
            touching::fill(&mut runs, connectivity, min_hole)?;
        }
        (runs, coverage)
    } else if options.split {
        let before_splitting = Options { max_area: None, exclude_edge: false, ..options };
        let (_, runs, coverage) = scanner(before_splitting)?.trace(bitmap, &mut memory.open_claim())?;
        (runs.listed()?, coverage)
    } else {
        return scanner(options)?.trace(bitmap, result);
    };
    if options.split {
        runs = match photo {
            Some(photo) => photo.parted(runs, connectivity)?,
            None => split::parted(&runs, connectivity, None)?,
        };
    }
    touching::erase(&mut runs, |area, touches_edge| area < min_area || options.rejects(area, touches_edge));
    Ok((touching::shapes(&runs, connectivity, result)?, Labelling::Listed(runs), coverage))
}

fn labelled_runs(bitmap: &Bitmap, options: Options, memory: &Memory) -> Result<Runs, OutOfMemory> {
    match bitmap.label_kind() {
        Some(kind) if options.by_label => Ok(touching::by_value(&bitmap.grid, kind, memory)?.0),
        Some(kind) => touching::connect(&bitmap.grid, kind, 0, options.connectivity, memory),
        // Any other plain cut has one label.
        None => {
            let (width, height) = bitmap.size();
            let scanner = Scanner::within(width, height, Options::default(), memory)?;
            let mut runs = scanner.trace(bitmap, &mut memory.open_claim())?.1.listed()?;
            runs.all.iter_mut().for_each(|run| run.shape = 0);
            Ok(runs)
        }
    }
}

fn coverage_of(bitmap: &Bitmap) -> Coverage {
    let (width, height) = bitmap.size();
    let mut coverage = Coverage::default();
    let mut words = vec![0; row_words(width)];
    for y in 0..height {
        bitmap.pack(Level::new(), y, &mut words);
        coverage.add_row(&words, width, y + 1 == height);
    }
    coverage
}
