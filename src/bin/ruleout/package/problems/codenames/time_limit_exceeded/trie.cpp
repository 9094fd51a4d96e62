// Walks a trie of the words' new letters, down every branch that meets no wrong cell.
#include "../game.h"

struct Node {
    std::uint32_t letter;
    int word;
    std::vector<int> children;
};

std::vector<Node> trie(1);

int search(int node, std::uint32_t red, std::uint32_t wrong) {
    if (!red) return trie[node].word;
    for (int child : trie[node].children) {
        int word = trie[child].letter & wrong ? NO_WORD : search(child, red & ~trie[child].letter, wrong);
        if (word != NO_WORD) return word;
    }
    return NO_WORD;
}

int main() {
    Game game = read_game();
    for (int word = 0; word < static_cast<int>(game.words.size()); word++) {
        int node = 0;
        std::uint32_t seen = 1u << CELLS;
        for (char symbol : game.words[word]) {
            std::uint32_t letter = 1u << (symbol - 'a');
            if (seen & letter) continue;
            seen |= letter;
            int next = 0;
            for (int child : trie[node].children)
                if (trie[child].letter == letter) next = child;
            if (!next) {
                trie[node].children.push_back(next = trie.size());
                trie.push_back({letter, word, {}});
            }
            node = next;
        }
    }
    for (const Board& board : game.boards) write_clue(game, board, search(0, board.red, board.wrong));
}
