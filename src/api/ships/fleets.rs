use serde::Deserialize;

use crate::api::Error;
use crate::ships::{Arrangement, Cell, Position};
use crate::text::{InputError, Text};

/// Reads fleets as [`Placed`](super::Placed) serialises them, one a line, and checks them against the rules of
/// `position`.
///
/// # Errors
/// If there is none, or a line is not such a fleet.
pub fn read_fleets(text: &Text, position: &Position) -> Result<Vec<Arrangement>, Error> {
    const EXPECTED: &str = "a fleet as one line of JSON, whose `ships` are lists of cells with `row` and `col`";
    #[derive(Deserialize)]
    struct Written {
        ships: Vec<Vec<WrittenCell>>,
    }
    #[derive(Deserialize)]
    struct WrittenCell {
        row: usize,
        col: usize,
    }

    let mut lines = text.lines();
    lines.clone().require(|| EXPECTED)?;
    let mut fleets = Vec::new();
    while let Some(line) = lines.next()? {
        let json = line.trimmed();
        let written: Written = serde_json::from_str(json).map_err(|error| {
            let rest = json.get(error.column().saturating_sub(1)..).filter(|_| !error.is_eof());
            line.unexpected(rest.unwrap_or(line.end()), EXPECTED)
        })?;
        let cells =
            |ship: Vec<WrittenCell>| ship.into_iter().map(|WrittenCell { row, col }| Cell { row, col }).collect();
        let ships: Vec<Vec<Cell>> = written.ships.into_iter().map(cells).collect();
        let fleet = Arrangement::new(&ships, position);
        fleets.push(fleet.map_err(|mistake| InputError::saying(line.place(json), mistake))?);
    }
    Ok(fleets)
}
