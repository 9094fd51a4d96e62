use std::collections::BTreeSet;

use rand::prelude::*;

use super::game::Secrets;
use super::*;
use crate::search::tests::plain_best;
use crate::testing::{for_seeds, with_threads};
use crate::text::Text;
use crate::{Budget, Contestant, Foul};

fn rules(lives: u8) -> Rules {
    Rules { lives, unlisted: 0.0 }
}

fn list(words: &str) -> WordList {
    WordList::read(&Text::new("words", words)).unwrap()
}

fn random_list(rng: &mut impl Rng, heaviest: u64) -> WordList {
    let letters: Vec<char> = "abcdéfgж".chars().take(rng.random_range(2..=8)).collect();
    let entries = (0..rng.random_range(1..60)).map(|_| {
        let word: String = (0..rng.random_range(2..=4)).map(|_| *letters.choose(rng).unwrap()).collect();
        format!("{word}{} {}\n", if rng.random_bool(0.1) { "-a b" } else { "" }, rng.random_range(1..=heaviest))
    });
    list(&entries.collect::<String>())
}

/// Answers each pattern with a function's reply.
struct Bot<F>(F, Option<String>);

impl<F: FnMut(&str) -> Option<String>> Contestant for Bot<F> {
    fn tell(&mut self, line: &str) -> Result<(), Foul> {
        self.1 = if line == "END" { None } else { self.0(line) };
        Ok(())
    }

    fn listen(&mut self) -> Result<String, Foul> {
        self.1.take().ok_or_else(|| Foul::new("said nothing"))
    }
}

fn rounds(list: &WordList, lives: u8, reply: impl FnMut(&str) -> Option<String>) -> Result<Vec<Round>, Foul> {
    let mut rounds = Vec::new();
    referee(list, lives, 0, &mut Bot(reply, None), |round| rounds.push(round))?;
    Ok(rounds)
}

/// The weight lost and the weighted misses of `player` over a list.
fn score(secrets: &WordList, lives: u8, mut player: Player) -> (u64, u64) {
    let rounds = rounds(secrets, lives, |pattern| player.hear(pattern).unwrap().map(String::from)).unwrap();
    assert_eq!(rounds.len(), secrets.len());
    rounds.iter().fold((0, 0), |(lost, misses), round| {
        let weight = secrets.weight(secrets.words().position(|word| word == round.word).unwrap() as u32);
        (lost + weight * u64::from(!round.won), misses + weight * u64::from(round.misses))
    })
}

fn plain_score(list: &WordList, lives: u8) -> (u64, u64) {
    let scores = list.groups().iter().map(|(_, words)| plain_best(&Secrets { list, words }, lives));
    scores.fold((0, 0), |sum, score| (sum.0 + score.0, sum.1 + score.1))
}

#[test]
fn the_player_scores_what_an_unpruned_search_does() {
    for_seeds(150, |rng| {
        let heaviest = *[1, 50].choose(rng).unwrap();
        let (list, lives) = (random_list(rng, heaviest), rng.random_range(1..=4));
        let player = Player::new(&list, rules(lives), Budget::default());
        assert_eq!(score(&list, lives, player), plain_score(&list, lives));
    });
}

#[test]
fn the_player_finishes_words_in_letters_that_it_has_never_seen() {
    let known = list("cat");
    let player = Player::new(&known, rules(40), Budget::default());
    assert_eq!(score(&list("dog\nёж\nend"), 40, player).0, 1);
}

#[test]
fn the_player_refuses_a_pattern_that_cannot_follow() {
    let words = list("ab");
    let error = |patterns: &[&str]| {
        let mut player = Player::new(&words, Rules::default(), Budget::default());
        patterns.iter().find_map(|pattern| player.hear(pattern).err()).unwrap().to_string()
    };
    assert!(error(&["_a"]).starts_with("<referee>:1:2: found `_a`, expected a new word"));
    assert_eq!(error(&["__", "ab"]), "<referee>:2:2: found `ab`, expected `__` with any `a` filled in");
    assert_eq!(
        error(&["__", "___"]),
        "<referee>:2:3: found `___`, expected `__` with any `a` filled in; do both sides have the same number of lives?"
    );
}

