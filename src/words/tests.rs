use super::*;
use crate::text::Text;

/// The list as `word=weight` pairs, or its error.
fn listed(words: Result<Vocabulary, crate::text::InputError>) -> String {
    let pair = |(word, &weight): (&str, &f64)| if weight == 1.0 { word.to_owned() } else { format!("{word}={weight}") };
    match words {
        Ok(words) => words.words().zip(words.weights()).map(pair).collect::<Vec<_>>().join("|"),
        Err(error) => error.to_string(),
    }
}

fn read(input: &str) -> String {
    listed(Vocabulary::read_as(&Text::new("f", input), Spelling::default()))
}

#[track_caller]
fn assert_all_read_as(expected: &str, inputs: &[&str]) {
    for input in inputs {
        assert_eq!(read(input), expected, "{input}");
    }
}

fn stems(dictionary: &str, affixes: impl AsRef<[u8]>) -> String {
    let affixes = Affixes::new(affixes.as_ref());
    listed(Vocabulary::read_dictionary(&Text::new("f", dictionary), &affixes, Spelling::default()))
}

#[test]
fn numbering_is_no_weight_in_spite_of_gaps_and_ties() {
    assert_all_read_as(
        "owl|elk|emu|yak",
        &[
            "1. owl\n2. elk\n4. emu\n5. yak",
            "1) owl\n20) elk\n21) emu\n90) yak",
            "4. owl\n3. elk\n2. emu\n1. yak",
            "1 owl\n2 elk\n2 emu\n4 yak",
            "1 owl\n2= elk\n2= emu\n4 yak",
            "#1 owl\n#2 elk\n#2 emu\n#3 yak",
            "1,owl\n1,elk\n3,emu\n4,yak",
            "101\towl\n102\telk\n104\temu\n105\tyak",
            "1 - owl\n2 - elk\n4 - emu\n5 - yak",
        ],
    );
    assert_eq!(read("1. Jaws 2\n2. 12 Angry Men\n4. Up\n5. Heat"), "jaws 2|12 angry men|up|heat");
    assert_eq!(read("      1 owl\n      2 elk\n      2 emu\n      4 yak"), "owl|elk=2|emu=2|yak=4");
    assert_eq!(read("1 owl\n2 elk\n50 emu"), "owl|elk=2|emu=50");
}

