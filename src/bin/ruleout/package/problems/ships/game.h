#include <algorithm>
#include <array>
#include <bitset>
#include <iostream>
#include <set>
#include <string>
#include <unordered_set>
#include <vector>

constexpr int SIDE = 16, SHIPS = 7, FLEET_CELLS = 28;
// Each shot may rule out only one layout, so no more than this many can be told apart.
constexpr std::size_t MOST_LAYOUTS = FLEET_CELLS + 1;

using Cells = std::bitset<SIDE * SIDE>;
using Layouts = std::unordered_set<Cells>;

struct Place {
    int ship;
    Cells cells;
    std::array<int, 4> list;
};

struct Game {
    Cells hits;
    std::vector<Place> places;  // All that cover no miss.
};

// Each rotation of a ship, moved so that its first cell is at (0, 0).
inline std::set<std::vector<std::pair<int, int>>> rotations(int ship) {
    static const char* const DRAWINGS[SHIPS] = {"xx..xx..", "xx...xx.", ".xx.xx..", "x...xxx.",
                                                "..x.xxx.", ".x..xxx.", "xxxx...."};
    std::vector<std::pair<int, int>> cells;
    for (int at = 0; at < 8; at++)
        if (DRAWINGS[ship][at] == 'x') cells.push_back({at / 4, at % 4});
    std::set<std::vector<std::pair<int, int>>> all;
    for (int turn = 0; turn < 4; turn++) {
        for (auto& cell : cells) cell = {cell.second, -cell.first};
        std::sort(cells.begin(), cells.end());
        auto [top, left] = cells[0];
        for (auto& cell : cells) cell = {cell.first - top, cell.second - left};
        all.insert(cells);
    }
    return all;
}

inline Game game_of(const std::vector<std::string>& rows) {
    int width = rows[0].size(), height = rows.size();
    Game game;
    for (int at = 0; at < width * height; at++) game.hits[at] = rows[at / width][at % width] == 'x';
    for (int ship = 0; ship < SHIPS; ship++)
        for (const auto& shape : rotations(ship))
            for (int at = 0; at < width * height; at++) {
                Place place{ship, {}, {}};
                int fitting = 0;
                for (auto [down, across] : shape) {
                    int y = at / width + down, x = at % width + across;
                    if (y >= height || x < 0 || x >= width || rows[y][x] == 'o') break;
                    place.cells.set(place.list[fitting++] = y * width + x);
                }
                if (fitting == 4) game.places.push_back(place);
            }
    return game;
}

// A shot is safe if a miss would leave only one layout. Taking a safe shot never hurts.
inline bool can_win(const Layouts& all) {
    std::vector<Cells> layouts(all.begin(), all.end());
    while (layouts.size() > 1 && layouts.size() <= MOST_LAYOUTS) {
        std::size_t before = layouts.size();
        for (int cell = 0; cell < SIDE * SIDE && layouts.size() == before; cell++) {
            auto misses = [cell](const Cells& layout) { return !layout[cell]; };
            if (std::count_if(layouts.begin(), layouts.end(), misses) == 1)
                layouts.erase(std::find_if(layouts.begin(), layouts.end(), misses));
        }
        if (layouts.size() == before) return false;
    }
    return layouts.size() == 1;
}

inline void answer_each(bool (*is_winnable)(const Game&)) {
    int width, height;
    for (int number = 1; std::cin >> width >> height && width > 0; number++) {
        std::vector<std::string> rows(height);
        for (auto& row : rows) std::cin >> row;
        bool wins = is_winnable(game_of(rows));
        std::cout << (number > 1 ? "\n" : "") << "Game #" << number << (wins ? "\nyes.\n" : "\nno.\n");
    }
}
