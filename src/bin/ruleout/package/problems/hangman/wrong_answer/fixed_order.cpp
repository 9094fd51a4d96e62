// Guesses the letters in their order of frequency in English, whatever it is shown.
#include "../game.h"

int main() {
    play_each([](const std::string&, const std::string& tried) { return "etaoinshrdlcumwfgypbvkjxqz"[tried.size()]; });
}
