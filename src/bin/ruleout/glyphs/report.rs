//! A scan as a table, as JSON or as CSV.

use std::io::{self, Write};

use ruleout::glyphs::{Scan, Shape};
use serde::Serialize;

use super::decode::Decoded;
use crate::console::Console;
use crate::failure::Outcome;

const SHOWN_HOLES: usize = 8;

#[derive(Serialize)]
pub struct Page {
    file: String,
    /// From 1, in a file that has several.
    #[serde(skip_serializing_if = "Option::is_none")]
    page: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    codes: Option<String>,
    #[serde(flatten)]
    pub scan: Scan,
    #[serde(skip)]
    pub labels: Vec<u32>,
}

impl Page {
    pub fn new(file: &str, page: Option<usize>, scan: Scan, labels: Vec<u32>, style: Style) -> Decoded<Self> {
        let no_sign = || {
            let shape = scan.shapes.iter().flatten().find(|shape| shape.holes > 5);
            let place =
                shape.map_or(String::new(), |shape| format!(" at x={}, y={}", shape.bounds[0], shape.bounds[1]));
            format!(
                "found a shape with more than 5 holes{place}, expected only the contest's signs for --codes; try --min-hole"
            )
        };
        let codes = style.codes.then(|| scan.codes().ok_or_else(no_sign)).transpose()?;
        Ok(Self { file: file.to_owned(), page, codes, scan, labels })
    }

    pub fn name(&self) -> String {
        let file = self.file.replace(char::is_control, "\u{fffd}");
        self.page.map_or(file.clone(), |page| format!("{file}, page {page}"))
    }
}

#[derive(Clone, Copy)]
pub struct Style {
    pub json: bool,
    pub csv: bool,
    pub summary: bool,
    pub codes: bool,
}

impl Style {
    pub fn begin(self, console: &mut Console) -> Outcome {
        let columns = match self.summary {
            true => "width,height,shape_count,hole_count",
            false => "shape,x,y,width,height,area,centroid_x,centroid_y,holes,hole_areas,parent,touches_edge",
        };
        if self.csv {
            writeln!(console.out, "file,page,{columns}{}", if self.codes { ",codes" } else { "" })?;
        }
        Ok(())
    }

    pub fn print(self, mut page: Page, console: &mut Console) -> Outcome {
        page.scan.shapes.take_if(|_| self.summary);
        match self {
            Self { json: true, .. } => console.json(&page),
            Self { csv: true, .. } => Ok(csv(&page, &mut console.out)?),
            _ => Ok(table(&page, &mut console.out)?),
        }
    }
}

fn joined(areas: &[u64]) -> String {
    areas.iter().map(u64::to_string).collect::<Vec<_>>().join(" ")
}

fn table(page: &Page, out: &mut impl Write) -> io::Result<()> {
    let Scan { width, height, shape_count, hole_count, .. } = page.scan;
    let kinds: Vec<String> =
        page.scan.histogram.iter().map(|(holes, shapes)| format!("{shapes} with {holes}")).collect();
    let kinds = if kinds.is_empty() { String::new() } else { format!(" ({})", kinds.join(", ")) };
    let codes = page.codes.as_ref().map_or(String::new(), |codes| format!(", codes {codes}"));
    writeln!(out, "{}: {width}x{height}, shapes {shape_count}, holes {hole_count}{kinds}{codes}", page.name())?;
    for (index, shape) in page.scan.shapes.iter().flatten().enumerate() {
        if index == 0 {
            writeln!(
                out,
                " shape      x      y  width height      area          centroid parent edge  holes  hole areas"
            )?;
        }
        let &Shape { bounds: [x, y, width, height], area, centroid: [across, down], holes, .. } = shape;
        let (parent, edge) = (
            shape.parent.map_or("-".to_owned(), |parent| parent.to_string()),
            if shape.touches_edge { "yes" } else { "no" },
        );
        let areas = joined(&shape.hole_areas[..holes.min(SHOWN_HOLES)]) + if holes > SHOWN_HOLES { " …" } else { "" };
        let line = format!(
            "{index:>6} {x:>6} {y:>6} {width:>6} {height:>6} {area:>9} {across:>8.1} {down:>8.1} {parent:>6} {edge:>4} {holes:>6}  {areas}"
        );
        writeln!(out, "{}", line.trim_end())?;
    }
    Ok(())
}

fn csv(page: &Page, out: &mut impl Write) -> io::Result<()> {
    // A spreadsheet would run a cell that starts like a formula.
    let guard =
        if page.file.trim_start_matches(' ').starts_with(['=', '+', '-', '@', '\t', '\r', '\n']) { "'" } else { "" };
    let (start, codes) = ((format!("{guard}{}", page.file), page.page.unwrap_or(1)), page.codes.as_slice());
    let mut writer = csv::WriterBuilder::new().has_headers(false).from_writer(Vec::new());
    let Scan { width, height, shape_count, hole_count, .. } = page.scan;
    if page.scan.shapes.is_none() {
        writer.serialize((&start, width, height, shape_count, hole_count, codes))?;
    }
    for (index, shape) in page.scan.shapes.iter().flatten().enumerate() {
        let code = page.codes.as_ref().and(shape.code());
        let measures = (shape.bounds, shape.area, shape.centroid, shape.holes, joined(&shape.hole_areas));
        writer.serialize((&start, index, measures, shape.parent, shape.touches_edge, code.as_slice()))?;
    }
    out.write_all(&writer.into_inner().map_err(|error| error.into_error())?)
}
