//! Pipes that give up once their program has ended. A process that left the program's group may hold the other end
//! open for ever.

use std::io::{self, Read, Write};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

#[cfg(unix)]
use std::os::fd::AsFd as End;

/// Nothing can leave a Windows job, so its pipes close when it ends.
#[cfg(not(unix))]
pub trait End {}
#[cfg(not(unix))]
impl<T> End for T {}

pub struct Pipe<T> {
    pub(super) end: T,
    pub(super) has_ended: Arc<AtomicBool>,
}

impl<T: End> Pipe<T> {
    /// Waits until the pipe can be used, or else until the program has ended.
    #[cfg(unix)]
    fn wait(&self, to_write: bool) -> io::Result<()> {
        use rustix::event::{PollFd, PollFlags, Timespec, poll};

        const PATIENCE: Timespec = Timespec { tv_sec: 0, tv_nsec: 100_000_000 };
        let mut watched = [PollFd::new(&self.end, if to_write { PollFlags::OUT } else { PollFlags::IN })];
        loop {
            let had_ended = self.has_ended.load(std::sync::atomic::Ordering::Acquire);
            match poll(&mut watched, Some(&PATIENCE))? {
                0 if had_ended => return Err(io::ErrorKind::BrokenPipe.into()),
                0 => {}
                _ => return Ok(()),
            }
        }
    }

    #[cfg(not(unix))]
    fn wait(&self, _to_write: bool) -> io::Result<()> {
        let _ = &self.has_ended;
        Ok(())
    }
}

impl<T: End + Read> Read for Pipe<T> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.wait(false).and_then(|()| self.end.read(buffer))
    }
}

impl<T: End + Write> Write for Pipe<T> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.wait(true).and_then(|()| self.end.write(bytes))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.end.flush()
    }
}
