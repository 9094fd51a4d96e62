use super::*;

/// Each line as `NUMBER:TEXT`, then the error if there is one.
fn read(bytes: impl Into<Vec<u8>>) -> Vec<String> {
    let text = Text::from_static("f", bytes.into().leak());
    let mut lines = text.lines();
    let shown = |line: Line| format!("{}:{}", line.number, line.text);
    Cases::new(|| lines.next()).map(|line| line.map_or_else(|error| error.to_string(), shown)).collect()
}

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(bytes).collect()
}

#[test]
fn every_way_of_saving_reads_alike() {
    for end in ["\n", "\r\n", "\r"] {
        for tail in ["", end, "\x1a"] {
            let text = ["né 😀 ", " \t", "", "b"].join(end) + tail;
            let marked = format!("\u{feff}{text}").into_bytes();
            for bytes in [utf16(&text, u16::to_le_bytes), utf16(&text, u16::to_be_bytes), marked, text.into_bytes()] {
                assert_eq!(read(bytes), ["1:né 😀 ", "4:b"]);
            }
        }
    }
}

#[test]
fn bytes_that_are_not_text_fail_in_place_after_the_good_lines() {
    let lines = read(*b"ok\r\ncaf\xe9\nmore");
    assert_eq!((lines.len(), &lines[0][..]), (2, "1:ok"));
    assert!(lines[1].starts_with("f:2:4: found the byte 0xe9, which is not UTF-8"), "{lines:?}");
    assert!(read(*b"1\0\n\0")[0].starts_with("f:1:2: found a NUL character"));

    let mut cut = utf16("a\nbc", u16::to_le_bytes);
    cut.pop();
    assert!(read(cut)[1].starts_with("f:2:2: found half of a UTF-16 character"));
}

#[test]
fn columns_count_characters() {
    let text = Text::new("f", "\u{a0}12\u{2003}x");
    let error = text.lines().size("a size").unwrap_err();
    assert_eq!(error.to_string(), "f:1:5: found `x`, expected a size");
}

#[test]
fn quotes_are_short_and_harmless() {
    assert_eq!(quoted("it's\x1b[2J"), "`it's\\u{1b}[2J`");
    assert_eq!(quoted(&"a".repeat(99)), format!("`{}…`", "a".repeat(40)));
}
