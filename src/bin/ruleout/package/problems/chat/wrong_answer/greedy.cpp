// Gives each message its first possible sender, and never goes back.
#include "../chat.h"

Senders fill(const Options& options) {
    Senders senders;
    for (const auto& users : options) {
        auto is_free = [&](int user) { return senders.empty() || senders.back() != user; };
        auto sender = std::find_if(users.begin(), users.end(), is_free);
        if (sender == users.end()) return {};
        senders.push_back(*sender);
    }
    return senders;
}

int main() { answer_each(fill); }
