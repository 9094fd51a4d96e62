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

inline void answer_each(Senders (*fill)(const Options&)) {
    std::size_t chats, count;
    for (std::cin >> chats; chats > 0; chats--) {
        std::cin >> count;
        std::vector<std::string> users(count);
        for (auto& user : users) std::cin >> user;
        std::cin >> count;
        std::vector<std::string> texts(count);
        Options options(count);
        for (std::size_t message = 0; message < count; message++) {
            std::string known;
            std::getline(std::getline(std::cin >> std::ws, known, ':'), texts[message]);
            std::set<std::string> mentioned = words_of(texts[message]);
            for (std::size_t user = 0; user < users.size(); user++)
                if (known == "?" ? !mentioned.count(users[user]) : known == users[user]) options[message].push_back(user);
        }
        Senders senders = fill(options);
        if (senders.empty()) std::cout << "Impossible\n";
        for (std::size_t message = 0; message < senders.size(); message++)
            std::cout << users[senders[message]] << ':' << texts[message] << '\n';
    }
}
