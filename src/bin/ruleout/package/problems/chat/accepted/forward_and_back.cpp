// Going forward, keeps the senders that some filling of the earlier messages allows. Going back, picks among them.
#include "../chat.h"

Senders fill(const Options& options) {
    Options left = options;
    for (std::size_t message = 0; message < left.size(); message++) {
        auto& users = left[message];
        if (message > 0 && left[message - 1].size() == 1)
            users.erase(std::remove(users.begin(), users.end(), left[message - 1][0]), users.end());
        if (users.empty()) return {};
    }
    Senders senders(left.size());
    int next = NOBODY;
    for (std::size_t message = left.size(); message-- > 0;) next = senders[message] = left[message][left[message][0] == next];
    return senders;
}

int main() { answer_each(fill); }
