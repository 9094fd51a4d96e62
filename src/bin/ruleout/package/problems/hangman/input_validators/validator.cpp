#include <set>

#include "../../strict.h"

int main() {
    Strict input;
    std::set<std::string> words;
    do {
        input.require(words.insert(input.word_line(LOWER_CASE, 1, 64, "a word of the letters a to z")).second, "different words");
        input.require(words.size() <= 2000, "at most 2000 words");
    } while (!input.is_at_end());
    return input.finish();
}
