//! The verbs by name.

use super::exchange::Exchange;
use super::{Batch, Body, Call, Error, Reply, Request, Words, chat, codenames, glyphs, hangman, page, ships};
use crate::codenames::meaning::Meanings;
use crate::hangman::WordList;
use crate::ships::History;
use crate::text::Text;

type Answer = fn(&mut Exchange) -> Result<(), Error>;

const ROUTES: &[(&str, Answer)] = &[
    ("ships/solve", solve::<ships::Solve>),
    ("ships/hint", ships_hint),
    ("ships/place", ships_place),
    ("ships/review", ships_review),
    ("ships/solitaire", ships_solitaire),
    ("ships/compose", ships_compose),
    ("hangman/solve", hangman_solve),
    ("hangman/hint", hangman_hint),
    ("hangman/words", hangman_words),
    ("codenames/solve", solve::<codenames::Solve>),
    ("codenames/hint", codenames_hint),
    ("codenames/clue", codenames_clue),
    ("codenames/guess", codenames_guess),
    ("codenames/deal", codenames_deal),
    ("glyphs/solve", solve::<glyphs::Solve>),
    #[cfg(feature = "decode")]
    ("glyphs/scan", glyphs::route::answer),
    ("chat/solve", solve::<chat::Solve>),
    ("page/ships", page::ships::game),
    ("page/ships-contest", page::contest::solved::<ships::Solve>),
    ("page/duel", page::duel::duel),
    ("page/solitaire", page::solitaire::sheet),
    ("page/hosted-word", page::hosted_word::hosted),
    ("page/hangman", page::hangman::game),
    ("page/cards", page::codenames::cards),
    ("page/party", page::codenames::party),
    ("page/spelling", page::codenames::spelling),
    ("page/codenames-contest", page::contest::solved::<codenames::Solve>),
    #[cfg(feature = "decode")]
    ("page/glyphs", page::glyphs::scanned),
    ("page/glyphs-contest", page::contest::solved::<glyphs::Solve>),
    ("page/chat", page::chat::chats),
];

/// A verb that is called by name, with settings as strings. Those under `page/` are the web page's own, and change
/// with it.
///
/// ```
/// use ruleout::api::{Call, Route};
///
/// let mut call = Call::default();
/// call.settings.push(("fleet".into(), "3,2".into()));
/// call.parts.insert("input".into(), "......".into());
/// let reply = Route::named("ships/hint").expect("it exists").run(call)?;
/// assert!(reply.answer.bytes.starts_with(br#"{"arrangements":"6","#));
/// # Ok::<(), ruleout::api::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Route(Answer);

impl Route {
    /// The route of a name such as `ships/hint`. A program that finds its routes in constants links no others.
    pub const fn named(name: &str) -> Option<Self> {
        let mut rest = ROUTES;
        while let [(known, answer), others @ ..] = rest {
            if are_equal(known.as_bytes(), name.as_bytes()) {
                return Some(Self(*answer));
            }
            rest = others;
        }
        None
    }

    /// # Errors
    /// If a setting or a part is unknown or bad, or the verb fails on any of its input.
    pub fn run(self, call: Call) -> Result<Reply<Body>, Error> {
        let mut exchange = Exchange::new(call)?;
        self.0(&mut exchange)?;
        Ok(Reply { answer: exchange.body, warnings: exchange.warnings })
    }
}

/// `==` cannot yet be used in a constant.
const fn are_equal(one: &[u8], other: &[u8]) -> bool {
    match (one, other) {
        ([a, one @ ..], [b, other @ ..]) => *a == *b && are_equal(one, other),
        _ => one.is_empty() && other.is_empty(),
    }
}

fn solve<R: Batch + Request>(exchange: &mut Exchange) -> Result<(), Error> {
    let request: R = exchange.call.take_request()?;
    let input = exchange.input()?;
    for case in request.explanations(&input) {
        exchange.json(case?)?;
    }
    Ok(())
}

/// The request, with the fleet and the history that its parts bring.
fn shots_request(exchange: &mut Exchange) -> Result<ships::Hint, Error> {
    let mut request: ships::Hint = exchange.call.take_request()?;
    request.setup.take_drawn_fleet(exchange)?;
    if let Some(history) = exchange.part("history") {
        request.tactics.recall(History::read(&history)?);
    }
    Ok(request)
}

fn ships_hint(exchange: &mut Exchange) -> Result<(), Error> {
    let reply = shots_request(exchange)?.run(&exchange.input()?)?;
    exchange.json(reply)
}

