//! `glyphs scan`: its flags, and the way from files to results.

use std::io::{self, BufRead, Read};
use std::path::{Path, PathBuf};

use clap::ValueEnum;
use clap::builder::{PathBufValueParser, TypedValueParser};
use ruleout::glyphs::{self, Bitmap, Connectivity, Options, Scanner, Threshold};

use super::decode::{self, Channel, Decoded, pbm};
use super::report::{Page, Style};
use super::{annotate, sources};
use crate::console::Console;
use crate::failure::{Failure, Outcome, STDIN};
use crate::save::Reserved;
use crate::{batch, progress};

const MOST_PIXELS: u64 = 1_000_000_000;

#[derive(clap::Args)]
pub struct Scan {
    /// Image files, or folders to search; `-` or none is standard input
    #[arg(value_name = "IMAGE")]
    images: Vec<PathBuf>,
    /// Which pixels are ink: the dark, the light or the opaque ones
    #[arg(long, default_value = "dark")]
    ink: Ink,
    /// The first light level (0 to 255), `otsu` for scans, or `adaptive` for unevenly lit photos
    #[arg(long, value_name = "N|otsu|adaptive", default_value = "128", value_parser = threshold)]
    threshold: Threshold,
    /// Ink joins through corners (8) or through sides only (4); paper does the opposite
    #[arg(long, default_value = "8")]
    connectivity: Neighbours,
    /// Erase shapes of fewer pixels
    #[arg(long, value_name = "N", default_value_t = 0)]
    min_area: u64,
    /// Then fill holes of fewer pixels
    #[arg(long, value_name = "N", default_value_t = 0)]
    min_hole: u64,
    /// Scan only this part of the upright picture; positions then count from its corner
    #[arg(long, value_name = "X,Y,W,H", value_parser = crop)]
    crop: Option<[usize; 4]>,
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
    #[arg(skip = MOST_PIXELS)]
    pub most_pixels: u64,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Ink {
    Dark,
    Light,
    Alpha,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Neighbours {
    #[value(name = "8")]
    Eight,
    #[value(name = "4")]
    Four,
}

fn threshold(text: &str) -> Result<Threshold, String> {
    match text {
        "otsu" => Ok(Threshold::Otsu),
        "adaptive" => Ok(Threshold::Adaptive),
        _ => text
            .parse()
            .map(Threshold::Fixed)
            .map_err(|_| "expected a level from 0 to 255, `otsu` or `adaptive`".to_owned()),
    }
}

fn png_name(path: PathBuf) -> Result<PathBuf, &'static str> {
    let is_png = path.extension().is_none_or(|extension| extension.eq_ignore_ascii_case("png"));
    if is_png { Ok(path) } else { Err("expected a name that ends in .png") }
}

fn crop(text: &str) -> Result<[usize; 4], String> {
    let numbers: Option<Vec<usize>> = text.split(',').map(|number| number.trim().parse().ok()).collect();
    numbers
        .and_then(|numbers| numbers.try_into().ok())
        .ok_or_else(|| "expected four whole numbers, such as 0,0,640,480".to_owned())
}

impl Scan {
    pub fn run(self, console: &mut Console) -> Outcome {
        let files = sources::find(&self.images, console)?;
        if self.annotate.is_some() && files.len() > 1 {
            return Err(Failure::bad(format_args!(
                "--annotate draws one picture, but there are {} files",
                files.len()
            )));
        }
        let mut drawing = self.annotate.as_deref().map(|out| Reserved::sparing(&files, out)).transpose()?;
        let (style, bar) = (self.style(), (files.len() > 1).then(|| progress::bar(files.len() as u64)));
        let mut has_failed = false;
        style.begin(console)?;
        let scan = |path: &PathBuf| {
            let (name, mut pages) =
                (if path == Path::new("-") { STDIN.into() } else { path.to_string_lossy().into_owned() }, Vec::new());
            let ending = sources::open(path)
                .map_err(Into::into)
                .and_then(|source| self.read(&name, source, self.annotate.is_some(), &mut pages));
            bar.iter().for_each(|bar| bar.inc(1));
            (pages, ending.map_err(|error| format!("{name}: {error}")))
        };
        batch::answer_each(files.iter().map(Ok), scan, |_, (pages, ending)| {
            let print = || {
                for page in pages {
                    if let Some(file) = drawing.take() {
                        file.write(&annotate::draw(&page.scan, &page.labels))?;
                    }
                    self.warn_of_border(&page, console)?;
                    style.print(page, console)?;
                }
                has_failed |= ending.is_err();
                ending.or_else(|fault| console.complain("error", fault))?;
                if bar.is_some() { console.flush() } else { Ok(()) }
            };
            match &bar {
                Some(bar) => bar.suspend(print),
                None => print(),
            }
        })?;
        console.flush()?;
        if has_failed { Err(Failure::silent(2)) } else { Ok(()) }
    }

