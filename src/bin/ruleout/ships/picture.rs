//! The heat map as a picture.

use ruleout::ships::{Hint, Position};

use super::map;
use crate::drawing::{Drawing, Figure, INK};

const SIDE: u32 = 56;

pub fn heat_map(position: &Position, hint: &Hint) -> Drawing {
    let (columns, rows) = position.size();
    let middle = |column: u32, row: u32| [column * SIDE + SIDE / 2, row * SIDE + SIDE / 2];
    let names = (1..).zip(map::column_names(columns));
    let mut figures: Vec<_> =
        names.map(|(column, name)| (Figure::Label(middle(column, 0), name.into()), INK)).collect();
    for (row, tiles) in (1..).zip(map::tiles(position, hint)) {
        figures.push((Figure::Label(middle(0, row), row.to_string()), INK));
        for (column, tile) in (1..).zip(tiles) {
            let square =
                |inset| Figure::Box([column * SIDE + inset, row * SIDE + inset, SIDE - 2 * inset, SIDE - 2 * inset]);
            figures.extend(tile.is_shot.then(|| (square(1), INK)));
            figures.push((square(if tile.is_shot { 5 } else { 1 }), tile.fill));
            figures.push((Figure::Label(middle(column, row), tile.label), tile.ink));
        }
    }
    let (width, height) = (SIDE * (columns as u32 + 1) + SIDE / 2, SIDE * (rows as u32 + 2));
    figures.push((Figure::Caption([SIDE / 4, height - SIDE / 2], caption(hint)), INK));
    Drawing { width: width.max(9 * SIDE), height, title: map::summary(hint), figures }
}

fn caption(hint: &Hint) -> String {
    let shot = hint.shot.map_or(String::new(), |cell| format!(". Shoot {cell}"));
    format!("{} chances in %{shot}", if hint.exact { "Exact" } else { "Estimated" })
}
