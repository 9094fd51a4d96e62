#include <algorithm>
#include <array>
#include <iostream>
#include <sstream>
#include <string>
#include <vector>

constexpr int LIVES = 6;

// `guess` is given the pattern and the letters tried so far.
template <class Guess>
void play_each(Guess guess) {
    for (std::string pattern; std::cin >> pattern && pattern != "END";) {
        std::string tried;
        for (int misses = 0; misses < LIVES && pattern.find('_') != std::string::npos;) {
            tried += guess(pattern, tried);
            std::cout << tried.back() << std::endl;
            if (!(std::cin >> pattern)) return;
            misses += pattern.find(tried.back()) == std::string::npos;
        }
    }
}
