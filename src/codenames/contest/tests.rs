use rand::prelude::*;

use super::judge::read_all;
use super::solver::solve_with;
use crate::codenames::*;
use crate::testing::{for_seeds, simd_levels, with_threads};
use crate::text::Text;

/// Plays a clue by the rules, cell by cell.
fn plain_wins(board: &[u8], word: &str, guesses: u8) -> bool {
    plain_reds_left(board, word, guesses) == 0
}

fn plain_reds_left(board: &[u8], word: &str, mut guesses: u8) -> usize {
    let mut board = board.to_vec();
    for letter in word.to_ascii_lowercase().bytes().filter(|&letter| letter != b'z') {
        let cell = &mut board[usize::from(letter - b'a')];
        if cell.is_ascii_uppercase() {
            continue;
        }
        if *cell != b'r' || guesses == 0 {
            break;
        }
        *cell = b'R';
        guesses -= 1;
    }
    board.iter().filter(|&&cell| cell == b'r').count()
}

fn random_game(rng: &mut impl Rng, boards: usize) -> (Vec<String>, Vec<Vec<u8>>, Text) {
    let words: Vec<String> = (0..rng.random_range(1..if boards < 100 { 700 } else { 60 }))
        .map(|_| {
            let first = if rng.random_bool(0.1) { 'A'..='Z' } else { 'a'..='z' };
            let longest = *[40, 40, 40, 400].choose(rng).unwrap();
            (0..rng.random_range(1..longest)).map(|_| rng.random_range(first.clone())).collect()
        })
        .collect();
    let boards: Vec<Vec<u8>> = (0..boards)
        .map(|_| {
            let revealed = rng.random_range(0.4..1.0);
            let mut cells = b"rrrrrrrrrbbbbbbbbnnnnnnnx".to_vec();
            cells[1..].iter_mut().filter(|_| rng.random_bool(revealed)).for_each(u8::make_ascii_uppercase);
            cells.shuffle(rng);
            cells
        })
        .collect();
    let mut input = format!("{}\n{}\n{}\n", words.len(), words.join("\n"), boards.len());
    for row in boards.iter().flat_map(|board| board.chunks(5)) {
        input += std::str::from_utf8(row).unwrap();
        input += if rng.random_bool(0.95) { "\n" } else { " \n\n" };
    }
    (words, boards, Text::new("game", input))
}

#[test]
fn agrees_with_playing_every_word() {
    let (mut won, mut impossible) = (0, 0);
    for_seeds(60, |rng| {
        let count = *[1, 20, 600].choose(rng).unwrap();
        let (plain_words, plain_boards, text) = random_game(rng, count);
        let (words, boards) = read_all(&text).unwrap();
        let [clues, others @ ..] = simd_levels().map(|level| solve_with(level, &words, &boards));
        assert!(others.iter().all(|other| *other == clues));
        for (board, clue) in plain_boards.iter().zip(clues) {
            if let Some(clue) = clue {
                assert!(plain_wins(board, clue.word, clue.guesses) && !plain_wins(board, clue.word, clue.guesses - 1));
                won += 1;
            } else {
                assert!(!plain_words.iter().any(|word| plain_wins(board, word, 9)));
                impossible += 1;
            }
        }
    });
    assert!(won > 500 && impossible > 500, "{won} {impossible}");
}

#[test]
fn a_letter_counts_however_late_it_first_comes() {
    let (lead, board) = ("a".repeat(255), "rrnnn\nnnnnn\nnnnnn\nnnnnn\nnnnnn");
    let text = Text::new("game", format!("2\n{lead}zcb\n{lead}bc\n1\n{board}"));
    let (words, boards) = read_all(&text).unwrap();
    assert_eq!(solve(&words, &boards)[0].unwrap().word, format!("{lead}bc"));
}

#[test]
fn threads_change_nothing() {
    for_seeds(1, |rng| {
        let (_, _, text) = random_game(rng, 20_000);
        let (words, boards) = read_all(&text).unwrap();
        assert!(with_threads(1, || solve(&words, &boards)) == with_threads(3, || solve(&words, &boards)));
    });
}

