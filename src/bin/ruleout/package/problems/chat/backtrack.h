// Tries each sender for each message, in the given order of messages.
inline bool backtrack(const Options& options, const std::vector<int>& order, std::size_t done, Senders& senders) {
    if (done == order.size()) return true;
    std::size_t message = order[done];
    for (int user : options[message]) {
        if (message > 0 && senders[message - 1] == user) continue;
        if (message + 1 < senders.size() && senders[message + 1] == user) continue;
        senders[message] = user;
        if (backtrack(options, order, done + 1, senders)) return true;
    }
    senders[message] = NOBODY;
    return false;
}

template <class Less>
Senders backtrack_by(const Options& options, Less comes_first) {
    std::vector<int> order(options.size());
    std::iota(order.begin(), order.end(), 0);
    std::stable_sort(order.begin(), order.end(), comes_first);
    Senders senders(options.size(), NOBODY);
    return backtrack(options, order, 0, senders) ? senders : Senders{};
}
