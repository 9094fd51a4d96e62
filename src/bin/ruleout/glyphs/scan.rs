//! `glyphs scan`: its flags, and the way from many files to one report.

use std::fs::File;
use std::io::{self, BufReader, Write};
use std::num::NonZeroU32;
use std::path::{Path, PathBuf};

use clap::builder::{PathBufValueParser, TypedValueParser};
use rayon::prelude::*;
use ruleout::api::glyphs::{Crop, Ink, Page};
use ruleout::api::{self, ErrorKind, Reply};
use ruleout::glyphs::{Connectivity, Scale, Threshold};

use super::report::{Form, Report};
use super::sources;
use crate::console::Console;
use crate::failure::{Failure, Outcome, Status};
use crate::options::{default_of, value};
use crate::{files, progress};

/// So many files are scanned ahead for each thread, which evens out large and small ones.
const FILES_A_THREAD: usize = 16;

#[derive(clap::Args)]
pub struct Scan {
    /// Image files, or folders to search; `-` or none is standard input
    #[arg(value_name = "IMAGE")]
    images: Vec<PathBuf>,
    /// Which pixels are ink
    #[arg(long, default_value = default_of::<Ink>(), value_parser = value::<Ink>())]
    ink: Ink,
    /// The first light level of 255, `otsu` for scans and microscopes, or `adaptive` for unevenly lit photos
    #[arg(long, value_name = "N|otsu|adaptive", default_value_t, value_parser = value::<Threshold>())]
    threshold: Threshold,
    /// A threshold in the file's own units: the first value above the cut
    #[arg(long, value_name = "X", value_parser = value::<f64>(), allow_negative_numbers = true, conflicts_with = "threshold")]
    level: Option<f64>,
    /// Ink joins through corners (8) or through sides only (4); paper does the opposite
    #[arg(long, default_value = default_of::<Connectivity>(), value_parser = value::<Connectivity>())]
    connectivity: Connectivity,
    /// Fill every hole
    #[arg(long)]
    fill_holes: bool,
    /// Then erase shapes of fewer pixels
    #[arg(long, value_name = "N", default_value_t)]
    min_area: u64,
    /// Then fill holes of fewer pixels
    #[arg(long, value_name = "N", default_value_t)]
    min_hole: u64,
    /// Then part round objects that touch
    #[arg(long)]
    split: bool,
    /// Then erase shapes of more pixels
    #[arg(long, value_name = "N")]
    max_area: Option<u64>,
    /// Then erase shapes that reach the picture's edge
    #[arg(long)]
    exclude_edge: bool,
    /// Scan only this page of a stack, from 1
    #[arg(long, value_name = "N", value_parser = value::<NonZeroU32>())]
    page: Option<NonZeroU32>,
    /// Scan only this part of the upright picture; positions then count from its corner
    #[arg(long, value_name = "X,Y,W,H", value_parser = value::<Crop>())]
    crop: Option<Crop>,
    /// Add each shape's perimeter, ellipse, convex hull and intensity
    #[arg(long)]
    measure: bool,
    /// Measure with pixels of this side, such as 0.5um [default: an ImageJ or OME file's own]
    #[arg(long, value_name = "SIDE", value_parser = value::<Scale>())]
    scale: Option<Scale>,
    /// Counts only, with no line for each shape
    #[arg(long)]
    summary: bool,
    /// Add the contest's codes, for a picture of its six signs
    #[arg(long)]
    codes: bool,
    /// Print one JSON document a picture
    #[arg(long)]
    json: bool,
    /// Print a table for a spreadsheet
    #[arg(long, conflicts_with = "json")]
    csv: bool,
    /// Outline and number the shapes over one picture, as a PNG
    #[arg(long, value_name = "OUT", value_parser = named(&["png"]))]
    annotate: Option<PathBuf>,
    /// Write one file's labels as a TIFF: 0 for paper, or 1 more than the index of the pixel's shape
    #[arg(long, value_name = "OUT", value_parser = named(&["tif", "tiff"]))]
    labels: Option<PathBuf>,
    /// Let --annotate and --labels replace a file that ruleout did not write
    #[arg(long)]
    force: bool,
}

/// A path with one of these extensions, or with none.
fn named(extensions: &'static [&str]) -> impl TypedValueParser<Value = PathBuf> {
    PathBufValueParser::new().try_map(|path| match path.extension() {
        Some(found) if !extensions.iter().any(|extension| found.eq_ignore_ascii_case(extension)) => {
            Err(format!("expected a name that ends in .{}", extensions[0]))
        }
        _ => Ok(path),
    })
}

/// What ended a file early.
enum Stop {
    /// The file is at fault, and others are still scanned.
    Input(api::Error),
    Output(Failure),
}

impl From<api::Error> for Stop {
    fn from(error: api::Error) -> Self {
        Self::Input(error)
    }
}

