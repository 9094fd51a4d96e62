//! The `ruleout` command: flags, printing and other programs. The rules are all in the library.

mod batch;
mod canvas;
mod chat;
mod codenames;
mod console;
mod contest;
mod drawing;
mod failure;
mod files;
mod glyphs;
mod hangman;
mod interrupt;
mod manual;
mod mapped;
mod package;
mod percent;
mod process;
mod progress;
mod protocol;
mod save;
mod serve;
mod ships;
mod words;

use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};
use ruleout::api::{Reading, Threads};
use ruleout::judge::Contest;

use console::Console;
use failure::{Failure, Outcome, Status};

/// Solves hidden-information puzzles exactly
#[derive(Parser)]
#[command(
    version,
    after_help = "\
Examples:
  ruleout ships solve examples/ships.txt
  ruleout hangman referee --words examples/words.txt -- ruleout hangman play --words examples/words.txt
  ruleout codenames clue examples/codenames-key.txt
  ruleout glyphs solve examples/glyphs.txt
  ruleout chat solve examples/chat.txt --json

Exit status: 0 done, 1 the thing judged is wrong, 2 bad usage or input, 3 a limit ended the work, 130 Ctrl-C."
)]
struct Cli {
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    reading: Reading,
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Battleship: where the ships can be
    #[command(subcommand)]
    Ships(ships::Verb),
    /// Hangman: the best letter for a word list
    #[command(subcommand)]
    Hangman(hangman::Verb),
    /// Codenames: the party game's clues by meaning, and a contest's spelling code
    #[command(subcommand)]
    Codenames(codenames::Verb),
    /// Shapes told apart by their holes
    #[command(subcommand)]
    Glyphs(glyphs::Verb),
    /// Who sent each message
    #[command(subcommand)]
    Chat(contest::Verb),
    /// A web page for all five puzzles, on this machine only
    #[command(after_help = "Example:\n  ruleout serve --open")]
    Serve(serve::Serve),
    /// Prints a script that completes commands in your shell
    #[command(after_help = "Example:\n  ruleout completions bash")]
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
    /// Prints the man page
    #[command(after_help = "Example:\n  ruleout man")]
    Man,
}

fn command() -> clap::Command {
    let contests = [
        (Contest::Ships, ships::SOLVES),
        (Contest::Codenames, codenames::SOLVES),
        (Contest::Glyphs, glyphs::SOLVES),
        (Contest::Chat, chat::SOLVES),
    ];
    contests.into_iter().fold(Cli::command(), |command, (contest, purpose)| {
        command.mut_subcommand(contest.name(), |puzzle| contest::with_help(puzzle, contest, purpose))
    })
}

fn main() -> ExitCode {
    let cli = Cli::from_arg_matches(&protocol::parse(command)).unwrap_or_else(|error| error.exit());
    exit_instead_of_aborting();
    let mut console = Console::new(cli.reading.encoding.unwrap_or_default());
    let outcome = run(cli, &mut console);
    // The answers to earlier cases go out before the error of a later one.
    let flushed = console.flush();
    let Err(mut failure) = outcome.and(flushed) else { return ExitCode::SUCCESS };
    // A search that was interrupted did not reach its limit.
    if failure.status == Status::LIMIT
        && let Err(interrupted) = interrupt::check()
    {
        failure = interrupted;
    }
    failure.report();
    failure.status.into()
}

/// Where memory that nobody claimed runs out, Rust says so and aborts. This gives that the status of a limit.
fn exit_instead_of_aborting() {
    use signal_hook::{consts::SIGABRT, flag};

    let _ = flag::register_conditional_shutdown(SIGABRT, Status::LIMIT.into(), std::sync::Arc::new(true.into()));
}

fn run(cli: Cli, console: &mut Console) -> Outcome {
    if let Some(threads) = cli.threads.threads {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads.into()).use_current_thread().build_global();
        pool.map_err(|error| Failure::bad(format_args!("cannot start {threads} threads: {error}")))?;
    }
    match cli.command {
        Command::Ships(verb) => verb.run(console),
        Command::Hangman(verb) => verb.run(console),
        Command::Codenames(verb) => verb.run(console),
        Command::Glyphs(verb) => verb.run(console),
        Command::Chat(verb) => verb.run(Contest::Chat, chat::solve, console),
        Command::Serve(options) => options.run(console),
        Command::Completions { shell } => Ok(manual::completions(command(), shell, &mut console.out)?),
        Command::Man => Ok(manual::man_page(command(), &mut console.out)?),
    }
}
