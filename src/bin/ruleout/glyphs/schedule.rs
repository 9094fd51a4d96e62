//! Scans many files at once, and reports them in order.

use std::fs::File;
use std::io::{self, BufReader};
use std::path::{Path, PathBuf};

use rayon::prelude::*;
use ruleout::api::glyphs::{Input, Page};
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

/// A file to scan, and any other in which to measure its intensities.
pub struct Task {
    pub path: PathBuf,
    pub intensity: Option<PathBuf>,
}

fn open(path: &Path, name: &str) -> Result<BufReader<File>, api::Error> {
    File::open(path).map(BufReader::new).map_err(|error| api::Error::unreadable(name, &error))
}

fn scan_file(
    task: &Task,
    request: &api::glyphs::Scan,
    visit: &mut dyn FnMut(Reply<Page>) -> Outcome,
) -> Result<(), Stop> {
    let name = files::name(Some(&task.path));
    let visit = |page| visit(page).map_err(Stop::Output);
    let intensity_name = task.intensity.as_deref().map(Path::to_string_lossy).unwrap_or_default();
    let mut intensity = task.intensity.as_deref().map(|path| open(path, &intensity_name)).transpose()?;
    let intensity = intensity.as_mut().map(|file| Input::file(&intensity_name, file));
    match files::named(Some(&task.path)) {
        None => request.run_on(Input::stream(&name, &mut io::stdin().lock()), intensity, visit),
        Some(path) => request.run_on(Input::file(&name, &mut open(path, &name)?), intensity, visit),
    }
}

/// One file's pages, up to the first that fails.
struct Scanned {
    pages: Vec<Reply<Page>>,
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
        && tasks[first..].iter().all(|task| task.path.is_file())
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
        1 => 1,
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
