use super::Contest::*;
use super::*;
use crate::text::Text;

const CONTESTS: [(Contest, &str); 4] = [(Ships, "no."), (Codenames, "IMPOSSIBLE"), (Glyphs, "W"), (Chat, "Impossible")];

fn verdict(contest: Contest, input: &str, output: impl Into<Vec<u8>>) -> Option<(usize, bool)> {
    let fault = contest.check(&Text::new("in", input), &Text::new("out", output)).unwrap()?;
    assert_eq!(fault.malformed, fault.evidence.is_empty());
    Some((fault.case, fault.malformed))
}

#[test]
fn every_kind_is_legal_mixed_and_accepted() {
    for (contest, negative) in CONTESTS {
        for &(kind, _) in contest.kinds().iter().filter(|(kind, _)| !Contest::EXTREME_KINDS.contains(kind)) {
            for (size, seeds) in [(Size::Small, 0..60), (Size::Max, 0..2)] {
                let mut answers = String::new();
                for seed in seeds.take(if contest == Codenames && size == Size::Max { 1 } else { 60 }) {
                    let input = contest.generate(Some(kind), size, seed).unwrap();
                    contest
                        .validate("in", input.as_bytes())
                        .unwrap_or_else(|error| panic!("{contest:?} {kind} {seed}: {error}"));
                    let output = contest.answer(&Text::new("in", &input[..])).unwrap();
                    assert_eq!(verdict(contest, &input, format!("\u{feff}{}", output.replace('\n', " \r\n"))), None);
                    answers += &output;
                }
                let is_positive = |line: &str| !line.is_empty() && !line.starts_with("Game") && line != negative;
                assert!(answers.contains(negative) && answers.lines().any(is_positive), "{contest:?} {kind} {size:?}");
            }
        }
    }
}

#[test]
fn a_seed_always_gives_the_same_bytes() {
    let checksum = |(contest, _): (Contest, _)| {
        crc32fast::hash(
            (0..8).map(|seed| contest.generate(None, Size::Small, seed).unwrap()).collect::<String>().as_bytes(),
        )
    };
    assert_eq!(CONTESTS.map(checksum), [3_030_495_940, 1_153_210_374, 1_954_894_545, 658_195_700]);
}

#[test]
fn every_right_output_is_accepted_and_no_wrong_one() {
    let (right, wrong, malformed) = (None, |case| Some((case, false)), |case| Some((case, true)));
    let judge = |contest, input: &'static str| {
        move |expected, outputs: &[&str]| {
            for &output in outputs {
                assert_eq!(verdict(contest, input, output), expected, "{output}");
            }
        }
    };
    let ships = judge(Ships, "1 1\n.\n1 1\n.");
    ships(right, &["Game #1\nno.\nGame  #2\n\nno."]);
    ships(wrong(2), &["Game #1\nno.\nGame #2\nyes."]);
    judge(Ships, "1 1\n.")(malformed(1), &["Game #1\nno", "Game #1 no.\nno.", "Game #1\nno.\nno."]);

    let glyphs = judge(Glyphs, "3 2\ne8\na8\ne8");
    glyphs(right, &["Case 1: AW"]);
    glyphs(wrong(1), &["Case 1: WA"]);
    glyphs(malformed(1), &["Case 2: AW"]);

    let codenames =
        judge(Codenames, "3\nabz\nbaac\nca\n2\nrrbnn\nnnnnn\nnnnnn\nnnnnn\nnnnnn\nnnnnn\nnnnnn\nnnnnn\nnnnnn\nnnnnr\n");
    codenames(right, &["abz 2\nIMPOSSIBLE", "baac 9\nIMPOSSIBLE"]);
    codenames(wrong(1), &["abz 1\nIMPOSSIBLE", "ab 2\nIMPOSSIBLE", "ca 3\nIMPOSSIBLE", "IMPOSSIBLE\nIMPOSSIBLE"]);
    codenames(wrong(2), &["abz 2\nabz 1"]);
    codenames(malformed(1), &["abz 10\nIMPOSSIBLE"]);
    codenames(malformed(2), &["abz 2"]);

    let chat = judge(Chat, "2\n3\na b Impossible\n2\n?: hi a\n?:b\n1\na\n1\n?:a\n");
    chat(right, &["b: hi a\na:b\nImpossible", "Impossible: hi a\na:b\nImpossible"]);
    chat(wrong(1), &["a: hi a\nImpossible:b\nImpossible", "Impossible: hi a\nImpossible:b\nImpossible"]);
    chat(wrong(1), &["b:hi a\na:b\nImpossible", "?: hi a\na:b\nImpossible", "Impossible\nImpossible"]);
    chat(wrong(2), &["b: hi a\na:b\na:a"]);
    judge(Chat, "1\n2\na b\n1\na:hi")(wrong(1), &["b:hi"]);
}