#[test]
fn bad_input_names_the_place_and_cause() {
    let rest = "\nnnnnn\nnnnnn\nnnnnn\nnnnnn\n\n\n";
    for (input, expected) in [
        ("2\nab\n1\n".to_owned(), "3:1: found `1`, expected only letters a to z in word 2 of 2"),
        ("1\nab\ncd\n".to_owned(), "3:1: found `cd`, expected the number of boards after the 1 word declared"),
        ("1\ncafé".to_owned(), "2:4: found `é`, expected only letters a to z in word 1 of 1"),
        (format!("1\na\n1\nrrrq{rest}"), "4:4: found `q`, expected a cell: r, b, n or x, in upper case if revealed"),
        (format!("1\na\n1\nrrrr{rest}"), "4:5: found 4 cells, expected 5 in a row"),
        (format!("1\na\n1\nrrrrrr{rest}"), "4:6: found `r`, expected the end of the row after 5 cells"),
        (
            format!("1\na\n1\nRRRRR{rest}"),
            "4:1: found a board with 0 covered red cells, expected 1 to 9 of them (lower-case `r`)",
        ),
        (format!("1\na\n2\nrrrrr{rest}"), "11:1: found the end of the input, expected board 2"),
        (format!("1\na\n1\nrrrrr{rest}x"), "11:1: found `x`, expected the end of the input after the 1 board declared"),
    ] {
        assert_eq!(read_all(&Text::new("f", input)).unwrap_err().to_string(), format!("f:{expected}"));
    }
}

#[test]
fn the_evidence_is_a_true_walk_that_no_word_betters() {
    for_seeds(30, |rng| {
        let (plain_words, plain_boards, text) = random_game(rng, 30);
        let (words, boards) = read_all(&text).unwrap();
        for (mut board, evidence) in plain_boards.into_iter().zip(explain(&words, &boards)) {
            let walk = evidence.walk.unwrap();
            let fewest = plain_words.iter().map(|word| plain_reds_left(&board, word, 9)).min().unwrap();
            assert_eq!(plain_reds_left(&board, "", 9) - usize::from(walk.revealed), fewest);
            assert_eq!((plain_reds_left(&board, walk.word, 9), walk.end == End::Won), (fewest, fewest == 0));
            assert!(walk.end != End::WordEnded || walk.steps.len() == walk.word.len());
            assert_eq!(walk.end == End::WrongCell, matches!(walk.steps.last().unwrap().cell, Some('b' | 'n' | 'x')));
            for (step, letter) in walk.steps.iter().zip(walk.word.to_ascii_lowercase().bytes()) {
                let cell = board.get_mut(usize::from(letter - b'a'));
                assert_eq!((step.letter, step.cell), (letter.into(), cell.as_deref().map(|&cell| cell.into())));
                cell.into_iter().for_each(u8::make_ascii_uppercase);
            }
        }
    });
}

#[test]
fn hints_are_the_first_words_that_get_furthest() {
    for_seeds(20, |rng| {
        let (words, plain_boards, text) = random_game(rng, 20);
        for (plain, board) in plain_boards.iter().zip(read_all(&text).unwrap().1) {
            let (red, left) = (plain_reds_left(plain, "", 9), |word: &&String| plain_reds_left(plain, word, 9));
            let fewest = words.iter().map(|word| left(&word)).min().unwrap();
            let best = words.iter().filter(|word| fewest < red && left(word) == fewest).take(3);
            let expected: Vec<_> = best.map(|word| (&word[..], (red - fewest) as u8, fewest == 0)).collect();
            let clues = hint(&board, words.iter().map(String::as_str), 3).clues;
            assert_eq!(clues.iter().map(|clue| (clue.word, clue.guesses, clue.wins)).collect::<Vec<_>>(), expected);
        }
    });
}

#[test]
fn a_board_is_the_same_from_cells_and_from_text() {
    let rows = "rrrxb\nRRRRR\nRBBBB\nBBBNN\nNNXNn\n";
    let board: Board = rows.parse().unwrap();
    assert_eq!(board.to_string(), rows);
    assert_eq!(board.guesses(), 3);
    assert_eq!(board.cells()[3], Cell { colour: Colour::Assassin, revealed: false });
    assert_eq!(board.cells()[11], Cell { colour: Colour::Blue, revealed: true });
    assert_eq!(Board::new(board.cells()), Ok(board));
    // With room after it, a board takes the vector reader.
    assert_eq!(format!("{rows}\n\n\n").parse(), Ok(board));

    let words = WordsBuf::from(&Words::new(["bead", "CAB"]).unwrap());
    let evidence = &explain(&words.as_words(), &[board])[0];
    assert_eq!(evidence.clue.unwrap().word, "CAB");
}

#[test]
fn plain_values_are_checked() {
    let all_red = |revealed| Board::new([Cell { colour: Colour::Red, revealed }; 25]);
    assert_eq!(all_red(true), Err(Error::RedCells { count: 0 }));
    assert_eq!(all_red(false), Err(Error::RedCells { count: 25 }));
    assert_eq!(Words::new(["a", ""]), Err(Error::EmptyWord { word: 1 }));
    assert_eq!(WordsBuf::new(["café"]), Err(Error::NotALetter { word: 0, character: 'é' }));
}