fn scan_file(
    path: &Path,
    request: &api::glyphs::Scan,
    visit: &mut dyn FnMut(Reply<Page>) -> Outcome,
) -> Result<(), Stop> {
    let name = files::name(Some(path));
    let visit = |page| visit(page).map_err(Stop::Output);
    match files::named(Some(path)).map(File::open) {
        None => request.run(&name, io::stdin().lock(), visit),
        Some(Ok(file)) => request.run_on_file(&name, BufReader::new(file), visit),
        Some(Err(error)) => Err(api::Error::unreadable(&name, &error).into()),
    }
}

/// One file's pages, up to the first that fails.
struct Scanned {
    pages: Vec<Reply<Page>>,
    ending: Result<(), Stop>,
}

/// Scans several files at once, and gives their results in order. It ends before the first one that the others left too
/// little memory for.
fn scan_together(paths: &[PathBuf], request: &api::glyphs::Scan) -> Vec<Scanned> {
    if paths.len() == 1 {
        return Vec::new();
    }
    let scan = |path: &PathBuf| {
        let mut pages = Vec::new();
        let ending = scan_file(path, request, &mut |page| {
            pages.push(page);
            Ok(())
        });
        Scanned { pages, ending }
    };
    let mut done: Vec<Scanned> = paths.par_iter().map(scan).collect();
    let was_crowded_out =
        |file: &Scanned| matches!(&file.ending, Err(Stop::Input(error)) if error.kind() == ErrorKind::Busy);
    // Only a regular file can be read again.
    if let Some(first) = done.iter().position(was_crowded_out)
        && paths[first..].iter().all(|path| path.is_file())
    {
        done.truncate(first);
    }
    done
}

impl Scan {
    pub fn run(self, console: &mut Console) -> Outcome {
        let request = self.request(console);
        request.check()?;
        let paths = sources::find(&self.images, console)?;
        let form = match (self.json, self.csv) {
            (true, _) => Form::Json,
            (_, true) => Form::Csv,
            _ => Form::Table,
        };
        let mut report = Report::new(
            form,
            self.summary,
            self.annotate.as_deref(),
            self.labels.as_deref(),
            self.force,
            &paths,
            &console.files,
        )?;
        if self.csv {
            writeln!(console.out, "{}", request.csv_header())?;
        }
        let mut status = Status::DONE;
        let printed = scan_all(&paths, &request, &mut report, &mut status, console);
        match printed {
            Err(failure) if failure.status != Status::DONE => Err(failure),
            _ if status != Status::DONE => Err(Failure::silent(status)),
            _ => printed,
        }
    }

    fn request(&self, console: &Console) -> api::glyphs::Scan {
        let mut request = api::glyphs::Scan::default();
        request.ink = self.ink;
        request.threshold = self.threshold;
        request.level = self.level;
        request.connectivity = self.connectivity;
        request.fill_holes = self.fill_holes;
        request.min_area = self.min_area;
        request.min_hole = self.min_hole;
        request.split = self.split;
        request.max_area = self.max_area;
        request.exclude_edge = self.exclude_edge;
        request.page = self.page;
        request.crop = self.crop;
        request.measure = self.measure;
        request.scale = self.scale.clone();
        request.summary = self.summary;
        request.codes = self.codes;
        request.labels = self.labels.is_some();
        request.picture = self.annotate.is_some();
        request.limits.memory = console.memory.clone();
        request
    }
}

/// `status` becomes that of the worst file.
fn scan_all(
    paths: &[PathBuf],
    request: &api::glyphs::Scan,
    report: &mut Report,
    status: &mut u8,
    console: &mut Console,
) -> Outcome {
    let bar = if paths.len() > 1 { progress::bar(paths.len() as u64) } else { progress::hidden() };
    let together = if rayon::current_num_threads() == 1 { 1 } else { FILES_A_THREAD * rayon::current_num_threads() };
    for paths in paths.chunks(together) {
        let mut done = scan_together(paths, request).into_iter();
        for path in paths {
            let mut print = |page| bar.suspend(|| report.add(page, console));
            let ending = match done.next() {
                Some(Scanned { pages, ending }) => {
                    pages.into_iter().try_for_each(print).map_err(Stop::Output).and(ending)
                }
                // Alone, a file's pages are printed as they come.
                None => scan_file(path, request, &mut print),
            };
            bar.inc(1);
            match ending {
                Ok(()) => bar.suspend(|| report.finish().and_then(|()| console.flush()))?,
                Err(Stop::Output(failure)) => return Err(failure),
                Err(Stop::Input(error)) => {
                    let failure = Failure::from(error);
                    *status = failure.status.max(*status);
                    bar.suspend(|| console.report(&failure));
                }
            }
        }
    }
    Ok(())
}
