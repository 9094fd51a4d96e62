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

#[derive(clap::Args)]
pub struct Package {
    /// A new or empty folder. Judges want its name in lower-case letters and digits
    #[arg(value_name = "DIR")]
    folder: PathBuf,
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
        for (path, text) in sources::submissions(name) {
            contents.add(format!("submissions/{path}"), text);
        }
        match self {
            Self::Contest(contest) => {
                contents.add_tests(contest)?;
                contents.add_validator("input_validators", &format!("{name} validate --protocol icpc"));
                contents.add_validator("output_validators", &format!("{name} check --protocol icpc"));
            }
            Self::Hangman => {
                hangman::add_data(&mut contents);
                contents.add("input_validators/words.ctd", include_str!("hangman/words.ctd"));
                contents.add_validator("output_validators", "hangman referee --protocol icpc");
            }
        }
        Ok(contents)
    }
}

impl Package {
    pub fn run(self, problem: Problem, console: &mut Console) -> Outcome {
        let folder = self.folder.display();
        if fs::read_dir(&self.folder).is_ok_and(|mut entries| entries.next().is_some()) {
            return Err(Failure::bad(format_args!("{folder}: the folder is not empty; name a new one")));
        }
        save::create_folder(&self.folder)?;
        let Contents(entries) = problem.contents()?;
        // Ctrl-C from here on would leave half a package.
        interrupt::flag();
        for Entry { path, text } in &entries {
            let path = self.folder.join(path);
            path.parent().map_or(Ok(()), save::create_folder)?;
            let file = console.files.reserve(&path)?;
            save::write(&if text.starts_with("#!") { file.executable() } else { file }, text.as_bytes())?;
        }
        let whole_path = self.folder.canonicalize().unwrap_or_default();
        let name = whole_path.file_name().unwrap_or_default().as_encoded_bytes();
        if !name.iter().all(|byte| byte.is_ascii_lowercase() || byte.is_ascii_digit()) {
            console
                .warn(format_args!("{folder}: judges want a package's name in lower-case letters and digits alone"))?;
        }
        let count = |ending: &str| entries.iter().filter(|entry| entry.path.ends_with(ending)).count();
        Ok(writeln!(console.out, "{folder}: {} tests and {} submissions", count(".in"), count(".cpp"))?)
    }
}
