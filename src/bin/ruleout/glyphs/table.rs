//! A scan as a table for a person.

use std::io::{self, Write};

use ruleout::api::glyphs::Page;
use ruleout::glyphs::{Measures, Scan, Shape};

const SHOWN_HOLES: usize = 8;
/// The least width of a measure.
const COLUMN: usize = 9;

fn joined(areas: &[u64]) -> String {
    areas.iter().map(u64::to_string).collect::<Vec<_>>().join(" ")
}

pub fn print(page: &Page, out: &mut impl Write) -> io::Result<()> {
    let Scan { width, height, shape_count, hole_count, .. } = page.scan;
    let kinds: Vec<String> =
        page.scan.histogram.iter().map(|(holes, shapes)| format!("{shapes} with {holes}")).collect();
    let kinds = if kinds.is_empty() { String::new() } else { format!(" ({})", kinds.join(", ")) };
    let codes = page.codes.as_ref().map_or(String::new(), |codes| format!(", codes {codes}"));
    let unit = page.scan.scale.as_ref().map_or(String::new(), |scale| format!(", measured in {}", scale.unit()));
    writeln!(
        out,
        "{}: {width}x{height}, shapes {shape_count}, holes {hole_count}{kinds}{codes}{}{unit}",
        page.name(),
        page.inking
    )?;
    for (index, shape) in page.scan.shapes.iter().flatten().enumerate() {
        let columns = shape.measures.as_deref().map(|measures| Measures::NAMES.iter().zip(measures.values()));
        let columns = columns.into_iter().flatten();
        if index == 0 {
            let names: String = columns.clone().map(|(name, _)| format!(" {name:>COLUMN$}")).collect();
            writeln!(
                out,
                " shape      x      y  width height      area          centroid parent edge  holes{names}  hole areas"
            )?;
        }
        let &Shape { bounds: [x, y, width, height], area, centroid: [across, down], holes, .. } = shape;
        let parent = shape.parent.map_or("-".to_owned(), |parent| parent.to_string());
        let edge = if shape.touches_edge { "yes" } else { "no" };
        let measures: String =
            columns.map(|(name, value)| format!(" {:>1$}", rounded(value), name.len().max(COLUMN))).collect();
        let areas = joined(&shape.hole_areas[..holes.min(SHOWN_HOLES)]) + if holes > SHOWN_HOLES { " …" } else { "" };
        let line = format!(
            "{index:>6} {x:>6} {y:>6} {width:>6} {height:>6} {area:>9} {across:>8.1} {down:>8.1} {parent:>6} {edge:>4} {holes:>6}{measures}  {areas}"
        );
        writeln!(out, "{}", line.trim_end())?;
    }
    Ok(())
}

/// To four figures, or to all those before the point.
fn rounded(value: f64) -> String {
    match value.abs() {
        size if size < 1e9 && value.fract() == 0.0 => value.to_string(),
        size @ 1e-3..1e9 => format!("{value:.*}", (3.0 - size.log10().floor()) as usize),
        _ => format!("{value:.3e}"),
    }
}
