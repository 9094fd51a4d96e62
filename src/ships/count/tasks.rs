//! Runs a few tasks side by side. They are boxed, since each use of rayon adds kilobytes to the page's module.

use rayon::prelude::*;

pub(super) type Task<'a> = Box<dyn FnOnce() + Send + 'a>;

pub(super) fn run_all(tasks: Vec<Task>, is_worth_threads: bool) {
    if is_worth_threads {
        tasks.into_par_iter().for_each(|task| task());
    } else {
        tasks.into_iter().for_each(|task| task());
    }
}
