//! Finds the images that the arguments name.

use std::fs::File;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};

use image::ImageFormat;
use ruleout::glyphs::decode;

use crate::console::Console;
use crate::failure::Outcome;

/// The arguments, with each folder replaced by the images in and below it, sorted by name.
pub fn find(arguments: &[PathBuf], console: &mut Console) -> Outcome<Vec<PathBuf>> {
    let mut files = if arguments.is_empty() { vec!["-".into()] } else { Vec::new() };
    for path in arguments {
        if !path.is_dir() {
            files.push(path.clone());
            continue;
        }
        let (before, mut others) = (files.len(), 0);
        for entry in walkdir::WalkDir::new(path).sort_by_file_name() {
            // What cannot be listed is kept, so that reading it reports why.
            let found = entry.map_or_else(
                |error| error.path().map(Path::to_owned),
                |entry| Some(entry.into_path()).filter(|path| path.is_file()),
            );
            match found {
                Some(path) if could_be_image(&path) => files.push(path),
                other => others += usize::from(other.is_some()),
            }
        }
        if files.len() == before {
            console.warn(format_args!("{}: the folder holds no images", path.display()))?;
        } else if others > 0 {
            console.warn(format_args!("{}: files passed over as not images: {others}", path.display()))?;
        }
    }
    Ok(files)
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