    /// For the server: one picture in memory. With `as_labels`, the reply is a picture of each pixel's shape.
    pub fn answer(&self, bytes: &[u8], as_labels: bool, console: &mut Console) -> Outcome {
        let mut pages = Vec::new();
        self.read(STDIN, bytes, as_labels, &mut pages)
            .map_err(|error| Failure::bad(format_args!("{STDIN}: {error}")))?;
        if let Some(page) = pages.first().filter(|_| as_labels) {
            return Ok(io::Write::write_all(&mut console.out, &annotate::labels(&page.scan, &page.labels))?);
        }
        self.style().begin(console)?;
        pages.into_iter().try_for_each(|page| self.style().print(page, console))
    }

    fn style(&self) -> Style {
        Style { json: self.json, csv: self.csv, summary: self.summary, codes: self.codes }
    }

    /// Adds a file's pages, up to the first that fails. The first gets its labels if they are wanted.
    fn read(&self, name: &str, mut source: impl BufRead, with_labels: bool, pages: &mut Vec<Page>) -> Decoded<()> {
        let mut options = Options::default();
        options.connectivity =
            if self.connectivity == Neighbours::Four { Connectivity::Four } else { Connectivity::Eight };
        (options.min_area, options.min_hole, options.summary) =
            (self.min_area, self.min_hole, self.summary && !with_labels);
        let ink = if self.ink == Ink::Light { glyphs::Ink::Light } else { glyphs::Ink::Dark };
        let (channel, threshold) = match (self.ink, self.threshold) {
            // An opacity of at least N is a transparency below 256 - N.
            (Ink::Alpha, Threshold::Fixed(level)) => (Channel::Alpha, Threshold::Fixed(level.max(1).wrapping_neg())),
            (Ink::Alpha, threshold) => (Channel::Alpha, threshold),
            (_, threshold) => (Channel::Grey, threshold),
        };
        let mut add = |(scan, labels), is_one_of_many: bool| {
            pages.push(Page::new(name, is_one_of_many.then_some(pages.len() + 1), scan, labels, self.style())?);
            Ok(())
        };

        if pbm::is_pbm(source.fill_buf()?) && self.crop.is_none() && !with_labels && channel == Channel::Grey {
            let size = pbm::header(&mut source, self.most_pixels)?;
            let mut scanner = Scanner::new(size.0, options);
            pbm::for_each_band(&mut source, size, |band| Ok(scanner.push(&band.with_ink(ink, threshold))?))?;
            return add((scanner.finish(), Vec::new()), false);
        }
        let mut bytes = Vec::new();
        // A file that is no image is refused by its start, however long it is.
        source.by_ref().take(64).read_to_end(&mut bytes)?;
        if decode::format(&bytes).is_some() {
            source.read_to_end(&mut bytes)?;
        }
        let mut wants_labels = with_labels;
        decode::for_each_page(&bytes, channel, self.most_pixels, |image, is_one_of_many| {
            let (width, height) = (image.width() as usize, image.height() as usize);
            let bitmap = Bitmap::grey(&image, width, height, width)?
                .cropped(self.crop.unwrap_or([0, 0, width, height]))?
                .with_ink(ink, threshold);
            let found = if std::mem::take(&mut wants_labels) {
                glyphs::scan_with_labels(&bitmap, options)
            } else {
                (glyphs::scan(&bitmap, options), Vec::new())
            };
            add(found, is_one_of_many)
        })
    }

    fn warn_of_border(&self, page: &Page, console: &mut Console) -> Outcome {
        if page.scan.border_ink <= 0.5 || self.ink == Ink::Alpha {
            return Ok(());
        }
        let other = if self.ink == Ink::Dark { "light" } else { "dark" };
        console.warn(format_args!(
            "{}: most of the border is ink; if the shapes are the {other} part, use --ink {other}",
            page.name()
        ))
    }
}
