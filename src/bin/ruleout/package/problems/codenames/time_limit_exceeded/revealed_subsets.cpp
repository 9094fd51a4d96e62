// Looks up the red cells together with every subset of the revealed ones.
#include "../game.h"

int main() {
    constexpr std::uint32_t ALL = (1u << CELLS) - 1;
    Game game = read_game();
    std::vector<bool> is_prefix(ALL + 1);
    std::unordered_map<std::uint32_t, int> word_of;
    for (std::size_t word = 0; word < game.words.size(); word++) {
        std::uint32_t seen = 0;
        for (char letter : game.words[word]) {
            seen = (seen | 1u << (letter - 'a')) & ALL;
            is_prefix[seen] = true;
            word_of[seen] = word;
        }
    }
    for (const Board& board : game.boards) {
        std::uint32_t revealed = ALL & ~(board.red | board.wrong), subset = revealed;
        while (subset && !is_prefix[board.red | subset]) subset = (subset - 1) & revealed;
        write_clue(game, board, is_prefix[board.red | subset] ? word_of[board.red | subset] : NO_WORD);
    }
}
