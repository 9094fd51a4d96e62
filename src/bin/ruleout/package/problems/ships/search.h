// Branches on the hit or the ship that has the fewest places left, and stops at too many layouts.
inline void search(const Cells& hits, const Cells& taken, const std::vector<const Place*>& places, int ships, Layouts& found) {
    if (ships == 0) return void(found.insert(taken));
    int spare = FLEET_CELLS - static_cast<int>((hits | taken).count());
    // Places are counted under each of their cells, and under their ship after the cells.
    constexpr int FIRST_SHIP = SIDE * SIDE;
    std::array<int, FIRST_SHIP + SHIPS> counts{};
    std::vector<const Place*> open;
    for (const Place* place : places) {
        auto is_new = [&](int cell) { return !hits[cell]; };
        if (!(ships >> place->ship & 1) || (place->cells & taken).any()) continue;
        if (std::count_if(place->list.begin(), place->list.end(), is_new) > spare) continue;
        open.push_back(place);
        for (int cell : place->list) counts[cell]++;
        counts[FIRST_SHIP + place->ship]++;
    }
    int tightest = -1;
    for (int need = 0; need < FIRST_SHIP + SHIPS; need++) {
        bool is_unmet = need < FIRST_SHIP ? hits[need] && !taken[need] : ships >> (need - FIRST_SHIP) & 1;
        if (is_unmet && (tightest < 0 || counts[need] < counts[tightest])) tightest = need;
    }
    for (const Place* place : open) {
        bool meets = tightest < FIRST_SHIP ? place->cells[tightest] : place->ship == tightest - FIRST_SHIP;
        if (meets && found.size() <= MOST_LAYOUTS) search(hits, taken | place->cells, open, ships ^ 1 << place->ship, found);
    }
}

inline Layouts find_layouts(const Game& game) {
    std::vector<const Place*> places;
    for (const Place& place : game.places) places.push_back(&place);
    Layouts found;
    search(game.hits, {}, places, (1 << SHIPS) - 1, found);
    return found;
}
