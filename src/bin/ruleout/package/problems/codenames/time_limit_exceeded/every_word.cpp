// Reads every word on every board.
#include "../game.h"

bool wins(const std::string& word, const Board& board) {
    std::uint32_t seen = 0;
    for (char letter : word) {
        seen |= 1u << (letter - 'a');
        if (seen & board.wrong) return false;
        if ((seen & board.red) == board.red) return true;
    }
    return false;
}

int main() {
    Game game = read_game();
    for (const Board& board : game.boards) {
        auto word = std::find_if(game.words.begin(), game.words.end(), [&](auto& clue) { return wins(clue, board); });
        write_clue(game, board, word == game.words.end() ? NO_WORD : word - game.words.begin());
    }
}