#[test]
fn the_referee_charges_for_anything_but_a_letter_of_the_word() {
    let mut script = ["a", "a", "z", "z", "A", "ab", "-", " b "].into_iter().map(String::from);
    let round = rounds(&list("a-b"), 6, |_| script.next()).unwrap().remove(0);
    assert_eq!((round.won, round.misses, round.guesses.len()), (true, 5, 8));
}

#[test]
fn the_referee_stops_a_player_who_repeats_hits() {
    let foul = rounds(&list("ab"), 6, |_| Some("a".into())).unwrap_err();
    assert_eq!(foul.to_string(), "the player repeated letters already shown 100 times in `ab`");
}

#[test]
fn solve_equals_an_unpruned_search_and_its_file_scores_what_it_claimed() {
    for_seeds(200, |rng| {
        let heaviest = *[1, 1000].choose(rng).unwrap();
        let (list, lives) = (random_list(rng, heaviest), rng.random_range(1..=4));
        let weight = list.total_weight(&(0..list.len() as u32).collect::<Vec<_>>());
        let chance = |lost| (weight - lost) as f64 / weight as f64;
        let best = plain_score(&list, lives);
        for effort in [1.0, 1e-6, 0.0] {
            let Solution { score: claim, strategy, lengths, .. } = solve(&list, lives, &Budget::effort(effort), |_| {});
            let saved = || Player::following(Strategy::read(&Text::new("saved", strategy.to_string()), &list).unwrap());
            let real = score(&list, lives, saved());
            assert!(claim.proven || effort < 1.0);
            assert!(real == best || !claim.proven);
            assert_eq!(claim.win_chance, chance(real.0));
            assert!(claim.greedy_win_chance <= claim.win_chance && chance(best.0) <= claim.win_chance_bound);

            let mut player = saved();
            let rounds = rounds(&list, lives, |pattern| player.hear(pattern).unwrap().map(String::from)).unwrap();
            let lost: BTreeSet<&String> = rounds.iter().filter(|round| !round.won).map(|round| &round.word).collect();
            assert_eq!(lost, lengths.iter().flat_map(|length| &length.lost).collect());
            assert_eq!(claim.errors, rounds.iter().map(|round| u64::from(round.misses)).sum::<u64>());
            assert!(claim.wins == list.len() - lost.len() && claim.wins <= claim.upper_bound);
            assert!(heaviest > 1 || claim.upper_bound as u64 >= weight - best.0);
        }
    });
}

#[test]
fn a_search_cut_short_is_the_same_at_any_thread_count() {
    let list = WordList::english();
    let run = || solve(&list, 6, &Budget::effort(0.0005), |_| {});
    let (alone, together) = (with_threads(1, run), with_threads(3, run));
    assert!(!alone.score.proven && alone.score.win_chance > alone.score.greedy_win_chance);
    assert_eq!((alone.strategy.to_string(), alone.lengths), (together.strategy.to_string(), together.lengths));
}

#[test]
fn the_guarantee_is_the_fewest_lives_that_lose_nothing() {
    for_seeds(100, |rng| {
        let list = random_list(rng, 1);
        let solution = guarantee(&list, &Budget::default(), |_| {});
        let fewest = (1..).find(|&lives| plain_score(&list, lives).0 == 0).unwrap();
        assert_eq!(solution.guarantee, Some(Guarantee { lives: fewest, at_least: fewest, proven: true }));
        assert_eq!(score(&list, fewest, Player::following(solution.strategy)), plain_score(&list, fewest));
    });
}

#[test]
fn any_change_to_a_strategy_file_is_refused() {
    let words = list("cat\ncot\ncut\ndog\nice cream");
    let file = solve(&words, 2, &Budget::default(), |_| {}).strategy.to_string();
    let error = |file: &str, words| Strategy::read(&Text::new("s", file), words).err().map(|error| error.to_string());
    assert_eq!(error(&file.replace('\n', " \r\n"), &words), None);
    for at in 0..file.len() - 1 {
        assert!(error(&file[..at], &words).is_some(), "cut at {at}");
        assert!(error(&format!("{}9{}", &file[..at], &file[at..]), &words).is_some(), "changed at {at}");
    }
    assert!(error(&file.replacen(" 1", " 2", 1), &words).unwrap().contains("needs a later ruleout"));
    let (reordered, reweighted) = (list("ice cream\nDOG\ncut\ncot\ncat"), list("cat 2\ncot\ncut\ndog\nice cream"));
    assert_eq!(error(&file, &reordered), None);
    assert!(error(&file, &reweighted).unwrap().starts_with("s:2:6: found a strategy made for another list"));
}

