#include <algorithm>
#include <cctype>
#include <iostream>
#include <numeric>
#include <set>
#include <sstream>
#include <string>
#include <vector>

// For each message, the users who may have sent it, whatever its neighbours.
using Options = std::vector<std::vector<int>>;
// For each message, its sender. Empty if the chat is impossible.
using Senders = std::vector<int>;

constexpr int NOBODY = -1;

inline std::set<std::string> words_of(std::string text) {
    std::replace_if(text.begin(), text.end(), [](unsigned char c) { return !std::isalnum(c); }, ' ');
    std::istringstream stream(text);
    std::set<std::string> words;
    for (std::string word; stream >> word;) words.insert(word);
    return words;
}

struct Chat {
    std::vector<std::string> users, texts;
    Options options;
};

inline Chat read_chat(std::istream& input) {
    Chat chat;
    std::size_t count;
    input >> count;
    chat.users.resize(count);
    for (auto& user : chat.users) input >> user;
    input >> count;
    chat.texts.resize(count);
    chat.options.resize(count);
    for (std::size_t message = 0; message < count; message++) {
        std::string known;
        std::getline(std::getline(input >> std::ws, known, ':'), chat.texts[message]);
        std::set<std::string> mentioned = words_of(chat.texts[message]);
        for (std::size_t user = 0; user < chat.users.size(); user++)
            if (known == "?" ? !mentioned.count(chat.users[user]) : known == chat.users[user]) chat.options[message].push_back(user);
    }
    return chat;
}

inline void answer_each(Senders (*fill)(const Options&)) {
    std::size_t chats;
    for (std::cin >> chats; chats > 0; chats--) {
        Chat chat = read_chat(std::cin);
        Senders senders = fill(chat.options);
        if (senders.empty()) std::cout << "Impossible\n";
        for (std::size_t message = 0; message < senders.size(); message++)
            std::cout << chat.users[senders[message]] << ':' << chat.texts[message] << '\n';
    }
}