#[test]
fn each_broken_promise_is_named() {
    let board = |rows: &str| format!("1\na\n1\n{}\n", rows.replace(' ', "\n"));
    for (contest, input, expected) in [
        (Chat, "1\r\n", "1:2: found a carriage return"),
        (Chat, "1 \n", "1:2: found a space"),
        (Chat, "1", "1:2: found the end of the input, expected a line end"),
        (Chat, "01\n", "1:1: found `01`"),
        (Chat, "11\n", "1:1: found `11`, expected the number of chats: 1 to 10"),
        (Chat, "1\n\n1\n", "2:1: found a blank line"),
        (Chat, "1\n1\n1a\n1\n?:x\n", "3:1: found `1a`"),
        (Chat, "1\n2\na  b\n1\n?:x\n", "3:3: found a length of 0"),
        (Chat, "1\n1\na\n1\n?:x;\n", "5:4: found `;`"),
        (Chat, "1\n1\na\n1\na:it is a\n", "5:1: found a known sender who mentions"),
        (Chat, "1\n1\na\n2\na:x\na:x\n", "6:1: found a known sender who also sent"),
        (Chat, "1\n1\na\n1\n?:x\n\n", "6:1: found another line"),
        (Ships, "2 3\n...\n...\n0 0\n", "2:1: found a length of 3"),
        (Ships, "2 2\n..\n..\n0 0\n", "1:1: found a board that no fleet fits"),
        (Glyphs, "1 1\nC\n", "3:1: found the end of the input"),
        (Glyphs, "1 1\n0\n0 0\n", "2:1: found a picture with no sign"),
        (Glyphs, "1 1\n8\n0 0\n", "2:1: found a lone black pixel"),
        (Glyphs, "2 1\nc\n3\n0 0\n", "2:1: found black pixels that meet only at a corner"),
        (Glyphs, "5 2\nfc\n84\nb4\n84\nfc\n0 0\n", "4:1: found a sign inside another"),
        (Glyphs, "3 4\nfff8\naaa8\nfff8\n0 0\n", "2:1: found a shape with 6 holes"),
        (Codenames, "1\nA\n", "2:1: found `A`"),
        (Codenames, &board("rrrrr rrrrr bbbbb bbnnn nnnnx"), "4:1: found a board with 10 red"),
        (Codenames, &board("rrrrr rrrrb bbbbb bbnnn nnnnX"), "4:1: found a board with no covered `x`"),
    ] {
        let error = contest.validate("f", input.as_bytes()).unwrap_err().to_string();
        assert!(error.starts_with(&format!("f:{expected}")), "{error}");
    }
}

#[test]
fn shrinking_keeps_the_input_legal_and_failing() {
    let input = "2\n1\nz\n1\n?:quiet\n3\nann bob cy\n3\nann:hello there\n?:what, now? ok\ncy:bye\n";
    assert_eq!(Chat.shrink(input, |input| Some(input.contains(','))).unwrap(), "1\n1\nn\n1\n?:,\n");
    assert_eq!(Chat.shrink(input, |_| None).unwrap(), input);
}

#[test]
fn shrinking_simplifies_cells_too() {
    let shrunk =
        |contest: Contest| contest.shrink(&contest.generate(None, Size::Small, 0).unwrap(), |_| Some(true)).unwrap();
    let covered = shrunk(Codenames).lines().skip(3).flat_map(str::chars).filter(char::is_ascii_lowercase).count();
    assert_eq!(covered, 3, "one red, one blue and the assassin must stay covered");
    assert!(!shrunk(Ships).contains('.'));
    let digit = Glyphs.shrink("1 1\nf\n0 0\n", |_| Some(true)).unwrap();
    assert_eq!(digit, "1 1\n3\n0 0\n");
}

#[test]
fn a_fault_shows_the_evidence_for_its_own_case() {
    let boards = "1\nab\n2\nrnnnn\nnnnnn\nnnnnn\nnnnnn\nnnnnn\nnnnnn\nnnnnn\nnnnnn\nnnnnn\nnnnnr\n";
    for (contest, input, output, evidence) in [
        (
            Ships,
            "6 6\n......\n......\n......\n......\n......\n......\n1 1\n.",
            "Game #1\nno.\nGame #2\nyes.",
            "No fleet fits",
        ),
        (Codenames, boards, "ab 1\nab 1", "No word wins"),
        (Glyphs, "3 1\ne\na\ne\n1 1\nc", "Case 1: A\nCase 2: A", "W is Was"),
        (Chat, "2\n1\na\n1\n?:x\n1\na\n1\n?:a", "a:x\na:a", "Nobody can have sent message 1"),
    ] {
        let fault = contest.check(&Text::new("in", input), &Text::new("out", output)).unwrap().unwrap();
        assert!(fault.case == 2 && fault.evidence.contains(evidence), "{}: {fault}", contest.name());
        assert_eq!(contest.name(), format!("{contest:?}").to_lowercase());
    }
}

#[test]
fn a_chat_name_may_be_spelt_either_way() {
    let input = "1\n2\nZoë ann\n2\nZoë:hi\n?:hi\n";
    assert_eq!(verdict(Chat, input, "Zoe\u{308}:hi\nann:hi\n"), None);
    assert_eq!(verdict(Chat, input, "Zoë:hi\nZoe\u{308}:hi\n"), Some((1, false)));
    let input = "1\n2\nZoë ann\n1\n?:hi Zoe\u{308}\n";
    assert_eq!(verdict(Chat, input, "ann:hi Zoe\u{308}\n"), None);
    assert_eq!(verdict(Chat, input, "Zoë:hi Zoe\u{308}\n"), Some((1, false)));
}
