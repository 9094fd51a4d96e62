//! One scanned picture, as JSON, as CSV or as a picture of its labels.

use std::io::{self, Write};

use image::ImageEncoder;
use image::codecs::png::PngEncoder;
use serde::Serialize;

use crate::api::notice::page_name;
use crate::glyphs::Scan;
use crate::memory::Claim;

const SUMMARY_COLUMNS: &str = "width,height,shape_count,hole_count";
const SHAPE_COLUMNS: &str = "shape,x,y,width,height,area,centroid_x,centroid_y,holes,hole_areas,parent,touches_edge";
/// A spreadsheet would run a cell that starts with one of these.
const FORMULA_STARTS: [char; 7] = ['=', '+', '-', '@', '\t', '\r', '\n'];

/// What one picture holds. Serialises as one flat object.
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct Page {
    /// The file's name.
    pub file: String,
    /// From 1, in a file that has several.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub page: Option<usize>,
    /// The contest's codes, if they were asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub codes: Option<String>,
    /// The counts and the shapes.
    #[serde(flatten)]
    pub scan: Scan,
    /// If they were asked for: for each pixel in reading order, 0 for paper or else 1 more than its shape's index.
    #[serde(skip)]
    pub labels: Option<Vec<u32>>,
    #[serde(skip)]
    #[expect(dead_code, reason = "it is held for as long as the shapes are")]
    pub(super) claim: Claim,
}

impl Page {
    /// The file's name and any page number, with nothing that a terminal would obey.
    pub fn name(&self) -> String {
        page_name(&self.file, self.page)
    }

    pub(super) fn csv_header(is_summary: bool, has_codes: bool) -> String {
        let columns = if is_summary { SUMMARY_COLUMNS } else { SHAPE_COLUMNS };
        format!("file,page,{columns}{}", if has_codes { ",codes" } else { "" })
    }

    /// Writes a row for each shape, or one row for a summary. [`Scan::csv_header`](super::Scan::csv_header) goes first.
    ///
    /// # Errors
    /// If `out` fails.
    pub fn write_csv(&self, out: &mut impl Write) -> io::Result<()> {
        let guard = if self.file.trim_start_matches(' ').starts_with(FORMULA_STARTS) { "'" } else { "" };
        let start = (format!("{guard}{}", self.file), self.page.unwrap_or(1));
        let mut writer = csv::WriterBuilder::new().has_headers(false).from_writer(Unflushed(out));
        let Scan { width, height, shape_count, hole_count, .. } = self.scan;
        if self.scan.shapes.is_none() {
            let row = (&start, width, height, shape_count, hole_count, self.codes.as_slice());
            writer.serialize(row).map_err(io_error)?;
        }
        for (index, shape) in self.scan.shapes.iter().flatten().enumerate() {
            let code = self.codes.as_ref().and(shape.code());
            let hole_areas = shape.hole_areas.iter().map(u64::to_string).collect::<Vec<_>>().join(" ");
            let measures = (shape.bounds, shape.area, shape.centroid, shape.holes, hole_areas);
            let row = (&start, index, measures, shape.parent, shape.touches_edge, code.as_slice());
            writer.serialize(row).map_err(io_error)?;
        }
        writer.flush()
    }

    /// A PNG whose red, green and blue spell each pixel's label, highest byte first.
    pub(in crate::api) fn write_labels_png(&self, out: &mut impl Write) -> io::Result<()> {
        let colour = |label: &u32| {
            let [_, colour @ ..] = label.to_be_bytes();
            colour
        };
        let samples: Vec<u8> = self.labels.iter().flatten().flat_map(colour).collect();
        let (width, height) = (self.scan.width as u32, self.scan.height as u32);
        PngEncoder::new(out)
            .write_image(&samples, width, height, image::ExtendedColorType::Rgb8)
            .map_err(io::Error::other)
    }
}

/// Keeps the kind, by which a closed pipe is known.
fn io_error(error: csv::Error) -> io::Error {
    match error.kind() {
        csv::ErrorKind::Io(cause) => io::Error::new(cause.kind(), error),
        _ => error.into(),
    }
}

/// Leaves flushing to the owner of the output, which may have many more pages to write.
struct Unflushed<W>(W);

impl<W: Write> Write for Unflushed<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
