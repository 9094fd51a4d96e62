//! The routes of `ruleout::api` for a Web Worker. `web/site/worker.js` is the only caller.

use ruleout::Memory;
use ruleout::api::{self, Route};
use wasm_bindgen::prelude::*;

/// A phone ends a page that takes much more.
const MOST_BYTES: u64 = 1 << 30;
const MOST_PIXELS: u64 = 110_000_000;
const MOST_REPLY_BYTES: usize = 256 << 20;

/// The routes are found while compiling, so the code and the tables of all others are left out of the module.
macro_rules! routes {
    ($($feature:literal: $($name:literal),+;)+) => {
        &[$($(#[cfg(feature = $feature)] ($name, Route::named($name).expect("the route exists")),)+)+]
    };
}

const ROUTES: &[(&str, Route)] = routes! {
    "ships": "ships/hint", "ships/place", "ships/review", "page/ships", "page/duel";
    "words": "hangman/hint", "hangman/solve", "hangman/words", "codenames/hint", "codenames/deal", "page/hangman", "page/hosted-word", "page/spelling";
    "meanings": "codenames/clue", "codenames/guess", "page/party";
    "images": "glyphs/scan", "page/glyphs";
    "contests": "ships/solitaire", "ships/compose", "ships/solve", "codenames/solve", "glyphs/solve", "chat/solve", "page/cards", "page/chat",
        "page/solitaire", "page/ships-contest", "page/codenames-contest", "page/glyphs-contest";
};

/// The names of this module's routes.
#[wasm_bindgen]
pub fn routes() -> Vec<String> {
    ROUTES.iter().map(|&(name, _)| name.to_owned()).collect()
}

/// A request that is being put together.
#[wasm_bindgen]
pub struct Call(api::Call);

/// A route's answer.
#[wasm_bindgen(getter_with_clone)]
pub struct Body {
    #[wasm_bindgen(js_name = mediaType)]
    pub media_type: String,
    pub bytes: Vec<u8>,
    /// As the server's header has them.
    pub warnings: Option<String>,
}

#[wasm_bindgen]
impl Call {
    /// WebAssembly has no source of chance, so `seed` stands in for the verbs that want a new one each time.
    #[wasm_bindgen(constructor)]
    pub fn new(seed: u64) -> Self {
        let mut call = api::Call::default();
        call.fresh_seed = seed;
        call.memory = Memory::limited(MOST_BYTES);
        call.most_pixels = MOST_PIXELS;
        call.most_bytes = MOST_REPLY_BYTES;
        Self(call)
    }

    pub fn set(&mut self, name: String, value: String) {
        self.0.settings.push((name, value));
    }

    pub fn attach(&mut self, name: String, bytes: Vec<u8>) {
        self.0.parts.insert(name, bytes);
    }

    /// Throws a refusal as a string, which tells it from a trap.
    pub fn run(self, route: &str) -> Result<Body, String> {
        let (_, route) = ROUTES.iter().find(|(name, _)| *name == route).ok_or("there is no such route")?;
        let reply = route.run(self.0).map_err(|error| error.to_string())?;
        let warnings = reply.warnings_header();
        Ok(Body { media_type: reply.answer.media_type.to_owned(), bytes: reply.answer.bytes, warnings })
    }
}
