// Lays the ships in a fixed order, and looks at the hits only to see whether enough ships are left.
#include "../game.h"

void search(const Game& game, const Cells& taken, int ship, Layouts& found) {
    if ((game.hits | taken).count() > FLEET_CELLS || found.size() > MOST_LAYOUTS) return;
    if (ship == SHIPS) return void(found.insert(taken));
    for (const Place& place : game.places)
        if (place.ship == ship && (place.cells & taken).none()) search(game, taken | place.cells, ship + 1, found);
}

int main() {
    answer_each([](const Game& game) {
        Layouts found;
        search(game, {}, 0, found);
        return can_win(found);
    });
}
