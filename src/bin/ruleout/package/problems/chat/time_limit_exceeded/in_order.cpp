// Backtracks from the first message on.
#include "../chat.h"
#include "../backtrack.h"

int main() {
    answer_each([](const Options& options) {
        return backtrack_by(options, [](int a, int b) { return a < b; });
    });
}
