//! What a front end calls: for each verb a request, with its defaults and limits, and a [`Reply`], with its warnings.
//! Needs the feature `api`.
//!
//! A request starts as its `Default`. Its fields are the verb's *settings*, whose comments are also the command's help,
//! and its `run` takes the verb's input. An
//! [`Error`] or a [`Warning`] is data, and names a setting only through [`Notice::worded`], so that each front end
//! spells it in its own way.
//!
//! ```
//! use ruleout::api::{self, ErrorKind};
//! use ruleout::text::Text;
//!
//! let mut request = api::ships::Hint::default();
//! request.setup.fleet = "3,2".parse()?;
//! let reply = request.run(&Text::new("board", "......"))?;
//! assert_eq!(reply.answer.hint.arrangements.to_string(), "6");
//!
//! let error = request.run(&Text::new("board", *b"\xe9")).unwrap_err();
//! assert_eq!(error.kind(), ErrorKind::Encoding);
//! assert!(error.worded(|setting| format!("the {} menu", setting.name)).ends_with("the encoding menu"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A front end that has only names and strings, such as a server, uses a [`Call`] instead.

mod batch;
mod call;
pub mod chat;
pub mod codenames;
mod error;
mod exchange;
#[cfg(feature = "os")]
pub mod files;
pub mod glyphs;
pub mod hangman;
pub mod judge;
#[cfg(feature = "os")]
pub mod machine;
#[cfg(feature = "decode")]
pub mod mark;
mod named;
mod notice;
mod page;
mod reply;
mod request;
mod routes;
mod seed;
pub mod ships;
mod values;
mod words;

pub use batch::{Batch, Case, Explained};
pub use call::Call;
pub use error::{Error, ErrorKind};
pub use exchange::Body;
pub use notice::{Location, Notice, Setting};
pub use reply::{Reply, Warning, WarningKind};
pub use request::Request;
pub use routes::Route;
pub use values::{Chance, Reading, Threads, seconds};
pub use words::{Builtin, Words};