fn hinted(words: &str, pattern: &str, missed: &str) -> Hint {
    hint(&list(words), &Pattern::new(pattern, missed).unwrap(), rules(6), &Budget::default())
}

#[test]
fn the_hint_at_the_opening_is_the_optimum() {
    for_seeds(100, |rng| {
        let (list, lives) = (random_list(rng, 9), rng.random_range(1..=3));
        let (blanks, words) = &list.groups()[0];
        let pattern = Pattern::new(&list.alphabet.spell(blanks), "").unwrap();
        let hint = hint(&list, &pattern, rules(lives), &Budget::default());
        let (weight, (lost, _)) = (list.total_weight(words), plain_best(&Secrets { list: &list, words }, lives));
        assert!(hint.proven && hint.win_chance == (weight - lost) as f64 / weight as f64);
        assert!(hint.letters.is_sorted_by(|a, b| a.win_chance >= b.win_chance));
    });
}

#[test]
fn candidates_are_counted_once_and_exactly() {
    assert_eq!(hinted("cat\ncat\ncot", "c_t", "").words, ["cat", "cot"]);
    assert_eq!(hinted("Capricorn", "c____c___", "").candidates, 1);
    assert_eq!(hinted("Capricorn", "c________", "").candidates, 0);
    assert_eq!(hinted("cat\ncot", "C . T", "a, A").words, ["cot"]);
    assert_eq!(hinted("ice cream\nicecream", "_ _ e   _ _ e _ _", "").words, ["ice cream"]);
    assert_eq!(hinted("ice cream\nicecream", "??e ??e??", "").words, ["ice cream"]);
}

#[test]
fn a_finished_game_has_no_guess() {
    let outcome = |hint: Hint| (hint.guess, hint.win_chance, hint.lives_left);
    assert_eq!(outcome(hinted("cat", "cat", "zz")), (None, 1.0, 5));
    assert_eq!(outcome(hinted("cat", "c_t", "uvwxyz")), (None, 0.0, 0));
}

#[test]
fn a_bad_pattern_names_the_letter() {
    let error = |pattern, missed| Pattern::new(pattern, missed).unwrap_err().to_string();
    assert_eq!(
        error("c_t", "aT"),
        "<missed>:1:2: found `t`, which the pattern shows, expected only letters that missed"
    );
    assert_eq!(error("c*t", ""), "<pattern>:1:2: found `*`, expected a letter, or `_` for a blank");
    assert!(error("", "").contains("found 0 cells") && error("_", "1").contains("found `1`"));
}

#[test]
fn the_model_spells_unlisted_words_like_listed_ones() {
    let hint = hinted("walking\ntalking\nsinging\njumped\nbumping", "jumpi_g", "");
    assert_eq!((hint.guess, hint.candidates, hint.proven), (Some('n'), 0, false));
    assert_eq!(hint.unlisted_words[0], "jumping");
}

#[test]
fn unseen_english_words_are_mostly_won() {
    let words: Vec<String> = WordList::english().words().filter(|word| word.len() == 9).collect();
    let (secrets, known) = (list(&words[..30].join("\n")), list(&words[30..].join("\n")));
    for unlisted in [0.0, 0.5, 1.0] {
        let (lost, _) = score(&secrets, 6, Player::new(&known, Rules { lives: 6, unlisted }, Budget::effort(0.05)));
        assert!(lost <= 12, "{lost} of 30 lost at {unlisted}");
    }
}

