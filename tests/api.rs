//! Every verb, driven through `api` alone.

use std::num::NonZeroU8;

use ruleout::api::glyphs::{Crop, Ink, Page, Scan};
use ruleout::api::ships::Size;
use ruleout::api::{self, Batch, Body, Call, Chance, ErrorKind, Location, Reply, Route, WarningKind, Words};
use ruleout::hangman::WordList;
use ruleout::judge::Contest;
use ruleout::ships::Report;
use ruleout::text::Text;
use ruleout::words::NoteKind;
use ruleout::{Budget, Memory};
use serde_json::{Value, json};

const SHIPS: &str = include_str!("../examples/ships.txt");
const PARTS: &[u8] = include_bytes!("../examples/parts.png");
const RING: &str = "P1 5 5 00000 01110 01010 01110 00000";
const TWO_REDS: &str = "rrnnn\nnnnnn\nnnnnn\nnnnnn\nnnnnn\n";
const CHAT: &str = "1\n2\nada bob\n2\nada:hi\n?:ho\n";

fn text(contents: &str) -> Text {
    Text::new("in", contents)
}

fn list(words: &str) -> WordList {
    Words::default().for_hangman(Some(&text(words))).unwrap().answer
}

/// In the contest's format.
fn solved<R: Batch>(request: &R, input: &str) -> Result<String, api::Error> {
    let mut out = Vec::new();
    for case in request.answers(&text(input)) {
        R::write(&case?.answer, &mut out).unwrap();
    }
    Ok(String::from_utf8(out).unwrap())
}

fn scanned(request: &Scan, file: impl AsRef<[u8]>) -> Result<Reply<Page>, api::Error> {
    let mut pages = Vec::new();
    request.run("in", file.as_ref(), |page| {
        pages.push(page);
        Ok::<(), api::Error>(())
    })?;
    assert_eq!(pages.len(), 1);
    Ok(pages.remove(0))
}

fn line_and_column(location: Option<&Location>) -> (usize, usize) {
    let Some(Location::Text(place)) = location else { panic!("{location:?} is not in a text") };
    (place.line, place.column)
}

fn warning_kinds<A>(reply: &Reply<A>) -> Vec<WarningKind> {
    reply.warnings.iter().map(|warning| warning.kind()).collect()
}

/// `settings` is such as `fleet=2 no-touch`.
fn call(settings: &str, input: impl Into<Vec<u8>>) -> Call {
    let mut call = Call::default();
    for setting in settings.split_whitespace() {
        let (name, value) = setting.split_once('=').unwrap_or((setting, ""));
        call.settings.push((name.into(), value.into()));
    }
    call.parts.insert("input".into(), input.into());
    call
}

fn route(name: &str, call: Call) -> Result<Reply<Body>, api::Error> {
    Route::named(name).unwrap().run(call)
}

fn first_document(name: &str, call: Call) -> Value {
    let body = route(name, call).unwrap().answer;
    assert_eq!(body.media_type, "application/json");
    serde_json::Deserializer::from_slice(&body.bytes).into_iter().next().unwrap().unwrap()
}

#[test]
fn a_route_uses_a_history_that_comes_alone() {
    let hint = |settings| {
        let mut call = call(settings, "");
        call.parts.insert("history".into(), include_bytes!("../examples/opponent.history").to_vec());
        first_document("ships/hint", call)
    };
    assert_eq!(hint(""), hint("opponent=person"));
    assert_ne!(hint("")["probabilities"], hint("opponent=random")["probabilities"]);
}

