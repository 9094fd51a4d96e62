// Any filling that keeps the rules is right. The answer tells only whether there is one.
#include "../../checker.h"
#include "../chat.h"

void check_chat(const Chat& chat, Checker& checker) {
    bool is_possible = next_line(checker.answer) != "Impossible";
    for (std::size_t message = 1; is_possible && message < chat.texts.size(); message++) next_line(checker.answer);
    int previous = NOBODY;
    for (std::size_t message = 0; message < chat.texts.size(); message++) {
        std::string line = next_line(std::cin);
        if (!is_possible && message == 0 && line == "Impossible") return;
        std::size_t colon = line.find(':');
        if (colon == std::string::npos) checker.reject(line, "a message as `name:text`");
        int sender = std::find(chat.users.begin(), chat.users.end(), trimmed(line.substr(0, colon))) - chat.users.begin();
        const auto& options = chat.options[message];
        if (!std::count(options.begin(), options.end(), sender)) checker.reject(line, "a user who may have sent it");
        if (sender == previous) checker.reject(line, "a sender other than that of the message before");
        if (line.substr(colon + 1) != chat.texts[message]) checker.reject(line, "the text unchanged");
        previous = sender;
    }
    if (!is_possible) checker.end(JUDGES_FAULT, "the answer calls a chat impossible that the output fills in");
}

int main(int count, char** arguments) {
    Checker checker(count, arguments);
    int chats;
    for (checker.input >> chats; chats > 0; chats--) check_chat(read_chat(checker.input), checker);
    checker.finish();
}
