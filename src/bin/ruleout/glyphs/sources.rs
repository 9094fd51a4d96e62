//! Finds and opens the images that the arguments name.

use std::fs::File;
use std::io::{self, BufRead, BufReader};
use std::path::{Path, PathBuf};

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

pub fn open(path: &Path) -> io::Result<Box<dyn BufRead>> {
    Ok(if path == Path::new("-") { Box::new(io::stdin().lock()) } else { Box::new(BufReader::new(File::open(path)?)) })
}

/// By its content, or by its name if the content is what is damaged.
fn could_be_image(path: &Path) -> bool {
    let is_named_so = image::ImageFormat::from_path(path).is_ok();
    is_named_so || open(path).and_then(|mut file| Ok(decode::is_image(file.fill_buf()?))).unwrap_or(true)
}