#[test]
fn the_page_gets_a_finished_game_to_store_and_counts_only_games_under_its_rules() {
    let ask = |log: &str, stored: &[&str]| {
        let mut call = call("fleet=2 size=3x2 opponent=person", log);
        call.parts.insert("games".into(), json!(stored).to_string().into());
        first_document("page/ships", call)
    };
    let (begun, won) = ("A1 hit", "A1 hit\nB1 sunk");
    let one = "ruleout ships history 1\n3x2 touching announced 2: A1 hit, B1 sunk\n";
    let fresh = ask(begun, &[]);
    assert_eq!((&fresh["record"], &fresh["fault"]), (&Value::Null, &Value::Null));
    assert_eq!(fresh["names"], json!([["A1", "B1", "C1"], ["A2", "B2", "C2"]]));
    assert_eq!((&fresh["row_labels"], &fresh["column_labels"]), (&json!(["1", "2"]), &json!(["A", "B", "C"])));
    assert_eq!(ask(won, &[one])["record"], one);
    assert_eq!(ask(begun, &[one, &one.replace("3x2", "4x2"), one])["earlier_games"], 2);
}

#[test]
fn the_page_takes_lengths_for_blanks() {
    let ask = |pattern: &str| {
        let mut call = call(&format!("unlisted=0 pattern={pattern}"), "");
        call.parts.insert("words".into(), b"cat\ndog".to_vec());
        first_document("page/hangman", call)
    };
    for (typed, cells) in [
        ("3", "___"),
        ("2,/1,", "__ _"),
        ("1-2'1", "_-__'_"),
        ("3/letters", "___"),
        ("(2,1)", "__ _"),
        ("4/c_t", "4 c_t"),
    ] {
        assert_eq!(ask(typed)["cells"], json!(cells.chars().collect::<Vec<_>>()), "{typed}");
    }
    assert!(ask("99999999999999999999999")["fault"].is_object());
}

#[test]
fn ships_hint_counts_under_each_rule() {
    let mut request = api::ships::Hint::default();
    let count = |request: &api::ships::Hint| request.run(&text("....")).unwrap().answer.hint.arrangements.to_string();
    request.setup.fleet = "2,1".parse().unwrap();
    assert_eq!(count(&request), "6");
    request.setup.no_touch = true;
    assert_eq!(count(&request), "2");

    request.setup.fleet = "2".parse().unwrap();
    let hint = request.run(&text("...")).unwrap().answer.hint;
    assert_eq!((hint.probabilities, hint.shot), (vec![vec![0.5, 1.0, 0.5]], "B1".parse().ok()));
}

#[test]
fn ships_play_sinks_the_fleet_that_place_hides() {
    let mut place = api::ships::Place::default();
    place.setup.fleet = "3".parse().unwrap();
    place.setup.size = Some(Size(4, 3));
    place.seed = Some(7);
    let mut twice = Vec::new();
    for _ in 0..2 {
        place
            .run(|placed| {
                twice.push(placed.answer);
                Ok::<_, api::Error>(())
            })
            .unwrap();
    }
    let placed = twice.remove(0);
    assert_eq!(twice, std::slice::from_ref(&placed));
    assert_eq!((placed.size, placed.fleet.ships.len(), placed.fleet.ships[0].len()), ((4, 3), 1, 3));

    let mut play = api::ships::Hint::default();
    play.setup = place.setup;
    let mut player = play.player().unwrap().answer;
    let mut afloat = placed.fleet.ships[0].clone();
    while let Some(shot) = player.shot() {
        let report = match afloat.len() {
            _ if !afloat.contains(&shot) => Report::Miss,
            1 => Report::Sunk(Some(3)),
            _ => Report::Hit,
        };
        afloat.retain(|&cell| cell != shot);
        player.report(report).unwrap();
    }
    assert_eq!(afloat, []);
}

#[test]
fn each_contest_is_solved() {
    assert_eq!(solved(&api::ships::Solve::default(), SHIPS).unwrap().trim_end(), "Game #1\nyes.\n\nGame #2\nno.");
    let boards = format!("2\nca\nba\n2\n{TWO_REDS}nnnnn\nnnnnn\nnnnnn\nnnnnn\nrnnnn\n");
    assert_eq!(solved(&api::codenames::Solve::default(), &boards).unwrap(), "ba 2\nIMPOSSIBLE\n");
    assert_eq!(solved(&api::glyphs::Solve::default(), "3 1\ne\na\ne\n0 0\n").unwrap(), "Case 1: A\n");
    assert_eq!(solved(&api::chat::Solve::default(), CHAT).unwrap(), "ada:hi\nbob:ho\n");
}

