//! Scans many files at once, and reports them in order.

use std::fs::File;
use std::io::{self, BufReader};
use std::path::{Path, PathBuf};

use rayon::prelude::*;
use ruleout::api::glyphs::Page;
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

fn scan_file(
    path: &Path,
    request: &api::glyphs::Scan,
    visit: &mut dyn FnMut(Reply<Page>) -> Outcome,
) -> Result<(), Stop> {
    let name = files::name(Some(path));
    let visit = |page| visit(page).map_err(Stop::Output);
    match files::named(Some(path)).map(File::open) {
        None => request.run(&name, io::stdin().lock(), visit),
        Some(Ok(file)) => request.run_on_file(&name, BufReader::new(file), visit),
        Some(Err(error)) => Err(api::Error::unreadable(&name, &error).into()),
    }
}

/// One file's pages, up to the first that fails.
struct Scanned {
    pages: Vec<Reply<Page>>,
    ending: Result<(), Stop>,
}

/// Scans several files at once, and gives their results in order. It ends before the first one that the others left too
/// little memory for.
fn scan_together(paths: &[PathBuf], request: &api::glyphs::Scan) -> Vec<Scanned> {
    if paths.len() == 1 {
        return Vec::new();
    }
    let scan = |path: &PathBuf| {
        let mut pages = Vec::new();
        let ending = scan_file(path, request, &mut |page| {
            pages.push(page);
            Ok(())
        });
        Scanned { pages, ending }
    };
    let mut done: Vec<Scanned> = paths.par_iter().map(scan).collect();
    let was_crowded_out =
        |file: &Scanned| matches!(&file.ending, Err(Stop::Input(error)) if error.kind() == ErrorKind::Busy);
    // Only a regular file can be read again.
    if let Some(first) = done.iter().position(was_crowded_out)
        && paths[first..].iter().all(|path| path.is_file())
    {
        done.truncate(first);
    }
    done
}

/// `status` becomes that of the worst file.
pub fn scan_all(
    paths: &[PathBuf],
    request: &api::glyphs::Scan,
    report: &mut Report,
    status: &mut u8,
    console: &mut Console,
) -> Outcome {
    let bar = if paths.len() > 1 { progress::bar(paths.len() as u64) } else { progress::hidden() };
    let together = if rayon::current_num_threads() == 1 { 1 } else { FILES_A_THREAD * rayon::current_num_threads() };
    for paths in paths.chunks(together) {
        let mut done = scan_together(paths, request).into_iter();
        for path in paths {
            let mut print = |page| bar.suspend(|| report.add(page, console));
            let ending = match done.next() {
                Some(Scanned { pages, ending }) => {
                    pages.into_iter().try_for_each(print).map_err(Stop::Output).and(ending)
                }
                // Alone, a file's pages are printed as they come.
                None => scan_file(path, request, &mut print),
            };
            bar.inc(1);
            match ending {
                Ok(()) => bar.suspend(|| report.finish().and_then(|()| console.flush()))?,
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
