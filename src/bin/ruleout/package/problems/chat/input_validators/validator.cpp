#include "../../strict.h"
#include "../chat.h"

constexpr int MOST = 100, LONGEST_NAME = 10;
const std::string IN_NAMES = LOWER_CASE + "ABCDEFGHIJKLMNOPQRSTUVWXYZ" + DIGITS;

void check_chat(Strict& input) {
    std::set<std::string> users;
    for (int left = input.number(1, MOST, "1 to 100 users"); left > 0; left--) {
        std::string name = input.word(IN_NAMES, 1, LONGEST_NAME, "a name of 1 to 10 letters and digits");
        input.require(!std::isdigit(name[0]), "a name that starts with a letter");
        input.require(users.insert(name).second, "different names");
        input.require(input.takes(left > 1 ? " " : "\n"), "as many names as were said, between single spaces");
    }
    std::string previous;
    for (int left = input.number(1, MOST, "1 to 100 messages"); left > 0; left--) {
        std::string sender = input.word(IN_NAMES + '?', 1, LONGEST_NAME, "a name or `?`");
        input.require(input.takes(":"), "a colon");
        std::string text = input.word_line(IN_NAMES + " .,!?", 1, MOST, "a text of 1 to 100 characters");
        input.require(text.back() != ' ', "no space at the end of a text");
        if (sender != "?") {
            input.require(users.count(sender), "a listed sender");
            input.require(sender != previous && !words_of(text).count(sender), "known senders who keep the rules");
        }
        previous = sender;
    }
}

int main() {
    Strict input;
    for (int chats = input.number(1, 10, "1 to 10 chats"); chats > 0; chats--) check_chat(input);
    return input.finish();
}
