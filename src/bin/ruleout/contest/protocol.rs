//! The exit statuses that judges expect.

pub const ICPC_ACCEPTED: u8 = 42;
pub const ICPC_REJECTED: u8 = 43;

pub const TESTLIB_WRONG: u8 = 1;
pub const TESTLIB_MALFORMED: u8 = 2;
/// The judge's own files are bad.
pub const TESTLIB_FAILED: u8 = 3;