#[test]
fn hangman_hint_picks_the_letter_that_tells_the_words_apart() {
    let mut request = api::hangman::Hint::default();
    request.unlisted = Chance::new(0.0);
    request.lives = NonZeroU8::new(2);
    request.missed = "z".into();
    let hint = request.run("__", &list("ab\nba\ncb\nzb\nabc")).unwrap().answer;
    assert_eq!((hint.guess, hint.candidates, hint.lives_left, hint.proven), (Some('b'), 3, 1, true));
    assert!((hint.win_chance - 2.0 / 3.0).abs() < 1e-9);
}

#[test]
fn hangman_solve_makes_a_strategy_that_play_follows() {
    let words = list("ab\nac\nad");
    let mut solve = api::hangman::Solve::default();
    solve.guarantee = true;
    assert_eq!(solve.run(&words, |_| {}).unwrap().answer.lives, 3);
    solve.lives = NonZeroU8::new(2);
    assert_eq!(solve.run(&words, |_| {}).unwrap_err().location(), Some(&Location::Setting("guarantee".into())));
    solve.guarantee = false;
    let solution = solve.run(&words, |_| {}).unwrap().answer;
    assert_eq!((solution.score.wins, solution.score.proven), (2, true));

    let saved = text(&solution.strategy.to_string());
    let mut play = api::hangman::Play::default();
    for (strategy, lives) in [(Some(&saved), 2), (None, 6)] {
        let mut player = play.run(&words, strategy).unwrap().answer;
        assert_eq!(player.rules().lives, lives);
        assert!(matches!(player.hear("__"), Ok(Some('a'..='d'))));
    }
    play.lives = NonZeroU8::new(3);
    let error = play.run(&words, Some(&saved)).unwrap_err();
    assert_eq!(error.to_string(), "in: made for 2 lives, not 3; leave out `lives`");
}

#[test]
fn hangman_golf_keeps_to_its_size() {
    let words = list("cat\ndog\nbird");
    let mut request = api::hangman::Golf::default();
    request.budget = Budget::effort(0.001);
    let entry = request.run(&words, |_| {}).unwrap().answer;
    assert_eq!((entry.wins, entry.bytes), (3, entry.source.len()));
    assert!(entry.bytes <= 2047);
    assert_eq!(request.run(&list("café"), |_| {}).unwrap_err().kind(), ErrorKind::Input);
    request.max_bytes = 10;
    assert_eq!(request.run(&words, |_| {}).unwrap_err().location(), Some(&Location::Setting("max-bytes".into())));
}

#[test]
fn codenames_hint_takes_a_list_with_too_many_letters_for_hangman() {
    let words =
        text(&('一'..).take(70).map(|letter| format!("{letter}\n")).chain(["ca\nba".into()]).collect::<String>());
    assert_eq!(Words::default().for_hangman(Some(&words)).unwrap_err().kind(), ErrorKind::Input);
    let vocabulary = Words::default().vocabulary(Some(&words)).unwrap().answer;
    let hint = api::codenames::Hint::default().run(&text(TWO_REDS), &vocabulary).unwrap().answer;
    let clues: Vec<_> = hint.clues.iter().map(|clue| (clue.word, clue.guesses, clue.wins)).collect();
    assert_eq!(clues, [("ba", 2, true)]);
}

#[test]
fn glyphs_scan_measures_streamed_and_decoded_files() {
    let mut request = Scan::default();
    request.codes = true;
    let page = scanned(&request, RING).unwrap().answer;
    let ring = &page.scan.shapes.as_ref().unwrap()[0];
    assert_eq!((ring.bounds, ring.area, ring.holes, page.codes.as_deref()), ([1, 1, 3, 3], 8, 1, Some("A")));

    request.crop = Some(Crop([0, 1, 5, 1]));
    request.labels = true;
    assert_eq!(scanned(&request, RING).unwrap().answer.labels, Some(vec![0, 1, 1, 1, 0]));

    let mut request = Scan::default();
    request.options.min_area = 10;
    let scan = scanned(&request, PARTS).unwrap().answer.scan;
    assert_eq!((scan.width, scan.height, scan.shape_count, scan.hole_count), (300, 160, 5, 7));
}

