//! Sorts a stack's pages into volumes: one for each series and time point that the file names, or else one for all.

use std::collections::BTreeMap;

use crate::api::glyphs::Input;
use crate::api::glyphs::input::placed;
use crate::api::{Error, ErrorKind};
use crate::glyphs::PixelType;
use crate::glyphs::decode::{self, Position, Reading};

/// Which of a stack's volumes one is.
#[derive(Clone, Copy)]
pub(super) struct Place {
    /// From 0, in the order in which they start.
    pub index: usize,
    /// Of its latest slice, if the file says.
    pub position: Option<Position>,
}

/// What all the slices of a volume have in common.
#[derive(Clone, Copy)]
struct Layout {
    size: (usize, usize),
    pixels: PixelType,
    channels: usize,
}

impl Layout {
    fn of(page: &decode::Page) -> Self {
        Self { size: page.bitmap().size(), pixels: page.bitmap().pixel_type(), channels: page.channels().len() }
    }

    fn check(self, first: Self) -> Result<(), Error> {
        let ((width, height), (first_width, first_height)) = (self.size, first.size);
        let cause = if self.size != first.size {
            format!("found a slice of {width}x{height} pixels, expected {first_width}x{first_height} like the first")
        } else if self.pixels != first.pixels || self.channels != first.channels {
            "found a slice of another bit depth or number of channels than the first, expected all alike".to_owned()
        } else {
            return Ok(());
        };
        Err(Error::new(ErrorKind::Input, cause))
    }
}

fn check_order(before: Option<Position>, next: Option<Position>) -> Result<(), Error> {
    match before.zip(next) {
        Some((before, next)) if next.slice != before.slice + 1 => Err(Error::new(
            ErrorKind::Input,
            format_args!("found slice {} after slice {}, expected them in order", next.slice, before.slice),
        )),
        _ => Ok(()),
    }
}

/// Reads the stack from its start. `push` takes each slice with what it made of its volume's earlier ones, and `finish`
/// takes what it made of them all.
pub(super) fn for_each_volume<T>(
    stack: &mut Input,
    mut reading: Reading,
    mut push: impl FnMut(Place, Option<T>, &decode::Page) -> Result<T, Error>,
    mut finish: impl FnMut(Place, T) -> Result<(), Error>,
) -> Result<(), Error> {
    // Some files store a slice of every time point before the next slice.
    let mut open: BTreeMap<Option<[usize; 2]>, (Place, Layout, T)> = BTreeMap::new();
    let mut indexes = 0..;
    stack.rewind()?;
    let read = stack.read(&mut reading, &mut |page| {
        let position = page.position().filter(|position| position.depth > 1 || position.time_points > 1);
        let (key, layout) = (position.map(|position| [position.series, position.time_point]), Layout::of(&page));
        let (index, made) = match open.remove(&key) {
            Some((place, first, made)) => {
                layout.check(first)?;
                check_order(place.position, position)?;
                (place.index, Some(made))
            }
            None => (indexes.next().expect("they never end"), None),
        };
        let place = Place { index, position };
        let made = push(place, made, &page)?;
        if position.is_some_and(|position| position.slice == position.depth) {
            return finish(place, made);
        }
        open.insert(key, (place, layout, made));
        Ok(())
    });
    read.map_err(|error| placed(error, stack.name, reading.next_number(false)))?;
    open.into_values().try_for_each(|(place, _, made)| finish(place, made))
}
