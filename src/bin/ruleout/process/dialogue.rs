//! A program as a referee's contestant.

use std::collections::VecDeque;
use std::ffi::OsString;
use std::io::{BufRead, BufReader, ErrorKind, Write};
use std::process::{ChildStdin, ChildStdout, Stdio};
use std::time::Duration;

use ruleout::api;
use ruleout::text::Prompts;
use ruleout::{Contestant, Foul};

use super::pipe::Pipe;
use super::program::{Ending, Program};
use crate::failure::{Failure, Outcome};
use crate::interrupt;

const LINES_KEPT: usize = 8;

#[derive(clap::Args)]
pub struct Opponent {
    /// The longest that the player may take over one line
    #[arg(long, value_name = "S", default_value = "10", value_parser = api::seconds)]
    timeout: Duration,
    /// The player and its arguments
    #[arg(last = true, required = true, value_name = "CMD")]
    pub command: Vec<OsString>,
}

impl Opponent {
    /// Runs a match, after which the player must exit. A foul is reported with the last lines exchanged.
    pub fn face(&self, referee: impl FnOnce(&mut Dialogue) -> Result<(), Foul>) -> Outcome {
        let (program, input, output) = Program::start(&self.command, Stdio::piped(), Stdio::inherit())?;
        let output = Prompts::new("player", BufReader::new(output));
        let mut dialogue = Dialogue { program, input, output, timeout: self.timeout, recent: VecDeque::new() };
        let result = referee(&mut dialogue).and_then(|()| dialogue.finish());
        interrupt::check()?;
        result.map_err(|foul| {
            let shown = |(side, line): &(&str, String)| format!("\n  {side:>7}: {}", line.escape_debug());
            let lines: String = dialogue.recent.iter().map(shown).collect();
            Failure::wrong(format_args!(
                "{foul}{}{lines}",
                if lines.is_empty() { "" } else { ". The last lines were:" }
            ))
        })
    }
}

pub struct Dialogue {
    program: Program,
    input: Option<Pipe<ChildStdin>>,
    output: Prompts<BufReader<Pipe<ChildStdout>>>,
    timeout: Duration,
    recent: VecDeque<(&'static str, String)>,
}

impl Dialogue {
    fn remember(&mut self, side: &'static str, line: &str) {
        if self.recent.len() == LINES_KEPT {
            self.recent.pop_front();
        }
        self.recent.push_back((side, line.chars().take(80).collect()));
    }

    /// Explains why a pipe closed. `stall` is what the player failed to do, if it turns out to have hung.
    fn broken(&mut self, stall: &str) -> Foul {
        match self.program.wait() {
            Ending::Exited(status) => Foul::new(format!("stopped before END ({status})")),
            _ => Foul::new(format!("{stall} within the --timeout of {} s", self.timeout.as_secs_f64())),
        }
    }

    fn finish(&mut self) -> Result<(), Foul> {
        self.input = None;
        self.program.allow(Some(self.timeout));
        match self.program.wait() {
            Ending::Exited(_) => Ok(()),
            _ => Err(Foul::new(format!("did not exit within {} s of END", self.timeout.as_secs_f64()))),
        }
    }
}

impl Contestant for Dialogue {
    fn tell(&mut self, line: &str) -> Result<(), Foul> {
        self.remember("referee", line);
        self.program.allow(Some(self.timeout));
        let sent = self.input.as_mut().is_some_and(|input| input.write_all(format!("{line}\n").as_bytes()).is_ok());
        if !sent {
            return Err(self.broken("did not read its input"));
        }
        self.program.allow(None);
        Ok(())
    }

    fn listen(&mut self) -> Result<String, Foul> {
        self.program.allow(Some(self.timeout));
        let (line, is_whole) = hear(&mut self.output)?;
        if !line.is_empty() || is_whole {
            self.remember("player", &line);
        }
        if !is_whole {
            return Err(self.broken("did not send a whole line (does it flush its output?)"));
        }
        self.program.allow(None);
        Ok(line)
    }
}

/// What came of a player's next line, and whether that was all of it. A blank line is a move like any other.
pub fn hear(player: &mut Prompts<impl BufRead>) -> Result<(String, bool), Foul> {
    let mut line = match player.next_line() {
        Err(error) if error.kind() == ErrorKind::InvalidData => {
            return Err(Foul::new("flooded its output with no line end"));
        }
        read => read.ok().flatten().unwrap_or_default(),
    };
    let is_whole = line.ends_with(['\r', '\n']);
    line.truncate(line.len() - usize::from(is_whole));
    Ok((line, is_whole))
}