#[test]
fn what_gen_makes_is_valid_and_only_its_right_output_is_accepted() {
    for contest in [Contest::Ships, Contest::Codenames, Contest::Glyphs, Contest::Chat] {
        let made = api::judge::Gen::default().run(contest).unwrap().answer;
        let validate = |input: &str| api::judge::Validate::default().run(contest, "in", input.as_bytes());
        validate(&made.input).unwrap();
        assert_eq!(line_and_column(validate(&made.input.replace('\n', "\r\n")).unwrap_err().location()).0, 1);
        let mut with_crlf = api::judge::Validate::default();
        with_crlf.crlf = true;
        with_crlf.run(contest, "in", made.input.replace('\n', "\r\n").as_bytes()).unwrap();
        let mixed = with_crlf.run(contest, "in", made.input.replacen('\n', "\r\n", 1).as_bytes());
        assert_eq!(line_and_column(mixed.unwrap_err().location()).0, 2);

        let check = |output: &str| api::judge::Check::default().run(contest, &text(&made.input), &text(output));
        assert_eq!(check(&made.output().unwrap()).unwrap().answer.to_string(), "accepted");
        assert_eq!(check("nonsense").unwrap().answer.fault.unwrap().case, 1);
    }
    let mut request = api::judge::Gen::default();
    request.kind = Some("none".into());
    assert_eq!(request.run(Contest::Chat).unwrap_err().location(), Some(&Location::Setting("kind".into())));
}

#[test]
fn an_error_has_a_kind_and_a_place() {
    for (name, settings, input, kind, place) in [
        ("glyphs/solve", "", &b"1 1\nF\n1 2\nF?"[..], ErrorKind::Input, (4, 2)),
        ("chat/solve", "", b"1\n1\nZo\xeb\n1\n?:hi", ErrorKind::Encoding, (3, 3)),
        ("ships/hint", "fleet=2", b"oxo", ErrorKind::Contradiction, (1, 1)),
        (
            "ships/solve",
            "misses=6 effort=1e-9",
            &[b"\n\n6 6\n", &b"......\n".repeat(6)[..]].concat(),
            ErrorKind::Exhausted,
            (3, 1),
        ),
    ] {
        let error = route(name, call(settings, input)).unwrap_err();
        assert_eq!((error.kind(), line_and_column(error.location())), (kind, place), "{error}");
    }
}

#[test]
fn a_warning_has_a_kind_and_each_front_end_words_its_advice() {
    let reply = route("hangman/solve", call("", "cat\nr2d2")).unwrap();
    assert_eq!(warning_kinds(&reply), [WarningKind::Entries(NoteKind::NotAWord)]);
    assert_eq!(line_and_column(reply.warnings[0].location()), (2, 1));
    assert_eq!(warning_kinds(&route("ships/solve", call("", "1 1\n.")).unwrap()), [WarningKind::NoFleetFits]);
    assert_eq!(warning_kinds(&api::hangman::Hint::default().run("c-t", &list("cat")).unwrap()), [WarningKind::NoBlank]);
    let latin1 = Text::new("out", *b"ada:hi\nbob:h\xf6\n");
    let reply = api::judge::Check::default().run(Contest::Chat, &text(CHAT), &latin1).unwrap();
    assert_eq!(warning_kinds(&reply), [WarningKind::Encoding]);

    let mut request = Scan::default();
    assert_eq!(warning_kinds(&scanned(&request, RING).unwrap()), []);
    request.ink = Ink::Light;
    let reply = scanned(&request, RING).unwrap();
    assert_eq!(warning_kinds(&reply), [WarningKind::BorderIsInk]);
    assert_eq!(
        reply.warnings[0].worded(|setting| format!("<{setting}>")),
        "in: most of the border is ink; if the shapes are the dark part, use <ink=dark>"
    );
}

