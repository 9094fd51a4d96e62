// Backtracks over the messages with the fewest possible senders first.
#include "../chat.h"
#include "../backtrack.h"

int main() {
    answer_each([](const Options& options) {
        return backtrack_by(options, [&](int a, int b) { return options[a].size() < options[b].size(); });
    });
}
