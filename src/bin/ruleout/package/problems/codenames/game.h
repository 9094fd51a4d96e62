#include <algorithm>
#include <array>
#include <cstdint>
#include <iostream>
#include <string>
#include <unordered_map>
#include <vector>

constexpr int CELLS = 25, NO_WORD = -1;

// Sets of cells have bit 0 for `a`. The letter `z` is in neither.
struct Board {
    std::uint32_t red = 0, wrong = 0;
};

struct Game {
    std::vector<std::string> words;
    std::vector<Board> boards;
};

inline Game read_game(std::istream& input = std::cin) {
    std::ios::sync_with_stdio(false);
    Game game;
    std::size_t count;
    input >> count;
    game.words.resize(count);
    for (auto& word : game.words) input >> word;
    input >> count;
    game.boards.resize(count);
    for (auto& board : game.boards)
        for (int cell = 0; cell < CELLS; cell++) {
            char colour;
            input >> colour;
            if (colour == 'r') board.red |= 1u << cell;
            if (colour == 'b' || colour == 'n' || colour == 'x') board.wrong |= 1u << cell;
        }
    return game;
}

inline void write_clue(const Game& game, const Board& board, int word) {
    if (word == NO_WORD)
        std::cout << "IMPOSSIBLE\n";
    else
        std::cout << game.words[word] << ' ' << __builtin_popcount(board.red) << '\n';
}
