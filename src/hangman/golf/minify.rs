//! Shrinks a template: drops comments and spacing, shortens names and fills in constants.

use super::Language;

/// Starts the line above a template's code, which lists the names to shorten.
const MARKER: &str = "Shortened:";

pub(super) fn minify(language: Language, constants: &[(&str, Vec<u8>)]) -> Vec<u8> {
    let (names, code) =
        language.template().split_once(MARKER).and_then(|(_, rest)| rest.split_once('\n')).expect("a marker");
    let names: Vec<&str> = names.split_whitespace().collect();
    let (comment, first_name, mut out) = match language {
        Language::Python => ("# ", b'A', b"#coding:l1".to_vec()),
        Language::Rust => ("// ", b'a', Vec::new()),
    };
    let mut depth = 0i32;
    let mut last_indent = usize::MAX;
    for line in code.lines() {
        let line = line.split(comment).next().unwrap_or("");
        if line.trim().is_empty() {
            continue;
        }
        if language == Language::Python && depth == 0 {
            let indent = (line.len() - line.trim_start().len()) / 4;
            let follows_on = indent == last_indent && !line.trim_end().ends_with(':');
            out.extend(if follows_on { ";".to_owned() } else { format!("\n{}", " ".repeat(indent)) }.bytes());
            last_indent = indent;
        }
        // A name inside a format string is shortened too, since quotes are just tokens here.
        for token in tokens(line) {
            let text = if let Some(index) = names.iter().position(|&name| name == token) {
                vec![first_name + index as u8]
            } else if let Some((_, value)) = constants.iter().find(|(name, _)| *name == token) {
                value.clone()
            } else {
                token.into()
            };
            depth += i32::from("([{".contains(token)) - i32::from(")]}".contains(token));
            if text[0] == b'-' && text.len() > 1 && out.ends_with(b"+") {
                // Rust cannot add a negative constant to an index, but can subtract.
                out.pop();
            }
            if token == ")" && out.ends_with(b",") && line.trim() == ")" {
                out.pop();
            }
            if out.last().is_some_and(|&byte| is_word(byte.into())) && is_word(text[0].into()) {
                out.push(b' ');
            }
            out.extend(text);
        }
    }
    out
}

fn is_word(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_'
}

/// Words, and every other character on its own. The templates have no spaces inside strings.
fn tokens(mut line: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        line = line.trim_start();
        let length = line.find(|c| !is_word(c)).unwrap_or(line.len()).max(1);
        let token;
        (token, line) = line.split_at_checked(length)?;
        Some(token)
    })
}
