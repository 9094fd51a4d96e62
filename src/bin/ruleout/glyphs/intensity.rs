//! Finds the picture in which `--intensity` measures each input.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use ruleout::api::files::Files;

use super::sources::{Listing, Source, below};
use crate::failure::{Failure, Outcome};

/// The picture for each source. `given` is one for all, or a folder with their names. No output may replace its files.
pub fn pair(given: &Path, sources: &[Source], outputs: &[&Path], files: &Files) -> Outcome<Vec<PathBuf>> {
    if !given.is_dir() {
        files.add_input(given);
        return Ok(vec![given.to_owned(); sources.len()]);
    }
    let images = Listing::of(given, outputs).images;
    let mut by_stem: HashMap<PathBuf, Vec<&Path>> = HashMap::new();
    for path in &images {
        files.add_input(path);
        by_stem.entry(below(given, path).with_extension("")).or_default().push(path);
    }
    let partner = |Source { path, name }: &Source| {
        // A segmenter's labels are seldom in the pictures' format, and those of `a.png` may be `a.png.tif`.
        let stem = name.with_extension("");
        let exact = [name, &stem].into_iter().map(|name| given.join(name)).find(|path| path.is_file());
        let refusal = |found: &str| {
            let (folder, stem, path) = (given.display(), stem.display(), path.display());
            Failure::bad(format_args!("--intensity: {folder} holds {found} named {stem}, expected one for {path}"))
        };
        match (exact, by_stem.get(&stem).map(Vec::as_slice)) {
            (Some(exact), _) => Ok(exact),
            (None, Some(&[only])) => Ok(only.to_owned()),
            (None, Some(_)) => Err(refusal("several pictures")),
            (None, None) => Err(refusal("no picture")),
        }
    };
    let partners: Vec<PathBuf> = sources.iter().map(partner).collect::<Outcome<_>>()?;
    partners.iter().for_each(|path| files.add_input(path));
    Ok(partners)
}
