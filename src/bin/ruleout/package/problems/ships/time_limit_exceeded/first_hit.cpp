// Always covers the first open hit in reading order, and so sees late that a hit further down needs a ship.
#include "../game.h"

void search(const Game& game, const Cells& taken, int ships, Layouts& found) {
    if ((game.hits | taken).count() > FLEET_CELLS || found.size() > MOST_LAYOUTS) return;
    if (ships == 0) return void(found.insert(taken));
    int hit = 0, first_ship = 0;
    while (hit < SIDE * SIDE && (!game.hits[hit] || taken[hit])) hit++;
    while (!(ships >> first_ship & 1)) first_ship++;
    for (const Place& place : game.places) {
        bool is_next = hit < SIDE * SIDE ? place.cells[hit] : place.ship == first_ship;
        if (is_next && ships >> place.ship & 1 && (place.cells & taken).none())
            search(game, taken | place.cells, ships ^ 1 << place.ship, found);
    }
}

int main() {
    answer_each([](const Game& game) {
        Layouts found;
        search(game, {}, (1 << SHIPS) - 1, found);
        return can_win(found);
    });
}