#[test]
fn a_phrase_is_matched_word_by_word_with_its_guesses_shared() {
    let words = "ice 3\nace\nape\ncream\ndream\nbread";
    let hint = hinted(words, "__e/_rea_, 2!", "");
    assert_eq!(hint.parts.iter().map(|part| part.candidates).collect::<Vec<_>>(), [1, 3]);
    assert_eq!((hint.candidates, &hint.words[0][..], hint.proven), (3, "ice cream, 2!", false));
    // The other word shows a `c`, so neither blank hides one.
    assert_eq!(hinted(words, "_ c e   _ r e a _", "").words, ["ice dream", "ice bread"]);
    assert_eq!(hinted("don't\ndog\ns", "d__'_ d__'_", "nt").words, ["dog's dog's"]);
    assert!(Pattern::new("c*t", "").is_err());
}

#[test]
fn a_listed_phrase_outweighs_one_that_its_words_make() {
    let list = list("hot dog\nhot\nhat\nhit\ndog\ndig");
    let hint =
        hint(&list, &Pattern::new("h_t d_g", "").unwrap(), Rules { unlisted: 0.2, ..rules(1) }, &Budget::default());
    assert_eq!((hint.guess, &hint.words[0][..], hint.candidates), (Some('o'), "hot dog", 6));
    assert!(
        hint.word_chances[0] > 0.8 && hint.word_chances.iter().sum::<f64>() <= 1.0 && hint.win_chance > 0.8,
        "{hint:?}"
    );
}

#[test]
fn the_odds_of_a_phrase_are_those_of_the_list_of_all_such_phrases() {
    let mut shortfalls = Vec::new();
    for_seeds(40, |rng| {
        let mut words = |length: usize| {
            let word =
                |_| ((0..length).map(|_| rng.random_range('a'..='h')).collect::<String>(), rng.random_range(1..9));
            (0..6).map(word).collect::<std::collections::BTreeMap<String, u32>>()
        };
        let (short, long) = (words(2), words(3));
        let by_word: String = short.iter().chain(&long).map(|(word, weight)| format!("{word} {weight}\n")).collect();
        let pairs = short.iter().flat_map(|a| long.iter().map(move |b| format!("{} {} {}\n", a.0, b.0, a.1 * b.1)));
        let (pattern, lives) = (Pattern::new("__ ___", "").unwrap(), rng.random_range(1..=3));
        let [estimate, exact] =
            [by_word, pairs.collect()].map(|words| hint(&list(&words), &pattern, rules(lives), &Budget::effort(0.5)));
        assert!(exact.proven && exact.candidates == estimate.candidates);
        assert!(largest_gap(&exact.word_chances, &estimate.word_chances) < 1e-9);
        for letter in &estimate.letters {
            let same = exact.letters.iter().find(|other| other.letter == letter.letter);
            assert!(same.is_none_or(|same| (same.hit_chance - letter.hit_chance).abs() < 1e-9));
        }
        assert!(estimate.win_chance < exact.win_chance + 0.04, "{estimate:?} {exact:?}");
        shortfalls.push(exact.win_chance - estimate.win_chance);
    });
    assert!(shortfalls.iter().sum::<f64>() < 0.03 * shortfalls.len() as f64, "{shortfalls:?}");
}

fn largest_gap(chances: &[f64], others: &[f64]) -> f64 {
    chances.iter().zip(others).map(|(one, other)| (one - other).abs()).fold(0.0, f64::max)
}

#[test]
fn one_huge_weight_does_not_flatten_the_rest() {
    let list = list("zzz 1e14\nbog\ndog 7\nfog 2");
    let hinted = |pattern| hint(&list, &Pattern::new(pattern, "").unwrap(), rules(1), &Budget::default());
    assert_eq!((hinted("_og").guess, hinted("_og").win_chance, hinted("_og").proven), (Some('d'), 0.7, true));
    assert!(!hinted("___").proven && !solve(&list, 1, &Budget::default(), |_| {}).score.proven);
}

