//! A job object. The console's Ctrl-C still reaches all that is in it.

use std::io;
use std::process::{ChildStdin, ChildStdout, Command, ExitStatus};

use process_wrap::std::{ChildWrapper, CommandWrap, JobObject};

pub struct Group(Box<dyn ChildWrapper>);

impl Group {
    pub fn start(command: Command) -> io::Result<Self> {
        CommandWrap::from(command).wrap(JobObject).spawn().map(Self)
    }

    pub fn take_pipes(&mut self) -> (Option<ChildStdin>, Option<ChildStdout>) {
        (self.0.stdin().take(), self.0.stdout().take())
    }

    /// How the program itself ended, if it has.
    pub fn status(&mut self) -> Option<ExitStatus> {
        self.0.inner_mut().try_wait().ok().flatten()
    }

    /// Errors here only mean that there was nothing left to end.
    pub fn end(mut self) {
        let _ = self.0.start_kill();
        let _ = self.0.inner_mut().wait();
    }
}
