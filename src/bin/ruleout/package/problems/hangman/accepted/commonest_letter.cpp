// Guesses the letter that is in the most words that still fit.
#include "../game.h"

const char* const DICTIONARY = R"(
@DICTIONARY@)";

bool fits(const std::string& word, const std::string& pattern, const std::string& tried) {
    auto agrees = [&](char letter, char shown) { return shown == (tried.find(letter) == std::string::npos ? '_' : letter); };
    return std::equal(word.begin(), word.end(), pattern.begin(), pattern.end(), agrees);
}

int main() {
    std::vector<std::string> words;
    std::istringstream stream(DICTIONARY);
    for (std::string word; stream >> word;) words.push_back(word);
    play_each([&](const std::string& pattern, const std::string& tried) {
        std::array<int, 26> counts{};
        for (const auto& word : words)
            if (fits(word, pattern, tried))
                for (int letter = 0; letter < 26; letter++) counts[letter] += word.find('a' + letter) != std::string::npos;
        for (char letter : tried) counts[letter - 'a'] = -1;
        return static_cast<char>('a' + (std::max_element(counts.begin(), counts.end()) - counts.begin()));
    });
}
