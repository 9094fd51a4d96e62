//! A picture of plain figures, which is written as SVG or PNG.

use std::path::Path;

use ruleout::api::files::Reserved;
use ruleout::api::mark::SVG_START;

use crate::canvas::{Canvas, Colour};
use crate::console::Console;
use crate::failure::{Failure, Outcome};
use crate::save;

pub const PAPER: Colour = [255; 3];
pub const INK: Colour = [0; 3];

pub enum Figure {
    /// Its left, top, width and height.
    Box([u32; 4]),
    /// The middle, and the radius.
    Disc([u32; 2], u32),
    /// Around this middle. It is never a user's text.
    Label([u32; 2], String),
    /// From this left end, at half its height.
    Caption([u32; 2], String),
}

pub struct Drawing {
    pub width: u32,
    pub height: u32,
    pub title: String,
    /// From the back.
    pub figures: Vec<(Figure, Colour)>,
}

/// The file that `--image` names.
pub struct ImageFile {
    file: Reserved,
    is_svg: bool,
}

impl ImageFile {
    pub fn reserve(path: &Path, force: bool, console: &Console) -> Outcome<Self> {
        let ends_in = |ending: &str| path.extension().is_some_and(|own| own.eq_ignore_ascii_case(ending));
        if !ends_in("svg") && !ends_in("png") {
            let name = path.display();
            return Err(Failure::bad(format_args!("--image {name}: expected a name that ends in .svg or .png")));
        }
        Ok(Self { file: console.files.reserve_picture(path, force)?, is_svg: ends_in("svg") })
    }

    pub fn write(&self, drawing: &Drawing) -> Outcome {
        save::write(&self.file, &if self.is_svg { drawing.svg().into_bytes() } else { drawing.png() }[..])
    }
}

impl Drawing {
    fn svg(&self) -> String {
        /// From the middle of a line of text down to its baseline.
        const DROP: u32 = 7;
        let Self { width, height, title, figures } = self;
        let mut svg = format!(r#"{SVG_START} width="{width}" height="{height}" viewBox="0 0 {width} {height}""#);
        svg += &format!(" font-family=\"sans-serif\" font-size=\"20\">\n<title>{title}</title>\n");
        svg += "<rect width=\"100%\" height=\"100%\" fill=\"white\"/>\n";
        for (figure, [r, g, b]) in figures {
            let fill = format!(r##"fill="#{r:02x}{g:02x}{b:02x}""##);
            svg += &match figure {
                Figure::Box([x, y, width, height]) => {
                    format!(r#"<rect x="{x}" y="{y}" width="{width}" height="{height}" {fill}/>"#)
                }
                Figure::Disc([x, y], radius) => format!(r#"<circle cx="{x}" cy="{y}" r="{radius}" {fill}/>"#),
                Figure::Label([x, y], text) => {
                    format!(r#"<text x="{x}" y="{}" text-anchor="middle" {fill}>{text}</text>"#, y + DROP)
                }
                Figure::Caption([x, y], text) => format!(r#"<text x="{x}" y="{}" {fill}>{text}</text>"#, y + DROP),
            };
            svg.push('\n');
        }
        svg + "</svg>\n"
    }

    fn png(&self) -> Vec<u8> {
        let mut canvas = Canvas::new(self.width, self.height, PAPER);
        for &(ref figure, colour) in &self.figures {
            match *figure {
                Figure::Box(sides) => canvas.fill(sides, colour),
                Figure::Disc(middle, radius) => canvas.fill_disc(middle, radius, colour),
                Figure::Label([x, y], ref text) => {
                    canvas.write(x - Canvas::text_width(text) / 2, y - Canvas::LINE / 2, text, colour)
                }
                Figure::Caption([x, y], ref text) => canvas.write(x, y - Canvas::LINE / 2, text, colour),
            }
        }
        canvas.png()
    }
}
