//! What the targets share. Beyond "no panic and no hang", each asserts what must hold of any input.

use ruleout::Budget;
use ruleout::judge::Contest;
use ruleout::text::Text;

/// Separates the files of a target that takes several.
const SEPARATOR: u8 = b'|';

pub fn parts<const N: usize>(bytes: &[u8]) -> [&[u8]; N] {
    let mut parts = bytes.splitn(N, |&byte| byte == SEPARATOR);
    std::array::from_fn(|_| parts.next().unwrap_or_default())
}

pub fn text(bytes: &[u8]) -> Text {
    Text::new("input", bytes)
}

/// Reading is what is being tested, so searches get little work.
pub fn hurried() -> Budget {
    Budget::effort(0.0005)
}

/// An input and an output, through the tolerant reader, the strict one and the checker.
pub fn contest(contest: Contest, bytes: &[u8]) {
    let [input, output] = parts(bytes);
    let (is_legal, answer) = (contest.validate("input", input).is_ok(), contest.answer(&text(input)));
    let Ok(answer) = answer else { return assert!(!is_legal, "legal input has no answer") };
    assert_eq!(contest.check(&text(input), &text(answer.as_bytes())), Ok(None));
    let fault = contest.check(&text(input), &text(output)).expect("the input was read before");
    assert!(fault.is_none_or(|fault| fault.malformed || fault.case > 0));
    if is_legal {
        let windows = format!("\u{feff}{}", String::from_utf8_lossy(input).replace('\n', "\r\n"));
        assert_eq!(contest.answer(&text(windows.as_bytes())), Ok(answer));
    }
}