#[test]
fn a_spelling_says_what_is_guessed_and_words_are_shown_as_listed() {
    use crate::words::{Language, Spelling, Vocabulary};

    let plain = Spelling::default();
    let turkish = Spelling { language: Some(Language::Turkish), ..plain };
    let bare = Spelling { ignore_accents: true, ..plain };
    for (words, spelling, pattern, expected) in [
        ("ILIK\nİLİK", turkish, "I_I_", &["ılık"][..]),
        ("ILIK\nI\u{307}LİK", turkish, "İ_İ_", &["ilik"]),
        ("bébé\nbèze\nbaba", bare, "bÉ_e", &["bèze"]),
        ("cote\ncôté 5\ncave 3", bare, "c__e", &["côté", "cave"]),
        ("ёрш\nйод", bare, "е__", &["ёрш"]),
        ("col·legi\ncolegial", plain, "__ll___", &["col·legi"]),
        ("col·legi\ncolegial", plain, "__l·l___", &["col·legi"]),
        ("می\u{200c}رود\nکتاب", plain, "_____", &["می\u{200c}رود"]),
        ("ශ්\u{200d}රී", plain, "____", &["ශ්\u{200d}රී"]),
    ] {
        let list = WordList::new(&Vocabulary::read_as(&Text::new("f", words), spelling).unwrap()).unwrap();
        let pattern = Pattern::spelled(pattern, "", spelling).unwrap();
        assert_eq!(hint(&list, &pattern, rules(6), &Budget::default()).words, expected, "{words}");
    }
}

#[test]
fn a_pattern_follows_from_a_guess_or_says_why_not() {
    let before = Pattern::new("_a_ __", "x").unwrap();
    assert_eq!(before.after('t', "? a T / t ?"), Pattern::new("_at t_", "x"));
    assert_eq!(before.after('t', "_a_ __"), Pattern::new("_a_ __", "xt"));
    assert_eq!(before.after('t', "-at t-"), Pattern::new("_at t_", "x"));
    assert_eq!(Pattern::new("_-ray", "").unwrap().after('x', "x-ray").unwrap().to_string(), "x-ray");
    for slip in ["_at", "ca_ __", "__t __"] {
        assert!(before.after('t', slip).unwrap_err().message().ends_with("`_a_ __` with each `t` filled in"), "{slip}");
    }
}

#[test]
fn every_answer_of_a_host_is_true_of_the_word_that_it_names() {
    for_seeds(150, |rng| {
        let (list, lives) = (random_list(rng, 5), rng.random_range(1..7));
        let is_shifty = rng.random();
        let mut game =
            if is_shifty { Game::shifty(&list, lives, 1, Budget::default()) } else { Game::honest(&list, lives, 1) };
        let (first_word, mut seen) = (game.word(), vec![game.pattern().to_string()]);
        let mut letters: Vec<char> = "abcdéfgжz".chars().collect();
        letters.shuffle(rng);
        for letter in &letters {
            if game.guess(&letter.to_uppercase().to_string()).is_ok() {
                assert!(game.guess(&letter.to_string()).is_err() && game.guess("ab").is_err());
                seen.push(game.pattern().to_string());
            }
        }
        let word = game.word();
        assert!(game.is_over() && list.words().any(|listed| listed == word) && (is_shifty || word == first_word));
        for (count, pattern) in seen.iter().enumerate() {
            let shown = word.chars().map(|c| if letters[..count].contains(&c) || !c.is_alphabetic() { c } else { '_' });
            assert_eq!(*pattern, String::from_iter(shown));
        }
        let misses = letters[..seen.len() - 1].iter().filter(|&&letter| !word.contains(letter)).count();
        assert_eq!((usize::from(lives - game.lives_left()), game.is_won()), (misses, seen[seen.len() - 1] == word));
    });
}

#[test]
fn the_guaranteed_lives_beat_a_shifty_host_and_one_fewer_do_not() {
    for_seeds(120, |rng| {
        let list = random_list(rng, 5);
        let enough = guarantee(&list, &Budget::default(), |_| {}).guarantee.unwrap().lives;
        for lives in [enough, enough - 1].into_iter().filter(|&lives| lives > 0) {
            let mut game = Game::shifty(&list, lives, rng.random(), Budget::default());
            let mut player = Player::new(&list, rules(lives), Budget::default());
            while let Some(letter) = player.hear(&game.pattern().to_string()).unwrap() {
                game.guess(&letter.to_string()).unwrap();
            }
            assert_eq!((game.is_over(), game.is_won()), (true, lives == enough));
        }
    });
}
