// The input is the secret words, and the answer is `wins N`: the fewest wins that pass.
#include <algorithm>
#include <csignal>
#include <random>

#include "../../checker.h"

constexpr int LIVES = 6, MOST_REPEATS = 99;
constexpr std::size_t LONGEST_LINE = 4096;

// Unlike in an output, a blank line counts.
std::string listen(Checker& checker) {
    static bool follows_return = false;
    std::string line;
    for (char next; std::cin.get(next);) {
        bool is_second_half = follows_return && next == '\n';
        follows_return = next == '\r';
        if (is_second_half) continue;
        if (next == '\n' || next == '\r') return trimmed(line);
        line += next;
        if (line.size() > LONGEST_LINE) checker.reject(line, "a line with one letter");
    }
    if (line.empty()) checker.reject(line, "a guess");
    return trimmed(line);
}

bool is_won(const std::string& word, Checker& checker) {
    std::string pattern(word.size(), '_');
    for (int misses = 0, repeats = 0;;) {
        std::cout << pattern << std::endl;
        if (pattern == word || misses == LIVES) return pattern == word;
        std::string guess = listen(checker);
        if (guess.size() != 1 || word.find(guess) == std::string::npos) {
            misses++;
            continue;
        }
        if (pattern.find(guess) != std::string::npos && ++repeats > MOST_REPEATS) checker.reject(guess, "fewer repeats of shown letters");
        for (std::size_t at = 0; at < word.size(); at++)
            if (word[at] == guess[0]) pattern[at] = word[at];
    }
}

int main(int count, char** arguments) {
    // A submission that has stopped is then rejected at its next guess.
    std::signal(SIGPIPE, SIG_IGN);
    Checker checker(count, arguments);
    std::string label;
    int needed, wins = 0;
    if (!(checker.answer >> label >> needed) || label != "wins") checker.end(JUDGES_FAULT, "expected the answer `wins N`");
    std::vector<std::string> words(std::istream_iterator<std::string>(checker.input), {});
    // The input's order would tell much of the next word.
    std::shuffle(words.begin(), words.end(), std::mt19937());
    for (const std::string& word : words) wins += is_won(word, checker);
    std::cout << "END" << std::endl;
    checker.end(wins >= needed ? ACCEPTED : REJECTED, "wins " + std::to_string(wins) + " of " + std::to_string(words.size()));
}
