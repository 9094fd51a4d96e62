//! A scan as CSV. Only a file's name can need quoting, so the rest is written directly, for speed.

use std::io::{self, Write};

use serde::Serialize;

use crate::glyphs::{Measures, Scan, Shape};

const SUMMARY_COLUMNS: &str = "width,height,shape_count,hole_count";
const SHAPE_COLUMNS: &str = "shape,x,y,width,height,area,centroid_x,centroid_y,holes,hole_areas,parent,touches_edge";
/// A spreadsheet would run a cell that starts with one of these.
const FORMULA_STARTS: [char; 7] = ['=', '+', '-', '@', '\t', '\r', '\n'];

pub(super) fn header(is_summary: bool, has_measures: bool, has_codes: bool) -> String {
    let columns = match (is_summary, has_measures) {
        (true, _) => SUMMARY_COLUMNS.to_owned(),
        (false, false) => SHAPE_COLUMNS.to_owned(),
        (false, true) => format!("{SHAPE_COLUMNS},unit,{}", Measures::NAMES.join(",")),
    };
    format!("file,page,{columns}{}", if has_codes { ",codes" } else { "" })
}

pub(super) fn write(
    file: &str,
    page: Option<usize>,
    codes: Option<&str>,
    scan: &Scan,
    out: &mut dyn Write,
) -> io::Result<()> {
    let guard = if file.trim_start_matches(' ').starts_with(FORMULA_STARTS) { "'" } else { "" };
    let mut start = csv::Writer::from_writer(Vec::new());
    start.write_field(format!("{guard}{file}"))?;
    start.write_field(page.unwrap_or(1).to_string())?;
    let mut row = Row(start.into_inner().map_err(|error| error.into_error())?);
    let start_length = row.0.len();

    let Some(shapes) = &scan.shapes else {
        for count in [scan.width as u64, scan.height as u64, scan.shape_count, scan.hole_count] {
            row.value(count);
        }
        return row.end(codes, out);
    };
    for (index, shape) in shapes.iter().enumerate() {
        row.0.truncate(start_length);
        row.shape(index, shape);
        if let Some((scale, measures)) = scan.scale.as_ref().zip(shape.measures.as_ref()) {
            row.text(scale.unit());
            measures.values().for_each(|value| if value.is_finite() { row.value(value) } else { row.text("") });
        }
        row.end(codes.and(shape.code()).map(String::from).as_deref(), out)?;
    }
    Ok(())
}

struct Row(Vec<u8>);

impl Row {
    fn text(&mut self, text: &str) {
        self.0.push(b',');
        self.0.extend(text.as_bytes());
    }

    /// Numbers and truths are written as in JSON.
    fn value(&mut self, value: impl Serialize) {
        self.0.push(b',');
        serde_json::to_writer(&mut self.0, &value).expect("memory takes any number");
    }

    fn shape(&mut self, index: usize, shape: &Shape) {
        self.value(index);
        shape.bounds.iter().for_each(|side| self.value(side));
        self.value(shape.area);
        shape.centroid.iter().for_each(|mean| self.value(mean));
        self.value(shape.holes);
        self.text(&shape.hole_areas.iter().map(u64::to_string).collect::<Vec<_>>().join(" "));
        match shape.parent {
            Some(parent) => self.value(parent),
            None => self.text(""),
        }
        self.value(shape.touches_edge);
    }

    fn end(&mut self, codes: Option<&str>, out: &mut dyn Write) -> io::Result<()> {
        if let Some(codes) = codes {
            self.text(codes);
        }
        self.0.push(b'\n');
        out.write_all(&self.0)
    }
}
