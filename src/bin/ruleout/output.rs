//! The buffer that results go through.

use std::io::{self, Write};

/// Passes on whole blocks only, unlike a `BufWriter`. Aligned writes to a file cost the kernel about half as much.
pub struct Output {
    /// `None` keeps everything, up to `full`.
    sink: Option<Box<dyn Write>>,
    pending: Vec<u8>,
    full: usize,
}

impl Output {
    const BLOCK: usize = 1 << 18;

    pub fn standard() -> Self {
        Self { sink: Some(unbuffered_stdout()), pending: Vec::new(), full: Self::BLOCK }
    }

    pub fn in_memory(most: usize) -> Self {
        Self { sink: None, pending: Vec::new(), full: most }
    }

    pub fn is_in_memory(&self) -> bool {
        self.sink.is_none()
    }

    pub fn into_bytes(self) -> Vec<u8> {
        self.pending
    }

    #[cold]
    fn pass_on(&mut self, length: usize) -> io::Result<()> {
        let sink = self.sink.as_mut().ok_or_else(|| io::Error::other("it is too large for a reply"))?;
        sink.write_all(self.pending.drain(..length).as_slice())
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.write_all(bytes).map(|()| bytes.len())
    }

    #[inline(always)]
    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.pending.extend_from_slice(bytes);
        if self.pending.len() < self.full {
            Ok(())
        } else {
            self.pass_on(self.pending.len() / Self::BLOCK * Self::BLOCK)
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        self.pass_on(self.pending.len())?;
        self.sink.as_mut().map_or(Ok(()), Write::flush)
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
