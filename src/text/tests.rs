use super::*;

/// Each line as `NUMBER:TEXT`, then the error if there is one.
fn read(bytes: impl Into<Vec<u8>>) -> Vec<String> {
    let text = Text::decode_static("f", bytes.into().leak(), Encoding::default());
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

#[test]
fn another_encoding_is_read_when_named_and_a_mark_overrules_it() {
    let decoded =
        |bytes: &[u8], label: &str| Text::decode("f", bytes, label.parse().unwrap()).to_str().map(str::to_owned);
    assert_eq!(decoded(b"\xe4\xee\xec\r\n", "windows-1251").unwrap(), "дом\n");
    assert_eq!(decoded("\u{feff}дом".as_bytes(), "latin1").unwrap(), "дом");
    assert_eq!(decoded(b"a\0b\0", "utf-16le").unwrap(), "ab");
    let error = decoded(b"ok\n\x82\xa0\x82 ", "shift_jis").unwrap_err();
    assert_eq!(error.to_string(), "f:2:2: found the byte 0x82, which is not Shift_JIS, expected text");
    assert_eq!(error.kind(), InputErrorKind::Encoding);
    assert!("klingon".parse::<Encoding>().is_err() && "iso-2022-kr".parse::<Encoding>().is_err());
}

#[test]
fn valid_utf8_is_not_copied() {
    let owned = "né\n".repeat(9).into_bytes();
    let address = owned.as_ptr();
    assert_eq!(Text::new("f", owned).to_str().unwrap().as_ptr(), address);
    let marked = "\u{feff}né\n";
    assert_eq!(
        Text::decode_static("f", marked.as_bytes(), Encoding::default()).to_str().unwrap().as_ptr(),
        marked[3..].as_ptr()
    );
}

#[test]
fn prompts_are_the_same_however_the_bytes_arrive() {
    let script = "né\r\n\r\nb\rc";
    for bytes in [script.as_bytes().to_vec(), utf16(script, u16::to_be_bytes)] {
        let mut prompts = Prompts::new("f", io::BufReader::with_capacity(1, &bytes[..]));
        assert_eq!(prompts.by_ref().map(Result::unwrap).collect::<Vec<_>>(), ["né", "b", "c"]);
        assert_eq!(prompts.place().line, 4);
    }
    let mut raw = Prompts::new("f", &b"a\r\n\n b"[..]);
    assert_eq!(std::iter::from_fn(|| raw.next_line().unwrap()).collect::<Vec<_>>(), ["a\r", "\n", " b"]);
    let endless = Prompts::new("f", io::BufReader::new(io::repeat(b'a'))).next().unwrap().unwrap_err();
    assert!(endless.to_string().starts_with("f:1:1: found a line of 4096 bytes"));
}
