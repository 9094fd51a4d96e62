use std::path::Path;

use crate::api::files::{Files, Reserved};
use crate::api::{Error, ErrorKind, Location};
use crate::ships::{self, History, Position};
use crate::text::Text;

/// The file that remembers an opponent. Several matches may add to it at once.
#[derive(Debug)]
pub struct HistoryFile(Reserved);

impl HistoryFile {
    /// The file, and the games that it holds so far. It need not exist yet.
    ///
    /// # Errors
    /// If it is no history, or could not be written.
    pub fn open(path: &Path, files: &Files) -> Result<(Self, History), Error> {
        let name = path.to_string_lossy();
        if path == Path::new("-") || path.exists() && !path.is_file() {
            return Err(Error::new(ErrorKind::Setting, "expected an ordinary file").at(Location::input(&name)));
        }
        let file = Self(files.reserve(path)?);
        if !path.exists() {
            return Ok((file, History::default()));
        }
        Ok((file, History::read(&Text::open(path).map_err(|error| Error::unreadable(&name, &error))?)?))
    }

    /// Adds `game` if it is over.
    ///
    /// # Errors
    /// If the file cannot be read or written.
    pub fn save(&self, game: &Position) -> Result<(), Error> {
        self.change_if_over(game, |history| Ok(history.add(game).map_err(ships::Error::from)?))
    }

    /// Takes `game` out again if it is over, before its last shot is undone.
    ///
    /// # Errors
    /// If the file cannot be read or written.
    pub fn forget(&self, game: &Position) -> Result<(), Error> {
        self.change_if_over(game, |history| {
            history.remove(game);
            Ok(())
        })
    }

    fn change_if_over(
        &self,
        game: &Position,
        change: impl FnOnce(&mut History) -> Result<(), Error>,
    ) -> Result<(), Error> {
        if !game.is_over() {
            return Ok(());
        }
        Ok(self.0.update(|stored| {
            let mut history = History::read(stored)?;
            change(&mut history)?;
            Ok(history.to_string())
        })?)
    }
}
