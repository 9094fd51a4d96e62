// Any winning clue is right. The answer tells only whether there is one.
#include <cctype>
#include <unordered_set>

#include "../../checker.h"
#include "../game.h"

bool wins(Board board, const std::string& word, int guesses) {
    for (char letter : word) {
        std::uint32_t cell = 1u << (letter - 'a');
        if (board.wrong & cell) return false;
        if (!(board.red & cell)) continue;
        if (!(board.red ^= cell)) return true;
        if (--guesses == 0) return false;
    }
    return false;
}

int main(int count, char** arguments) {
    Checker checker(count, arguments);
    Game game = read_game(checker.input);
    std::unordered_set<std::string> listed(game.words.begin(), game.words.end());
    for (const Board& board : game.boards) {
        std::string line = next_line(std::cin), known = next_line(checker.answer);
        if (line == "IMPOSSIBLE" && known == line) continue;
        std::vector<std::string> clue = tokens_of(line);
        bool is_clue = clue.size() == 2 && clue[1].size() == 1 && '1' <= clue[1][0] && clue[1][0] <= '9';
        if (!is_clue) checker.reject(line, "an answer such as `" + known + '`');
        for (char& letter : clue[0]) letter = std::tolower(static_cast<unsigned char>(letter));
        if (!listed.count(clue[0])) checker.reject(line, "a listed word");
        if (!wins(board, clue[0], clue[1][0] - '0')) checker.reject(line, "a clue that wins");
        if (known == "IMPOSSIBLE") checker.end(JUDGES_FAULT, "the answer misses the clue `" + line + '`');
    }
    checker.finish();
}
