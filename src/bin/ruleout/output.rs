//! The buffer that results go through.

use std::io::{self, Write};

/// Passes on whole blocks only, unlike a `BufWriter`. Aligned writes to a file cost the kernel about half as much.
pub struct Output {
    sink: Box<dyn Write>,
    pending: Vec<u8>,
}

impl Output {
    const BLOCK: usize = 1 << 18;

    pub fn standard() -> Self {
        Self { sink: unbuffered_stdout(), pending: Vec::new() }
    }

    #[cold]
    fn pass_on(&mut self, length: usize) -> io::Result<()> {
        self.sink.write_all(self.pending.drain(..length).as_slice())
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.write_all(bytes).map(|()| bytes.len())
    }

    #[inline(always)]
    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.pending.extend_from_slice(bytes);
        if self.pending.len() < Self::BLOCK {
            Ok(())
        } else {
            self.pass_on(self.pending.len() / Self::BLOCK * Self::BLOCK)
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        self.pass_on(self.pending.len())?;
        self.sink.flush()
    }
}

/// The standard library would split every block at its last line end.
fn unbuffered_stdout() -> Box<dyn Write> {
    #[cfg(unix)]
    if let Ok(descriptor) = std::os::fd::AsFd::as_fd(&io::stdout()).try_clone_to_owned() {
        return Box::new(std::fs::File::from(descriptor));
    }
    Box::new(io::stdout())
}
