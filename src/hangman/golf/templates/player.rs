//! The Rust entry, before `hangman golf` fills in the constants and minifies everything below the marker.
//!
//! It is the player of `player.py`, with a hash that relies on arithmetic wrapping, as it does under `rustc -O`.

/// The seed bytes, then the model's weights.
const PAYLOAD: &str = "";
/// Where the weights by left and by right neighbour are.
const LEFT: usize = 0;
const RIGHT: usize = 0;
const LIVES: u8 = 6;
const TRIGGER: usize = 21;
const BUCKETS: usize = 1;
const SCALE: usize = 9999;
const MODULUS: usize = 997;
const FLOOR: usize = 99;

// Shortened: numbers text hash items sum item data weight index input word letters lives seed cells key letter odds window other answer
fn main() {
    let numbers = |text: &str| Vec::from_iter(text.bytes().map(usize::from));
    let hash = |items: &[usize]| items.iter().fold(1, |sum, item| sum * 99991 + item);
    let data = numbers(PAYLOAD);
    // A byte holds three weights, each a power of 2.
    let weight = |index: usize| 1usize << data[index / 3] / [1, 5, 25][index % 3] % 5;
    let mut input = std::io::stdin().lines().map(Result::unwrap);
    while let Some(mut word) = input.next().filter(|word| word != "END") {
        let (mut letters, mut lives, mut seed) = (Vec::from_iter(97..123), LIVES, 0);
        while lives > 0 && word.contains('_') {
            // A blank is 95, the word's edge 96, and the letters follow.
            let cells = numbers(&format!("`{word}`"));
            let key = hash(&cells);
            // Part way into the game, the pattern picks how many of the seed bytes make its seed.
            if letters.len() == TRIGGER {
                seed = hash(&data[..key % BUCKETS]) * key % MODULUS
            }
            // The letter likeliest to fill a blank, after the seed has given each one a handicap.
            let index = (0..letters.len()).min_by_key(|&index| {
                let mut sum = 0;
                for window in cells.windows(3) {
                    let odds = |letter| weight(window[0] * 26 + letter + LEFT) * weight(window[2] * 26 + letter + RIGHT);
                    if window[1] < 96 {
                        sum += odds(letters[index]) * SCALE / letters.iter().fold(0, |sum, &other| sum + odds(other))
                    }
                }
                !(sum / (FLOOR + (0..letters[index]).fold(1, |sum, _| sum * seed % MODULUS)))
            });
            println!("{}", letters.remove(index.unwrap()) as u8 as char);
            let answer = input.next().unwrap();
            lives -= (answer == word) as u8;
            word = answer
        }
    }
}
