//! Text that is not saved as UTF-8.

use crate::{Session, utf16};

const CHAT: &str = "1\n2\nZoë bob\n2\nbob:hi\n?:ho\n";
const ANSWER: &str = "bob:hi\nZoë:ho\n";

fn latin1(text: &str) -> Vec<u8> {
    text.chars().map(|letter| u8::try_from(letter).unwrap()).collect()
}

#[test]
fn a_named_encoding_is_read_from_files_and_from_standard_input() {
    let session = Session::new();
    session.write("short", latin1(CHAT)).write("long", latin1(&(CHAT.to_owned() + &"\n".repeat(1 << 20))));
    for source in ["-", "short", "long"] {
        assert_eq!(session.feed(&format!("chat solve {source} --encoding latin1"), latin1(CHAT)).ok(), ANSWER);
    }
    session.write("list", b"\xe4\xe0\n");
    let hint = session.run("--encoding windows-1251 hangman hint д_ --words list --unlisted 0 --json").json();
    assert_eq!(hint["words"][0], "да");
}

#[test]
fn a_byte_order_mark_overrules_the_flag() {
    for bytes in [utf16(CHAT), format!("\u{feff}{CHAT}").into_bytes()] {
        assert_eq!(Session::new().feed("chat solve --encoding latin1", bytes).ok(), ANSWER);
    }
}

#[test]
fn a_bad_byte_or_label_names_the_flag() {
    let run = Session::new().feed("chat solve", latin1(CHAT));
    run.fails(2, "<stdin>:3:3: found the byte 0xeb, which is not UTF-8");
    run.fails(2, "say how it is saved with --encoding");
    let run = Session::new().run("chat solve --encoding klingon");
    run.fails(2, "--encoding");
    run.fails(2, "expected an encoding such as");
}
