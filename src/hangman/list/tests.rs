use super::*;
use crate::words::NoteKind;

/// The list as `word=weight` pairs, or its error.
fn read(input: &str) -> String {
    match WordList::read(&Text::new("f", input)) {
        Ok(list) => list
            .words()
            .zip(&list.weights)
            .map(|(word, weight)| format!("{word}={weight}"))
            .collect::<Vec<_>>()
            .join("|"),
        Err(error) => error.to_string(),
    }
}

#[test]
fn weights_read_alike_however_they_were_exported() {
    for input in [
        "cat 3\nice cream 2002",
        "cat\t3\nice cream\t2 002",
        "cat,0.3\nIce  Cream,200.2",
        "cat;0,3\nice cream;200,2\n;\n",
        "cat 0,3\nice cream 200,2",
        "word count\ncat 3\nice cream 2002",
        "Wort;Anzahl\ncat;3,0\nice cream;2.002,0",
        "sep=,\nMy words,\n,\n\"word\",\"weight\"\n\"cat\",\"3\",\n\"ice cream\", \"2002\"",
        "rank,word,pos,frequency\n1,cat,n,\"3,000,000\"\n2,ice cream,n,2.002e9",
        "# made: 2026-01-01\nword,count\n cat ,3\nice cream , 2002\nTotal,2005",
        ",cat,3%\n,ice cream,2002%",
        "cat 1\nice cream 2002\nCAT 3",
    ] {
        assert_eq!(read(input), "cat=3|ice cream=2002", "{input}");
    }
    assert_eq!(read("word,meaning\ncat,a pet\nword,a unit"), "cat=1|word=1");
    assert_eq!(read("cat\nword count\nword"), "cat=1|word count=1|word=1");
}

#[test]
fn any_script_is_folded_and_composed() {
    assert_eq!(
        read("CAFE\u{301}\ncafé\nΟΔΟΣ\nοδος\nİp\nЁж\nहिन्दी\nO’Neil"),
        "café=1|οδος=1|ip=1|ёж=1|हिन्दी=1|o'neil=1"
    );
}

#[test]
fn skipped_entries_are_counted_by_reason() {
    let input = format!("cat 2\nr2d2\nCat 1\n--\n{}\nnil 0\ndog", "a".repeat(65));
    let list = WordList::read(&Text::new("f", input)).unwrap();
    assert_eq!(list.words().collect::<Vec<_>>(), ["cat", "dog"]);
    let notes: Vec<_> = list.notes().iter().map(|note| (note.kind, note.count, note.place.line)).collect();
    use NoteKind::*;
    assert_eq!(notes, [(NotAWord, 2, 2), (Duplicate, 1, 3), (TooLong, 1, 5), (Weightless, 1, 6), (Unweighted, 1, 7)]);
    assert_eq!(
        list.notes()[0].to_string(),
        "f:2:1: skipped 2 lines with a digit or symbol, or no letter, starting with `r2d2`"
    );
}

#[test]
fn extreme_weights_stay_within_the_search_limits() {
    let list = WordList::read(&Text::new("f", "a 1e100\nb 1e-100\nc 1e99")).unwrap();
    assert_eq!(list.weights, [1_000_000_000_000 / 10, 1, 1_000_000_000_000 / 100]);
}

#[test]
fn bad_lists_name_the_place_and_cause() {
    let many_letters: String = ('一'..).take(65).flat_map(|c| [c, '\n']).collect();
    for (input, expected) in [
        ("", "f:1:1: found no words"),
        ("\n123", "f:2:1: found no usable word"),
        ("cat,dog", "f:1:5: found `dog`, expected a weight"),
        ("cat -1", "f:1:5: found `-1`, expected a weight"),
        ("cat,inf", "f:1:5: found `inf`, expected a weight"),
        ("cat 1.2.3", "f:1:5: found `1.2.3`, expected a weight"),
        ("cat;1,234", "f:1:5: found `1,234`, expected a weight that reads one way only"),
        ("cat,1,5", "f:1:7: found a third field, `5`"),
        (&many_letters, "f:65:1: found a 65th different letter"),
    ] {
        assert!(read(input).starts_with(expected), "{}", read(input));
    }
}

#[test]
fn the_built_in_list_is_plain_ranked_english() {
    let list = WordList::english();
    assert_eq!(list.len(), 16_383);
    assert!(list.words().all(|word| word.bytes().all(|byte| byte.is_ascii_lowercase() || byte == b'-')));
    assert!(list.weights.is_sorted_by(|a, b| a >= b) && list.is_weighted());
}

#[test]
fn plain_values_make_the_list_that_a_file_does() {
    let plain = Vocabulary::weighted([("Cat ", 3.0), ("ice  cream", 2.0)]).unwrap();
    assert_eq!(WordList::new(&plain), WordList::read(&Text::new("f", "cat 3\nice cream 2")));
    let error = Vocabulary::weighted([("cat", 1.0), ("dog", f64::NAN)]).unwrap_err();
    assert!(error.to_string().starts_with("<words>:2:1: found NaN, expected a weight"));
    assert!(Vocabulary::new([""; 0]).is_err());
}

