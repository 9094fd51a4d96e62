//! A scan as a table for a person.

use std::io::{self, Write};

use ruleout::api::glyphs::Page;
use ruleout::glyphs::{Measures, Scan, Shape, Sizes};

use super::measures::{Columns, rounded};

const SHOWN_HOLES: usize = 8;

fn joined(areas: &[u64]) -> String {
    areas.iter().map(u64::to_string).collect::<Vec<_>>().join(" ")
}

pub fn print(page: &Page, out: &mut impl Write) -> io::Result<()> {
    print_counts(page, out)?;
    let Some(shapes) = &page.scan.shapes else { return print_sizes(page, out) };
    let Some(first) = shapes.first() else { return Ok(()) };
    let columns = first.measures.as_ref().map(|measures| Columns::new(Measures::FIELDS, measures.channels.len()));
    let headings = columns.as_ref().map(Columns::headings).unwrap_or_default();
    writeln!(
        out,
        " label  shape      x      y  width height      area          centroid parent edge  holes{headings}  hole areas"
    )?;
    for (index, shape) in shapes.iter().enumerate() {
        let &Shape { label, bounds: [x, y, width, height], area, centroid: [across, down], holes, .. } = shape;
        let parent = shape.parent.map_or("-".to_owned(), |parent| parent.to_string());
        let edge = if shape.touches_edge { "yes" } else { "no" };
        let measured = columns.as_ref().zip(shape.measures.as_ref());
        let measures =
            measured.map(|(columns, measures)| columns.cells(measures, &measures.channels)).unwrap_or_default();
        let areas = joined(&shape.hole_areas[..holes.min(SHOWN_HOLES)]) + if holes > SHOWN_HOLES { " …" } else { "" };
        let line = format!(
            "{label:>6} {index:>6} {x:>6} {y:>6} {width:>6} {height:>6} {area:>9} {across:>8.1} {down:>8.1} {parent:>6} {edge:>4} {holes:>6}{measures}  {areas}"
        );
        writeln!(out, "{}", line.trim_end())?;
    }
    Ok(())
}

fn print_counts(page: &Page, out: &mut impl Write) -> io::Result<()> {
    let Scan { width, height, shape_count, hole_count, .. } = page.scan;
    let kinds: Vec<String> =
        page.scan.histogram.iter().map(|(holes, shapes)| format!("{shapes} with {holes}")).collect();
    let kinds = if kinds.is_empty() { String::new() } else { format!(" ({})", kinds.join(", ")) };
    let codes = page.codes.as_ref().map_or(String::new(), |codes| format!(", codes {codes}"));
    let channel = page.channel.as_ref().map_or(String::new(), |channel| format!(", channel {channel}"));
    let unit = page.scan.scale.as_ref().map_or(String::new(), |scale| format!(", measured in {}", scale.unit()));
    writeln!(
        out,
        "{}: {width}x{height}, shapes {shape_count}, holes {hole_count}{kinds}{codes}{channel}{}{unit}",
        page.name(),
        page.inking
    )
}

fn print_sizes(page: &Page, out: &mut impl Write) -> io::Result<()> {
    let Some(sizes) = &page.scan.sizes else { return Ok(()) };
    let known = Sizes::FIELDS.iter().map(|(name, value)| (name, value(sizes))).filter(|(_, value)| !value.is_nan());
    writeln!(
        out,
        "  {}",
        known.map(|(name, value)| format!("{name} {}", rounded(value))).collect::<Vec<_>>().join(", ")
    )
}
