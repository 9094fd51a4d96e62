#include "../../strict.h"
#include "../game.h"
#include "../search.h"

int main() {
    Strict input;
    for (bool is_last = false; !is_last;) {
        int width = input.number(2, SIDE, "a width of 2 to 16", " ");
        std::vector<std::string> rows(input.number(2, SIDE, "a height of 2 to 16"));
        for (auto& row : rows) row = input.word_line("xo.", width, width, "a whole row of `x`, `o` and `.`");
        Game game = game_of(rows);
        // The search would take long to find out that there is too little room.
        Cells room;
        for (const Place& place : game.places) room |= place.cells;
        bool fits = game.hits.count() <= FLEET_CELLS && room.count() >= FLEET_CELLS && !find_layouts(game).empty();
        input.require(fits, "a board that the seven ships fit");
        bool has_gap = input.takes("\n");
        is_last = input.takes("0 0\n");
        input.require(has_gap || is_last, "a blank line before the next game");
    }
    return input.finish();
}
