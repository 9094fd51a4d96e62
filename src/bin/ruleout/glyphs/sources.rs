//! Finds the images that the arguments name.

use std::fs::File;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};

use image::ImageFormat;
use rayon::prelude::*;
use ruleout::api::files::is_own_picture;
use ruleout::glyphs::decode;

use crate::console::Console;
use crate::failure::Outcome;
use crate::files;

#[derive(Clone)]
pub struct Source {
    pub path: PathBuf,
    /// Its path from the deepest folder that holds every argument. What goes with it in another folder is named so.
    pub name: PathBuf,
}

/// The arguments, with each folder replaced by the images in and below it, sorted by name.
///
/// `outputs` are the files and folders that this run writes.
pub fn find(arguments: &[PathBuf], outputs: &[&Path], console: &mut Console) -> Outcome<Vec<Source>> {
    #[cfg(windows)]
    let arguments: &[PathBuf] = &arguments.iter().flat_map(|argument| expanded(argument)).collect::<Vec<_>>();
    let standard_input = [PathBuf::from("-")];
    let arguments = if arguments.is_empty() { &standard_input } else { arguments };
    let folders: Vec<Option<PathBuf>> = arguments.iter().map(|argument| folder_of(argument)).collect();
    let mut shared = folders.iter().flatten().take(1).flat_map(|folder| folder.ancestors());
    let root = shared.find(|root| folders.iter().flatten().all(|folder| folder.starts_with(root)));

    let mut sources = Vec::new();
    for (argument, folder) in arguments.iter().zip(&folders) {
        let within = folder.as_ref().zip(root).and_then(|(folder, root)| folder.strip_prefix(root).ok());
        let source = |path: PathBuf, name: &Path| Source { name: within.unwrap_or(Path::new("")).join(name), path };
        if argument.is_dir() {
            let listing = Listing::of(argument, outputs);
            listing.warn(argument, console)?;
            sources.extend(listing.images.iter().map(|path| source(path.clone(), below(argument, path))));
        } else {
            let name = files::named(Some(argument)).and_then(Path::file_name);
            sources.push(source(argument.clone(), name.map_or(Path::new("stdin"), Path::new)));
        }
    }
    Ok(sources)
}

/// What `*` and `?` match, since Windows' shells leave that to the program. No name there can hold either.
#[cfg(windows)]
fn expanded(argument: &Path) -> Vec<PathBuf> {
    let Some(pattern) = argument.to_str().filter(|pattern| pattern.contains(['*', '?']) && !argument.exists()) else {
        return vec![argument.to_owned()];
    };
    let options = glob::MatchOptions { case_sensitive: false, require_literal_leading_dot: true, ..Default::default() };
    // A bracket is only part of a name.
    let matches = glob::glob_with(&pattern.replace('[', "[[]"), options).into_iter().flatten();
    // What cannot be listed or matches nothing is kept, so that reading it reports why.
    let paths: Vec<PathBuf> = matches.map(|found| found.unwrap_or_else(|error| error.path().to_owned())).collect();
    if paths.is_empty() { vec![argument.to_owned()] } else { paths }
}

/// The whole path of a folder, or of a file's folder.
fn folder_of(argument: &Path) -> Option<PathBuf> {
    let path = std::path::absolute(files::named(Some(argument))?).ok()?;
    if path.is_dir() { &path } else { path.parent()? }.canonicalize().ok()
}

/// The rest of a path that was found in `folder`.
pub fn below<'a>(folder: &Path, path: &'a Path) -> &'a Path {
    path.strip_prefix(folder).expect("a listing's paths start with its folder")
}

/// What is in and below a folder.
pub struct Listing {
    pub images: Vec<PathBuf>,
    not_images: usize,
    earlier_results: usize,
}

impl Listing {
    /// Pictures that ruleout wrote are the results of earlier runs, unless the folder holds no others.
    pub fn of(folder: &Path, outputs: &[&Path]) -> Self {
        // What cannot be listed is kept, so that reading it reports why.
        let path_of = |entry: walkdir::Result<walkdir::DirEntry>| match entry {
            Ok(entry) => Some(entry.into_path()).filter(|path| path.is_file()),
            Err(error) => error.path().map(Path::to_owned),
        };
        let files = walkdir::WalkDir::new(folder).sort_by_file_name().into_iter().filter_map(path_of);
        let (images, not_images): (Vec<_>, Vec<_>) = files.partition(|path| could_be_image(path));
        let (mut own, others): (Vec<_>, Vec<_>) = images.into_par_iter().partition(|path| is_own_picture(path));

        let is_within = |path: &Path, output: &Path| path.canonicalize().is_ok_and(|path| path.starts_with(output));
        let outputs = outputs.iter().filter_map(|output| output.canonicalize().ok());
        for output in outputs.filter(|output| !is_within(folder, output)) {
            own.retain(|path| !is_within(path, &output));
        }
        let (images, earlier_results) = if others.is_empty() { (own, 0) } else { (others, own.len()) };
        Self { images, not_images: not_images.len(), earlier_results }
    }

    fn warn(&self, folder: &Path, console: &mut Console) -> Outcome {
        let folder = folder.display();
        if self.images.is_empty() {
            return console.warn(format_args!("{folder}: the folder holds no images"));
        }
        for (count, reason) in [(self.not_images, "not images"), (self.earlier_results, "written by ruleout")] {
            if count > 0 {
                console.warn(format_args!("{folder}: files passed over as {reason}: {count}"))?;
            }
        }
        Ok(())
    }
}

/// By its content, or by its name if the content is what is damaged.
fn could_be_image(path: &Path) -> bool {
    use ImageFormat::*;
    // macOS keeps a file's attributes under its name with this before it, on other systems' disks.
    if path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"._")) {
        return false;
    }
    let starts_as_one = |file| Ok(decode::is_image(BufReader::new(file).fill_buf()?));
    matches!(ImageFormat::from_path(path), Ok(Png | Jpeg | Tiff | Bmp | Gif | WebP | Pnm))
        || File::open(path).and_then(starts_as_one).unwrap_or(true)
}
