//! Scans many files at once, and reports them in order.

use std::fs::File;
use std::io::{self, BufReader};
use std::path::PathBuf;

use rayon::prelude::*;
use ruleout::api::glyphs::{Found, Input};
use ruleout::api::{self, ErrorKind, Reply};

use super::report::Report;
use crate::console::Console;
use crate::failure::{Failure, Outcome};
use crate::{files, progress};

/// So many files are scanned ahead for each thread, which evens out large and small ones.
const FILES_A_THREAD: usize = 16;

/// What ended a file early.
enum Stop {
    /// The file is at fault, and others are still scanned.
    Input(api::Error),
    Output(Failure),
}

impl From<api::Error> for Stop {
    fn from(error: api::Error) -> Self {
        Self::Input(error)
    }
}

/// One file, or a file for each slice of a volume.
pub struct Stack {
    pub name: PathBuf,
    pub files: Vec<PathBuf>,
}

/// What to scan, and any other picture in which to measure its intensities.
pub struct Task {
    pub picture: Stack,
    pub intensity: Option<Stack>,
}

impl Stack {
    fn open<'a>(&'a self, name: &'a str, reader: &'a mut Option<BufReader<File>>) -> Result<Input<'a>, api::Error> {
        let [path] = &self.files[..] else { return Ok(Input::files(name, &self.files)) };
        let file = File::open(path).map_err(|error| api::Error::unreadable(name, &error))?;
        Ok(Input::file(name, reader.insert(BufReader::new(file))))
    }
}

fn scan_file(
    Task { picture, intensity }: &Task,
    request: &api::glyphs::Scan,
    visit: &mut dyn FnMut(Reply<Found>) -> Outcome,
) -> Result<(), Stop> {
    let name = files::name(Some(&picture.name));
    let visit = |found| visit(found).map_err(Stop::Output);
    let intensity_name = intensity.as_ref().map(|stack| stack.name.to_string_lossy()).unwrap_or_default();
    let (mut reader, mut intensity_reader) = (None, None);
    let intensity = intensity.as_ref().map(|stack| stack.open(&intensity_name, &mut intensity_reader)).transpose()?;
    match files::named(Some(&picture.name)) {
        None => request.run_on(Input::stream(&name, &mut io::stdin().lock()), intensity, visit),
        Some(_) => request.run_on(picture.open(&name, &mut reader)?, intensity, visit),
    }
}

/// One file's pages, up to the first that fails.
struct Scanned {
    pages: Vec<Reply<Found>>,
    ending: Result<(), Stop>,
}

/// Scans several files at once, and gives their results in order. It ends before the first one that the others left too
/// little memory for.
fn scan_together(tasks: &[Task], request: &api::glyphs::Scan) -> Vec<Scanned> {
    if tasks.len() == 1 {
        return Vec::new();
    }
    let scan = |task: &Task| {
        let mut pages = Vec::new();
        let ending = scan_file(task, request, &mut |page| {
            pages.push(page);
            Ok(())
        });
        Scanned { pages, ending }
    };
    let mut done: Vec<Scanned> = tasks.par_iter().map(scan).collect();
    let was_crowded_out =
        |file: &Scanned| matches!(&file.ending, Err(Stop::Input(error)) if error.kind() == ErrorKind::Busy);
    // Only a regular file can be read again.
    if let Some(first) = done.iter().position(was_crowded_out)
        && tasks[first..].iter().all(|task| task.picture.name.is_file())
    {
        done.truncate(first);
    }
    done
}

/// `status` becomes that of the worst file.
pub fn scan_all(
    tasks: &[Task],
    request: &api::glyphs::Scan,
    report: &mut Report,
    status: &mut u8,
    console: &mut Console,
) -> Outcome {
    let bar = if tasks.len() > 1 { progress::bar(tasks.len() as u64) } else { progress::hidden() };
    let together = match rayon::current_num_threads() {
        // A volume takes every thread by itself.
        threads if threads == 1 || request.volume => 1,
        // Each page that waits to be written holds all its pixels.
        threads if request.labels || request.picture => threads,
        threads => FILES_A_THREAD * threads,
    };
    for tasks in tasks.chunks(together) {
        let mut done = scan_together(tasks, request).into_iter();
        for task in tasks {
            report.start_file()?;
            let mut print = |page| bar.suspend(|| report.add(page, console));
            let ending = match done.next() {
                Some(Scanned { pages, ending }) => {
                    pages.into_iter().try_for_each(print).map_err(Stop::Output).and(ending)
                }
                // Alone, a file's pages are printed as they come.
                None => scan_file(task, request, &mut print),
            };
            bar.inc(1);
            match ending {
                Ok(()) => bar.suspend(|| report.finish_file(console))?,
                Err(Stop::Output(failure)) => return Err(failure),
                Err(Stop::Input(error)) => {
                    let failure = Failure::from(error);
                    *status = failure.status.max(*status);
                    bar.suspend(|| console.report(&failure));
                }
            }
        }
    }
    Ok(())
}
