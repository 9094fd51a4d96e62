#include <algorithm>

#include "../../strict.h"

constexpr int MOST = 100000, SIDE = 5;

void check_board(Strict& input) {
    std::string board;
    for (int row = 0; row < SIDE; row++) board += input.word_line("rbnxRBNX", SIDE, SIDE, "a row of five cells");
    auto count = [&](char cell) { return std::count(board.begin(), board.end(), cell); };
    bool is_whole = count('r') + count('R') == 9 && count('b') + count('B') == 8 && count('x') + count('X') == 1;
    input.require(is_whole, "9 red cells, 8 blue ones, 7 neutral ones and an assassin");
    input.require(count('r') && count('b') && count('x'), "a game that is not over");
}

int main() {
    Strict input;
    for (int words = input.number(1, MOST, "1 to 100000 words"); words > 0; words--)
        input.word_line(LOWER_CASE, 1, 30, "a word of 1 to 30 letters");
    int boards = input.number(1, MOST, "1 to 100000 boards");
    for (int board = 0; board < boards; board++) {
        if (board > 0) input.takes("\n");
        check_board(input);
    }
    return input.finish();
}
