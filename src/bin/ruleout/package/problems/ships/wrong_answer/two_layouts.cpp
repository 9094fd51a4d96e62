// Takes one miss to be enough for two layouts and no more.
#include "../game.h"
#include "../search.h"

int main() {
    answer_each([](const Game& game) { return find_layouts(game).size() <= 2; });
}
