//! A scan as a table for a person.

use std::io::{self, Write};

use ruleout::api::glyphs::Page;
use ruleout::glyphs::{Scan, Shape};

const SHOWN_HOLES: usize = 8;

fn joined(areas: &[u64]) -> String {
    areas.iter().map(u64::to_string).collect::<Vec<_>>().join(" ")
}

pub fn print(page: &Page, out: &mut impl Write) -> io::Result<()> {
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
        let parent = shape.parent.map_or("-".to_owned(), |parent| parent.to_string());
        let edge = if shape.touches_edge { "yes" } else { "no" };
        let areas = joined(&shape.hole_areas[..holes.min(SHOWN_HOLES)]) + if holes > SHOWN_HOLES { " …" } else { "" };
        let line = format!(
            "{index:>6} {x:>6} {y:>6} {width:>6} {height:>6} {area:>9} {across:>8.1} {down:>8.1} {parent:>6} {edge:>4} {holes:>6}  {areas}"
        );
        writeln!(out, "{}", line.trim_end())?;
    }
    Ok(())
}
