//! Reads the games to review.

use serde::Deserialize;

use crate::api::{Error, ErrorKind, Location};
use crate::ships::{Position, Rules};
use crate::text::Text;

/// One log of shots, or a referee's, which has a line of JSON for each game.
pub(super) fn read_games(text: &Text, rules: &Rules) -> Result<Vec<Position>, Error> {
    #[derive(Deserialize)]
    struct Logged {
        shots: Vec<String>,
    }

    let mut lines = text.lines();
    if !lines.clone().next()?.is_some_and(|first| first.trimmed().starts_with('{')) {
        let game = Position::read(text, rules)?;
        if game.shots().len() == 0 {
            let cause = "found no shots in their order, expected a log of lines such as `B7 miss`, and not a picture";
            return Err(Error::new(ErrorKind::Input, cause).at(Location::input(text.name())));
        }
        return Ok(vec![game]);
    }
    let mut games = Vec::new();
    while let Some(line) = lines.next()? {
        let logged = serde_json::from_str(line.trimmed());
        let Logged { shots } =
            logged.map_err(|_| line.unexpected(line.trimmed(), "a game as the referee logs it, with `shots`"))?;
        games.push(Position::read(
            &Text::new(&format!("{}:{}, shot", text.name(), line.number), shots.join("\n")),
            rules,
        )?);
    }
    Ok(games)
}
