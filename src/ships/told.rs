//! A report as a person words it, perhaps with the name of a ship of the boxed game.

use std::str::FromStr;

use super::cell::is_spacing;
use super::{Error, Mistake, Report};

/// An edition of the boxed game. Both have a carrier of 5, a battleship of 4 and a submarine of 3.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Edition {
    /// A cruiser of 3 and a destroyer of 2.
    Older,
    /// A destroyer of 3 and a patrol boat of 2.
    Newer,
}

impl Edition {
    /// The one whose own names are used, unless both editions' are.
    pub fn told_by(reports: impl Iterator<Item = Told>) -> Option<Self> {
        let mut editions = reports.filter_map(|told| told.edition);
        editions.next().filter(|&first| editions.all(|other| other == first))
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Told {
    older: Report,
    newer: Report,
    /// The only one that has such a ship.
    pub edition: Option<Edition>,
}

impl Told {
    pub fn read(text: &str) -> Result<Self, Mistake> {
        let not_a_report = || Mistake::NotAReport(text.to_owned());
        let folded = text.to_ascii_lowercase();
        let words: Vec<&str> = folded.split(is_spacing).filter(|word| !word.is_empty()).collect();
        let plain = |report| Ok(Self { older: report, newer: report, edition: None });
        let words = match &words[..] {
            ["hit", "and", rest @ ..] | ["hit", rest @ ..] if rest.first() == Some(&"sunk") => rest,
            all => all,
        };
        let (report, ship): (fn(u16) -> Report, _) = match words {
            ["miss"] => return plain(Report::Miss),
            ["hit"] => return plain(Report::Hit),
            ["sunk"] => return plain(Report::Sunk(None)),
            ["hit", ship @ ..] => (Report::NamedHit, ship),
            ["sunk", ship @ ..] => (|length| Report::Sunk(Some(length)), ship),
            _ => return Err(not_a_report()),
        };
        let (older, newer, edition) = match ship {
            ["carrier"] | ["aircraft", "carrier"] => (5, 5, None),
            ["battleship"] => (4, 4, None),
            ["submarine"] => (3, 3, None),
            ["cruiser"] => (3, 3, Some(Edition::Older)),
            ["destroyer"] => (2, 3, None),
            ["destroyer", "2"] => (2, 2, Some(Edition::Older)),
            ["destroyer", "3"] => (3, 3, Some(Edition::Newer)),
            ["patrol", "boat"] | ["patrol-boat" | "patrol_boat" | "patrolboat"] => (2, 2, Some(Edition::Newer)),
            [length] => return plain(report(length.parse().map_err(|_| not_a_report())?)),
            _ => return Err(not_a_report()),
        };
        Ok(Self { older: report(older), newer: report(newer), edition })
    }

    pub fn is_destroyer(self) -> bool {
        self.older != self.newer
    }

    pub fn report(self, edition: Edition) -> Report {
        match edition {
            Edition::Older => self.older,
            Edition::Newer => self.newer,
        }
    }

    /// # Errors
    /// If the edition matters and is not known.
    pub fn settled(self, edition: Option<Edition>) -> Result<Report, Mistake> {
        let edition = edition.or((!self.is_destroyer()).then_some(Edition::Older));
        Ok(self.report(edition.ok_or(Mistake::UnknownEdition)?))
    }
}

impl FromStr for Report {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Ok(Told::read(text)?.settled(None)?)
    }
}