#[test]
fn lists_read_as_they_are_published() {
    for input in [
        "3\nowl/SM\nelk\nemu/12,7\tpo:noun",
        "3\nowl/S po:noun\nelk po:noun\nemu",
        "owl,elk,emu",
        "\"owl\"; \"elk\"; \"emu\";\n",
        "OWL a night bird [n -S]\nELK a large deer\nEMU (Portuguese) a tall bird",
        "owl\ta night bird\nelk\ta large deer\nemu\ta tall bird",
        "1. owl\n2. elk\n3. emu",
        "word,id\nowl,17\nelk,2\nemu,900",
        "word,country_code\nowl,17\nelk,2\nemu,900",
        "[\"owl\", \"elk\", \"emu\"]",
        "[\n\"owl\",\n\"elk\",\n\"emu\",\n]",
        "{\"about\": \"beasts\", \"words\": [\"owl\", \"elk\", \"emu\"]}",
    ] {
        assert_eq!(read(input), "owl=1|elk=1|emu=1", "{input}");
    }
    for input in [
        "     40 ELK\n     20 EMU\n     10 OWL",
        "40,elk\n20,emu\n10,owl",
        "count word\n4e3\telk\n2e3\temu\n1e3\towl",
        "word,rank\nelk,1\nemu,2\nowl,4",
        ",word,rank,\n,elk,1,\n,emu,2,\n,owl,4,",
        "{\"elk\": \"4\", \"emu\": \"2\", \"owl\": \"1\"}",
        "Rank;Word\n1;elk\n2;emu\n4;owl",
        "word rank\nelk 1\nemu 2\nowl 4",
        "word,country_code,freq_rank,frequency\nelk,1,1,4\nemu,44,2,2\nowl,358,3,1",
        "{\"elk\": 4, \"emu\": 2, \"owl\": 1}",
        "[[\"elk\", 0.4], [\"emu\", 0.2], [\"owl\", 0.1]]",
        "[{\"word\": \"elk\", \"count\": 4}, {\"word\": \"emu\", \"count\": 2}, {\"word\": \"owl\", \"count\": 1}]",
    ] {
        assert_eq!(read(input), "elk=4|emu=2|owl=1", "{input}");
    }
    assert_eq!(read("BBC radio\nDNA test\nTV"), "bbc radio=1|dna test=1|tv=1");
}

#[test]
fn a_list_that_reads_two_ways_says_why() {
    for (input, expected) in [
        ("{\"a\": [\"ant\"], \"b\": [\"bee\"]}", "f:1:1: found an object of several lists"),
        ("[\n\"ant\",\n\"be", "f:3:3: not valid JSON: EOF while parsing a string"),
        ("{\"ant\": -1}", "f:1:1: found `-1`, expected for `ant` a weight"),
        ("ant,noun,bug\nbee,noun,bug", "f:1:10: found a third field"),
    ] {
        assert!(read(input).starts_with(expected), "{}", read(input));
    }
    let notes = |input| {
        WordList::read(&Text::new("f", input)).unwrap().notes().iter().map(|note| note.kind).collect::<Vec<_>>()
    };
    assert_eq!(notes("the 1\nof 2\nand 3\nto 4"), [NoteKind::RisingWeights]);
    assert_eq!(notes("the 1\nof 2\nand 3\nto 5"), []);
    assert_eq!(notes("rank,word,kind\nfirst,the,article"), [NoteKind::UnusedRank]);
}

#[test]
fn a_few_foreign_words_do_not_get_a_list_refused() {
    let native: String = ('а'..='я').chain('a'..='z').map(|c| format!("{c}{c} 50\n")).collect();
    let foreign: String = ('α'..='θ').map(|c| format!("{c} 1\n")).collect();
    let list = WordList::read(&Text::new("f", native + &foreign)).unwrap();
    assert_eq!((list.alphabet().len(), list.len()), (64, 64));
    assert_eq!(
        list.notes()[0].to_string(),
        "f:65:1: skipped 2 lines with a rare letter, to keep the alphabet within 64, starting with `η`"
    );
}

#[test]
fn the_wide_list_has_inflections_names_and_places() {
    let list = WordList::new(&Vocabulary::wide_english()).unwrap();
    let words: Vec<String> = list.words().collect();
    assert!(words.len() > 90_000 && words.is_sorted() && !list.is_flattened());
    let index = |word: &str| words.binary_search(&word.to_owned()).expect(word) as u32;
    for word in ["actresses", "swam", "oliver", "portugal", "giraffe", "don't", "dog's"] {
        assert!(list.weight(index(word)) > list.weight(index("zymurgy")), "{word}");
    }
    let share = |weight: &dyn Fn(u32) -> f64| weight(index("the")) / weight(index("dog"));
    assert!(share(&|word| list.phrase_weight(word)) > 10.0 * share(&|word| list.true_weight(word)));
}
