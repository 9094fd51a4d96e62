//! `glyphs scan`: its flags, and the way from many files to one report.

use std::io::Write;
use std::path::{Path, PathBuf};

use clap::builder::{PathBufValueParser, TypedValueParser};
use rayon::prelude::*;
use ruleout::api::glyphs::{Crop, Ink, Page};
use ruleout::api::{self, ErrorKind, Reply};
use ruleout::glyphs::{Connectivity, Threshold};

use super::{annotate, sources, table};
use crate::console::Console;
use crate::failure::{Failure, Outcome, Status};
use crate::options::{default_of, value};
use crate::save::Reserved;
use crate::{files, progress};

/// So many files are scanned ahead for each thread, which evens out large and small ones.
const FILES_A_THREAD: usize = 16;

#[derive(clap::Args)]
pub struct Scan {
    /// Image files, or folders to search; `-` or none is standard input
    #[arg(value_name = "IMAGE")]
    images: Vec<PathBuf>,
    /// Which pixels are ink: the dark, the light or the opaque ones
    #[arg(long, default_value = default_of::<Ink>(), value_parser = value::<Ink>())]
    ink: Ink,
    /// The first light level (0 to 255), `otsu` for scans, or `adaptive` for unevenly lit photos
    #[arg(long, value_name = "N|otsu|adaptive", default_value_t, value_parser = value::<Threshold>())]
    threshold: Threshold,
    /// Ink joins through corners (8) or through sides only (4); paper does the opposite
    #[arg(long, default_value = default_of::<Connectivity>(), value_parser = value::<Connectivity>())]
    connectivity: Connectivity,
    /// Erase shapes of fewer pixels
    #[arg(long, value_name = "N", default_value_t)]
    min_area: u64,
    /// Then fill holes of fewer pixels
    #[arg(long, value_name = "N", default_value_t)]
    min_hole: u64,
    /// Scan only this part of the upright picture; positions then count from its corner
    #[arg(long, value_name = "X,Y,W,H", value_parser = value::<Crop>())]
    crop: Option<Crop>,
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
    /// Draw one picture's shapes, coloured by their holes, as a PNG
    #[arg(long, value_name = "OUT", value_parser = PathBufValueParser::new().try_map(png_name))]
    annotate: Option<PathBuf>,
}

fn png_name(path: PathBuf) -> Result<PathBuf, &'static str> {
    let is_png = path.extension().is_none_or(|extension| extension.eq_ignore_ascii_case("png"));
    if is_png { Ok(path) } else { Err("expected a name that ends in .png") }
}

/// One file's pages, up to the first that fails.
struct Scanned {
    pages: Vec<Reply<Page>>,
    error: Option<api::Error>,
}

impl Scanned {
    fn of(path: &Path, request: &api::glyphs::Scan) -> Self {
        let name = files::name(Some(path));
        let mut pages = Vec::new();
        let ending = match sources::open(path) {
            Ok(source) => request.run(&name, source, |page| pages.push(page)),
            Err(error) => Err(api::Error::unreadable(&name, &error)),
        };
        Self { pages, error: ending.err() }
    }

    fn was_crowded_out(&self) -> bool {
        self.error.as_ref().is_some_and(|error| error.kind() == ErrorKind::Busy)
    }
}

/// Scans several files at once, and gives their results in order. From the first one that the others left too little
/// memory for, it goes one by one.
fn scan_together(paths: &[PathBuf], request: &api::glyphs::Scan) -> impl Iterator<Item = Scanned> {
    let mut done: Vec<Scanned> = paths.par_iter().map(|path| Scanned::of(path, request)).collect();
    // Only a regular file can be read again.
    if let Some(first) = done.iter().position(Scanned::was_crowded_out)
        && paths[first..].iter().all(|path| path.is_file())
    {
        done.truncate(first);
    }
    let rest = paths[done.len()..].iter().map(|path| Scanned::of(path, request));
    done.into_iter().chain(rest)
}

impl Scan {
    pub fn run(self, console: &mut Console) -> Outcome {
        let paths = sources::find(&self.images, console)?;
        if self.annotate.is_some() && paths.len() > 1 {
            let count = paths.len();
            return Err(Failure::bad(format_args!("--annotate draws one picture, but there are {count} files")));
        }
        let mut drawing = self.annotate.as_deref().map(|out| Reserved::sparing(&paths, out)).transpose()?;
        let request = self.request(console);
        if self.csv {
            writeln!(console.out, "{}", request.csv_header())?;
        }

        let bar = if paths.len() > 1 { progress::bar(paths.len() as u64) } else { progress::hidden() };
        let together =
            if rayon::current_num_threads() == 1 { 1 } else { FILES_A_THREAD * rayon::current_num_threads() };
        let mut status = Status::DONE;
        let printed = paths.chunks(together).flat_map(|paths| scan_together(paths, &request)).try_for_each(|scanned| {
            bar.inc(1);
            bar.suspend(|| {
                let printed = scanned.pages.into_iter().try_for_each(|page| self.print(page, &mut drawing, console));
                if let Some(failure) = scanned.error.map(Failure::from) {
                    status = status.max(failure.status);
                    console.report(&failure);
                }
                printed.and_then(|()| console.flush())
            })
        });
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
        request.connectivity = self.connectivity;
        request.min_area = self.min_area;
        request.min_hole = self.min_hole;
        request.crop = self.crop;
        request.summary = self.summary;
        request.codes = self.codes;
        request.labels = self.annotate.is_some();
        request.limits.memory = console.memory.clone();
        request
    }

    fn print(&self, reply: Reply<Page>, drawing: &mut Option<Reserved>, console: &mut Console) -> Outcome {
        if let Some(labels) = &reply.answer.labels
            && let Some(file) = drawing.take()
        {
            file.write(&annotate::draw(&reply.answer.scan, labels))?;
        }
        let mut page = console.take(reply)?;
        if self.summary {
            page.scan.shapes = None;
        }
        if self.json {
            console.json(&page)
        } else if self.csv {
            Ok(page.write_csv(&mut console.out)?)
        } else {
            Ok(table::print(&page, &mut console.out)?)
        }
    }
}
