//! The command's side of writing a file.

use std::io::Read;
use std::path::Path;

use ruleout::api::files::Reserved;

use crate::failure::{Failure, Outcome};
use crate::interrupt;

pub fn create_folder(path: &Path) -> Outcome {
    std::fs::create_dir_all(path)
        .map_err(|error| Failure::bad(format_args!("{}: cannot make the folder: {error}", path.display())))
}

pub fn write(file: &Reserved, contents: impl Read) -> Outcome {
    Ok(if file.is_stream() { interrupt::streaming(|| file.write(contents)) } else { file.write(contents) }?)
}