#[test]
fn every_route_answers_by_name() {
    let boards = format!("1\nba\n1\n{TWO_REDS}");
    for (name, settings, input, part, field, expected) in [
        ("ships/solve", "", SHIPS, None, "/winnable", json!(true)),
        ("ships/hint", "fleet=2,1 no_touch", "....", None, "/arrangements", json!("2")),
        ("ships/hint", "size=3x2", "", Some(("fleet", "x x x\n. x .")), "/arrangements", json!("2")),
        ("ships/place", "fleet=2 size=2x1", "", None, "/ships/0/1/name", json!("B1")),
        ("hangman/solve", "lives=1", "ab\nac", None, "/wins", json!(1)),
        ("hangman/hint", "unlisted=0 missed=b", "a_\n", Some(("words", "ab\nac")), "/guess", json!("c")),
        ("codenames/solve", "", &boards, None, "/clue/word", json!("ba")),
        ("codenames/hint", "top=1", TWO_REDS, Some(("words", "ca\nab")), "/clues/0/word", json!("ab")),
        (
            "codenames/clue",
            "team=blue used=x",
            "blue: a",
            Some(("vectors", "a 1 0\ntwo 1 1")),
            "/clues/0/word",
            json!("two"),
        ),
        ("codenames/guess", "clue=music", "desk, piano", None, "/cards/0/word", json!("piano")),
        ("codenames/deal", "seed=1", "", None, "/assassin/0", json!("spoon")),
        ("glyphs/solve", "", "1 1\n8", None, "/codes", json!("W")),
        ("glyphs/scan", "min-hole=2", RING, None, "/shapes/0/area", json!(9)),
        ("chat/solve", "json", CHAT, None, "/possible", json!(true)),
    ] {
        let mut call = call(settings, input);
        call.parts.extend(part.map(|(name, contents)| (name.to_owned(), contents.into())));
        let document = first_document(name, call);
        assert_eq!(document.pointer(field), Some(&expected), "{name}: {document}");
    }
    assert!(Route::named("chat/stress").is_none());

    let table = route("glyphs/scan", call("format=csv summary", RING)).unwrap().answer;
    assert_eq!(table.media_type, "text/csv");
    assert_eq!(table.bytes, b"file,page,width,height,shape_count,hole_count\n<stdin>,1,5,5,1,1\n");
    assert_eq!(first_document("hangman/hint", call("encoding=latin1 unlisted=0", *b"\xe9_"))["candidates"], 0);
}

#[test]
fn a_call_is_held_to_its_settings_and_limits() {
    let refusal = |name: &str, settings: &str, limit: fn(&mut Call)| {
        let mut call = call(settings, if name == "glyphs/scan" { RING } else { "..." });
        limit(&mut call);
        let error = route(name, call).unwrap_err();
        (error.kind(), error.location().cloned())
    };
    let of_setting = |name: &str| (ErrorKind::Setting, Some(Location::Setting(String::from(name))));
    assert_eq!(refusal("ships/hint", "size=27x1", |_| {}), of_setting("size"));
    assert_eq!(refusal("ships/hint", "fleet=2 fleet=3", |_| {}), of_setting("fleet"));
    assert_eq!(refusal("ships/hint", "effort=3", |call| call.most_effort = 2.0), of_setting("effort"));
    assert_eq!(refusal("ships/hint", "fleet=2 lives=3", |_| {}).0, ErrorKind::Setting);
    assert_eq!(
        refusal("ships/hint", "fleet=2", |call| call.parts.extend([("words".into(), vec![])])).0,
        ErrorKind::Setting
    );
    assert_eq!(refusal("ships/hint", "fleet=2", |call| call.most_bytes = 10).0, ErrorKind::Input);
    assert_eq!(
        refusal("ships/hint", "fleet=2", |call| call.stop = std::sync::Arc::new(true.into())).0,
        ErrorKind::Exhausted
    );
    assert_eq!(refusal("glyphs/scan", "", |call| call.most_pixels = 24).0, ErrorKind::Input);
}

