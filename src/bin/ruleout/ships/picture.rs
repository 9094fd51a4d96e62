//! The heat map as a picture.

use ruleout::api::mark::SVG_START;
use ruleout::ships::{Hint, Position};

use super::map::{self, Tile};
use crate::canvas::{Canvas, Colour};

const SIDE: u32 = 56;
const PAPER: Colour = [255; 3];
const INK: Colour = [0; 3];

/// A square with a label in its middle.
struct Square {
    x: u32,
    y: u32,
    tile: Tile,
}

/// The picture's width and height, and its squares with those that name the rows and columns.
fn layout(position: &Position, hint: &Hint) -> (u32, u32, Vec<Square>) {
    let name = |label: String| Tile { label, fill: PAPER, ink: INK, is_shot: false };
    let header =
        [String::new()].into_iter().chain(map::column_names(position.size().0).map(String::from)).map(name).collect();
    let named = (1..)
        .zip(map::tiles(position, hint))
        .map(|(number, row): (u32, _)| [name(number.to_string())].into_iter().chain(row).collect());
    let rows: Vec<Vec<Tile>> = [header].into_iter().chain(named).collect();
    let (width, height) = (SIDE * rows[0].len() as u32 + SIDE / 2, SIDE * (rows.len() as u32 + 1));
    let squares = (0..)
        .zip(rows)
        .flat_map(|(y, row)| (0..).zip(row).map(move |(x, tile)| Square { x: x * SIDE, y: y * SIDE, tile }));
    (width.max(9 * SIDE), height, squares.collect())
}

fn caption(hint: &Hint) -> String {
    let shot = hint.shot.map_or(String::new(), |cell| format!(". Shoot {cell}"));
    format!("{} chances in %{shot}", if hint.exact { "Exact" } else { "Estimated" })
}

pub fn svg(position: &Position, hint: &Hint) -> Vec<u8> {
    let (width, height, squares) = layout(position, hint);
    let hex = |[r, g, b]: Colour| format!("#{r:02x}{g:02x}{b:02x}");
    let mut svg = format!(r#"{SVG_START} width="{width}" height="{height}" font-family="sans-serif" font-size="20">"#);
    svg += &format!("\n<title>{}</title>\n<rect width=\"100%\" height=\"100%\" fill=\"white\"/>\n", map::summary(hint));
    for Square { x, y, tile } in squares {
        let (inset, outline) = if tile.is_shot { (3, r#" stroke="black" stroke-width="4""#) } else { (1, "") };
        let (left, top, side) = (x + inset, y + inset, SIDE - 2 * inset);
        svg += &format!(
            r#"<rect x="{left}" y="{top}" width="{side}" height="{side}" fill="{}"{outline}/>"#,
            hex(tile.fill)
        );
        let (middle, baseline) = (x + SIDE / 2, y + SIDE / 2 + 7);
        svg += &format!(
            "<text x=\"{middle}\" y=\"{baseline}\" text-anchor=\"middle\" fill=\"{}\">{}</text>\n",
            hex(tile.ink),
            tile.label
        );
    }
    (svg + &format!("<text x=\"{}\" y=\"{}\">{}</text>\n</svg>\n", SIDE / 4, height - SIDE / 3, caption(hint)))
        .into_bytes()
}

pub fn png(position: &Position, hint: &Hint) -> Vec<u8> {
    let (width, height, squares) = layout(position, hint);
    let mut canvas = Canvas::new(width, height, PAPER);
    for Square { x, y, tile } in squares {
        canvas.fill([x + 1, y + 1, SIDE - 2, SIDE - 2], if tile.is_shot { INK } else { tile.fill });
        canvas.fill([x + 5, y + 5, SIDE - 10, SIDE - 10], tile.fill);
        canvas.write(
            x + (SIDE - Canvas::text_width(&tile.label)) / 2,
            y + (SIDE - Canvas::LINE) / 2,
            &tile.label,
            tile.ink,
        );
    }
    canvas.write(SIDE / 4, height - SIDE + Canvas::LINE / 2, &caption(hint), INK);
    canvas.png()
}
