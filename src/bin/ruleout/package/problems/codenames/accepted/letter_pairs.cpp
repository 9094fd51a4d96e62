// A word wins if each red letter first appears before each wrong one. That is tested on 512 words at a time.
#include "../game.h"

constexpr int LANES = 8, BLOCK = 64 * LANES;
using WordSet = std::array<std::uint64_t, LANES>;

// Each red letter with each wrong one. Neighbours in the list share no letter, so each halves the words that are left.
std::vector<std::uint16_t> pairs_of(const Board& board) {
    std::vector<int> red, wrong;
    for (int cell = 0; cell < CELLS; cell++) {
        if (board.red >> cell & 1) red.push_back(cell);
        if (board.wrong >> cell & 1) wrong.push_back(cell);
    }
    std::vector<std::uint16_t> pairs;
    for (std::size_t shift = 0; shift < wrong.size(); shift++)
        for (std::size_t at = 0; at < red.size(); at++) pairs.push_back(CELLS * red[at] + wrong[(at + shift) % wrong.size()]);
    return pairs;
}

int first_winner(const std::vector<WordSet>& before, const std::vector<std::uint16_t>& pairs) {
    WordSet left;
    left.fill(~0ull);
    for (std::size_t at = 0; at < pairs.size(); at++) {
        std::uint64_t any = 0;
        for (int lane = 0; lane < LANES; lane++) any |= left[lane] &= before[pairs[at]][lane];
        if (!any) return NO_WORD;
    }
    int lane = 0;
    while (!left[lane]) lane++;
    return 64 * lane + __builtin_ctzll(left[lane]);
}

int main() {
    Game game = read_game();
    std::vector<std::vector<std::uint16_t>> pairs;
    for (const Board& board : game.boards) pairs.push_back(pairs_of(board));
    std::vector<int> clues(game.boards.size(), NO_WORD);
    for (std::size_t start = 0; start < game.words.size(); start += BLOCK) {
        std::vector<WordSet> before(CELLS * CELLS);
        for (std::size_t at = 0; at < BLOCK && start + at < game.words.size(); at++) {
            std::uint32_t seen = 1u << CELLS;
            for (char letter : game.words[start + at]) {
                if (seen >> (letter - 'a') & 1) continue;
                seen |= 1u << (letter - 'a');
                for (int later = 0; later < CELLS; later++)
                    before[CELLS * (letter - 'a') + later][at / 64] |= std::uint64_t{~seen >> later & 1} << at % 64;
            }
        }
        for (std::size_t board = 0; board < clues.size(); board++) {
            int winner = clues[board] == NO_WORD ? first_winner(before, pairs[board]) : NO_WORD;
            if (winner != NO_WORD) clues[board] = start + winner;
        }
    }
    for (std::size_t board = 0; board < clues.size(); board++) write_clue(game, game.boards[board], clues[board]);
}
