// Lists the layouts until there are too many, then takes safe shots until one is left.
#include "../game.h"
#include "../search.h"

int main() {
    answer_each([](const Game& game) { return can_win(find_layouts(game)); });
}
