//! The columns of pages.

use super::column::{Column, Table, name_of, real, unit_of, whole};
use crate::api::glyphs::{Page, Scan};
use crate::glyphs::{Field, Measures, Options, Shape, Sizes};

/// So many of [`Measures::FIELDS`] stand before `codes` and `label`. Scripts count on a column's place.
const FIRST_MEASURES: usize = 13;

type Named = (&'static str, Column<Page>);

fn shapes(page: &Page) -> &[Shape] {
    page.scan.shapes.as_deref().unwrap_or_default()
}

fn shape(page: &Page, row: usize) -> &Shape {
    &shapes(page)[row]
}

fn unit() -> Named {
    ("unit", Column::Text(|page| unit_of(page.scan.scale.as_ref())))
}

fn summary_columns(is_measured: bool, has_codes: bool) -> Vec<Named> {
    let mut columns: Vec<Named> = vec![
        ("width", whole(|page: &Page, _| page.scan.width as i64)),
        ("height", whole(|page: &Page, _| page.scan.height as i64)),
        ("shape_count", whole(|page: &Page, _| page.scan.shape_count as i64)),
        ("hole_count", whole(|page: &Page, _| page.scan.hole_count as i64)),
    ];
    if has_codes {
        columns.push(("codes", Column::Text(|page| page.codes.clone().unwrap_or_default())));
    }
    if is_measured {
        let size =
            |&(name, value): &Field<Sizes>| (name, real(move |page: &Page, _| page.scan.sizes.as_ref().map(value)));
        columns.push(unit());
        columns.extend(Sizes::FIELDS.iter().map(size));
    }
    columns
}

fn shape_columns(is_measured: bool, has_codes: bool) -> Vec<Named> {
    let bound = |side: usize| whole(move |page, row| shape(page, row).bounds[side].into());
    let centroid = |axis: usize| real(move |page, row| Some(shape(page, row).centroid[axis]));
    let mut columns: Vec<Named> = vec![
        ("shape", whole(|_, row| row as i64)),
        ("x", bound(0)),
        ("y", bound(1)),
        ("width", bound(2)),
        ("height", bound(3)),
        ("area", whole(|page, row| shape(page, row).area as i64)),
        ("centroid_x", centroid(0)),
        ("centroid_y", centroid(1)),
        ("holes", whole(|page, row| shape(page, row).holes as i64)),
        ("hole_areas", Column::List(|page, row| &shape(page, row).hole_areas)),
        ("parent", Column::Whole(Box::new(|page, row| shape(page, row).parent.map(|parent| parent as i64)))),
        ("touches_edge", Column::Truth(Box::new(|page, row| shape(page, row).touches_edge))),
    ];
    let measure = |&(name, value): &Field<Measures>| {
        (name, real(move |page, row| shape(page, row).measures.as_deref().map(value)))
    };
    let mut measures = Measures::FIELDS.iter().filter(|_| is_measured).map(measure);
    columns.extend(is_measured.then(unit));
    columns.extend(measures.by_ref().take(FIRST_MEASURES));
    if has_codes {
        columns.push(("codes", Column::Letter(Box::new(|page, row| shape(page, row).code()))));
    }
    columns.push(("label", whole(|page, row| shape(page, row).label)));
    columns.extend(measures);
    columns
}

impl Scan {
    /// The columns that one of its pages has as a table.
    pub fn table(&self, page: &Page) -> Table<Page> {
        self.table_for(page.measured_channels)
    }

    pub(in crate::api::glyphs) fn table_for(&self, channels: usize) -> Table<Page> {
        let Options { summary, measure, .. } = self.options();
        let place: [Named; 2] = [
            ("file", Column::Text(|page| page.file.clone())),
            ("page", whole(|page: &Page, _| page.page.unwrap_or(1) as i64)),
        ];
        let own = if summary { summary_columns(measure, self.codes) } else { shape_columns(measure, self.codes) };
        Table::new(place.into_iter().chain(own), (!summary).then_some(|page| shapes(page).len())).with_channels(
            channels,
            |page| name_of(page.channel.as_ref()),
            |page, row| Some(&shape(page, row).measures.as_ref()?.channels),
        )
    }
}
