//! Names the file that `--annotate` or `--labels` writes for each input.

use std::collections::HashMap;
use std::path::{self, Path, PathBuf};

use ruleout::api::files::{Files, Reserved};

use super::sources::Source;
use crate::failure::{Failure, Outcome};
use crate::save;

pub fn is_folder(out: &Path) -> bool {
    out.to_string_lossy().ends_with(path::is_separator) || out.is_dir()
}

/// What a flag writes.
pub struct Output<'a> {
    pub out: Option<&'a Path>,
    pub flag: &'a str,
    pub extension: &'a str,
}

impl Output<'_> {
    /// A file for each source, or none if the flag is not given.
    pub fn reserve(&self, sources: &[Source], force: bool, files: &Files) -> Outcome<Vec<Reserved>> {
        let reserve = |path: &Path| Ok(files.reserve_picture(path, force)?);
        match (self.out, sources.len()) {
            (None, _) | (_, 0) => Ok(Vec::new()),
            (Some(folder), _) if is_folder(folder) => {
                let paths = self.names(sources).into_iter().map(|name| folder.join(name));
                paths
                    .map(|path| save::create_folder(path.parent().unwrap_or(folder)).and_then(|()| reserve(&path)))
                    .collect()
            }
            (Some(file), 1) => Ok(vec![reserve(file)?]),
            (_, count) => Err(Failure::bad(format_args!(
                "{} names one file, but there are {count} files to scan; name a folder, with / at its end",
                self.flag
            ))),
        }
    }

    /// Sources that differ only in their extensions keep them, so `a.png` and `a.jpg` give `a.png.tif` and `a.jpg.tif`.
    fn names(&self, sources: &[Source]) -> Vec<PathBuf> {
        // Many disks do not tell the cases apart.
        let folded = |name: &Path| name.to_string_lossy().to_lowercase();
        let short = |source: &Source| source.name.with_extension(self.extension);
        let long = |source: &Source| source.name.with_added_extension(self.extension);
        let mut claimants: HashMap<String, usize> = HashMap::new();
        for source in sources {
            *claimants.entry(folded(&short(source))).or_default() += 1;
            if long(source) != short(source) {
                *claimants.entry(folded(&long(source))).or_default() += 1;
            }
        }
        let name = |source| if claimants[&folded(&short(source))] == 1 { short(source) } else { long(source) };
        sources.iter().map(name).collect()
    }
}
