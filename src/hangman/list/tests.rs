use super::*;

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
    assert_eq!(read("word\nword count\ncat"), "word=1|word count=1|cat=1");
}

#[test]
fn any_script_is_folded_and_composed() {
    assert_eq!(
        read("CAFE\u{301}\ncafé\nΟΔΟΣ\nοδος\nİp\nЁж\nहिन्दी\nO’Neil"),
        "café=1|οδοσ=1|ip=1|ёж=1|हिन्दी=1|o'neil=1"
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
        ("cat,nan", "f:1:5: found `nan`, expected a weight"),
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
