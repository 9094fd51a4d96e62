//! A scan as a table for a person.

use std::io::{self, Write};

use ruleout::api::glyphs::Page;
use ruleout::glyphs::{Intensity, Measures, Scan, Shape, Sizes};

const SHOWN_HOLES: usize = 8;
/// The least width of a measure.
const COLUMN: usize = 9;

fn joined(areas: &[u64]) -> String {
    areas.iter().map(u64::to_string).collect::<Vec<_>>().join(" ")
}

pub fn print(page: &Page, out: &mut impl Write) -> io::Result<()> {
    print_counts(page, out)?;
    let Some(shapes) = &page.scan.shapes else { return print_sizes(page, out) };
    let Some(first) = shapes.first() else { return Ok(()) };
    let names = first.measures.as_deref().map_or(Vec::new(), names);
    let headings: String = names.iter().map(|name| format!(" {name:>COLUMN$}")).collect();
    writeln!(
        out,
        " label  shape      x      y  width height      area          centroid parent edge  holes{headings}  hole areas"
    )?;
    for (index, shape) in shapes.iter().enumerate() {
        let &Shape { label, bounds: [x, y, width, height], area, centroid: [across, down], holes, .. } = shape;
        let parent = shape.parent.map_or("-".to_owned(), |parent| parent.to_string());
        let edge = if shape.touches_edge { "yes" } else { "no" };
        let columns = names.iter().zip(shape.measures.as_deref().into_iter().flat_map(values));
        let measures: String =
            columns.map(|(name, value)| format!(" {:>1$}", rounded(value), name.len().max(COLUMN))).collect();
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

fn names(measures: &Measures) -> Vec<String> {
    let of_channel = |channel| Intensity::FIELDS.iter().map(move |(field, _)| Intensity::name(field, channel));
    let own = Measures::FIELDS.iter().map(|&(name, _)| name.to_owned());
    own.chain((0..measures.channels.len()).flat_map(of_channel)).collect()
}

fn values(measures: &Measures) -> impl Iterator<Item = f64> {
    let channels =
        measures.channels.iter().flat_map(|channel| Intensity::FIELDS.iter().map(|(_, value)| value(channel)));
    Measures::FIELDS.iter().map(|(_, value)| value(measures)).chain(channels)
}

/// To four figures, or to all those before the point.
fn rounded(value: f64) -> String {
    match value.abs() {
        size if size < 1e9 && value.fract() == 0.0 => value.to_string(),
        size @ 1e-3..1e9 => format!("{value:.*}", (3.0 - size.log10().floor()) as usize),
        _ => format!("{value:.3e}"),
    }
}