fn ships_review(exchange: &mut Exchange) -> Result<(), Error> {
    shots_request(exchange)?.review(&exchange.input()?, |review| exchange.json(review))
}

fn ships_place(exchange: &mut Exchange) -> Result<(), Error> {
    let mut request: ships::Place = exchange.call.take_request()?;
    request.setup.take_drawn_fleet(exchange)?;
    exchange.input_bytes()?;
    request.run(|placed| exchange.json(placed))
}

fn ships_solitaire(exchange: &mut Exchange) -> Result<(), Error> {
    let request: ships::Solitaire = exchange.call.take_request()?;
    let given = exchange.part("given");
    let input = exchange.input()?;
    request.run(&input, given.as_ref()).try_for_each(|answered| exchange.json(Reply::new(answered?)))
}

fn ships_compose(exchange: &mut Exchange) -> Result<(), Error> {
    let request: ships::Compose = exchange.call.take_request()?;
    exchange.input_bytes()?;
    request.run().try_for_each(|composed| exchange.json(Reply::new(composed?)))
}

/// The list that is the input, or else the built-in one that a setting names.
fn input_list(exchange: &mut Exchange) -> Result<WordList, Error> {
    let words: Words = exchange.call.take_request()?;
    let listed = Some(exchange.input()?).filter(|text| words.builtin.is_none() || text.len() > 0);
    Ok(words.for_hangman(listed.as_ref())?.noting(&mut exchange.warnings))
}

fn hangman_solve(exchange: &mut Exchange) -> Result<(), Error> {
    let request: hangman::Solve = exchange.call.take_request()?;
    let list = input_list(exchange)?;
    exchange.json(request.run(&list, |_| {})?)
}

fn hangman_words(exchange: &mut Exchange) -> Result<(), Error> {
    let listing = hangman::Listing::from(&input_list(exchange)?);
    exchange.json(Reply::new(listing))
}

fn hangman_hint(exchange: &mut Exchange) -> Result<(), Error> {
    let request: hangman::Hint = exchange.call.take_request()?;
    let words = exchange.call.take_request::<Words>()?.against_person();
    let listed = exchange.part("words");
    let pattern = exchange.input()?;
    let list = words.for_hangman(listed.as_ref())?.noting(&mut exchange.warnings);
    exchange.json(request.run(pattern.to_str()?.trim(), &list)?)
}

fn codenames_hint(exchange: &mut Exchange) -> Result<(), Error> {
    let request: codenames::Hint = exchange.call.take_request()?;
    let words = Words { memory: exchange.call.memory.clone(), ..Words::default() };
    let listed = exchange.part("words");
    let board = exchange.input()?;
    let vocabulary = words.vocabulary(listed.as_ref())?.noting(&mut exchange.warnings);
    exchange.json(request.run(&board, &vocabulary)?)
}

/// The input, and the meanings to read it by.
fn input_with_meanings(exchange: &mut Exchange) -> Result<(Text, Meanings), Error> {
    let vectors: codenames::Vectors = exchange.call.take_request()?;
    let file = exchange.call.parts.remove("vectors");
    let input = exchange.input()?;
    let Some(file) = file else { return Ok((input, Meanings::english())) };
    Ok((input, vectors.read("vectors", &file[..], exchange.encoding)?.noting(&mut exchange.warnings)))
}

fn codenames_clue(exchange: &mut Exchange) -> Result<(), Error> {
    let request: codenames::Clue = exchange.call.take_request()?;
    let (key, meanings) = input_with_meanings(exchange)?;
    exchange.json(request.run(&key, &meanings)?)
}

fn codenames_guess(exchange: &mut Exchange) -> Result<(), Error> {
    let request: codenames::Guess = exchange.call.take_request()?;
    let (table, meanings) = input_with_meanings(exchange)?;
    exchange.json(request.run(&table, &meanings)?)
}

fn codenames_deal(exchange: &mut Exchange) -> Result<(), Error> {
    let request: codenames::Deal = exchange.call.take_request()?;
    let words = Words { memory: exchange.call.memory.clone(), ..Words::default() };
    let listed = exchange.part("words");
    exchange.input_bytes()?;
    let listed = listed.map(|text| words.vocabulary(Some(&text))).transpose()?;
    let listed = listed.map(|reply| reply.noting(&mut exchange.warnings));
    exchange.json(request.run(listed.as_ref())?)
}