#[test]
fn a_first_row_that_lacks_its_weight_is_no_header() {
    assert_all_read_as(
        "owl|elk=5|emu=30",
        &[
            "owl,n/a\nelk,5\nemu,30",
            "owl;NA\nelk;5\nemu;30",
            "owl\t-\nelk\t5\nemu\t30",
            "Tier,Zahl\nowl,#N/A\nelk,5\nemu,30",
        ],
    );
    assert_eq!(read(r#"[["owl", null], ["elk", 5], ["emu", "n/a"]]"#), "owl|elk=5|emu");
    for weight in ["<5", "5O", "inf", "about 900"] {
        let expected = format!("f:1:5: found `{weight}`, expected a weight");
        assert!(read(&format!("owl,{weight}\nelk,5")).starts_with(&expected), "{weight}");
    }
}

#[test]
fn a_number_is_part_of_a_title_where_most_lines_have_none() {
    assert_all_read_as(
        "rocky 4|up|the birds|catch-22|heat",
        &[
            "Rocky 4\nUp\nThe Birds\nCatch-22\nHeat",
            "rocky 4\nup\nthe birds\ncatch-22\nheat",
            "[\"Rocky 4\", \"Up\", \"The Birds\", \"Catch-22\", \"Heat\"]",
        ],
    );
    assert_all_read_as("rocky 4=9|up=2|heat=3", &["Rocky 4,9\nUp,2\nHeat,3", "Rocky 4 9\nUp 2\nHeat 3"]);
    assert_eq!(read("owl\nelk 5\nemu"), "owl|elk=5|emu");
    for input in ["owl 3 900\nelk 3 20", "1 owl 900\n2 elk 20"] {
        assert!(read(input).starts_with("f:1:1: found two numbers beside a word"), "{}", read(input));
    }
}

#[test]
fn ranks_are_used_whatever_columns_stand_beside_them() {
    assert_all_read_as(
        "owl|elk=0.5|emu=0.5",
        &[
            "word,rank,length\nowl,1,3\nelk,2,3\nemu,2,3",
            "#;Rank;Kind;Word\n7;1;bird;owl\n8;2=;deer;elk\n9;2=;bird;emu",
            "rank word\n1 owl\n2 elk\n2 emu",
        ],
    );
}

#[test]
fn a_lone_heading_is_a_header() {
    assert_all_read_as(
        "owl|elk",
        &[
            "word\nowl\nelk",
            "\"Words\"\n\"owl\"\n\"elk\"",
            "Term\nowl\nelk",
            "My beasts\n\nword\nowl\nelk",
            "word,\nowl,\nelk,",
        ],
    );
    assert!(read("word,count,note").contains("found no words") && read("rank\n1\n2").contains("found no usable word"));
    assert_eq!(read("text\nowl\nword"), "text|owl|word");
    assert_eq!(read("word\nword\nowl"), "word|owl");
}

#[test]
fn a_table_has_one_delimiter_and_its_cells_may_span_lines() {
    assert_all_read_as(
        "owl=3|elk=2",
        &[
            "word,count,note\nowl,3,\"a night\nbird\"\nelk,2,large; shy",
            "word,note,count\nowl,\"one;\n\ntwo;\nthree; \"\"four\"\";\",3\n  \nelk,a\tb,2\n",
            "word;count;note\nowl;3;wise, they say\nelk;2;big, brown, shy",
            "word,count\nowl 3\nelk 2",
            "owl\t3\nelk,2",
            "owl\t3\n\"\t7\nelk\t2",
        ],
    );
    assert!(read("word,note,count\nowl,\"a\nb\",3\n\nelk,c,x").starts_with("f:5:7: found `x`, expected a weight"));
    assert!(read("word,count,note\nowl,3,\"wise\nelk,2,shy").starts_with("f:2:7: found a quote that is not closed"));
    assert!(read("word,count\nowl,1,234").starts_with("f:2:7: found `234` past the last column"));
}

#[test]
fn what_r_and_pandas_write_is_read() {
    assert_all_read_as(
        "owl|elk",
        &[
            "\"\",\"x\"\n\"1\",\"owl\"\n\"2\",\"elk\"",
            "\"x\"\n\"owl\"\n\"elk\"",
            ",0\n0,owl\n1,elk",
            ",name\n7,owl\n90,elk",
        ],
    );
    assert_all_read_as(
        "owl=3|elk=2",
        &["\"\",\"x\"\n\"owl\",3\n\"elk\",2", "\"\",\"Var1\",\"Freq\"\n\"1\",\"owl\",3\n\"2\",\"elk\",2"],
    );
}

#[test]
fn a_dictionary_is_known_in_spite_of_comments_and_late_flags() {
    assert_all_read_as(
        "owl|elk|emu",
        &[
            "3 # by hand\nowl/S\nelk/S\nemu",
            "3\n\tThis is a notice\n/ and so is this\n# and this\nowl/S # wise\nelk \nemu st:emu",
            "4\nowl/S\nand\\/or\nelk\t12\nemu",
        ],
    );
    let plain: String = ('a'..='z').flat_map(|a| ('a'..='z').map(move |b| format!("{a}{b}\n"))).collect();
    assert!(read(&format!("677\n{plain}owl/S")).ends_with("|zz|owl"));
}

#[test]
fn stems_that_cannot_stand_alone_are_left_out() {
    let rules = "FORBIDDENWORD d\nONLYINCOMPOUND o\nNEEDAFFIX h\n";
    assert_eq!(stems("6\nowl/S\nowel/Sd\nowel\nelks/o\nemu/hS\nEmu", rules), "owl|emu");
    assert_eq!(stems("2\nowl/aFwa\nelk/aaFw", "FLAG long\nFORBIDDENWORD Fw"), "owl");
    assert_eq!(stems("2\nowl/16,61\nelk/16,6", "FLAG num\r\nFORBIDDENWORD 6\r\n"), "owl");
    assert_eq!(stems("2\nowl/é\nelk/ý", "\u{feff}SET UTF-8\nFLAG UTF-8\nFORBIDDENWORD ý"), "owl");
    assert_eq!(stems("2\nowl/é\nelk/ý", b"SET ISO8859-1\nFORBIDDENWORD \xfd"), "owl");
    assert_eq!(
        stems("2\no(w)l/1\nelk/2", b"SET UTF-8\nIGNORE ()\nAF 2\nAF \xe9S # 1\nAF \xe9d # 2\nFORBIDDENWORD d"),
        "owl"
    );
}

#[test]
fn an_affix_that_changes_nothing_makes_a_word_of_a_stem() {
    let rules =
        "NEEDAFFIX h\nONLYINCOMPOUND o\nSFX A Y 1\nSFX A 0 0 [^k]\nSFX B Y 1\nSFX B 0 0/o .\nSFX C Y 1\nSFX C er er .";
    assert_eq!(stems("5\nowl/hA\nelk/hA\nemu/hB\notter/hC\nyak/hC", rules), "owl|otter");
}

#[test]
fn a_greek_word_ends_in_a_final_sigma() {
    assert_eq!(read("ΣΟΦΟΣ\nσοφος\nσοφοσ\nΟΔΟΣ ΜΑΣ\nΣ\nΣ'ΑΓΑΠΩ"), "σοφος|οδος μας|σ|σ'αγαπω");
}