#[test]
fn work_that_does_not_fit_its_memory_is_refused() {
    let boards = format!("1\nba\n1\n{TWO_REDS}");
    for (name, input) in [
        ("hangman/solve", "ab\nac".as_bytes()),
        ("codenames/solve", boards.as_bytes()),
        ("glyphs/solve", b"1 1\n8"),
        ("glyphs/scan", RING.as_bytes()),
        ("glyphs/scan", PARTS),
        ("chat/solve", CHAT.as_bytes()),
    ] {
        let ending = |bytes| {
            let mut call = call("", input);
            call.memory = Memory::limited(bytes);
            route(name, call).map(drop).map_err(|error| error.kind())
        };
        assert_eq!([ending(10), ending(16 << 20)], [Err(ErrorKind::OutOfMemory), Ok(())], "{name}");
    }
}

#[test]
fn memory_is_busy_until_the_pages_that_hold_it_are_dropped() {
    let dots = format!("P1 100 100 {}", ("10".repeat(50) + &"0".repeat(100)).repeat(50));
    let mut request = Scan::default();
    request.limits.memory = Memory::limited(4 << 20);
    let mut held = Vec::new();
    let refusal = (0..1000).find_map(|_| scanned(&request, &dots).map(|page| held.push(page)).err());
    assert_eq!(refusal.map(|error| error.kind()), Some(ErrorKind::Busy));
    drop(held);
    assert_eq!(scanned(&request, &dots).unwrap().answer.scan.shape_count, 2500);
}

#[test]
fn a_route_returns_its_warnings() {
    let reply = route("ships/solve", call("", format!("2 2\n..\n..\n\n{SHIPS}"))).unwrap();
    let cases: Vec<Value> = serde_json::Deserializer::from_slice(&reply.answer.bytes).into_iter().flatten().collect();
    assert_eq!(cases[0]["warnings"], json!(["<stdin>:1:1: no fleet fits game 1, so its answer is `no.`"]));
    assert_eq!((cases[1].get("warnings"), reply.warnings_header()), (None, None));

    let header =
        route("glyphs/scan", call("format=csv min-area=99 name=é\"𝄞", RING)).unwrap().warnings_header().unwrap();
    let warnings: Vec<String> = serde_json::from_str(&header).unwrap();
    assert!(header.is_ascii() && warnings[0].starts_with("é\"𝄞: there is ink, but"), "{header}");
}

#[test]
fn a_bad_setting_is_refused_in_no_words_of_a_command_line() {
    for (name, settings, message) in [
        ("glyphs/scan", "min_area=-1", "`min-area`: found `-1`, expected a whole number with no sign"),
        ("glyphs/scan", "page=0", "`page`: found `0`, expected a whole number above 0"),
        ("glyphs/scan", "connectivity=5", "`connectivity`: found `5`, expected one of 8, 4, 26, 6"),
        ("glyphs/scan", "split=maybe", "`split`: found `maybe`, expected `true` or `false`"),
        ("glyphs/scan", "crop=--help", "`crop`: found `--help`, expected four whole numbers, such as 0,0,640,480"),
        ("ships/hint", "seed=1 seed=2", "`seed`: found several values, expected one"),
        ("ships/hint", "time_limit=1", "`time-limit`: a route does not search by the clock; use `effort`"),
        ("codenames/guess", "", "`clue`: found no value, expected one"),
    ] {
        assert_eq!(route(name, call(settings, "")).unwrap_err().to_string(), message);
    }
    let error = call("effort=1 time-limit=1", "").request::<api::hangman::Hint>().unwrap_err();
    assert_eq!(error.to_string(), "`effort`: found `time-limit` too, expected only one of the two");
}
