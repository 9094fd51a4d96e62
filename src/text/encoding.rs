use std::fmt;
use std::str::FromStr;

use super::error::quoted;

/// How a text was saved: UTF-8 by default, or any encoding of the WHATWG standard, parsed from its label. A byte-order
/// mark in the text overrules it.
///
/// ```
/// use ruleout::text::Text;
///
/// let text = Text::decode("menu", *b"caf\xe9", "latin1".parse()?);
/// assert_eq!(text.to_str()?, "café");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Encoding(pub(super) &'static encoding_rs::Encoding);

/// A label that names no [`Encoding`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("found {}, expected an encoding such as `utf-8`, `latin1` or `windows-1251`", quoted(.0))]
pub struct UnknownEncoding(String);

impl Default for Encoding {
    fn default() -> Self {
        Self(encoding_rs::UTF_8)
    }
}

impl FromStr for Encoding {
    type Err = UnknownEncoding;

    fn from_str(label: &str) -> Result<Self, UnknownEncoding> {
        match encoding_rs::Encoding::for_label_no_replacement(label.as_bytes()) {
            Some(encoding) => Ok(Self(encoding)),
            None => Err(UnknownEncoding(label.to_owned())),
        }
    }
}

impl fmt::Display for Encoding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.0.name())
    }
}
