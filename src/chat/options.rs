//! Who could have sent each message, looking at that message alone.

use fearless_simd::Simd;

use super::log::{Chat, Message, NOBODY, User};
use super::mentions::{Directory, mentions};
use super::spelling::is_surely_composed;

/// The first users are looked for one by one, since one of them is nearly always free to be the sender.
const TRIED_SINGLY: User = if cfg!(test) { 2 } else { 8 };

#[derive(Clone, Debug)]
pub(super) struct Options<'a> {
    pub chat: Chat<'a>,
    pub directory: Directory<'a>,
    /// Whether a name may be spelt in two ways here, so that looking for its bytes is not enough.
    spellings_vary: bool,
}

pub(super) enum Left {
    Nobody,
    Only(User),
    Several,
}

impl<'a> Options<'a> {
    pub fn new(chat: Chat<'a>) -> Self {
        let directory = Directory::new(&chat.users);
        let is_all_composed = || {
            chat.users.iter().all(|name| is_surely_composed(name))
                && chat.messages().all(|(_, text)| is_surely_composed(text))
        };
        let spellings_vary = !directory.is_ascii() && !is_all_composed();
        Self { chat, directory, spellings_vary }
    }

    #[cold]
    fn mentions_in_any_spelling(&self, message: usize, user: User) -> bool {
        self.directory.mentioned(self.chat.text(message)).contains(&user)
    }

    #[inline(always)]
    pub fn mentions<S: Simd>(&self, simd: S, message: usize, user: User) -> bool {
        if self.spellings_vary {
            return self.mentions_in_any_spelling(message, user);
        }
        let Message { start, end, .. } = self.chat.messages[message];
        mentions(simd, &self.chat.source[start as usize..], (end - start) as usize, self.chat.users[user as usize])
    }

    /// The first user from `from` on who is not `taken` and whom the message does not mention.
    #[inline(always)]
    pub fn first_free<S: Simd>(&self, simd: S, message: usize, from: User, taken: [User; 2]) -> Option<User> {
        let users = self.chat.users.len() as User;
        for user in from..users.min(TRIED_SINGLY) {
            if !taken.contains(&user) && !self.mentions(simd, message, user) {
                return Some(user);
            }
        }
        let rest = from.max(TRIED_SINGLY)..users;
        let mentioned = if rest.is_empty() { Vec::new() } else { self.directory.mentioned(self.chat.text(message)) };
        rest.into_iter().find(|user| !taken.contains(user) && mentioned.binary_search(user).is_err())
    }

    /// Who is left for a message once its neighbour has `taken` a user, or [`NOBODY`].
    #[inline(always)]
    pub fn left<S: Simd>(&self, simd: S, message: usize, taken: User) -> Left {
        let Message { sender, start, end } = self.chat.messages[message];
        if sender != NOBODY {
            return if sender == taken || self.mentions(simd, message, sender) {
                Left::Nobody
            } else {
                Left::Only(sender)
            };
        }
        // Too short a text to rule out all but one: two users are left even after the neighbour's is taken.
        if self.directory.most_mentions((end - start) as usize) + 3 <= self.chat.users.len() {
            return Left::Several;
        }
        let Some(first) = self.first_free(simd, message, 0, [taken; 2]) else { return Left::Nobody };
        match self.first_free(simd, message, first + 1, [taken; 2]) {
            Some(_) => Left::Several,
            None => Left::Only(first),
        }
    }
}
