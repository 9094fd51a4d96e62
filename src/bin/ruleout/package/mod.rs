//! `package`: a whole problem in the legacy format of problemtools, Kattis and DOMjudge.

mod contents;
mod hangman;
mod sources;

use std::fs;
use std::io::Write;
use std::path::PathBuf;

use contents::{Contents, Entry};
use ruleout::judge::Contest;

use crate::console::Console;
use crate::failure::{Failure, Outcome};
use crate::{interrupt, save};

/// The slow submissions fail it on the test `worst`.
const TIME_LIMIT_SECONDS: u32 = 2;

#[derive(clap::Args)]
pub struct Package {
    /// A new or empty folder, or a new NAME.zip. Judges want its name in lower-case letters and digits
    #[arg(value_name = "DIR")]
    path: PathBuf,
}

#[derive(Clone, Copy)]
pub enum Problem {
    Contest(Contest),
    Hangman,
}

impl Problem {
    fn contents(self) -> Outcome<Contents> {
        let (name, title, source) = match self {
            Self::Contest(Contest::Codenames) => ("codenames", "Codenames", "SEERC 2020"),
            Self::Contest(Contest::Glyphs) => ("glyphs", "Glyphs", "ICPC World Finals 2011"),
            Self::Contest(Contest::Chat) => ("chat", "Chat", "Codeforces 754C"),
            Self::Contest(_) => ("ships", "Ships", "SWERC 1996"),
            Self::Hangman => ("hangman", "Hangman", "Code Golf Stack Exchange, question 25496"),
        };
        let mut contents = Contents::default();
        let validation = if matches!(self, Self::Hangman) { "custom interactive" } else { "custom" };
        contents.add("problem.yaml", format!("name: {title}\nsource: After {source}\nvalidation: {validation}\n"));
        contents.add("problem_statement/problem.en.tex", sources::statement(name));
        // DOMjudge reads no TeX, and does not work out a time limit from the submissions.
        contents.add("problem_statement/problem.txt", sources::plain_statement(name));
        contents.add("domjudge-problem.ini", format!("timelimit = {TIME_LIMIT_SECONDS}\n"));
        for (path, text) in sources::programs(name) {
            contents.add(path, text);
        }
        match self {
            Self::Contest(contest) => contents.add_tests(contest)?,
            Self::Hangman => hangman::add_data(&mut contents),
        }
        Ok(contents)
    }
}

impl Package {
    pub fn run(self, problem: Problem, console: &mut Console) -> Outcome {
        let is_zip =
            self.path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("zip")) && !self.path.is_dir();
        let Contents(entries) =
            if is_zip { self.write_zip(problem, console) } else { self.write_folder(problem, console) }?;
        let (shown, whole_path) = (self.path.display(), self.path.canonicalize().unwrap_or_default());
        let name = if is_zip { whole_path.file_stem() } else { whole_path.file_name() };
        if !name
            .unwrap_or_default()
            .as_encoded_bytes()
            .iter()
            .all(|byte| byte.is_ascii_lowercase() || byte.is_ascii_digit())
        {
            console
                .warn(format_args!("{shown}: judges want a package's name in lower-case letters and digits alone"))?;
        }
        let tests =
            entries.iter().filter(|entry| entry.path.starts_with("data/") && entry.path.ends_with("in")).count();
        let submissions = entries.iter().filter(|entry| entry.path.starts_with("submissions/")).count();
        Ok(writeln!(console.out, "{shown}: {tests} tests and {submissions} submissions")?)
    }

    fn write_zip(&self, problem: Problem, console: &Console) -> Outcome<Contents> {
        let shown = self.path.display();
        if self.path.metadata().is_ok_and(|found| found.len() > 0) {
            return Err(Failure::bad(format_args!("{shown}: the file exists; name a new one")));
        }
        let file = console.files.reserve(&self.path)?;
        let contents = problem.contents()?;
        save::write(&file, &contents.zipped().expect("memory takes any write")[..])?;
        Ok(contents)
    }

    fn write_folder(&self, problem: Problem, console: &Console) -> Outcome<Contents> {
        if fs::read_dir(&self.path).is_ok_and(|mut entries| entries.next().is_some()) {
            return Err(Failure::bad(format_args!("{}: the folder is not empty; name a new one", self.path.display())));
        }
        save::create_folder(&self.path)?;
        let contents = problem.contents()?;
        // Ctrl-C from here on would leave half a package.
        interrupt::flag();
        for Entry { path, text } in &contents.0 {
            let path = self.path.join(path);
            path.parent().map_or(Ok(()), save::create_folder)?;
            save::write(&console.files.reserve(&path)?, text.as_bytes())?;
        }
        Ok(contents)
    }
}
