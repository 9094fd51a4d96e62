//! Tells the stacks among the sources from the pictures that are slices of one volume.

use std::collections::HashMap;
use std::fs::File;
use std::io::BufReader;
use std::path::{Path, PathBuf};

use ruleout::glyphs::decode;

use super::sources::Source;

/// The sources that make up each volume, by their indexes, with what the volume is called.
///
/// A stack is a volume of its own. The single pictures of one folder are its slices, in natural order: 2 before 10.
pub fn group(sources: &[Source]) -> Vec<(Source, Vec<usize>)> {
    let mut groups: Vec<Vec<usize>> = Vec::new();
    let mut of_folders = HashMap::new();
    for (index, Source { path, .. }) in sources.iter().enumerate() {
        let is_stack =
            !path.is_file() || File::open(path).is_ok_and(|file| decode::has_several_pages(BufReader::new(file)));
        let group = if is_stack { groups.len() } else { *of_folders.entry(path.parent()).or_insert(groups.len()) };
        groups.resize(groups.len().max(group + 1), Vec::new());
        groups[group].push(index);
    }
    let named = |mut slices: Vec<usize>| {
        slices.sort_by(|&a, &b| alphanumeric_sort::compare_path(&sources[a].path, &sources[b].path));
        let first = &sources[slices[0]];
        (if slices.len() == 1 { first.clone() } else { folder_of(first) }, slices)
    };
    groups.into_iter().map(named).collect()
}

fn folder_of(slice: &Source) -> Source {
    let parent = |path: &Path| path.parent().filter(|parent| parent != &Path::new("")).map(Path::to_owned);
    let path = parent(&slice.path).unwrap_or_else(|| ".".into());
    let own_name = || path.canonicalize().ok()?.file_name().map(PathBuf::from);
    // What is written for it replaces this extension, and so no part of the folder's name.
    let name = parent(&slice.name).or_else(own_name).unwrap_or_else(|| "volume".into()).with_added_extension("slices");
    Source { path, name }
}
